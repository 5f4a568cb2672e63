// For `cargo xtask bench`: types into a manifest's name, and prints as JSON the milliseconds from each key to the
// frame that shows its verdict. The `main.tf` beside the manifest is opened too. Usage: latency.ts MANIFEST [SCHEMA]

import fs from "node:fs";
import path from "node:path";

import type { Locator } from "@playwright/test";

import { type App, expect } from "./app.ts";
import { report, settled } from "./measuring.ts";

const KEYS = 100;
/** From a verdict to the next key: brisk typing, which leaves the page's slower work unfinished. */
const PAUSE_MS = 120;

/** Puts the cursor at the end of the first name in the manifest. */
async function aimAtName(app: App): Promise<void> {
  await app.showPane("Manifest");
  await app.editor.focus();
  await app.page.keyboard.press("ControlOrMeta+Home");
  const line = app.page.locator(".cm-line", { hasText: /^\s*name\s*[:=]/ }).first();
  await line.click();
  await app.page.keyboard.press("End");
  if ((await line.innerText()).trimEnd().endsWith('"')) {
    await app.page.keyboard.press("ArrowLeft");
  }
}

/** The clock starts when the browser receives the key, and stops after the frame in which the verdict is current. */
async function timeKey(verdict: Locator, key: string): Promise<number> {
  const watch = await verdict.evaluateHandle((region) => ({
    latency: new Promise<number>((resolve) => {
      let pressed = NaN;
      addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
      const observer = new MutationObserver(() => {
        if (region.getAttribute("data-current") === "true") {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => { resolve(performance.now() - pressed); }));
        }
      });
      observer.observe(region, { attributeFilter: ["data-current"] });
      setTimeout(() => { resolve(NaN); }, 30_000);
    }),
  }));
  await verdict.page().keyboard.press(key);
  const latency = await watch.evaluate(({ latency }) => latency);
  expect(latency, "the verdict follows the key").toBeGreaterThan(0);
  return latency;
}

async function measure(app: App, manifest: string, schema: string | undefined): Promise<number[]> {
  if (schema !== undefined) {
    await app.paste("Schema", fs.readFileSync(schema, "utf8"));
  }
  // The first file is the one on show.
  const names = [path.basename(manifest), "main.tf"];
  const read = (name: string): [string, Buffer] => [name, fs.readFileSync(path.join(path.dirname(manifest), name))];
  await app.showPane("Manifest");
  await app.openFiles("Open files", Object.fromEntries(names.map(read)));
  await app.headline.filter({ hasText: /^Applies/ }).waitFor();
  await settled(app);
  await aimAtName(app);
  const latencies: number[] = [];
  for (let index = 0; index < KEYS; index++) {
    latencies.push(await timeKey(app.verdict, String(index % 10)));
    await app.page.waitForTimeout(PAUSE_MS);
  }
  // A refusal would be quicker than a whole run.
  await expect(app.headline).toContainText(/^Applies/);
  return latencies;
}

const [manifest = "", schema] = process.argv.slice(2);
await report((app) => measure(app, manifest, schema));
