// Prints how long the page takes. The figures depend on the machine, so only the verdicts are asserted.

import { readFileSync } from "node:fs";
import { address, commandLine, openFile, type Page, says, scenario } from "../../tests/page/harness.ts";

/** UCS down a corridor of so many nodes, with a wrong number near the end. */
function corridor(rows: number): string {
  const steps = Array.from({ length: rows - 1 }, (_, at) => at + 1);
  const edges = steps.map((at) => `  N${at} - N${at + 1} 1\n`).join("");
  const table = steps.map((at) => `| N${at} | N${at + 1}(${at === rows - 1 ? 0 : at}) |\n`).join("");
  const exercise = `start: N1\ngoal: N${rows}\nedges:\n${edges}ask: UCS: trace\n`;
  return `${exercise}\n# UCS\n| Pick | OPEN |\n${table}| N${rows} | - |\n`;
}

/** The milliseconds from each press of Check to the marks, laid out. */
function timeChecks(page: Page): Promise<number[]> {
  return page.evaluate(async () => {
    const taken: number[] = [];
    for (let round = 0; round < 100; round++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      await new Promise((resolve) => {
        new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(
          document.querySelector("#score") ?? document,
          { childList: true },
        );
        document.querySelector<HTMLElement>("#check")?.click();
      });
      // Reading a size makes the browser lay the page out.
      document.body.getBoundingClientRect();
      taken.push(performance.now() - start);
    }
    return taken;
  });
}

function print(what: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, slow] = [0.5, 0.95].map((share) => sorted[Math.floor(share * sorted.length)]?.toFixed(1));
  console.log(`${what}, ${times.length} times: median ${median} ms, 95th percentile ${slow} ms`);
}

const SHEETS: [name: string, file: string, verdict: RegExp][] = [
  ["6 rows and 5 short answers", readFileSync("exercises/sheets/shortcut-wrong.md", "utf8"), /mistake is in row 3/],
  [
    "the mock paper",
    `exercise: mock-paper\n${commandLine("key", "mock-paper", "--format", "markdown")}`,
    /Everything is right/,
  ],
  ["100 rows", corridor(100), /mistake is in row 99/],
  ["1,000 rows", corridor(1000), /mistake is in row 999/],
];

for (const [name, file, verdict] of SHEETS) {
  scenario(`the time to check ${name}`, async (page) => {
    await openFile(page, "sheet.md", file);
    await says(page.locator("#answer"), verdict);
    print(`Checking ${name}`, await timeChecks(page));
    await says(page.locator("#answer"), verdict);
  });
}

scenario("the time to open the page", async (page) => {
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".chip")) return;
      document.body.dataset.marked = String(performance.now());
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
  });
  const times: number[] = [];
  for (let round = 0; round < 10; round++) {
    await page.goto(address);
    times.push(Number(await page.locator("[data-marked]").getAttribute("data-marked")));
  }
  print("Opening the page and marking its example", times);
});
