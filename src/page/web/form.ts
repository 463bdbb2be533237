// A sheet as tables and boxes to fill in. It is only a view of the text: every field is a stretch of one line.

import { button, el, verbatim } from "./dom.ts";
import { exampleOfOpen } from "./notation.ts";
import { aligned, cellsOf, escaped, isRow, isRule, rowOf, unescaped } from "./pipes.ts";
import type { ShortAnswer } from "./protocol.ts";
import { ticksFor } from "./ticks.ts";

/** A longer or wider sheet is shown as text. */
const MOST_LINES = 400;
const MOST_CELLS = 2000;

const REMARK = /^\s*(\/\/|>)\s*/;
const HEADING = /^\s*(#+)\s*(.*)/;
/** Where an answer is given. */
const INPUTS = "textarea, .ticks input";

export function fitsAForm(text: string): boolean {
  return text.split("\n").length <= MOST_LINES && text.split("|").length <= MOST_CELLS;
}

export interface FormEvents {
  /** `line` is null where the change is not just typing in one line. */
  edited(text: string, line: number | null): void;
  /** The student has finished with a line. */
  left(): void;
  /** The student has come to a question of this part of the paper, counting from 0. */
  entered(part: number): void;
}

export class Form {
  private lines: string[] = [];
  private asked: ShortAnswer[] = [];
  /** By line number: the element that shows the line, and where comments on it go. */
  private readonly places = new Map<number, { shown: HTMLElement; comments: HTMLElement }>();

  constructor(
    private readonly root: HTMLElement,
    private readonly events: FormEvents,
  ) {
    root.addEventListener("keydown", (event) => this.moveOnAtEnter(event));
    root.addEventListener("focusin", ({ target }) => {
      const stops = [...root.querySelectorAll(`.part, ${INPUTS}`)];
      const before = stops.slice(0, stops.indexOf(target as Element) + 1);
      const part = before.filter((stop) => stop.matches(".part")).length - 1;
      if (part >= 0) events.entered(part);
    });
  }

  show(text: string, asked: ShortAnswer[]): void {
    this.asked = asked;
    this.lines = text.split("\n");
    this.places.clear();
    const blocks: HTMLElement[] = [];
    for (let at = 0; at < this.lines.length; at++) {
      const first = at;
      if (REMARK.test(this.lines[at] ?? "")) {
        while (REMARK.test(this.lines[at + 1] ?? "")) at++;
        const words = this.lines.slice(first, at + 1).map((line) => line.replace(REMARK, ""));
        // A question's words stand above its heading in the text, and read better under it.
        if (HEADING.test(this.lines[at + 1] ?? "")) blocks.push(...this.single(++at));
        blocks.push(el("p", { className: "remark", id: `remark-${at + 1}` }, words.join(" ")));
      } else {
        while (isRow(this.lines[first]) && isRow(this.lines[at + 1])) at++;
        blocks.push(...(at > first ? [this.table(first, at)] : this.single(at)));
      }
    }
    this.root.replaceChildren(...blocks);
    // The boxes already list the options.
    for (const remark of this.root.querySelectorAll(".remark:has(+ .line .ticks)")) {
      remark.textContent = remark.textContent.replace(/^(.*) Options: .*/, "$1");
    }
  }

  /** Whether it shows a table, or a line that the paper asks for. */
  get hasAnswerBoxes(): boolean {
    return this.lines.some((line) => isRow(line) || this.askedOn(line));
  }

  clearComments(): void {
    for (const { comments } of this.places.values()) comments.replaceChildren();
    for (const field of this.root.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  }

  /** Sets a comment under its line, and says whether the form shows that line. */
  comment(line: number, comment: HTMLElement): boolean {
    this.places.get(line)?.comments.append(comment);
    return this.places.has(line);
  }

  /** Marks the cell after so many bars, or else every field of the line. */
  mark(line: number, bars: number | null, describedBy: string): void {
    const shown = this.places.get(line)?.shown;
    const cell = shown instanceof HTMLTableRowElement && bars !== null ? shown.cells[bars - 1] : shown;
    for (const field of cell?.querySelectorAll(INPUTS) ?? []) {
      field.ariaInvalid = "true";
      field.setAttribute("aria-errormessage", describedBy);
    }
  }

  focusLine(line: number): void {
    const shown = this.places.get(line)?.shown;
    (shown?.querySelector<HTMLElement>("[aria-invalid]") ?? shown?.querySelector<HTMLElement>(INPUTS))?.focus();
  }

  private askedOn(line: string): ShortAnswer | undefined {
    return this.asked.find(({ opening }) => line.startsWith(opening));
  }

  private single(at: number): HTMLElement[] {
    const line = this.lines[at] ?? "";
    const [, level, heading] = HEADING.exec(line) ?? [];
    // The paper's own opening may hold a colon, in a node's name, or end without one.
    const asked = this.askedOn(line);
    const opening = asked?.opening ?? /^[^:|]{1,60}:/.exec(line)?.[0] ?? "";
    const label = opening.replace(/:$/, "");
    if (line.trim() === "" || label === "exercise") return [];
    if (heading !== undefined) return [el("h2", { className: level === "#" ? "part" : "" }, heading)];
    const write = (answer: string): void => {
      this.lines[at] = `${opening} ${answer}`.trim();
      this.events.edited(this.lines.join("\n"), at + 1);
    };
    const value = line.slice(opening.length).trim();
    const ticks = ticksFor(asked?.options ?? [], value, write);
    const field = ticks ?? growingField(value, "", write);
    const named = ticks ?? field.firstElementChild;
    named?.setAttribute("aria-label", label || `Line ${at + 1}`);
    named?.setAttribute("aria-describedby", `remark-${at}`);
    const shown = el(ticks ? "div" : "label", { className: "short" }, label !== "" && el("span", {}, label), field);
    const comments = el("div", { className: "comments" });
    this.places.set(at + 1, { shown, comments });
    this.whenLeft(shown);
    return [el("div", { className: "line" }, shown, comments)];
  }

  private table(first: number, last: number): HTMLElement {
    const header = cellsOf(this.lines[first] ?? "");
    const stepColumn = header.findIndex((name) => /^(step|#)$/i.test(name));
    const pickColumn = header.findIndex((name) => /^pick$/i.test(name));
    const body = el("tbody");
    const fitPicks = (): void => {
      const picks = this.lines.slice(first + 1, last + 1).filter((line) => !isRule(line));
      const lengths = picks.map((line) => cellsOf(line)[pickColumn]?.length ?? 0);
      table.style.setProperty("--pick", String(Math.max(0, ...lengths)));
    };
    let count = 0;
    for (let at = first + 1; at <= last; at++) {
      if (isRule(this.lines[at] ?? "")) continue;
      const cells = cellsOf(this.lines[at] ?? "");
      cells.push(...header.slice(cells.length).fill(""));
      count++;
      const cell = (text: string, column: number): HTMLElement => {
        if (column === stepColumn) return el("th", { scope: "row" }, text || String(count));
        const name = header[column] ?? "Cell";
        const example = count === 1 && /^open/i.test(name) ? exampleOfOpen(name.includes("(")) : "";
        const field = growingField(unescaped(text), example, (typed) => {
          cells[column] = escaped(typed);
          this.lines[at] = rowOf(cells);
          this.lines.splice(first, last + 1 - first, ...aligned(this.lines.slice(first, last + 1)));
          if (column === pickColumn) fitPicks();
          this.events.edited(this.lines.join("\n"), at + 1);
        });
        field.firstElementChild?.setAttribute("aria-label", `${name}, row ${count}`);
        return el("td", {}, el("span", { className: "column", ariaHidden: "true" }, name), field);
      };
      const shown = el("tr", {}, ...cells.map(cell));
      const comments = el("td", { className: "comments", colSpan: header.length });
      this.places.set(at + 1, { shown, comments });
      this.whenLeft(shown);
      body.append(shown, el("tr", {}, comments));
    }
    const lastNumber = Number.parseInt(cellsOf(this.lines[last] ?? "")[stepColumn] ?? "", 10);
    const addRow = (): void => {
      const cells = header.map((_, column) => (column === stepColumn && lastNumber > 0 ? String(lastNumber + 1) : ""));
      this.lines.splice(first, last + 1 - first, ...aligned([...this.lines.slice(first, last + 1), rowOf(cells)]));
      this.show(this.lines.join("\n"), this.asked);
      this.events.edited(this.lines.join("\n"), null);
      this.focusLine(last + 2);
    };
    const heading = (name: string, column: number): HTMLElement => {
      const width = column === pickColumn ? "pick" : /^(bound|limit|depth)$/i.test(name) ? "narrow" : "";
      return el("th", { scope: "col", className: column === stepColumn ? "step" : width }, name);
    };
    const table = el("table", {}, el("thead", {}, el("tr", {}, ...header.map(heading))), body);
    fitPicks();
    return el("div", { className: "grid" }, table, button("+ Add a row", addRow, "quiet add"));
  }

  private whenLeft(shown: HTMLElement): void {
    shown.addEventListener("focusout", ({ relatedTarget }) => {
      if (!(relatedTarget instanceof Node && shown.contains(relatedTarget))) this.events.left();
    });
  }

  /** Enter goes to the next box. A table grows under a filled row, and is left from an empty one. */
  private moveOnAtEnter(event: KeyboardEvent): void {
    const from = event.target;
    if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
    if (!(from instanceof HTMLElement && from.matches(INPUTS))) return;
    event.preventDefault();
    const row = [...(from.closest("tr")?.querySelectorAll("textarea") ?? [])];
    const stops = [...this.root.querySelectorAll<HTMLElement>(`${INPUTS}, .add`)];
    const ticks = from.closest(".ticks");
    const [next, afterNext] = stops.slice(stops.indexOf(from) + 1).filter((stop) => !ticks?.contains(stop));
    if (!next?.matches(".add")) next?.focus();
    else if (row.some(({ value }) => value.trim() !== "")) next.click();
    else afterNext?.focus();
    if (document.activeElement === from) this.events.left();
  }
}

/** A box that wraps and grows with what is typed in it. */
function growingField(text: string, placeholder: string, write: (typed: string) => void): HTMLElement {
  const field = verbatim(el("textarea", { rows: 1, value: text, placeholder, enterKeyHint: "next" }));
  const box = el("span", { className: "field" }, field);
  box.dataset.text = text || placeholder;
  field.oninput = () => {
    box.dataset.text = field.value || placeholder;
    write(field.value.replaceAll("\n", " ").trim());
  };
  return box;
}
