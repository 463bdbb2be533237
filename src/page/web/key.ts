// The Key tab: the right trace a row at a time, and the whole key to read or print.

import { desk, source } from "./desk.ts";
import { byId, el, fill } from "./dom.ts";
import { ask } from "./library.ts";
import { showSearch } from "./problem.ts";
import type { Steps } from "./protocol.ts";
import { listRuns } from "./runs.ts";

const panel = byId("key", HTMLElement);
const slider = byId("step", HTMLInputElement);
const whole = byId("whole", HTMLDetailsElement);
const back = byId("back", HTMLButtonElement);
const forward = byId("forward", HTMLButtonElement);

/** Only the latest rows are set out, so that stepping stays quick in a long trace. */
const MOST_SHOWN = 40;

let steps: Steps | null = null;

async function goTo(wanted: number): Promise<void> {
  if (!steps) return;
  const { rows, header, ending } = steps;
  const at = Math.max(0, Math.min(wanted, rows.length));
  slider.value = String(at);
  slider.ariaValueText = at === 0 ? "The start" : `Row ${at} of ${rows.length}`;
  byId("position", HTMLElement).textContent = slider.ariaValueText;
  back.ariaDisabled = String(at === 0);
  forward.ariaDisabled = String(at === rows.length);
  const why = rows[at - 1]?.why ?? "OPEN holds just the start. Which node is picked first, and what joins OPEN?";
  byId("why", HTMLElement).replaceChildren(
    ...(rows.length > 0 ? [el("p", {}, why)] : []),
    ...(at === rows.length ? [el("p", {}, el("strong", {}, ending))] : []),
  );
  const row = (tag: "th" | "td", cells: string[]): HTMLElement =>
    el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  const shown = rows.slice(Math.max(0, at - MOST_SHOWN), at).map(({ cells }) => el("tbody", {}, row("td", cells)));
  const table = byId("steps", HTMLTableElement);
  table.replaceChildren(el("thead", {}, row("th", header)), ...shown);
  table.hidden = at === 0;
  byId("rows", HTMLElement).scrollTop = (shown.at(-1)?.offsetTop ?? 0) - (table.tHead?.offsetHeight ?? 0);
  const reply = await ask("pictures", { source: source(), run: desk.run, rows: at });
  if (reply && "ok" in reply && !panel.hidden) showSearch(reply.ok);
}

async function loadWhole(): Promise<boolean> {
  const reply = await ask("key", { source: source() });
  if (reply) fill(byId("whole-key", HTMLElement), "ok" in reply ? reply.ok : reply.refused.html);
  return reply !== null;
}

export async function showKey(): Promise<void> {
  const hasRuns = listRuns(byId("key-run", HTMLSelectElement), () => void showKey());
  panel.classList.toggle("no-runs", !hasRuns);
  whole.open = false;
  fill(byId("whole-key", HTMLElement), null);
  steps = null;
  const reply = hasRuns ? await ask("steps", { source: source(), run: desk.run }) : null;
  if (!reply) return;
  if ("refused" in reply) {
    byId("why", HTMLElement).innerHTML = reply.refused.html;
    byId("steps", HTMLTableElement).hidden = true;
    return;
  }
  steps = reply.ok;
  slider.max = String(steps.rows.length);
  byId("key-rules", HTMLElement).textContent = steps.rules;
  await goTo(0);
}

slider.oninput = () => void goTo(slider.valueAsNumber);
back.onclick = () => void goTo(slider.valueAsNumber - 1);
forward.onclick = () => void goTo(slider.valueAsNumber + 1);
byId("stepper", HTMLElement).onkeydown = ({ key, target }) => {
  const by = key === "ArrowLeft" ? -1 : key === "ArrowRight" ? 1 : 0;
  if (by !== 0 && target !== slider) void goTo(slider.valueAsNumber + by);
};
whole.ontoggle = () => {
  if (whole.open && byId("whole-key", HTMLElement).hidden) void loadWhole();
};
byId("print", HTMLButtonElement).onclick = async () => {
  if (!(await loadWhole())) return;
  whole.open = true;
  print();
};
