// The work that is open, and what the library makes of its exercise. The views read it and listen to it.

import { abandon, ask } from "./library.ts";
import type { Overview, Refusal, Source } from "./protocol.ts";
import * as store from "./store.ts";

interface Desk {
  work: store.Work;
  /** Of the last text of this work's exercise that could be read. */
  overview: Overview | null;
  /** Why the present text cannot be. */
  refusal: Refusal | null;
  /** A place in the overview's runs, shared by practice and the key. */
  run: number;
}

export const desk: Desk = { work: store.newWork("", ""), overview: null, refusal: null, run: 0 };

const listeners = { opened: [] as (() => void)[], read: [] as (() => void)[] };

/** `opened` is another piece of work, and `read` a new overview or refusal. */
export function on(event: keyof typeof listeners, listener: () => void): void {
  listeners[event].push(listener);
}

export function source(): Source {
  return { text: desk.work.exercise, name: desk.work.name, course: desk.work.course };
}

export function sheet(): string {
  return desk.work.sheet ?? desk.overview?.blank_sheet ?? "";
}

export function change(details: Partial<store.Work>): void {
  Object.assign(desk.work, details, { changed: Date.now() });
  store.keep(desk.work);
}

/** Puts `work` on the desk. What was there stays in the store, unless it was never touched. */
export async function open(work: store.Work): Promise<void> {
  abandon("check", "practice", "steps", "pictures", "key", "draw");
  if (desk.work.changed === 0 && desk.work.id !== work.id) store.forget(desk.work);
  Object.assign(desk, { work, overview: null, refusal: null, run: 0 });
  store.keep(work);
  store.remember("current", work.id);
  for (const listener of listeners.opened) listener();
  await read();
}

export async function read(): Promise<void> {
  const reply = await ask("overview", { source: source() });
  if (!reply) return;
  if ("ok" in reply) {
    // The student's own course holds wherever the exercise names none.
    const usual = store.recall("course");
    if (usual && desk.work.changed === 0 && !desk.work.course && !reply.ok.course && !desk.work.isExample) {
      desk.work.course = usual;
      return read();
    }
    Object.assign(desk, { overview: reply.ok, refusal: null, run: desk.run < reply.ok.runs.length ? desk.run : 0 });
    desk.work.title = reply.ok.title;
    store.keep(desk.work);
  } else {
    desk.refusal = reply.refused;
  }
  for (const listener of listeners.read) listener();
}

export function chooseCourse(course: string): void {
  store.remember("course", course === "standard" ? "" : course);
  change({ course });
  void read();
}
