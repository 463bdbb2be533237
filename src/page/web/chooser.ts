// The list of exercises: the student's own work, the bundled ones, and ways to make another.

import { desk, open } from "./desk.ts";
import { button, byId, el, fill } from "./dom.ts";
import { ask } from "./library.ts";
import type { Catalogue } from "./protocol.ts";
import { everything, forget, newWork, recall, type Work, workOn } from "./store.ts";
import { showTab, type Tab } from "./tabs.ts";

const dialog = byId("chooser", HTMLDialogElement);

const FIRST_DRAWING = `title: My exercise
start: S
goal: G
edges: S - A 2, A - G 3
at: S=(0,4), A=(4,6), G=(8,4)
ask:
  UCS: trace [4], path, cost
`;

/** Opens work on a tab that gives nothing away. */
export function begin(work: Work, tab: Tab = "answer"): Promise<void> {
  dialog.close();
  const opened = open(work);
  showTab(tab);
  scrollTo(0, 0);
  return opened;
}

function card(title: string, about: string, topics: string[], onclick: () => void): HTMLElement {
  const tags = el("span", { className: "tags" }, ...topics.map((topic) => el("span", {}, topic)));
  return el(
    "button",
    { type: "button", className: "card", onclick },
    el("strong", {}, title),
    el("span", {}, about),
    tags,
  );
}

function listOwnWork(): void {
  const own = everything().filter((work) => work.changed > 0);
  const item = (work: Work): HTMLElement => {
    const when = new Date(work.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const discard = button("Delete", () => {
      if (!confirm(`Delete your work on “${work.title}”?`)) return;
      forget(work);
      listOwnWork();
      byId("close-chooser", HTMLButtonElement).focus();
    });
    Object.assign(discard, { className: "quiet", ariaLabel: `Delete ${work.title}, ${when}` });
    const isOpen = work.id === desk.work.id;
    const resume = card(work.title, isOpen ? "Open now" : when, [], () => void begin(work));
    return el("li", {}, resume, !isOpen && discard);
  };
  byId("own", HTMLElement).hidden = own.length === 0;
  byId("own-list", HTMLElement).replaceChildren(...own.map(item));
}

async function generate(event: Event): Promise<void> {
  event.preventDefault();
  const reply = await ask("generate", {
    algorithm: byId("fresh-algorithm", HTMLSelectElement).value,
    nodes: Number(byId("fresh-nodes", HTMLSelectElement).value),
    seed: Math.floor(Math.random() * 1e6),
    course: recall("course") || null,
  });
  if (!reply) return;
  fill(byId("fresh-fault", HTMLElement), "refused" in reply ? reply.refused.html : null);
  if ("ok" in reply) await begin(newWork(reply.ok.name, reply.ok.text));
}

export function setUpChooser({ exercises, index, algorithms }: Catalogue): void {
  exercises.forEach(({ name, text, about }, at) => {
    const { title = name, algorithms: topics = [] } = index.exercises[at] ?? {};
    const choose = card(title, about, topics, () => void begin(workOn(name, text)));
    byId("bundled", HTMLElement).append(el("li", {}, choose));
  });
  byId("fresh-algorithm", HTMLSelectElement).append(
    ...algorithms.map((name) => new Option(name, name, false, name === "A*")),
  );
  byId("fresh", HTMLFormElement).onsubmit = (event) => void generate(event);
  byId("draw-own", HTMLButtonElement).onclick = () => void begin(newWork("my-exercise", FIRST_DRAWING), "edit");
  byId("choose", HTMLButtonElement).onclick = () => {
    listOwnWork();
    dialog.showModal();
  };
}
