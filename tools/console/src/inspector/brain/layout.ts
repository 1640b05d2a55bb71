// A behaviour graph as boxes and curves: a tree from left to right, with each node's children from
// the top down in the order in which they are tried.
import dagre from "@dagrejs/dagre";
import type { GraphNode } from "@proto/inspect_brain";
import type { ShownValue } from "@proto/inspect_entity";

import type { Rect } from "../../stage/geometry";

/** The kinds of graph that nest in each other. */
export type Family = "rules" | "tree" | "machine" | "plan" | "desires" | "leaf";

export interface Box extends Rect {
  node: GraphNode;
  family: Family;
  /** What it says under its name. */
  detail: string;
}

export interface Curve {
  from: number;
  to: number;
  /** A transition to a state, as opposed to a parent's child. */
  jump: boolean;
  /** As SVG has it. */
  path: string;
}

export interface Layout {
  boxes: Box[];
  curves: Curve[];
  bounds: Rect;
}

const families: Record<string, Family> = {
  rules: "rules",
  rule: "rules",
  machine: "machine",
  state: "machine",
  transition: "machine",
  plan: "plan",
  task: "plan",
  method: "plan",
  desires: "desires",
  desire: "desires",
};

function wordsOf({ name, value }: ShownValue): string {
  if (name === "" || name === "when") return value;
  return value === "true" ? name : `${name}: ${value}`;
}

function boxOf(node: GraphNode, labels: Map<number, string>): Box {
  const said = node.settings
    .filter(({ name }) => name !== "to" || node.leadsTo.length === 0)
    .map(wordsOf);
  const targets = node.leadsTo.map((id) => labels.get(id)).join(", ");
  const detail = [targets && `→ ${targets}`, ...said].filter(Boolean).join(" · ");
  const family = families[node.kind] ?? (node.children.length > 0 ? "tree" : "leaf");
  const title = node.label.length + tagOf(node).length * 0.85;
  // A large graph has many columns, and can spare less room for each.
  const detailWidth = Math.min(labels.size > 40 ? 130 : 270, 22 + 6.4 * detail.length);
  const width = Math.min(270, Math.max(80, 42 + 7 * title, detailWidth));
  return { node, family, detail, x: 0, z: 0, width, depth: detail === "" ? 26 : 40 };
}

/** What its label does not already say of it. */
export function tagOf({ kind, label, part, subgraphs }: GraphNode): string {
  return [part, ...subgraphs.map((name) => `⟨${name}⟩`), label === kind ? "" : kind]
    .filter(Boolean)
    .join(" ");
}

function curveOf(from: Box, to: Box, jump: boolean): Curve {
  const [x1, y1, y2] = [from.x + from.width, from.z + from.depth / 2, to.z + to.depth / 2];
  const backward = to.x < x1;
  const x2 = backward ? to.x + to.width : to.x;
  const [bend1, bend2] = backward ? [x1 + 40, x2 + 70] : [Math.max(x1, x2 - 28) + 14, x2 - 14];
  const start = backward ? "" : `H${Math.max(x1, x2 - 28)}`;
  return {
    from: from.node.id,
    to: to.node.id,
    jump,
    path: `M${x1},${y1}${start}C${bend1},${y1} ${bend2},${y2} ${x2},${y2}`,
  };
}

export function layOut(nodes: GraphNode[]): Layout {
  const labels = new Map(nodes.map(({ id, label }) => [id, label]));
  const boxes = new Map(nodes.map((node) => [node.id, boxOf(node, labels)]));

  const graph = new dagre.graphlib.Graph<
    object,
    { width: number; height: number; x?: number; y?: number },
    object
  >();
  graph.setGraph({ rankdir: "LR", nodesep: 7, ranksep: 28 });
  for (const [id, { width, depth }] of boxes) graph.setNode(`n${id}`, { width, height: depth });
  for (const { id, children } of nodes) {
    for (const child of children) graph.setEdge(`n${id}`, `n${child}`, {});
  }
  // A tree has no crossings to undo, and its order is its meaning.
  dagre.layout(graph, { disableOptimalOrderHeuristic: true });

  // dagre centres each column, and a column reads better flush left.
  const lefts = new Map<number, number>();
  const placed = [...boxes].map(([id, box]) => {
    const { x = 0, y = 0 } = graph.node(`n${id}`);
    lefts.set(x, Math.min(lefts.get(x) ?? Infinity, x - box.width / 2));
    return { box, x, y };
  });
  for (const { box, x, y } of placed) Object.assign(box, { x: lefts.get(x), z: y - box.depth / 2 });

  const curves = [...boxes.values()].flatMap((from) => {
    const toward = (ids: number[], jump: boolean) =>
      ids.flatMap((id) => boxes.get(id) ?? []).map((to) => curveOf(from, to, jump));
    return [
      ...toward(from.family === "machine" ? from.node.leadsTo : [], true),
      ...toward(from.node.children, false),
    ];
  });
  const most = (edge: (box: Box) => number) => Math.max(1, ...[...boxes.values()].map(edge));
  const bounds = {
    x: 0,
    z: 0,
    width: most(({ x, width }) => x + width),
    depth: most(({ z, depth }) => z + depth),
  };
  return { boxes: [...boxes.values()], curves, bounds };
}
