import type { Artifact, Commit, ContextView, Provenance, Write } from "@reactifact/core";
import type { Graph, GraphEdge, Input } from "./api.js";
import { artifactRow } from "./rows.js";
import { type SessionIndex, sourcesOf, typesListedBy } from "./session-index.js";

const MOST_NODES = 13;
const FURTHEST = 4;
/** A fan up to this size is drawn whole. Of a larger one, the focus gets this many and any other node gets one. */
const SMALL_FAN = 4;

/** One sort of neighbour: those under one relation, the sources, or what was derived. */
interface Fan {
  readonly ids: readonly string[];
  readonly isOutgoing: boolean;
  readonly relation?: string;
}

/** The commit that last wrote an artifact, and the one that created it. */
function writersOf(index: SessionIndex, view: ContextView, { artifact, commit }: Write): Provenance[] {
  const creator = index.creatorOf(artifact.id, view.version);
  return creator && creator.version !== commit.version ? [commit, creator] : [commit];
}

/** The artifacts of the view that have one of these readers of an artifact among their writers. */
function outputsOf(index: SessionIndex, view: ContextView, { id }: Artifact, readers: readonly Commit[]): string[] {
  const born = index.creatorOf(id, view.version)?.version ?? 0;
  const outputs: string[] = [];
  for (const { version, basis, operations } of readers) {
    if (version > view.version || basis < born) continue;
    for (const operation of operations) {
      if (!("data" in operation)) continue;
      const current = view.get(operation.id);
      if (current && (operation.kind === "create" || operation.version === current.version)) outputs.push(current.id);
    }
  }
  return outputs;
}

/** Reads of a whole type are followed for the focus alone: elsewhere they would join nearly every pair of nodes. */
function fansOf(index: SessionIndex, view: ContextView, id: string, isFocus: boolean): Fan[] {
  const { context } = index;
  const write = context.lastWrite(id, view.version) as Write;
  const sources = writersOf(index, view, write).flatMap((writer) => {
    const named = [...sourcesOf(writer)].filter((source) => context.lastWrite(source, view.version));
    const types = isFocus && writer.basis >= context.oldestVersion ? typesListedBy(writer) : [];
    return named.concat(
      types.flatMap((type) =>
        context
          .at(writer.basis)
          .list(type)
          .map((listed) => listed.id),
      ),
    );
  });
  const readers = index.readersOf(id).concat(isFocus ? index.listersOf(write.artifact.type) : []);
  const others = (ids: readonly string[]): string[] => [...new Set(ids)].filter((other) => other !== id);
  const links = index.linksOf(view, id).map(({ artifacts, direction, relation }) => ({
    ids: artifacts.map((artifact) => artifact.id),
    isOutgoing: direction === "out",
    relation,
  }));
  return [
    { ids: others(sources), isOutgoing: true },
    ...links,
    { ids: others(outputsOf(index, view, write.artifact, readers)), isOutgoing: false },
  ];
}

/** Breadth first, and a few of each sort, so that a hub does not crowd out the rest. */
function neighbourhood(index: SessionIndex, view: ContextView, focus: string): Map<string, readonly Fan[]> {
  const distances = new Map([[focus, 0]]);
  const drawn = new Map<string, readonly Fan[]>();
  for (const [id, distance] of distances) {
    const fans = fansOf(index, view, id, id === focus);
    drawn.set(id, fans);
    if (distance === FURTHEST) continue;
    for (const { ids } of fans) {
      for (const other of ids.slice(0, id === focus || ids.length <= SMALL_FAN ? SMALL_FAN : 1)) {
        if (distances.size < MOST_NODES && !distances.has(other)) distances.set(other, distance + 1);
      }
    }
  }
  return drawn;
}

function edgesAmong(drawn: ReadonlyMap<string, readonly Fan[]>, focus: string): GraphEdge[] {
  const edges = new Map<string, GraphEdge>();
  const keyOf = (from: string, to: string, relation?: string): string => JSON.stringify([from, to, relation]);
  for (const [id, fans] of drawn) {
    for (const { ids, isOutgoing, relation } of fans) {
      for (const other of ids.filter((neighbour) => drawn.has(neighbour))) {
        const [from, to] = isOutgoing ? [id, other] : [other, id];
        edges.set(keyOf(from, to, relation), { from, to, relation });
      }
    }
  }
  // A source that is also linked needs no second line.
  for (const { from, to, relation } of edges.values()) if (relation !== undefined) edges.delete(keyOf(from, to));
  // Nor, away from the focus, does one that the picture already leads to by way of a third artifact.
  const joins = (from: string, to: string): boolean =>
    [...edges.values()].some((edge) => edge.from === from && edge.to === to);
  for (const [key, { from, to, relation }] of edges) {
    if (relation !== undefined || from === focus || to === focus) continue;
    const thirds = [...drawn.keys()].filter((id) => id !== from && id !== to);
    if (thirds.some((third) => joins(from, third) && joins(third, to))) edges.delete(key);
  }
  return [...edges.values()];
}

/** What an agent wrote last, which is usually the answer that someone came to ask about. */
function defaultFocus(index: SessionIndex, view: ContextView): string | undefined {
  for (let version = view.version; version > index.context.oldestVersion; version--) {
    const { runId, operations } = index.commitAt(version) as Commit;
    for (const operation of runId === undefined ? [] : operations) {
      if ("data" in operation && view.get(operation.id)) return operation.id;
    }
  }
  return view.list().at(-1)?.id;
}

export function drawGraph(index: SessionIndex, { id, at }: Input<"graph">): Graph {
  const view = index.viewAt(at);
  const focus = id !== undefined && index.context.lastWrite(id, view.version) ? id : defaultFocus(index, view);
  if (focus === undefined) return { focus, nodes: [], edges: [] };
  const drawn = neighbourhood(index, view, focus);
  const nodes = [...drawn].map(([node, fans]) => {
    const hidden = new Set<string>();
    for (const { ids } of fans) for (const other of ids) if (!drawn.has(other)) hidden.add(other);
    return { ...artifactRow(index.context, view, { id: node }), hidden: hidden.size };
  });
  return { focus, nodes, edges: edgesAmong(drawn, focus) };
}
