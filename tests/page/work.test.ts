// Links, files and reloads, none of which may lose work, and input that must not harm the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import {
  address,
  agreesWithCommandLine,
  becomes,
  choose,
  field,
  holds,
  openFile,
  paste,
  press,
  save,
  says,
  scenario,
  tab,
} from "./harness.ts";

const QUIZ = "title: Quiz één\nstart: S\ngoal: G\nedges: S - A 1, A - G 2\nask: UCS: path, cost\n";

async function share(page: Page): Promise<string> {
  await press(page, "Share");
  await page.locator("#sharer").waitFor();
  const link = await field(page, "The link").inputValue();
  await page.keyboard.press("Escape");
  return link;
}

scenario("work survives a reload, another exercise and a blank sheet", async (page) => {
  await choose(page, "The river map");
  await field(page, "Q1 Path").fill("S F A G");
  await page.reload();
  await holds(field(page, "Q1 Path"), "S F A G");
  await choose(page, "A tempting shortcut");
  await choose(page, "The river map");
  await holds(field(page, "Q1 Path"), "S F A G");
  await press(page, "New blank sheet");
  await holds(field(page, "Q1 Path"), "");
  await press(page, "Exercises");
  await page.locator("#own-list .card").click();
  await holds(field(page, "Q1 Path"), "S F A G");
});

scenario("a link carries the exercise and its course, no answers, and loses no work", async (page) => {
  await openFile(page, "quiz.txt", QUIZ);
  await says(page.locator("#title"), "Quiz één");
  await page.getByLabel("Course").selectOption("aima");
  await field(page, "Q2 Cost").fill("3");
  const link = await share(page);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await field(page, "Q3 Cost").fill("42");
  await page.goto("about:blank");
  await page.goto(link);
  await says(page.locator("#title"), "Quiz één");
  await holds(page.getByLabel("Course"), "aima");
  await holds(field(page, "Q2 Cost"), "");
  await field(page, "Q1 Path").fill("S A G");
  await page.goto(`${address}#name=river`);
  await says(page.locator("#title"), "The river map");
  await page.goto(link);
  await holds(field(page, "Q1 Path"), "S A G");
  await press(page, "Exercises");
  await page.locator("#own-list").getByText("A tempting shortcut").click();
  await holds(field(page, "Q3 Cost"), "42");
});

scenario("a link that was cut short is refused", async (page) => {
  await page.goto((await share(page)).slice(0, -12));
  await says(page.locator("#notice"), /^This link holds no exercise that can be opened\./);
  await says(page.locator("#title"), "A tempting shortcut");
});

scenario("a saved file opens again as it was, also as UTF-16 with Windows line ends", async (page) => {
  const saved = await save(page);
  await agreesWithCommandLine(page, saved);
  const text = readFileSync(saved, "utf8");
  await choose(page, "The river map");
  await openFile(page, "shortcut.txt", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  await agreesWithCommandLine(page, saved);
  assert.equal(readFileSync(await save(page), "utf8"), text);
});

scenario("two tabs on one sheet keep in step", async (page) => {
  const other = await page.context().newPage();
  await other.goto(address);
  await field(other, "Q3 Cost").fill("9");
  await holds(field(page, "Q3 Cost"), "9");
});

scenario("where the browser keeps nothing, the page says so and holds the work itself", async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await choose(page, "The river map");
  await field(page, "Q1 Path").fill("S F A G");
  await says(page.locator("#notice"), /^This browser is not keeping your work\./);
  await choose(page, "A tempting shortcut");
  await choose(page, "The river map");
  await holds(field(page, "Q1 Path"), "S F A G");
});

scenario("markup in a link or a sheet stays text", async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const exercise = `title: ${markup}\ntext: ${markup}\nstart: S\ngoal: G\nedges: S - "${markup}" 1, "${markup}" - G 2\nask: UCS: trace, path\n`;
  await openFile(page, `${markup}.txt`, exercise);
  await says(page.locator("#title"), markup);
  const link = await share(page);
  await choose(page, "The river map");
  await page.goto(link);
  await says(page.locator("#title"), markup);
  await openFile(page, "sheet.md", `## UCS ${markup}\n| Pick | OPEN |\n| ${markup} | ${markup} |\nPath: ${markup}`);
  await says(page.locator("#score"), /^0 of 2/);
  for (const [name, ready] of Object.entries({
    Answer: ".comment",
    Practise: "#graph svg",
    Key: "#graph svg",
    Edit: "#canvas .node",
  })) {
    await tab(page, name);
    await page.waitForSelector(ready);
    assert.equal(await page.locator("img, [onerror]").count(), 0, name);
  }
});

scenario("the page's policy allows nothing from the network", async (page) => {
  const policy = (await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content")) ?? "";
  assert.equal(
    policy.replace(/sha256-[^']+/, "hash"),
    "default-src 'none'; script-src 'hash' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'",
  );
});

scenario("a huge paste, a huge file and a photo are turned away", async (page) => {
  assert.ok(await paste(field(page, "Q2 Path"), "S, ".repeat(1_000_000)));
  await says(page.locator("#notice"), /^That text is over 128 KiB/);
  await openFile(page, "huge.txt", "x".repeat(1_000_000));
  await says(page.locator("#notice"), /^That file is over 128 KiB/);
  await openFile(page, "photo.png", readFileSync("docs/page.png").subarray(0, 2000));
  await says(page.locator("#notice"), /^Error: This is not UTF-8 text/);
  await holds(field(page, "Q4 Path"), "S, C, F, G");
});

scenario("a long search can be stopped, or just left behind", async (page) => {
  const endless = "title: Endless\nnumbers: n+2, 2n\nstart: 2\ngoal: 1\nask: BFS max-picks=900000: trace\n";
  // The search really runs, but its reply is never heard, so that it is slow on the fastest machine.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      if (/^\{"ask":"steps".*Endless/.test(request)) this.onmessage = null;
      post.call(this, request);
    };
  });
  await tab(page, "Edit");
  await field(page, "The exercise").fill(endless);
  await says(page.locator("#title"), "Endless");
  await tab(page, "Key");
  await press(page, "Stop");
  await says(page.locator("#why"), /^Stopped\./);
  await tab(page, "Key");
  await page.locator("#busy").waitFor();
  await choose(page, "The river map");
  await becomes(() => page.locator("#parts svg").count(), 1);
  await page.locator("#busy").waitFor({ state: "hidden" });
});
