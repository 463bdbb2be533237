// The Edit tab: the exercise as text and as a drawing, each following the other.

import { Canvas } from "./canvas.ts";
import { change, desk, on, read, source } from "./desk.ts";
import { afterPause, byId, fill } from "./dom.ts";
import { abandon, ask } from "./library.ts";
import type { Drawing } from "./protocol.ts";
import { TextBox } from "./textbox.ts";

const box = new TextBox(byId("exercise-box", HTMLElement), "exercise", "The exercise");
const board = byId("board", HTMLElement);
const canvas = new Canvas((drawing) => void drawn(drawing));
const readSoon = afterPause(150, () => void read());

async function drawn(drawing: Drawing): Promise<void> {
  change({ drawing });
  const reply = await ask("draw", { source: source(), drawing });
  if (!reply || "refused" in reply) return;
  change({ exercise: reply.ok, isExample: false });
  box.text = reply.ok;
  await read();
}

box.field.addEventListener("input", () => {
  abandon("draw", "overview");
  change({ exercise: box.field.value, drawing: null, isExample: false });
  // Until the text has been read, a change to the old drawing would overwrite it.
  board.inert = true;
  readSoon();
});

on("opened", () => {
  box.text = desk.work.exercise;
  if (desk.work.drawing) canvas.load(desk.work.drawing);
});

on("read", () => {
  const { work, overview, refusal } = desk;
  if (!refusal && overview?.drawing) {
    if (!work.drawing) canvas.load(structuredClone(overview.drawing));
    else if (overview.drawing.measured) canvas.showEstimates(overview.drawing);
  }
  board.inert = refusal !== null && !work.drawing;
  document.body.classList.toggle("drawable", Boolean(work.drawing ?? overview?.drawing));
  fill(byId("faults", HTMLElement), refusal?.html ?? overview?.warnings ?? null);
  box.mark((refusal?.lines ?? []).map((line) => ({ line, span: null })));
});
