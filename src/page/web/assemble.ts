// Puts the page into one file. `scripts/build-page` runs it as `assemble TEMPLATE PARTS PAGE`.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const LARGEST = 2_000_000;

const [template = "", folder = "", output = ""] = process.argv.slice(2);
const text = (name: string): string => readFileSync(`${folder}/${name}`, "utf8");
const script = text("main.js");
const wasm = gzipSync(readFileSync(`${folder}/tracemark_bg.wasm`), { level: 9 }).toString("base64");
const parts: Record<string, string> = {
  hash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
  style: `<style>${text("style.css")}</style>`,
  scripts: [
    `<script type="text/plain" id="wasm">${wasm}</script>`,
    `<script type="text/plain" id="worker">${text("worker.js")}</script>`,
    `<script>${script}</script>`,
  ].join("\n"),
};
const page = readFileSync(template, "utf8").replace(
  /(?:<!--)?\{\{(\w+)\}\}(?:-->)?/g,
  (slot, name) => parts[name] ?? slot,
);
const size = Buffer.byteLength(page);
if (size >= LARGEST) throw new Error(`The page would be ${size} bytes, and must stay under ${LARGEST}.`);
writeFileSync(output, page);
process.stdout.write(`${output}: ${Math.round(size / 1000)} kB\n`);
