// The fields of the node or the edge that is chosen in the drawing.

import { button, el, verbatim } from "./dom.ts";
import { isTaken, rename } from "./drawing.ts";
import type { Drawing, Edge, Node } from "./protocol.ts";

export interface Editing {
  drawing: Drawing;
  /** Makes a change that can be undone, and carries it to the text. */
  apply(change: () => void): void;
  remove(): void;
}

/** Anything else would end the number, and be read as more of the exercise. */
const NUMBER = /^(\d+(\.\d+)?|inf)?$/;

function field(label: string, value: string, accept: (typed: string) => string | null): HTMLElement {
  const input = verbatim(el("input", { value, inputMode: label === "Name" ? "text" : "decimal" }));
  input.oninput = () => {
    input.setCustomValidity(accept(input.value.trim()) ?? "");
    input.ariaInvalid = String(!input.validity.valid);
  };
  input.onchange = () => input.reportValidity();
  input.onfocus = () => input.select();
  return el("label", {}, label, input);
}

function numberField(label: string, value: string, { apply }: Editing, set: (typed: string) => void): HTMLElement {
  return field(label, value, (typed) => {
    if (!NUMBER.test(typed)) return "Type a number, such as 3 or 2.5.";
    apply(() => set(typed));
    return null;
  });
}

function tick(label: string, checked: boolean, { apply }: Editing, set: (checked: boolean) => void): HTMLElement {
  const input = el("input", { type: "checkbox", checked, onchange: () => apply(() => set(input.checked)) });
  return el("label", {}, input, label);
}

export function nodeFields(node: Node, editing: Editing): HTMLElement[] {
  const { drawing, apply, remove } = editing;
  const name = field("Name", node.name, (typed) => {
    if (!/^[\p{L}\p{N}][\p{L}\p{N} _'-]*$/u.test(typed)) return "A name is letters and digits.";
    if (typed.toLowerCase() !== node.name.toLowerCase() && isTaken(drawing, typed))
      return "Another node has this name.";
    apply(() => rename(drawing, node, typed));
    return null;
  });
  const h = numberField("h", node.h, editing, (typed) => {
    node.h = typed;
  });
  const start = tick("Start", node.start, editing, (checked) => {
    for (const other of drawing.nodes) other.start = checked && other === node;
  });
  const goal = tick("Goal", node.goal, editing, (checked) => {
    node.goal = checked;
  });
  return [...(drawing.measured ? [] : [h]), name, start, goal, button("Delete", remove, "quiet")];
}

export function edgeFields(edge: Edge, editing: Editing): HTMLElement[] {
  const cost = numberField("Cost", edge.cost, editing, (typed) => {
    edge.cost = typed;
  });
  const { from, to } = edge;
  const ways = [`${from} – ${to}, both ways`, `${from} → ${to}`, `${to} → ${from}`];
  const way = el("select", { ariaLabel: "Direction" }, ...ways.map((words) => new Option(words)));
  way.selectedIndex = edge.two_way ? 0 : 1;
  way.onchange = () => {
    const ends = way.selectedIndex === 2 ? { from: to, to: from } : { from, to };
    editing.apply(() => Object.assign(edge, ends, { two_way: way.selectedIndex === 0 }));
  };
  return [cost, way, button("Delete", editing.remove, "quiet")];
}
