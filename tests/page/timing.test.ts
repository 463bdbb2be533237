// Prints how long a check takes. The figures depend on the machine, so only the verdict is asserted.

import { readFileSync } from "node:fs";
import { openFile, says, scenario } from "./harness.ts";

scenario("the time from pressing Check to the marks on the page", async (page) => {
  await openFile(page, "wrong.md", readFileSync("exercises/sheets/shortcut-wrong.md"));
  await says(page.locator(".comment.wrong"), /row 3/);
  const times = await page.evaluate(async () => {
    const taken: number[] = [];
    for (let round = 0; round < 200; round++) {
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
    return taken.sort((a, b) => a - b);
  });
  await says(page.locator(".comment.wrong"), /row 3/);
  const [median, slow] = [times[100], times[190]].map((time) => time?.toFixed(1));
  console.log(`A check, with layout, over 200 presses: median ${median} ms, 95th percentile ${slow} ms`);
});
