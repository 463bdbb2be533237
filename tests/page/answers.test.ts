// Checking sheets, practice and the key.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import {
  agreesWithCommandLine,
  becomes,
  bundled,
  choose,
  commandLine,
  field,
  holds,
  openFile,
  PHONE,
  paste,
  press,
  save,
  says,
  scenario,
  tab,
} from "./harness.ts";

scenario("the worked example is marked in place, hints first, and can be mended", async (page) => {
  const marked = page.locator("[aria-invalid]");
  assert.equal(await marked.getAttribute("aria-label"), "OPEN (f), row 5");
  const comment = page.locator(".comment.wrong");
  await says(comment, /^✗ Q1 A\* trace: the first mistake is in row 5/);
  assert.doesNotMatch(await comment.innerText(), /G\(9\)/);
  await press(page, "Show the answer");
  await says(comment.locator("ins"), "G(9)");
  await marked.fill("G(9), B(10)");
  await says(page.locator(".comment.right").first(), /^✓ Q1 A\* trace: right 6\/6/);
  await says(page.locator("#example"), /^The slip is mended\./);
  const answers = { "Q2 Path": "S A D G", "Q3 Cost": "9", Q6: "yes" };
  await page.getByRole("checkbox", { name: "A*" }).check();
  for (const [name, answer] of Object.entries(answers)) await field(page, name).fill(answer);
  await page.keyboard.press("Enter");
  await says(page.locator("#score"), "11 of 11 marks. Everything is right.");
});

scenario("the verdicts on the sample sheets are the command line's", async (page) => {
  const sheets = readdirSync("exercises/sheets", { withFileTypes: true }).filter((entry) => entry.isFile());
  assert.ok(sheets.length >= 2);
  for (const { name } of sheets) {
    await openFile(page, name, readFileSync(`exercises/sheets/${name}`));
    await agreesWithCommandLine(page, `exercises/sheets/${name}`);
  }
});

scenario("every bundled exercise gives full marks to the command line's key", async (page) => {
  for (const { id, title } of bundled()) {
    await openFile(page, "key.md", `exercise: ${id}\n${commandLine("key", id, "--format", "markdown")}`);
    await says(page.locator("#title"), title);
    await says(page.locator("#score"), /Everything is right\.$/);
  }
});

scenario("a ready table is filled in by keyboard, and a row is not judged while it is typed", async (page) => {
  await press(page, "New blank sheet");
  await holds(field(page, "Pick, row 1"), "");
  await field(page, "Pick, row 1").focus();
  const type = async (...cells: string[]): Promise<void> => {
    for (const cell of cells) {
      await page.keyboard.type(cell);
      await page.keyboard.press("Enter");
    }
  };
  await type("S", "C(4), A(8), B(10)");
  await says(page.locator("#score"), "Each row is checked as you leave it");
  await type("S", "C", "A8 F8 B10", "S C", "A", "F8 D9 B10", "S C A", "F", "", "S C A F");
  await becomes(
    () => page.locator("[aria-invalid]").evaluateAll((all) => all.map((one) => one.ariaLabel)),
    ["OPEN (f), row 4"],
  );
  await agreesWithCommandLine(page, await save(page));
});

scenario("a pasted sheet has its cell marked in the table and in the text", async (page) => {
  assert.ok(await paste(field(page, "Q2 Path"), readFileSync("exercises/sheets/shortcut-wrong.md", "utf8")));
  await says(page.locator(".comment.wrong"), /row 3/);
  assert.equal(await page.locator("[aria-invalid]").getAttribute("aria-label"), "Pick, row 3");
  await page.getByRole("radio", { name: "Text" }).check();
  await says(page.locator("#sheet-box mark"), "F");
  await field(page, "Your answers").fill(readFileSync("exercises/sheets/shortcut-right.md", "utf8"));
  await press(page, "Check");
  await says(page.locator("#score"), "11 of 11 marks. Everything is right.");
});

