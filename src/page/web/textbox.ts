// A text box with line numbers, and marks drawn behind the text.

import { el, verbatim } from "./dom.ts";

export interface Mark {
  line: number;
  /** Where on the line, or null for all of it. */
  span: [number, number] | null;
}

/** Past this many lines, numbering them would make typing slow. */
const MOST_NUMBERED = 2000;

export class TextBox {
  readonly field: HTMLTextAreaElement;
  private readonly behind = el("pre", { ariaHidden: "true" });
  private readonly numbers = el("pre", { className: "numbers", ariaHidden: "true" });
  private marks: Mark[] = [];

  constructor(place: HTMLElement, id: string, label: string) {
    this.field = verbatim(el("textarea", { id, wrap: "off", ariaLabel: label }));
    this.field.addEventListener("input", () => this.draw());
    place.append(this.numbers, el("div", {}, this.behind, this.field));
  }

  set text(text: string) {
    if (this.field.value !== text) this.field.value = text;
    this.draw();
  }

  get caretLine(): number {
    return this.field.value.slice(0, this.field.selectionStart).split("\n").length;
  }

  mark(marks: Mark[]): void {
    this.marks = marks;
    this.draw();
  }

  focusLine(line: number): void {
    const end = this.field.value.split("\n", line).join("\n").length;
    this.field.setSelectionRange(end, end);
    this.field.focus();
  }

  /** The copy behind the field also gives the box its size, so the field itself never scrolls. */
  private draw(): void {
    const lines = this.field.value.split("\n");
    const marks = new Map(this.marks.map((mark) => [mark.line, mark]));
    const pieces: (string | Node)[] = [];
    let plain = "";
    lines.forEach((line, at) => {
      const mark = marks.get(at + 1);
      const [from, to] = mark ? (mark.span ?? [0, line.length]) : [line.length, line.length];
      plain += line.slice(0, from);
      if (mark) {
        pieces.push(plain, el("mark", {}, line.slice(from, to) || " "));
        plain = "";
      }
      plain += `${line.slice(to)} \n`;
    });
    this.behind.replaceChildren(...pieces, plain);
    const number = (_: string, at: number): string => `${marks.has(at + 1) ? "✗ " : ""}${at + 1}`;
    this.numbers.textContent = lines.slice(0, MOST_NUMBERED).map(number).join("\n");
  }
}
