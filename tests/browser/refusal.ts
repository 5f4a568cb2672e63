// For `cargo xtask bench`: opens a file in a pane, and prints as JSON the milliseconds until the page shows a refusal
// with the given words, and the peak memory of the tab in bytes. Usage: refusal.ts PANE FILE WORDS

import fs from "node:fs";

import type { Browser } from "@playwright/test";

import { report } from "./measuring.ts";

/** Of the largest renderer, which holds the page and its workers. Only Linux tells. */
async function peakBytes(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = (id: number): number => Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
  return 1024 * Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => peak(id)));
}

const [pane = "", file = "", words = ""] = process.argv.slice(2);
await report(async (app, browser) => {
  await app.showPane(pane);
  const choosing = app.page.waitForEvent("filechooser");
  await app.button("Open files").click();
  const chooser = await choosing;
  const start = performance.now();
  await chooser.setFiles(file);
  await app.page.waitForFunction(
    (words) => [...document.querySelectorAll(".problems, [role=alert]")].some((it) => it.textContent.includes(words)),
    words,
  );
  return [performance.now() - start, await peakBytes(browser)];
});
