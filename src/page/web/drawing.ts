// Changes to a drawing, and the grid that it is drawn on.

import type { Drawing, Edge, Node } from "./protocol.ts";

export interface Point {
  x: number;
  y: number;
}

/** In the exercise's own coordinates, where y runs up. */
export interface Grid {
  left: number;
  bottom: number;
  step: number;
  columns: number;
  rows: number;
}

/** A grid with room to spare around the nodes. */
export function gridFor(nodes: Node[]): Grid {
  const range = (values: number[]): [number, number] =>
    values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
  const [[west, east], [south, north]] = [range(nodes.map((node) => node.x)), range(nodes.map((node) => node.y))];
  const least = Math.max(east - west, north - south, 1) / 24;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = Math.max(1, [1, 2, 5].map((unit) => unit * power).find((size) => size >= least) ?? 10 * power);
  const side = (low: number, high: number, fewest: number): [start: number, count: number] => {
    const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
    const count = Math.max(last - first + 2, fewest);
    return [(first - Math.floor((count - (last - first)) / 2)) * step, count];
  };
  const [[left, columns], [bottom, rows]] = [side(west, east, 10), side(south, north, 8)];
  return { left, bottom, step, columns, rows };
}

export function nodeNear(drawing: Drawing, { x, y }: Point, reach: number): Node | undefined {
  const distance = (node: Node): number => Math.hypot(node.x - x, node.y - y);
  return drawing.nodes.filter((node) => distance(node) <= reach).sort((a, b) => distance(a) - distance(b))[0];
}

export function isTaken(drawing: Drawing, name: string): boolean {
  return drawing.nodes.some((node) => node.name.toLowerCase() === name.toLowerCase());
}

export function addNode(drawing: Drawing, at: Point): Node {
  let name = [..."ABCDEFHIJKLMNOPQRTUVWXYZ"].find((letter) => !isTaken(drawing, letter));
  for (let number = 1; name === undefined; number++) if (!isTaken(drawing, `N${number}`)) name = `N${number}`;
  const node = { name, ...at, h: "", start: false, goal: false };
  drawing.nodes.push(node);
  return node;
}

/** The edge that leads from one node to the other. A new one is like the last that was made. */
export function join(drawing: Drawing, from: string, to: string): Edge {
  const between = (a: string, b: string): Edge | undefined =>
    drawing.edges.find((edge) => edge.from === a && edge.to === b);
  const [there, reverse, last] = [between(from, to), between(to, from), drawing.edges.at(-1)];
  const known = there ?? (reverse?.two_way ? reverse : undefined);
  if (known) return known;
  const edge = { from, to, cost: last?.cost === "" ? "" : "1", two_way: !reverse && (last?.two_way ?? true) };
  drawing.edges.push(edge);
  return edge;
}

export function rename(drawing: Drawing, node: Node, name: string): void {
  for (const edge of drawing.edges) {
    if (edge.from === node.name) edge.from = name;
    if (edge.to === node.name) edge.to = name;
  }
  node.name = name;
}

export function remove(drawing: Drawing, item: Node | Edge): void {
  const name = "name" in item ? item.name : null;
  drawing.nodes = drawing.nodes.filter((node) => node !== item);
  drawing.edges = drawing.edges.filter((edge) => edge !== item && edge.from !== name && edge.to !== name);
}
