import { Graph as Dagre, type EdgeLabel, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Graph, GraphEdge, GraphNode } from "../src/inspector/api.js";

export const NODE = { width: 180, height: 52 };
const MARGIN = 24;
const LABEL = { characterWidth: 6, padding: 14, widest: 110, height: 18 };

export interface PlacedNode extends GraphNode {
  readonly left: number;
  readonly top: number;
}

export interface PlacedEdge extends GraphEdge {
  readonly path: string;
  readonly label: Point;
}

export interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly PlacedNode[];
  readonly edges: readonly PlacedEdge[];
}

/** A smooth line through the points, vertical at both ends, which suits a graph that runs down the page. */
function curveThrough(points: readonly Point[]): string {
  const slopeAt = (at: number): number => {
    const [before, after] = [points[at - 1], points[at + 1]];
    return before && after && after.y !== before.y ? (after.x - before.x) / (after.y - before.y) : 0;
  };
  const steps = points.map(({ x, y }, at) => {
    const last = points[at - 1];
    if (!last) return `M${x},${y}`;
    const pull = (y - last.y) * 0.45;
    return `C${last.x + slopeAt(at - 1) * pull},${last.y + pull} ${x - slopeAt(at) * pull},${y - pull} ${x},${y}`;
  });
  return steps.join("");
}

/** Where an edge meets a node: on the side that faces `towards`, and a little towards it so that edges fan out. */
function port({ x = 0, y = 0 }: NodeLabel, towards: Point): Point {
  const reach = NODE.width / 2 - 24;
  return {
    x: x + Math.min(Math.max((towards.x - x) / 2.5, -reach), reach),
    y: y + (Math.sign(towards.y - y) * NODE.height) / 2,
  };
}

/** Sources come above what was made from them. Every path runs downwards from `to` to `from`. */
export function place({ nodes, edges }: Graph): Drawing {
  const graph = new Dagre<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: 16, edgesep: 14, ranksep: 48, marginx: MARGIN, marginy: MARGIN });
  // The library keys plain objects by name, so it gets places and not ids.
  const names = new Map(nodes.map(({ id }, at) => [id, `n${at}`]));
  const nameOf = (id: string): string => names.get(id) as string;
  for (const name of names.values()) graph.setNode(name, { ...NODE });
  edges.forEach(({ from, to, relation }, at) => {
    const width = Math.min((relation?.length ?? 0) * LABEL.characterWidth + LABEL.padding, LABEL.widest);
    const label: EdgeLabel = relation === undefined ? {} : { width, height: LABEL.height, labelpos: "c" };
    graph.setEdge(nameOf(to), nameOf(from), label, `e${at}`);
  });
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: nodes.map((node) => {
      const { x = 0, y = 0 } = graph.node(nameOf(node.id));
      return { ...node, left: x - NODE.width / 2, top: y - NODE.height / 2 };
    }),
    edges: edges.map((edge, at) => {
      const [upper, lower] = [nameOf(edge.to), nameOf(edge.from)];
      const { points = [], x = 0, y = 0 } = graph.edge(upper, lower, `e${at}`);
      const inner = points.slice(1, -1);
      // Between neighbouring ranks the one bend is only there to hold a label.
      const bends = inner.length === 1 && edge.relation === undefined ? [] : inner;
      const ends = [
        port(graph.node(upper), inner[0] as Point),
        ...bends,
        port(graph.node(lower), inner.at(-1) as Point),
      ];
      return { ...edge, path: curveThrough(upper === lower ? points : ends), label: { x, y } };
    }),
  };
}
