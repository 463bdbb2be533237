// Opens the built page from `file://` in a fresh profile. Any error, or any request for the network, fails the test.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";

export type { Page };

export const address = pathToFileURL(process.env.PAGE ?? "").href;
export const PHONE: BrowserContextOptions = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

export function scenario(name: string, run: (page: Page) => Promise<void>, options: BrowserContextOptions = {}): void {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    context.setDefaultTimeout(60_000);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    try {
      const page = await context.newPage();
      await page.goto(address);
      await says(page.locator("#score"), /marks so far/);
      await run(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits for `read` to give `expected`, since the page answers from a worker. */
export async function becomes<T>(read: () => Promise<T>, expected: T | RegExp): Promise<void> {
  const deadline = Date.now() + 60_000;
  for (;;) {
    const actual = await read();
    try {
      return expected instanceof RegExp ? assert.match(String(actual), expected) : assert.deepEqual(actual, expected);
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

/** Waits for the element to show these words. */
export function says(element: Locator, expected: string | RegExp): Promise<void> {
  return becomes(async () => (await element.innerText()).replace(/\s+/g, " ").trim(), expected);
}

export function holds(field: Locator, expected: string | RegExp): Promise<void> {
  return becomes(() => field.inputValue(), expected);
}

export function field(page: Page, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true });
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name, exact: true }).first().click();
}

export function tab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name }).click();
}

export async function choose(page: Page, title: string): Promise<void> {
  await press(page, "Exercises");
  await page.locator("#bundled").getByText(title, { exact: true }).click();
  await says(page.locator("#title"), title);
}

export function openFile(page: Page, name: string, contents: string | Buffer): Promise<void> {
  return page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
}

/** Says whether the page took the paste over or turned it away. */
export function paste(target: Locator, text: string): Promise<boolean> {
  return target.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    return !element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function save(page: Page): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  return download.path();
}

export function commandLine(...args: string[]): string {
  return spawnSync(process.env.TRACEMARK ?? "", args, { encoding: "utf8" }).stdout;
}

export function bundled(): { id: string; title: string }[] {
  return JSON.parse(commandLine("show", "--format", "json")).exercises;
}

interface Report {
  marks: number;
  out_of: number;
  answers: { label: string; verdict: string; line: number | null }[];
}

/** Waits for the page to show the verdicts and the marks that the command line gives this file. */
export async function agreesWithCommandLine(page: Page, ...args: string[]): Promise<void> {
  const report: Report = JSON.parse(commandLine("check", ...args, "--format", "json"));
  const shown = (): Promise<string[]> =>
    page
      .locator(".chip")
      .evaluateAll((chips) => chips.map((chip) => `${chip.textContent?.slice(2)} ${chip.classList[1]}`));
  await becomes(
    shown,
    report.answers.map(({ label, verdict }) => `${label} ${verdict}`),
  );
  await says(page.locator("#score"), new RegExp(`^${report.marks} of ${report.out_of} mark`));
}
