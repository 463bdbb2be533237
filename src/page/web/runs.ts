// The menu of algorithms, which practice and the key share.

import { desk } from "./desk.ts";
import { el } from "./dom.ts";

/** Fills the menu, and says whether there is anything to run. */
export function listRuns(menu: HTMLSelectElement, chosen: () => void): boolean {
  const { runs = [], parts = [] } = desk.overview ?? {};
  const group = (label: string, asked: boolean): HTMLElement[] => {
    const options = runs.flatMap((run, at) => {
      const part = parts.length > 1 ? ` (${parts[run.part]?.title ?? `part ${run.part + 1}`})` : "";
      return run.asked === asked ? [new Option(run.name + part, String(at))] : [];
    });
    return options.length > 0 ? [el("optgroup", { label }, ...options)] : [];
  };
  menu.replaceChildren(...group("In this exercise", true), ...group("Also try", false));
  menu.value = String(desk.run);
  menu.onchange = () => {
    desk.run = Number(menu.value);
    chosen();
  };
  return runs.length > 0;
}
