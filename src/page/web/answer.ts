// The Answer tab: the sheet, as a form or as text, with what the check says set beside it.

import { commentOn, VERDICTS } from "./comment.ts";
import { change, desk, on, open, sheet, source } from "./desk.ts";
import { afterPause, button, byId, el, rendered, toast } from "./dom.ts";
import { Form, fitsAForm } from "./form.ts";
import { abandon, ask } from "./library.ts";
import { turnTo } from "./problem.ts";
import type { Checked } from "./protocol.ts";
import { newWork, recall, remember } from "./store.ts";
import { type Mark, TextBox } from "./textbox.ts";

const panel = byId("answer", HTMLElement);
const remarks = byId("remarks", HTMLElement);
const score = byId("score", HTMLElement);
const chips = byId("chips", HTMLElement);
const toSlip = byId("to-slip", HTMLButtonElement);
const asText = byId("as-text", HTMLInputElement);
const box = new TextBox(byId("sheet-box", HTMLElement), "sheet", "Your answers");
const form = new Form(byId("form", HTMLElement), { edited, left: checkIfChanged, entered: turnTo });
const checkSoon = afterPause(450, checkIfChanged);

const revealed = new Set<string>();
/** The lines that are marked as mistaken. */
let flagged = new Set<number>();
let isPressed = false;

/** A half-typed row is no mistake, so a line is checked once it is left. One being mended is checked as it changes. */
function edited(text: string, line: number | null): void {
  abandon("check");
  change({ sheet: text });
  panel.classList.add("unchecked");
  if (line === null) void check();
  else if (flagged.has(line)) checkSoon();
}

function checkIfChanged(): void {
  // A comment that appeared during a click would move its target.
  if (isPressed) checkSoon();
  else if (panel.classList.contains("unchecked")) void check();
}

async function check(): Promise<void> {
  if (!desk.overview || desk.refusal) return;
  const reply = await ask("check", { source: source(), sheet: sheet() });
  if (!reply) return;
  clear();
  if ("ok" in reply) return report(reply.ok);
  const { html, lines } = reply.refused;
  // With no line at fault the sheet is blank, and a ready table needs no advice on how to write one.
  if (lines.length > 0 || !form.hasAnswerBoxes) remarks.append(rendered(html, "comment unreadable"));
  flag(lines.map((line) => ({ line, span: null })));
  score.textContent = lines.length > 0 ? "Nothing is marked yet" : "Nothing is answered yet";
}

function clear(): void {
  panel.classList.remove("unchecked", "solved");
  form.clearComments();
  for (const place of [remarks, chips]) place.replaceChildren();
  score.textContent = "Each row is checked as you leave it";
  flag([]);
}

function flag(marks: Mark[]): void {
  flagged = new Set(marks.map((mark) => mark.line));
  box.mark(marks);
}

function report({ report, comments }: Checked): void {
  const marks: Mark[] = [];
  report.answers.forEach((answer, at) => {
    const comment = comments[at];
    if (!comment) return;
    const { line, cell } = comment;
    const { sign, words } = VERDICTS[answer.verdict];
    const said = Object.assign(commentOn(answer, comment, revealed), { id: `comment-${at}` });
    const isPlaced = line !== null && !asText.checked && form.comment(line, said);
    if (!isPlaced && answer.verdict !== "missing" && answer.verdict !== "right") remarks.append(said);
    if (line !== null && (answer.verdict === "wrong" || answer.verdict === "unreadable")) {
      marks.push({ line, span: cell?.span ?? null });
      form.mark(line, cell?.bars ?? null, said.id);
    }
    const visit = (): void => (asText.checked ? box : form).focusLine(line ?? 0);
    const chip = button(`${sign} ${answer.label}`, visit, `chip ${answer.verdict}`);
    const name = `${comment.name}: ${words}`;
    chips.append(Object.assign(chip, { title: name, ariaLabel: name, disabled: line === null }));
  });
  for (const { line, message } of report.notes) {
    remarks.append(el("p", { className: "note" }, line === null ? message : `Line ${line}: ${message}`));
  }
  flag(marks);
  const slip = desk.work.isExample ? marks[0] : undefined;
  toSlip.hidden = !slip;
  const trace = report.answers[0]?.verdict;
  byId("example", HTMLElement).classList.toggle("is-mended", trace === "right" || trace === "incomplete");
  toSlip.onclick = () => (asText.checked ? box : form).focusLine(slip?.line ?? 0);
  const total = `${report.marks} of ${report.out_of} ${report.out_of === 1 ? "mark" : "marks"}`;
  const isOpen = report.answers.some(({ verdict }) => verdict !== "right" && verdict !== "wrong");
  score.textContent = report.correct ? `${total}. Everything is right.` : `${total}${isOpen ? " so far" : ""}`;
  panel.classList.toggle("solved", report.correct);
}

export function showAnswer(): void {
  const fits = fitsAForm(sheet());
  byId("as-form", HTMLInputElement).disabled = !fits;
  byId(fits && recall("view") !== "text" ? "as-form" : "as-text", HTMLInputElement).checked = true;
  panel.classList.toggle("as-text", asText.checked);
  panel.classList.toggle("long-names", desk.overview?.has_long_names ?? false);
  box.text = sheet();
  form.show(asText.checked ? "" : sheet(), desk.overview?.short_answers ?? []);
  clear();
  if (desk.work.sheet !== null) void check();
}

/** A new piece of work on the same exercise, so that the present one is kept. */
function startAfresh(): void {
  const { name, exercise, course, changed } = desk.work;
  void open(newWork(name, exercise, { course }));
  if (changed > 0) toast("Your earlier sheet is under Exercises.");
}

let lineBeingTyped = 0;
let lineCount = 0;

box.field.addEventListener("beforeinput", () => {
  lineCount = box.field.value.split("\n").length;
});
box.field.addEventListener("input", (event) => {
  const isTyping = event instanceof InputEvent && /^(insert(Composition)?Text|deleteContent)/.test(event.inputType);
  lineBeingTyped = box.caretLine;
  edited(box.field.value, isTyping && lineCount === box.field.value.split("\n").length ? lineBeingTyped : null);
});
for (const event of ["keyup", "click", "blur"]) {
  box.field.addEventListener(event, () => {
    if (event === "blur" || box.caretLine !== lineBeingTyped) checkIfChanged();
  });
}

panel.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void check();
});
for (const event of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(event, () => {
    isPressed = event === "pointerdown";
  });
}
byId("view", HTMLElement).onchange = () => {
  remember("view", asText.checked ? "text" : "form");
  showAnswer();
};
byId("check", HTMLButtonElement).onclick = () => void check();
byId("afresh", HTMLButtonElement).onclick = startAfresh;
on("opened", () => revealed.clear());
