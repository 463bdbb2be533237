// The ready form: right answers typed into it are marked right, whatever the exercise.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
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
  press,
  save,
  says,
  scenario,
  tab,
} from "./harness.ts";

interface Key {
  runs: { algorithm: string; name: string; rows: Row[] }[];
  answers: { label: string; question: string; answer: string }[];
}

interface Row {
  pick: string;
  layer?: string[];
  bound: number | null;
  open: { node: string; key: number | null }[];
  closed: string[];
}

/** Types the command line's key into the boxes, and ticks its options. */
async function fillIn(page: Page, exercise: string): Promise<void> {
  const key: Key = JSON.parse(commandLine("key", exercise, "--format", "json"));
  await page.locator("#form").evaluate((form, { runs, answers }) => {
    const type = (box: Element | null | undefined, text: string): void => {
      if (!(box instanceof HTMLTextAreaElement)) throw new Error(`There is no box for ${text}.`);
      box.value = text;
      box.dispatchEvent(new Event("input"));
    };
    const traces = answers.filter(({ question }) => question === "trace");
    traces.forEach(({ label }, at) => {
      const heading = [...form.querySelectorAll("h2")].find((one) => one.textContent.startsWith(`${label} `));
      const grid = (): Element | undefined => form.querySelectorAll(".grid")[at];
      runs
        .find(({ name }) => heading?.textContent === `${label} ${name}`)
        ?.rows.forEach(({ pick, layer, bound, open, closed }, row) => {
          const boxes = () => grid()?.querySelectorAll(`[aria-label$=", row ${row + 1}"]`) ?? [];
          if (boxes().length === 0) grid()?.querySelector<HTMLElement>(".add")?.click();
          const entries = open.map(({ node, key }) => (key === null ? node : `${node}(${key})`));
          // Only a search that deepens has a box for its bound.
          const cells = [...(boxes().length > 3 ? [[bound]] : []), layer ?? [pick], entries, closed];
          for (const [column, box] of [...boxes()].entries()) type(box, cells[column]?.join(", ") ?? "");
        });
    });
    answers
      .filter((answer) => !traces.includes(answer))
      .forEach(({ answer }, at) => {
        // The first line is the student's name.
        const line = form.querySelectorAll(".line")[at + 1];
        const options = line?.querySelectorAll<HTMLElement>(".ticks label") ?? [];
        if (options.length === 0) type(line?.querySelector("textarea"), answer);
        for (const option of options) {
          if (answer.split(", ").includes(option.textContent.replace(/^\(.\) /, ""))) option.click();
        }
      });
  }, key);
  await press(page, "Check");
}

async function earnsNothingAndThenEverything(page: Page, exercise: string): Promise<void> {
  await press(page, "Check");
  await says(page.locator("#score"), "Nothing is answered yet");
  await fillIn(page, exercise);
  await says(page.locator("#score"), /Everything is right\.$/);
  await agreesWithCommandLine(page, await save(page));
}

for (const { id, title } of bundled()) {
  scenario(`the form of ${id} takes its key`, async (page) => {
    await choose(page, title);
    await holds(field(page, "name"), "");
    await earnsNothingAndThenEverything(page, id);
  });
}

scenario("the form takes odd names for nodes, questions and options", async (page) => {
  const file = "tests/page/odd-names.txt";
  await openFile(page, "odd-names.txt", readFileSync(file));
  await says(page.locator("#title"), "Odd names");
  await earnsNothingAndThenEverything(page, file);
});

scenario("a bar that is typed in a cell stays in that cell", async (page) => {
  await field(page, "Pick, row 5").fill("D|G");
  await page.reload();
  await holds(field(page, "Pick, row 5"), "D|G");
  await holds(field(page, "OPEN (f), row 5"), "B(10), G(13)");
});

scenario("a form with only a name on it is no error, though an empty text is told what to write", async (page) => {
  await press(page, "New blank sheet");
  await holds(field(page, "name"), "");
  assert.equal(await field(page, "OPEN (f), row 1").getAttribute("placeholder"), "Like X(4), Y(7)");
  await field(page, "name").fill("A student");
  await page.keyboard.press("Enter");
  await says(page.locator("#score"), "Nothing is answered yet");
  assert.equal(await page.locator("#answer .comment").count(), 0);
  await page.getByRole("radio", { name: "Text" }).check();
  await field(page, "Your answers").fill("");
  await press(page, "Check");
  await says(page.locator("#remarks"), /There are no answers here to check\./);
});

scenario("ticks are a view of the text, and give way to it where it says more", async (page) => {
  await choose(page, "What is guaranteed?");
  const option = (name: string) => page.getByRole("group", { name: "Q1" }).getByLabel(name, { exact: true });
  for (const name of ["DFS", "none", "UCS", "BFS"]) await option(name).check();
  await option("BFS").press("Enter");
  await says(page.locator(".comment.wrong .head"), /Q1/);
  await page.getByRole("radio", { name: "Text" }).check();
  await holds(field(page, "Your answers"), /\nQ1: BFS, UCS\n/);
  await field(page, "Your answers").fill("Q1: breadth-first\nQ2: UCS");
  await page.getByRole("radio", { name: "Table" }).check();
  await holds(field(page, "Q1"), "breadth-first");
  assert.ok(await page.getByRole("group", { name: "Q2" }).getByLabel("UCS").isChecked());
});

scenario("Enter adds a row under a filled one, and leaves the table from an empty one", async (page) => {
  const focused = (): Promise<string | null | undefined> => page.evaluate(() => document.activeElement?.ariaLabel);
  await field(page, "Pick, row 6").focus();
  await page.keyboard.type("G\n\n\n");
  await becomes(focused, "Pick, row 7");
  await page.keyboard.type("\n\n\n");
  await becomes(focused, "Q2 Path");
});

scenario(
  "on a phone the slip is a tap away, the picture can stay in view, and a long name fits",
  async (page) => {
    const isInView = (selector: string): Promise<boolean> =>
      page.locator(selector).evaluate((element) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
      });
    assert.ok(await isInView("#to-slip"));
    await press(page, "See it");
    await becomes(() => isInView("[aria-invalid]"), true);
    await press(page, "Keep the picture in view");
    await field(page, "Q6").focus();
    await becomes(() => isInView("#parts svg"), true);
    await choose(page, "The eight-puzzle");
    for (const [name, text] of Object.entries({ "Pick, row 2": "123056478", "OPEN (f), row 2": "123456078(3)" })) {
      const height = (await field(page, name).boundingBox())?.height;
      await field(page, name).fill(text);
      assert.equal((await field(page, name).boundingBox())?.height, height, name);
    }
    await tab(page, "Practise");
    await page.waitForSelector("#graph svg");
    await page.locator("#typed").evaluate((box) => box.scrollIntoView());
    await becomes(() => isInView("#graph svg"), true);
  },
  PHONE,
);

scenario("the problem turns to the part that is being answered", async (page) => {
  await choose(page, "A mock paper on search");
  await field(page, "Q7 Shortest path").focus();
  await becomes(() => page.locator("#problem").evaluate((problem) => problem.scrollTop > 0), true);
});
