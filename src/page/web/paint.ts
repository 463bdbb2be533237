// Paints a drawing on its grid.

import { svg } from "./dom.ts";
import type { Grid, Point } from "./drawing.ts";
import type { Drawing, Edge, Node } from "./protocol.ts";

/** In the picture's units: one step of the grid, the margin around it, and a node's radius. */
const CELL = 44;
const MARGIN = 30;
const RADIUS = 17;

function toPicture(grid: Grid, { x, y }: Point): Point {
  return { x: ((x - grid.left) / grid.step) * CELL, y: (grid.rows - (y - grid.bottom) / grid.step) * CELL };
}

export function fromPicture(grid: Grid, { x, y }: Point): Point {
  return { x: grid.left + (x / CELL) * grid.step, y: grid.bottom + (grid.rows - y / CELL) * grid.step };
}

function paintNode(node: Node, { x, y }: Point, classes: string): SVGElement {
  const isLong = node.name.length > 3;
  return svg(
    "g",
    { class: `node ${classes}`, transform: `translate(${x} ${y})` },
    svg("circle", { r: RADIUS + 5, class: "halo" }),
    node.start && svg("path", { d: `M${-RADIUS - 13} -7l11 7l-11 7z`, class: "arrow" }),
    svg("circle", { r: RADIUS }),
    node.goal && svg("circle", { r: RADIUS - 3.5 }),
    svg("text", { class: isLong ? "small" : "", y: isLong ? RADIUS + 10 : 0 }, node.name),
    node.h !== "" && svg("text", { class: "small h", y: -RADIUS - 13 }, `h=${node.h}`),
  );
}

/** An edge bows aside where another runs the opposite way. */
function paintEdge(
  edge: Edge,
  from: Point,
  to: Point,
  bow: number,
  attributes: Record<string, string | number>,
): SVGElement {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const middle = { x: (from.x + to.x) / 2 - dy * bow, y: (from.y + to.y) / 2 + dx * bow };
  const control = { x: middle.x - dy * bow, y: middle.y + dx * bow };
  const d = `M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x} ${to.y}`;
  const angle = (Math.atan2(to.y - control.y, to.x - control.x) * 180) / Math.PI;
  const tip = {
    d: `M${-RADIUS} 0l-11 -5v10z`,
    class: "arrow",
    transform: `translate(${to.x} ${to.y}) rotate(${angle})`,
  };
  return svg(
    "g",
    attributes,
    svg("path", { d, class: "reach" }),
    svg("path", { d }),
    !edge.two_way && svg("path", tip),
    svg("text", { x: middle.x, y: middle.y }, edge.cost),
  );
}

export function paint(
  canvas: SVGSVGElement,
  drawing: Drawing,
  grid: Grid,
  chosen: Node | Edge | null,
  cursor: Point,
): void {
  const size = [grid.columns, grid.rows].map((count) => count * CELL + 2 * MARGIN);
  canvas.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${size.join(" ")}`);
  let dots = "";
  for (let column = 0; column <= grid.columns; column++) {
    for (let row = 0; row <= grid.rows; row++) dots += `M${column * CELL} ${row * CELL}h0`;
  }
  const places = new Map(drawing.nodes.map((node) => [node.name, toPicture(grid, node)]));
  const ways = new Set(drawing.edges.map((edge) => `${edge.from}\n${edge.to}`));
  const joined = new Set(drawing.edges.flatMap((edge) => [edge.from, edge.to]));
  const edges = drawing.edges.flatMap((edge, at) => {
    const [from, to] = [places.get(edge.from), places.get(edge.to)];
    const bow = ways.has(`${edge.to}\n${edge.from}`) ? 12 : 0;
    const attributes = { class: edge === chosen ? "edge chosen" : "edge", "data-edge": at };
    return from && to ? [paintEdge(edge, from, to, bow, attributes)] : [];
  });
  const nodes = drawing.nodes.map((node) =>
    paintNode(
      node,
      toPicture(grid, node),
      `${node === chosen ? "chosen" : ""} ${joined.has(node.name) ? "" : "loose"}`,
    ),
  );
  const { x, y } = toPicture(grid, cursor);
  const frame = svg("rect", { class: "cursor", x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL, rx: 8 });
  canvas.replaceChildren(svg("path", { class: "dots", d: dots }), ...edges, ...nodes, frame);
}
