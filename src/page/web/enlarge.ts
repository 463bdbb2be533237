// A picture across the whole window, for a map whose numbers are too small to read beside the work.

import { button, byId } from "./dom.ts";

function enlarge(picture: SVGSVGElement): void {
  const place = byId("enlarged", HTMLElement);
  place.replaceChildren(picture.cloneNode(true));
  place.style.setProperty("--natural", `${picture.width.baseVal.value}px`);
  byId("enlarger", HTMLDialogElement).showModal();
}

/** Ends the caption of each picture in `place` with a button that enlarges it. */
export function offerToEnlarge(place: HTMLElement): void {
  for (const figure of place.querySelectorAll("figure")) {
    const picture = figure.querySelector("svg");
    if (!picture) continue;
    const offer = button("Enlarge", () => enlarge(picture), "quiet enlarge");
    figure.querySelector("figcaption")?.append(" ", offer);
  }
}
