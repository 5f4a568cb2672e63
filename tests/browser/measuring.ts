// What the scripts behind `cargo xtask bench` share: a browser with a blank draft in it.

import fs from "node:fs";
import path from "node:path";

import { type Browser, chromium } from "@playwright/test";

import { App } from "./app.ts";
import { Site } from "./server.ts";

function installedChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  const files = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM ?? files.find((file) => fs.existsSync(file));
}

/** Outside a test, `expect` waits only five seconds. */
export function settled(app: App): Promise<void> {
  return app.verdict.and(app.page.locator('[data-settled="true"]')).waitFor();
}

/** Prints the figures as JSON. */
export async function report(measure: (app: App, browser: Browser) => Promise<number[]>): Promise<void> {
  const site = new Site();
  await site.start();
  const browser = await chromium.launch({ executablePath: installedChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
    page.setDefaultTimeout(120_000);
    const app = new App(page, site);
    await page.goto(site.url);
    await settled(app);
    await app.button("New").click();
    await app.headline.filter({ hasText: "Paste a bug report" }).waitFor();
    await settled(app);
    console.log(JSON.stringify(await measure(app, browser)));
  } finally {
    await browser.close();
    site.stop();
  }
}
