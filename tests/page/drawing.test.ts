// Making exercises: by drawing, by typing, and from the generator.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  agreesWithCommandLine,
  becomes,
  choose,
  commandLine,
  field,
  holds,
  PHONE,
  press,
  save,
  says,
  scenario,
  tab,
} from "./harness.ts";

async function drawOwn(page: Page): Promise<void> {
  await press(page, "Exercises");
  await press(page, "Draw or type your own");
  await becomes(() => nodes(page), ["A", "G", "S"]);
}

function nodes(page: Page): Promise<string[]> {
  return page.locator("#canvas .node text:not(.h)").allTextContents();
}

/** Where a point of the first drawing's grid is in the window. Its top left corner is (-1,9). */
function point(page: Page, x: number, y: number): Promise<[number, number]> {
  return page.locator("#canvas").evaluate<[number, number], DOMPointInit, SVGSVGElement>(
    (canvas, at) => {
      const { x, y } = DOMPoint.fromPoint(at).matrixTransform(canvas.getScreenCTM() ?? undefined);
      return [x, y];
    },
    { x: (x + 1) * 44, y: (9 - y) * 44 },
  );
}

function exercise(graph: string): string {
  return `title: My exercise\nstart: S\ngoal: G\n${graph}\nask:\n  UCS: trace [4], path, cost\n`;
}

const WITH_B = exercise("edges: S - A 2, A - G 3, S - B 1, B - G 2.5\nat: A=(4,6), G=(8,4), S=(0,4), B=(2,2)\nh: B=2");

for (const [device, options] of Object.entries({ mouse: {}, finger: PHONE })) {
  scenario(
    `a graph is drawn with a ${device}, and then answered`,
    async (page) => {
      await drawOwn(page);
      const click = async (x: number, y: number): Promise<void> =>
        device === "mouse"
          ? page.mouse.click(...(await point(page, x, y)))
          : page.touchscreen.tap(...(await point(page, x, y)));
      await click(2, 2);
      await click(0, 4);
      await click(2, 2);
      await click(2, 2);
      await click(8, 4);
      await page.keyboard.type("2.5\n");
      await click(2, 2);
      await field(page, "h").fill("2");
      await holds(field(page, "The exercise"), WITH_B);
      await tab(page, "Answer");
      // The form is made again when the picture is.
      await becomes(() => page.locator("#parts svg").textContent(), /h=2/);
      await field(page, "Q2 Path").fill("S B G");
      await field(page, "Q3 Cost").fill("3.5");
      await press(page, "Check");
      await says(page.locator("#score"), "2 of 6 marks so far");
    },
    options,
  );
}

scenario("the same graph is drawn by keyboard alone", async (page) => {
  await drawOwn(page);
  await page.locator("#canvas").focus();
  const keys = async (script: string): Promise<void> => {
    const names: Record<string, string> = {
      "<": "ArrowLeft",
      ">": "ArrowRight",
      "^": "ArrowUp",
      v: "ArrowDown",
      "!": "Enter",
      t: "Tab",
    };
    for (const key of script.replaceAll(" ", "")) await page.keyboard.press(names[key] ?? key);
  };
  await keys(">>vv! <<^^! >>vv!! !t2! ! >>>>>>^^! 2.5!");
  await holds(field(page, "The exercise"), WITH_B);
  await page.keyboard.press("Shift+ArrowUp");
  await holds(field(page, "The exercise"), WITH_B.replace("G=(8,4)", "G=(8,5)"));
  await page.keyboard.press("Delete");
  await says(page.locator("#faults"), /goal/);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await holds(field(page, "The exercise"), WITH_B);
});

scenario("a node is dragged, and one on no edge survives a reload", async (page) => {
  await drawOwn(page);
  await page.mouse.click(...(await point(page, 2, 2)));
  await page.mouse.move(...(await point(page, 4, 6)));
  await page.mouse.down();
  await page.mouse.move(...(await point(page, 7, 8)), { steps: 6 });
  await page.mouse.up();
  await holds(field(page, "The exercise"), exercise("edges: S - A 2, A - G 3\nat: A=(7,8), G=(8,4), S=(0,4)"));
  await page.reload();
  await becomes(() => nodes(page), ["A", "G", "S", "B"]);
});

scenario("the drawing follows the text, and waits while the text has a fault", async (page) => {
  await tab(page, "Edit");
  await field(page, "The exercise").fill("start: S\ngoal: G\nedges: S - Inn 1, Inn -> G 2");
  await becomes(() => nodes(page), ["G", "Inn", "S"]);
  await field(page, "The exercise").fill("start: S\ngoal: Z\nedges: S - Inn 1, Inn -> G 2");
  await says(page.locator("#faults"), /^Error at line 2, column 7: No edge has a node called Z\./);
  await says(page.locator("#exercise-box mark"), "goal: Z");
  assert.ok(await page.locator("#board").evaluate((board: HTMLElement) => board.inert));
  await tab(page, "Answer");
  await says(page.locator("#broken h2"), "This exercise cannot be used yet");
});

scenario("an h that is a distance follows a move", async (page) => {
  await choose(page, "The river map");
  await tab(page, "Edit");
  const start = page.locator("#canvas .node", { hasText: "S" }).locator(".h");
  await becomes(() => start.textContent(), "h=14");
  await page.locator("#canvas").press("Shift+ArrowUp");
  await becomes(() => start.textContent(), "h=13");
  await holds(field(page, "The exercise"), /S=\(0,3\)\nh: manhattan\n/);
});

scenario("a fresh exercise can be made for every algorithm on offer", async (page) => {
  await page.evaluate(() => {
    Math.random = () => 0.25;
  });
  for (const algorithm of await page.locator("#fresh-algorithm option").allTextContents()) {
    await press(page, "Exercises");
    await page.getByLabel("Algorithm", { exact: true }).selectOption(algorithm);
    await press(page, "Make a fresh one");
    await page.locator("#chooser").waitFor({ state: "hidden" });
    await says(page.locator("#form h2").first(), `Q1 ${algorithm}`);
  }
  const key = commandLine("key", await save(page), "--format", "markdown");
  await page.getByRole("radio", { name: "Text" }).check();
  await field(page, "Your answers").fill(key);
  await press(page, "Check");
  await says(page.locator("#score"), /Everything is right/);
  await agreesWithCommandLine(page, await save(page));
});
