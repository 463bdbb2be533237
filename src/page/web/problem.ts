// The left of the page: the problem, and its picture as a search leaves it.

import { desk, on } from "./desk.ts";
import { byId, el, fill, rendered } from "./dom.ts";
import { offerToEnlarge } from "./enlarge.ts";
import type { Pictures } from "./protocol.ts";

const problem = byId("problem", HTMLElement);
const pin = byId("pin", HTMLButtonElement);
const parts = byId("parts", HTMLElement);
const search = byId("search", HTMLElement);

let partInView = 0;

function draw(): void {
  partInView = 0;
  const title = desk.overview?.title ?? desk.work.title;
  byId("title", HTMLElement).textContent = title;
  document.title = `${title} · tracemark`;
  parts.classList.toggle("stale", desk.refusal !== null);
  parts.replaceChildren(
    ...(desk.overview?.text ?? []).map((paragraph) => el("p", {}, paragraph)),
    ...(desk.overview?.parts ?? []).map((part) =>
      el(
        "article",
        {},
        part.title !== null && el("h2", {}, part.title),
        rendered(part.picture, "picture"),
        rendered(part.statement, "statement"),
        part.rules !== "" && el("details", {}, el("summary", {}, "The rules"), rendered(part.rules)),
      ),
    ),
  );
  offerToEnlarge(parts);
  showSearch(null);
}

/** Shows the chosen run's part alone, with these pictures in place of its own. Null puts everything back. */
export function showSearch(pictures: Pictures | null): void {
  const own = pictures && desk.overview?.runs[desk.run]?.part;
  parts.querySelectorAll("article").forEach((part, at) => {
    part.hidden = own !== null && at !== own;
  });
  parts.classList.toggle("searched", Boolean(pictures?.graph));
  search.hidden = !pictures?.graph && !pictures?.tree;
  fill(byId("graph", HTMLElement), pictures?.graph ?? null);
  fill(byId("tree", HTMLElement), pictures?.tree ?? null);
  offerToEnlarge(search);
}

/** Scrolls the problem to the part that is being answered. */
export function turnTo(part: number): void {
  const article = parts.querySelectorAll("article")[part];
  if (!article || part === partInView) return;
  partInView = part;
  problem.scrollBy(0, article.getBoundingClientRect().top - problem.getBoundingClientRect().top - 12);
}

pin.onclick = () => {
  pin.ariaPressed = String(document.body.classList.toggle("pinned"));
};
on("opened", () => problem.scrollTo(0, 0));
on("opened", draw);
on("read", draw);
