// A browser lays out a text box on the page's own thread, so the page takes less text than the command line.

import { notify } from "./dom.ts";

export const LONGEST_TEXT = 128 << 10;

export function refuseAsTooLong(what: string): void {
  notify(`${what} is over 128 KiB, the most that this page takes. The command line reads larger files.`);
}

/** Turns away a paste or a drop that would take any field past the limit. */
export function guardFields(): void {
  const guard = (event: Event, incoming: string | undefined): void => {
    const field = event.target;
    if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
    const kept = field.value.length - ((field.selectionEnd ?? 0) - (field.selectionStart ?? 0));
    if (!incoming || kept + incoming.length <= LONGEST_TEXT) return;
    event.preventDefault();
    event.stopPropagation();
    refuseAsTooLong("That text");
  };
  addEventListener("paste", (event) => guard(event, event.clipboardData?.getData("text")), true);
  addEventListener("drop", (event) => guard(event, event.dataTransfer?.getData("text")), true);
}
