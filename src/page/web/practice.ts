// The Practise tab: one row at a time, with the picture keeping up.

import { change, desk, source } from "./desk.ts";
import { byId, fill, verbatim } from "./dom.ts";
import { ask } from "./library.ts";
import { exampleOfOpen } from "./notation.ts";
import { showSearch } from "./problem.ts";
import type { Practice } from "./protocol.ts";
import { listRuns } from "./runs.ts";

const panel = byId("practise", HTMLElement);
const entry = byId("entry", HTMLFormElement);
const typed = verbatim(byId("typed", HTMLInputElement));
const again = byId("again", HTMLButtonElement);

/** Rows typed under one course mean nothing under another. */
function key(): string {
  const run = desk.overview?.runs[desk.run];
  return `${run?.part} ${run?.name} ${desk.overview?.course ?? "standard"}`;
}

function lines(): string[] {
  return desk.work.practice[key()] ?? [];
}

function question({ stage, prompt, has_keys }: Practice): [label: string, example: string] {
  const lead = prompt.charAt(0).toUpperCase() + prompt.slice(1);
  if (stage === "pick") return [`${lead}: which node is picked?`, "A node"];
  if (stage === "open") return [`${lead}, next pick first`, exampleOfOpen(has_keys)];
  return stage === "path" ? ["Which path is returned?", "Like X, Y, Z"] : ["What does it cost?", "A number"];
}

async function replay(): Promise<Practice | null> {
  const reply = await ask("practice", { source: source(), run: desk.run, lines: lines() });
  if (!reply || panel.hidden) return null;
  const session = "ok" in reply ? reply.ok : null;
  byId("practice-rules", HTMLElement).textContent = session?.rules ?? "";
  fill(byId("practice-table", HTMLElement), session?.table ?? null);
  fill(byId("reply", HTMLElement), "ok" in reply ? (reply.ok.summary ?? reply.ok.reply) : reply.refused.html);
  entry.hidden = !session || session.stage === "done";
  again.hidden = lines().length === 0;
  showSearch(session?.pictures ?? null);
  if (session) [byId("prompt", HTMLElement).textContent, typed.placeholder] = question(session);
  return session;
}

async function play(played: string[]): Promise<void> {
  change({ practice: { ...desk.work.practice, [key()]: played } });
  const session = await replay();
  if (session?.missed && typed.value === "") typed.value = played.at(-1) ?? "";
  if (session?.stage === "done") again.focus();
  else entry.scrollIntoView({ block: "nearest" });
}

export function showPractice(): void {
  const hasRuns = listRuns(byId("practice-run", HTMLSelectElement), showPractice);
  panel.classList.toggle("no-runs", !hasRuns);
  typed.value = "";
  if (hasRuns) void replay();
}

entry.onsubmit = (event) => {
  event.preventDefault();
  const line = typed.value.trim();
  typed.value = "";
  if (line !== "") void play([...lines(), line]);
};
for (const command of entry.querySelectorAll<HTMLButtonElement>("button[value]")) {
  command.onclick = () => {
    if (command.value !== "hint") typed.value = "";
    void play([...lines(), command.value]);
  };
}
again.onclick = () => void play([]).then(() => typed.focus());
