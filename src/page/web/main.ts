// Starts the page: from a link, from where the student left off, or on a worked example.

import { setUpChooser } from "./chooser.ts";
import { chooseCourse, desk, on, open } from "./desk.ts";
import { byId, el, notify, rendered } from "./dom.ts";
import "./edit.ts";
import { followLink } from "./files.ts";
import { ask } from "./library.ts";
import { guardFields } from "./limit.ts";
import type { Catalogue } from "./protocol.ts";
import { everything, find, newWork, recall, watch } from "./store.ts";
import { isTab, showTab } from "./tabs.ts";

function setUpCourses({ courses }: Catalogue): void {
  const menu = byId("course", HTMLSelectElement);
  menu.append(...courses.map(({ id, about }) => new Option(`${id}: ${about}`, id)));
  menu.onchange = () => chooseCourse(menu.value);
  on("read", () => {
    menu.value = desk.work.course ?? desk.overview?.course ?? "standard";
  });
}

async function start(): Promise<void> {
  const reply = await ask("catalogue", {});
  if (!reply) return;
  if ("refused" in reply) return notify(rendered(reply.refused.html));
  const catalogue = reply.ok;
  document.head.prepend(el("style", {}, catalogue.style));
  setUpCourses(catalogue);
  setUpChooser(catalogue);
  const { name, text, sheet } = catalogue.example;
  const [last, tab] = [find(recall("current")) ?? everything()[0], recall("tab")];
  if (!(await followLink(catalogue))) {
    if (last && isTab(tab)) showTab(tab);
    await open(last ?? newWork(name, text, { sheet, isExample: true }));
  }
  addEventListener("hashchange", () => void followLink(catalogue));
  watch((work) => {
    if (work.id === desk.work.id && work.changed > desk.work.changed) void open(work);
  });
}

guardFields();
byId("dismiss", HTMLButtonElement).onclick = () => {
  byId("notice", HTMLElement).hidden = true;
};
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => {
    if (target === dialog || (target instanceof Element && target.matches(".close"))) dialog.close();
  };
}
on("opened", () => document.body.classList.remove("loading"));
void start();
