import type { Artifact, ContextView, Write } from "@reactifact/core";
import type { Graph, GraphEdge, Input } from "./api.js";
import { artifactRow } from "./rows.js";
import { type SessionIndex, sourcesOf, typesListedBy } from "./session-index.js";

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

/** What the runs that created an artifact, and that last wrote it, were woken by or read. */
function sourcesBehind(index: SessionIndex, view: ContextView, { artifact, commit }: Write): string[] {
  const { context } = index;
  const sources = new Set<string>();
  const creator = index.creatorOf(artifact.id, view.version);
  for (const writer of creator && creator.version !== commit.version ? [commit, creator] : [commit]) {
    for (const id of sourcesOf(writer)) if (context.lastWrite(id, view.version)) sources.add(id);
    if (writer.basis < context.oldestVersion) continue;
    for (const type of typesListedBy(writer)) for (const { id } of context.at(writer.basis).list(type)) sources.add(id);
  }
  sources.delete(artifact.id);
  return [...sources];
}

/** The reverse of `sourcesBehind`, among the artifacts that the view holds. */
function derivedFrom(index: SessionIndex, view: ContextView, { id, type }: Artifact): string[] {
  const born = index.creatorOf(id, view.version)?.version ?? 0;
  const derived = new Set<string>();
  for (const { version, basis, operations } of index.readersOf(id).concat(index.listersOf(type))) {
    if (version > view.version || basis < born) continue;
    for (const operation of operations) {
      if (!("data" in operation) || operation.id === id) continue;
      const current = view.get(operation.id);
      if (current && (operation.kind === "create" || operation.version === current.version)) derived.add(operation.id);
    }
  }
  return [...derived];
}

function fansOf(index: SessionIndex, view: ContextView, id: string): Fan[] {
  const write = index.context.lastWrite(id, view.version) as Write;
  const links = index.linksOf(view, id).map(({ artifacts, direction, relation }) => ({
    ids: artifacts.map((artifact) => artifact.id),
    isOutgoing: direction === "out",
    relation,
  }));
  return [
    { ids: sourcesBehind(index, view, write), isOutgoing: true, relation: undefined },
    ...links,
    { ids: derivedFrom(index, view, write.artifact), isOutgoing: false, relation: undefined },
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
  for (let version = view.version; version > index.context.oldestVersion; version--) {
    for (const operation of index.commitAt(version)?.operations ?? []) {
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
  return { focus, nodes, edges: edgesAmong(drawn) };
}
