import type { Commit, Context, ContextView, Direction, Link, Provenance } from "@reactifact/core";

export interface Neighbours {
  readonly direction: Direction;
  readonly relation: string;
  readonly artifacts: readonly { readonly id: string }[];
}

/** The artifacts that a run was woken by or asked for by name.  */
export function sourcesOf({ event, reads }: Provenance): Set<string> {
  const sources = new Set(event ? [event.artifactId] : []);
  for (const read of reads) {
    if (read.kind === "artifact" && read.version > 0) sources.add(read.id);
    else if ("ids" in read) for (const id of read.ids ?? []) sources.add(id);
  }
  return sources;
}

/** The types that a run listed whole. */
export function typesListedBy({ reads }: Provenance): string[] {
  return reads.flatMap((read) => (read.kind === "list" && !read.ids && read.type !== undefined ? [read.type] : []));
}

function entryOf<Value>(map: Map<string, Value>, key: string, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Value;
}

/** The lookups that a context lacks. `catchUp` extends them by the new commits only. */
export class SessionIndex {
  readonly commits: Commit[] = [];
  readonly types: Set<string>;
  readonly #readers = new Map<string, Commit[]>();
  readonly #listers = new Map<string, Commit[]>();
  readonly #creators = new Map<string, Commit[]>();
  readonly #relations = { out: new Map<string, Set<string>>(), in: new Map<string, Set<string>>() };
  #view: ContextView;

  constructor(readonly context: Context) {
    this.#view = context.at(context.oldestVersion);
    this.types = new Set(this.#view.types());
    for (const link of this.#view.links()) this.#noteLink(link);
    this.catchUp();
  }

  catchUp(): void {
    const { context, commits } = this;
    for (const commit of context.history({ after: context.oldestVersion + commits.length })) {
      commits.push(commit);
      for (const id of sourcesOf(commit)) entryOf(this.#readers, id, () => []).push(commit);
      for (const type of typesListedBy(commit)) entryOf(this.#listers, type, () => []).push(commit);
      for (const operation of commit.operations) {
        if (operation.kind === "link") this.#noteLink(operation);
        if (operation.kind !== "create") continue;
        this.types.add(operation.type);
        entryOf(this.#creators, operation.id, () => []).push(commit);
      }
    }
  }

  commitAt(version: number): Commit | undefined {
    return this.commits[version - this.context.oldestVersion - 1];
  }

  /** The last view is kept, since it remembers its lists and a page asks several things of one version. */
  viewAt(version: number = this.context.version): ContextView {
    if (this.#view.version !== version) this.#view = this.context.at(version);
    return this.#view;
  }

  /** The commits that have an artifact among their sources, oldest first. */
  readersOf(id: string): readonly Commit[] {
    return this.#readers.get(id) ?? [];
  }

  /** The commits that listed a type whole, oldest first. */
  listersOf(type: string): readonly Commit[] {
    return this.#listers.get(type) ?? [];
  }

  creatorOf(id: string, version: number): Commit | undefined {
    return this.#creators.get(id)?.findLast((commit) => commit.version <= version);
  }

  linksOf(view: ContextView, id: string): Neighbours[] {
    return (["out", "in"] as const).flatMap((direction) =>
      [...(this.#relations[direction].get(id) ?? [])].map((relation) => ({
        direction,
        relation,
        artifacts: direction === "out" ? view.related(id, relation) : view.incoming(id, relation),
      })),
    );
  }

  #noteLink({ from, relation, to }: Link): void {
    entryOf(this.#relations.out, from, () => new Set()).add(relation);
    entryOf(this.#relations.in, to, () => new Set()).add(relation);
  }
}
