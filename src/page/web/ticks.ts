// Options to tick, as a view of an answer that lists them.

import { el } from "./dom.ts";
import type { Tick } from "./protocol.ts";

/** The option that rules out the others. */
const NONE = "none";

/** Null where the answer says anything that ticks could not show. */
export function ticksFor(options: Tick[], answer: string, write: (answer: string) => void): HTMLElement | null {
  const listed = answer === "" ? [] : answer.split(/\s*,\s*/);
  if (options.length === 0 || !listed.every((item) => options.some(({ written }) => written === item))) return null;
  const boxes: HTMLInputElement[] = [];
  const option = ({ shown, written }: Tick): HTMLElement => {
    const box = el("input", { type: "checkbox", value: written, checked: listed.includes(written) });
    box.onchange = () => {
      for (const other of boxes) other.checked &&= (other.value === NONE) === (written === NONE);
      write(boxes.flatMap(({ checked, value }) => (checked ? [value] : [])).join(", "));
    };
    boxes.push(box);
    return el("label", {}, box, shown);
  };
  // It takes the focus while a label is pressed, so that going from tick to tick is not leaving the question.
  return el("fieldset", { className: "ticks", tabIndex: -1 }, ...options.map(option));
}
