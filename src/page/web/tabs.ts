// The four tabs. A view is drawn when its tab is chosen, and again when the exercise changes.

import { showAnswer } from "./answer.ts";
import { desk, on } from "./desk.ts";
import { byId, fill } from "./dom.ts";
import { showKey } from "./key.ts";
import { abandon } from "./library.ts";
import { showPractice } from "./practice.ts";
import { showSearch } from "./problem.ts";
import { remember } from "./store.ts";

const VIEWS = { answer: showAnswer, practise: showPractice, key: showKey, edit: null };

export type Tab = keyof typeof VIEWS;

const TABS = Object.keys(VIEWS) as Tab[];

let current: Tab = "answer";

export function isTab(name: string | null): name is Tab {
  return TABS.some((tab) => tab === name);
}

export function showTab(tab: Tab): void {
  current = tab;
  remember("tab", tab);
  document.body.dataset.tab = tab;
  abandon("check", "practice", "steps", "pictures", "key");
  const isReady = tab === "edit" || (desk.overview !== null && !desk.refusal);
  for (const name of TABS) {
    const button = byId(`tab-${name}`, HTMLButtonElement);
    Object.assign(button, { ariaSelected: String(name === tab), tabIndex: name === tab ? 0 : -1 });
    byId(name, HTMLElement).hidden = name !== tab || !isReady;
  }
  byId("example", HTMLElement).hidden = tab !== "answer" || !desk.work.isExample;
  byId("broken", HTMLElement).hidden = isReady || !desk.refusal;
  fill(byId("broken-why", HTMLElement), desk.refusal?.html ?? null);
  showSearch(null);
  if (isReady) void VIEWS[tab]?.();
}

TABS.forEach((tab, at) => {
  const button = byId(`tab-${tab}`, HTMLButtonElement);
  button.onclick = () => showTab(tab);
  button.onkeydown = ({ key }) => {
    const next = TABS.at(key === "ArrowLeft" ? at - 1 : key === "ArrowRight" ? (at + 1) % TABS.length : TABS.length);
    if (!next) return;
    byId(`tab-${next}`, HTMLButtonElement).focus();
    showTab(next);
  };
});
byId("mend", HTMLButtonElement).onclick = () => showTab("edit");
on("opened", () => showTab(current));
on("read", () => showTab(current));
