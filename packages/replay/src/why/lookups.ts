import type { Artifact, Context, ContextView, Read } from "@reactifact/core";

/** A lookup whose results history does not name, so that they are worked out from the state that it saw. */
export type OpenRead = Extract<Read, { kind: "list" | "links" }>;

function neighbours(view: ContextView, id: string, outgoing: boolean, relation?: string): readonly Artifact[] {
  return outgoing ? view.related(id, relation) : view.incoming(id, relation);
}

export function resultsOf(view: ContextView, read: OpenRead): string[] {
  const artifacts =
    read.kind === "list" ? view.list(read.type) : neighbours(view, read.id, read.direction === "out", read.relation);
  return artifacts.map(({ id }) => id);
}

function isResult(view: ContextView, read: OpenRead, id: string): boolean {
  const artifact = view.get(id);
  if (!artifact) return false;
  if (read.kind === "list") return read.type === undefined || read.type === artifact.type;
  return neighbours(view, id, read.direction === "in", read.relation).some((other) => other.id === read.id);
}

/**
 * The ids that may have joined, left or changed in a lookup's results after version `at`, up to `later`, each with
 * whether it was a result at `at`. It reads the commits between or the results themselves, whichever are fewer.
 */
export function candidatesBetween(
  context: Context,
  read: OpenRead,
  at: number,
  later: { readonly at: number; readonly results: ReadonlyMap<string, unknown> },
): Map<string, boolean> {
  const view = context.at(at);
  const touched = later.at - at < later.results.size ? touchedIds(context, read, at, later.at) : undefined;
  if (touched) return new Map(Array.from(touched, (id) => [id, isResult(view, read, id)]));
  const candidates = new Map(Array.from(later.results.keys(), (id) => [id, false]));
  for (const id of resultsOf(view, read)) candidates.set(id, true);
  return candidates;
}

/** Undefined if the artifact whose links were read was deleted, which drops them without naming them. */
function touchedIds(context: Context, read: OpenRead, after: number, until: number): Set<string> | undefined {
  const hub = read.kind === "links" ? read.id : undefined;
  const ids = new Set<string>();
  for (const { operations } of context.history({ after, limit: until - after })) {
    for (const operation of operations) {
      if ("id" in operation) {
        if (operation.kind === "delete" && operation.id === hub) return undefined;
        ids.add(operation.id);
      } else if (operation.from === hub) ids.add(operation.to);
      else if (operation.to === hub) ids.add(operation.from);
    }
  }
  return ids;
}
