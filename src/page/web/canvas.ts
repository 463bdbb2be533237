// The drawing editor. A pointer and the keyboard's cursor do the same thing at a point of the grid.

import { byId, el } from "./dom.ts";
import { addNode, gridFor, join, nodeNear, type Point, remove } from "./drawing.ts";
import { edgeFields, nodeFields } from "./inspector.ts";
import { fromPicture, paint } from "./paint.ts";
import type { Drawing, Edge, Node } from "./protocol.ts";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

export class Canvas {
  private readonly picture = byId("canvas", SVGSVGElement);
  private readonly inspector = byId("inspector", HTMLElement);
  private readonly undo = byId("undo", HTMLButtonElement);
  private drawing: Drawing = { nodes: [], edges: [], measured: false };
  private grid = gridFor([]);
  private cursor: Point = { x: 0, y: 0 };
  private chosen: Node | Edge | null = null;
  private history: Drawing[] = [];
  /** What the pointer went down on, and whether it has dragged a node since. */
  private press: { node: Node | undefined; edge: Edge | undefined; dragged: boolean } | null = null;

  constructor(private readonly changed: (drawing: Drawing) => void) {
    this.picture.onpointerdown = (event) => this.pointerDown(event);
    this.picture.onpointermove = (event) => this.pointerMove(event);
    this.picture.onpointerup = (event) => this.pointerUp(event);
    this.picture.onpointercancel = () => {
      this.press = null;
    };
    this.picture.onkeydown = (event) => this.key(event);
    this.undo.onclick = () => this.takeBack();
    this.inspector.onkeydown = (event) => {
      const { key, target } = event;
      if (key !== "Escape" && !(key === "Enter" && target instanceof HTMLInputElement && target.reportValidity()))
        return;
      this.picture.focus();
      this.choose(null);
    };
  }

  load(drawing: Drawing): void {
    this.drawing = drawing;
    this.grid = gridFor(drawing.nodes);
    this.history = [];
    this.cursor = this.snapped(drawing.nodes.find((node) => node.start) ?? this.cursor);
    this.choose(null);
  }

  /** Where h is a distance, the library works it out afresh after each move. */
  showEstimates(read: Drawing): void {
    for (const node of this.drawing.nodes) node.h = read.nodes.find(({ name }) => name === node.name)?.h ?? "";
    this.paint();
  }

  private paint(): void {
    paint(this.picture, this.drawing, this.grid, this.chosen, this.cursor);
    this.undo.disabled = this.history.length === 0;
  }

  private say(words: string): void {
    byId("canvas-says", HTMLElement).textContent = words;
  }

  private apply(change: () => void): void {
    const before = structuredClone(this.drawing);
    change();
    if (JSON.stringify(before) === JSON.stringify(this.drawing)) return;
    if (!this.press?.dragged) this.history.push(before);
    this.paint();
    this.changed(this.drawing);
  }

  private takeBack(): void {
    this.drawing = this.history.pop() ?? this.drawing;
    this.picture.focus();
    this.choose(null);
    this.changed(this.drawing);
  }

  private choose(item: Node | Edge | null): void {
    this.chosen = item;
    const editing = { drawing: this.drawing, apply: this.apply.bind(this), remove: () => this.remove(item) };
    const fields = item === null ? [] : "name" in item ? nodeFields(item, editing) : edgeFields(item, editing);
    const help = "Click a dot to place a node, and two nodes to join them. Drag a node to move it.";
    this.inspector.replaceChildren(...(item ? fields : [el("p", {}, help)]));
    if (item)
      this.say("name" in item ? `${item.name} is chosen. Choose another to join them.` : `${item.from} to ${item.to}.`);
    this.paint();
  }

  private remove(item: Node | Edge | null | undefined): void {
    if (!item) return;
    this.apply(() => remove(this.drawing, item));
    this.picture.focus();
    this.choose(null);
    this.say("Deleted.");
  }

  private snapped({ x, y }: Point): Point {
    const { left, bottom, step, columns, rows } = this.grid;
    const snap = (value: number, from: number, count: number): number =>
      from + step * Math.max(0, Math.min(count, Math.round((value - from) / step)));
    return { x: snap(x, left, columns), y: snap(y, bottom, rows) };
  }

  private nodeAt(point: Point): Node | undefined {
    return nodeNear(this.drawing, point, this.grid.step * 0.71);
  }

  /** Places a node at the cursor, chooses `node`, or joins it to the one already chosen. */
  private act(node: Node | undefined): void {
    const from = this.chosen && "name" in this.chosen ? this.chosen : null;
    if (!node) {
      this.apply(() => this.say(`${addNode(this.drawing, this.cursor).name} is placed.`));
      this.choose(null);
    } else if (from && from !== node) {
      this.apply(() => this.choose(join(this.drawing, from.name, node.name)));
      this.inspector.querySelector("input")?.focus();
    } else {
      this.choose(from ? null : node);
    }
  }

  private move(node: Node, to: Point): boolean {
    if (this.drawing.nodes.some(({ x, y }) => x === to.x && y === to.y)) return false;
    this.cursor = to;
    this.apply(() => Object.assign(node, to));
    return true;
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    return fromPicture(
      this.grid,
      new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse()),
    );
  }

  private pointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const edge = event.target instanceof Element ? event.target.closest<SVGElement>(".edge")?.dataset.edge : undefined;
    const node = nodeNear(this.drawing, this.pointOf(event), this.grid.step * 0.55);
    this.press = { node, edge: this.drawing.edges[Number(edge)], dragged: false };
    this.picture.setPointerCapture(event.pointerId);
    // Otherwise the click that follows a touch would take the focus from the cost's field.
    event.preventDefault();
  }

  private pointerMove(event: PointerEvent): void {
    const point = this.pointOf(event);
    const node = this.press?.node;
    if (!this.press || !node || Math.hypot(point.x - node.x, point.y - node.y) < this.grid.step * 0.6) return;
    this.press.dragged = this.move(node, this.snapped(point)) || this.press.dragged;
  }

  private pointerUp(event: PointerEvent): void {
    const press = this.press;
    this.press = null;
    if (!press || press.dragged) return;
    this.cursor = this.snapped(this.pointOf(event));
    if (press.edge && !press.node) {
      this.choose(press.edge);
      this.inspector.querySelector("input")?.focus();
    } else {
      this.picture.focus({ preventScroll: true });
      this.act(press.node ?? this.nodeAt(this.cursor));
    }
  }

  private key(event: KeyboardEvent): void {
    const [arrow, node] = [ARROWS[event.key], this.nodeAt(this.cursor)];
    if (arrow) {
      const to = this.snapped({
        x: this.cursor.x + arrow.x * this.grid.step,
        y: this.cursor.y + arrow.y * this.grid.step,
      });
      if (event.shiftKey && node) this.move(node, to);
      else this.cursor = to;
      this.say(`${this.cursor.x}, ${this.cursor.y}: ${this.nodeAt(this.cursor)?.name ?? "empty"}`);
      this.paint();
    } else if (event.key === "Enter" || event.key === " ") this.act(node);
    else if (event.key === "Delete" || event.key === "Backspace") this.remove(this.chosen ?? node);
    else if (event.key === "Escape") this.choose(null);
    else if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.takeBack();
    else return;
    event.preventDefault();
  }
}