scenario("the course changes the verdict, and goes into the saved file", async (page) => {
  const exercise = "start: S\ngoal: G\nedges: S -> A 1, S -> B 1, A -> G 1, B -> G 1\nask: UCS: path\n";
  await openFile(page, "ties.txt", `${exercise}\n# UCS\nPath: S, B, G\n`);
  await says(page.locator("#score"), "0 of 1 mark");
  await press(page, "Use poole");
  await says(page.locator("#score"), "1 of 1 mark. Everything is right.");
  const saved = await save(page);
  assert.equal(readFileSync(saved, "utf8"), `course: poole\n${exercise}\n# UCS\nPath: S, B, G\n`);
  await agreesWithCommandLine(page, saved);
  await page.getByLabel("Course").selectOption("standard");
  await says(page.locator("#score"), "0 of 1 mark");
});

scenario("practice goes a row at a time, survives a reload, and sums up", async (page) => {
  await tab(page, "Practise");
  const enter = async (line: string, nextPrompt: RegExp): Promise<void> => {
    await page.locator("#typed").fill(line);
    await page.keyboard.press("Enter");
    await says(page.locator("#prompt"), nextPrompt);
  };
  await enter("S", /^Row 1, OPEN after S/);
  await enter("C(4), A(8), B(10)", /^Row 2: which/);
  const count = (look: string): Promise<number> => page.locator(`#graph rect.${look}`).count();
  assert.deepEqual([await count("open"), await count("pick")], [3, 1]);
  await enter("A", /^Row 2: which/);
  await says(page.locator("#reply"), /^✗/);
  await press(page, "Hint");
  await says(page.locator("#reply"), /^Hint: /);
  await enter("C | A(8), F(8), B(10)", /^Row 3/);
  await page.reload();
  await says(page.locator("#prompt"), /^Row 3/);
  await enter("A | F(8), D(9), B(10)", /^Row 4/);
  await enter("F | D(9), B(10), G(13)", /^Row 5/);
  await enter("D | G(9), B(10)", /^Row 6/);
  await enter("G", /^Which path/);
  await enter("S A D G", /^What does it cost/);
  await page.keyboard.type("9\n");
  await says(page.locator("#reply"), /^Finished: 6 rows, with 1 mistake and 1 hint\./);
});

scenario("the key steps both ways on the graph and the tree, and prints whole", async (page) => {
  await tab(page, "Key");
  await says(page.locator("#position"), "The start");
  await press(page, "Next →");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await says(page.locator("#steps tbody").last(), "2 C A(8), F(8), B(10) S, C F←C");
  await becomes(() => page.locator("#tree rect.node").count(), 5);
  await page.getByRole("slider").press("End");
  await says(page.locator("#why"), "The goal is picked, so the search stops. The path is S, A, D, G, and it costs 9.");
  await page.evaluate(() => {
    window.print = () => document.body.classList.add("printed");
  });
  await press(page, "Print the key");
  await page.waitForSelector(".printed");
  await page.emulateMedia({ media: "print" });
  await says(page.locator("body"), /^Answer key A tempting shortcut.*Q2 Path: S, A, D, G/);
});

scenario(
  "nothing is wider than a phone",
  async (page) => {
    for (const title of ["A tempting shortcut", "A mock paper on search"]) {
      for (const [name, ready] of Object.entries({
        Answer: "#form table",
        Practise: "#graph svg",
        Key: "#graph svg",
        Edit: "#exercise",
      })) {
        if (name === "Answer") await choose(page, title);
        await tab(page, name);
        await page.waitForSelector(ready);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, `${title}: ${name}`);
      }
    }
  },
  PHONE,
);

scenario(
  "a large map can be enlarged until its numbers can be read",
  async (page) => {
    await choose(page, "From Arad to Bucharest");
    await press(page, "Enlarge");
    const cost = await page.locator("#enlarged text").getByText("140", { exact: true }).boundingBox();
    assert.ok(cost && cost.height >= 11, `It is ${cost?.height} pixels high.`);
    await page.keyboard.press("Escape");
    await page.locator("#enlarger").waitFor({ state: "hidden" });
  },
  PHONE,
);

scenario("the key's latest row stays in the window in a tall table", async (page) => {
  await choose(page, "From Arad to Bucharest");
  await tab(page, "Key");
  await says(page.locator("#position"), "The start");
  await page.getByRole("slider").press("End");
  await says(page.locator("#position"), "Row 6 of 6");
  const row = await page.locator("#steps tbody").last().boundingBox();
  assert.ok(row && row.y + row.height <= (page.viewportSize()?.height ?? 0));
});
