// Work that comes and goes: files and links. Whatever comes in is new work, beside what the student has.

import { begin } from "./chooser.ts";
import { desk, sheet, source } from "./desk.ts";
import { byId, el, notify, rendered, toast } from "./dom.ts";
import { ask } from "./library.ts";
import { LONGEST_TEXT, refuseAsTooLong } from "./limit.ts";
import { linkTo, unpack } from "./link.ts";
import type { Catalogue } from "./protocol.ts";
import { newWork, workOn } from "./store.ts";

async function asOneFile(answers: string): Promise<string | null> {
  const reply = await ask("save", { source: source(), sheet: answers });
  if (reply && "refused" in reply) notify(rendered(reply.refused.html));
  return reply && "ok" in reply ? reply.ok : null;
}

async function save(): Promise<void> {
  const text = await asOneFile(sheet());
  if (text === null) return;
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  el("a", { href, download: `${desk.work.name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.txt` }).click();
}

async function share(): Promise<void> {
  const text = await asOneFile("");
  if (text === null) return;
  const field = byId("link", HTMLInputElement);
  field.value = await linkTo({ name: desk.work.name, text });
  byId("local-link", HTMLElement).hidden = location.protocol !== "file:";
  byId("copy", HTMLButtonElement).textContent = "Copy";
  byId("sharer", HTMLDialogElement).showModal();
  field.select();
}

async function copy(): Promise<void> {
  const field = byId("link", HTMLInputElement);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    byId("copy", HTMLButtonElement).textContent = "Copied";
  } catch {
    byId("copy", HTMLButtonElement).textContent = "Copy it by hand";
  }
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  byId("chooser", HTMLDialogElement).close();
  if (file.size > LONGEST_TEXT) return refuseAsTooLong("That file");
  const bytes = [...new Uint8Array(await file.arrayBuffer())];
  const reply = await ask("open", { bytes, name: file.name.replace(/\.[^.]*$/, ""), source: source() });
  if (!reply) return;
  if ("refused" in reply) return notify(rendered(reply.refused.html));
  const { name, text, sheet: answers } = reply.ok;
  if (answers.trim() === "") return begin(workOn(name, text));
  if (desk.work.changed > 0) toast("This is a new sheet. Your earlier one is under Exercises.");
  await begin(newWork(name, text, { sheet: answers, changed: Date.now() }));
}

/** Opens the exercise in the address, if there is one, and says whether it did. */
export async function followLink({ exercises }: Catalogue): Promise<boolean> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [name, packed] = [fragment.get("name"), fragment.get("exercise")];
  if (name === null && packed === null) return false;
  // A reload then comes back to whatever is open, and the same link can be followed again.
  history.replaceState(null, "", location.href.split("#")[0]);
  const text =
    packed === null ? exercises.find((known) => known.name === name)?.text : await unpack(packed).catch(() => null);
  if (text) await begin(workOn(name?.slice(0, 80) || "exercise", text));
  else notify("This link holds no exercise that can be opened. It may have been cut short: ask for it again.");
  return Boolean(text);
}

const picker = byId("file", HTMLInputElement);
picker.onchange = async () => {
  await openFile(picker.files?.[0]);
  picker.value = "";
};
byId("open-file", HTMLButtonElement).onclick = () => picker.click();
byId("save", HTMLButtonElement).onclick = () => void save();
byId("share", HTMLButtonElement).onclick = () => void share();
byId("copy", HTMLButtonElement).onclick = () => void copy();
for (const kind of ["dragover", "drop"] as const) {
  addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (kind === "drop") void openFile(event.dataTransfer.files[0]);
  });
}
// Several lines do not belong in one box of the form: they are a whole sheet.
byId("form", HTMLElement).addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (pasted.trim().split("\n").length < 3) return;
  event.preventDefault();
  void openFile(new File([pasted], "pasted"));
});
