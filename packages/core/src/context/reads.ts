import type { Read } from "./commit.js";

/** Names the lookup, so that repeating it adds no entry. */
function readKey(read: Read): string {
  switch (read.kind) {
    case "artifact":
      return `a${read.id}`;
    case "list":
      return read.ids ? `p${JSON.stringify([read.type, read.ids])}` : `l${read.type ?? ""}`;
    case "links":
      return `k${JSON.stringify([read.id, read.direction, read.relation])}`;
    case "key":
      return `c${JSON.stringify([read.type, read.key, read.ids.length])}`;
    case "all_links":
      return "s";
  }
}

/** Whether two runs looked up the same things, apart from one artifact. */
export function sameLookups(a: readonly Read[], b: readonly Read[], exceptId: string): boolean {
  const [first, second] = [a, b].map((reads) =>
    JSON.stringify(reads.filter((read) => read.kind !== "artifact" || read.id !== exceptId).map(readKey)),
  );
  return first === second;
}

/** The lookups of one run, its trigger first. */
export class ReadSet {
  readonly entries: Read[];
  /** A view that outlives its run must not change the run's record. */
  closed = false;
  #seen: Set<string> | undefined = undefined;

  constructor(trigger: Read) {
    this.entries = [trigger];
  }

  add(read: Read): void {
    if (this.closed) return;
    this.#seen ??= new Set(this.entries.map(readKey));
    const { size } = this.#seen;
    if (this.#seen.add(readKey(read)).size > size) this.entries.push(read);
  }
}
