import type { ContextView } from "@reactifact/core";
import type { Graph, GraphEdge, Input } from "./api.js";
import { artifactRow } from "./rows.js";
import { type SessionIndex, sourcesOf } from "./session-index.js";

const MOST_NODES = 16;
const FURTHEST = 4;
/** How many of one sort of neighbour are drawn, by distance from the focus. */
const FAN_OUT = [5, 2];

/** One sort of neighbour: those under one relation, the sources, or what was derived. */
interface Fan {
  readonly ids: readonly string[];
  readonly isOutgoing: boolean;
  readonly relation: string | undefined;
}

/** The artifacts whose last write, as of the view, had `id` among its sources. */
function derivedFrom(index: SessionIndex, view: ContextView, id: string): string[] {
  const derived: string[] = [];
  for (const { version, operations } of index.readersOf(id)) {
    if (version > view.version) break;
    for (const operation of operations) {
      if (!("data" in operation) || operation.id === id) continue;
      if (view.get(operation.id)?.version === operation.version) derived.push(operation.id);
    }
  }
  return derived;
}

function fansOf(index: SessionIndex, view: ContextView, id: string): Fan[] {
  const lastWrite = (of: string) => index.context.lastWrite(of, view.version);
  const write = lastWrite(id);
  const sources = write ? [...sourcesOf(write.commit)].filter((source) => source !== id && lastWrite(source)) : [];
  const links = index.linksOf(view, id).map(({ artifacts, direction, relation }) => ({
    ids: artifacts.map((artifact) => artifact.id),
    isOutgoing: direction === "out",
    relation,
  }));
  return [
    { ids: sources, isOutgoing: true, relation: undefined },
    ...links,
    { ids: derivedFrom(index, view, id), isOutgoing: false, relation: undefined },
  ];
}

/** Breadth first, and a few of each sort, so that a hub does not crowd out the rest. */
function neighbourhood(index: SessionIndex, view: ContextView, focus: string): Map<string, readonly Fan[]> {
  const distances = new Map([[focus, 0]]);
  const drawn = new Map<string, readonly Fan[]>();
  for (const [id, distance] of distances) {
    const fans = fansOf(index, view, id);
    drawn.set(id, fans);
    if (distance === FURTHEST) continue;
    for (const { ids } of fans) {
      for (const other of ids.slice(0, FAN_OUT[distance] ?? FAN_OUT.at(-1))) {
        if (distances.size < MOST_NODES && !distances.has(other)) distances.set(other, distance + 1);
      }
    }
  }
  return drawn;
}

function edgesAmong(drawn: ReadonlyMap<string, readonly Fan[]>): GraphEdge[] {
  const edges = [...drawn].flatMap(([from, fans]) =>
    fans.flatMap(({ ids, isOutgoing, relation }) =>
      isOutgoing ? ids.filter((to) => drawn.has(to)).map((to) => ({ from, to, relation })) : [],
    ),
  );
  // A source that is also linked needs no second line.
  const isLinked = ({ from, to }: GraphEdge): boolean =>
    edges.some((link) => link.relation !== undefined && link.from === from && link.to === to);
  return edges.filter((edge) => edge.relation !== undefined || !isLinked(edge));
}

/** What was written last, which is usually the answer that someone came to ask about. */
function defaultFocus(index: SessionIndex, view: ContextView): string | undefined {
  const isLive = (operation: object): operation is { id: string } =>
    "data" in operation && "id" in operation && view.get(operation.id as string) !== undefined;
  for (let version = view.version; version > index.context.oldestVersion; version--) {
    const operations: readonly object[] = index.commitAt(version)?.operations ?? [];
    const written = operations.findLast(isLive);
    if (written) return written.id;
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
  return { focus, nodes, edges: edgesAmong(drawn) };
}
