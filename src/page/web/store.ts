// The student's work, kept in this browser. Each piece has its own entry, so that no tab overwrites another's.

import { notify } from "./dom.ts";
import type { Drawing } from "./protocol.ts";

export interface Work {
  id: string;
  /** The exercise's id, and the name of its file. */
  name: string;
  title: string;
  exercise: string;
  /** The course chosen in place of the exercise's own. */
  course: string | null;
  /** Null until something is typed, so that the blank sheet follows the questions. */
  sheet: string | null;
  /** The lines typed in practice, for each run. */
  practice: Record<string, string[]>;
  /** Kept while it holds more than the text does, such as a node on no edge. */
  drawing: Drawing | null;
  isExample: boolean;
  /** When it was last changed, or 0 if it never was. */
  changed: number;
}

const PREFIX = "tracemark:";
const WORK = "work:";

/** What the browser would not store. It lasts until the page is closed. */
const unsaved = new Map<string, string>();

function storage(): Storage | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export function recall(key: string): string | null {
  return unsaved.get(key) ?? storage()?.getItem(PREFIX + key) ?? null;
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    if (unsaved.size === 0) notify("This browser is not keeping your work. Use Save before you close the page.");
    unsaved.set(key, value);
  }
}

export function keep(work: Work): void {
  remember(WORK + work.id, JSON.stringify(work));
}

export function find(id: string | null): Work | null {
  return JSON.parse(recall(WORK + id) ?? "null");
}

export function forget(work: Work): void {
  unsaved.delete(WORK + work.id);
  storage()?.removeItem(PREFIX + WORK + work.id);
}

/** All that is kept, the latest first. */
export function everything(): Work[] {
  const keys = new Set([...Object.keys(storage() ?? {}), ...[...unsaved.keys()].map((key) => PREFIX + key)]);
  const ids = [...keys].filter((key) => key.startsWith(PREFIX + WORK)).map((key) => key.slice((PREFIX + WORK).length));
  return ids.flatMap((id) => find(id) ?? []).sort((a, b) => b.changed - a.changed);
}

export function newWork(name: string, exercise: string, details: Partial<Work> = {}): Work {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const empty = { title: name, course: null, sheet: null, practice: {}, drawing: null, isExample: false, changed: 0 };
  return { id, name, exercise, ...empty, ...details };
}

/** The latest work on this very exercise, or else a fresh start. */
export function workOn(name: string, exercise: string): Work {
  return everything().find((work) => work.exercise === exercise && !work.isExample) ?? newWork(name, exercise);
}

/** Calls back when another tab changes a piece of work. */
export function watch(changed: (work: Work) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX + WORK) && newValue) changed(JSON.parse(newValue));
  });
}

addEventListener("beforeunload", (event) => {
  if ([...unsaved.keys()].some((key) => find(key.slice(WORK.length))?.changed)) event.preventDefault();
});
