// Small helpers for building the page. Strings only ever become text nodes.

import type { Html } from "./protocol.ts";

type Child = Node | string | null | false;

export function byId<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}.`);
  return found;
}

export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null && child !== false));
  return made;
}

export function svg(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children.filter((child) => child !== null && child !== false));
  return made;
}

export function button(words: string, onclick: () => void, className = ""): HTMLButtonElement {
  return el("button", { type: "button", className, onclick }, words);
}

/** Fills an element with the library's markup, and hides it if there is none. */
export function fill<T extends HTMLElement>(element: T, html: Html | null): T {
  element.innerHTML = html ?? "";
  element.hidden = !html;
  return element;
}

export function rendered(html: Html | null, className = ""): HTMLElement {
  return fill(el("div", { className: `tracemark ${className}` }), html);
}

/** Node names are not words, so a phone must not correct them. */
export function verbatim<T extends HTMLElement>(field: T): T {
  for (const name of ["autocomplete", "autocorrect", "autocapitalize"]) field.setAttribute(name, "off");
  field.spellcheck = false;
  return field;
}

let toastTimer: number | undefined;

/** Says something briefly, at the foot of the window. */
export function toast(words: string): void {
  const place = byId("toast", HTMLElement);
  place.textContent = words;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => place.replaceChildren(), 2500 + 50 * words.length);
}

/** Says something that stays until it is dismissed. */
export function notify(message: string | Node): void {
  byId("notice-words", HTMLElement).replaceChildren(message);
  byId("notice", HTMLElement).hidden = false;
  byId("notice", HTMLElement).scrollIntoView({ block: "nearest" });
}

/** A function that runs `action` once calls to it have stopped for `delay` milliseconds. */
export function afterPause(delay: number, action: () => void): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, delay);
  };
}
