// Links and drafts as each released page made them. Every file in `released/` was saved from the page of that commit.
// Only its headlines may change, where a result is corrected.

import fs from "node:fs";
import path from "node:path";

import { expect, fixture, test } from "./app.ts";

interface Released {
  links: { fragment: string; headline: string; step: string }[];
  /** The records of IndexedDB, the oldest first. */
  drafts: { summary: { id: string }; file: string; headline: string }[];
}

interface StoredInput {
  role: string;
  name: string;
  text: string;
}

const PANES: Record<string, string> = { config: "Manifest", schema: "Schema", error: "Error", webhook: "Webhook" };

for (const name of fs.readdirSync(path.join(import.meta.dirname, "released"))) {
  const { links, drafts } = JSON.parse(fixture(`browser/released/${name}`)) as Released;

  test(`the links of ${name} open on their steps`, async ({ app }) => {
    for (const { fragment, headline, step } of links) {
      await app.open(fragment);
      await expect(app.headline).toHaveText(headline);
      await expect(app.step.locator(".step-sentence")).toHaveText(step, { useInnerText: true });
    }
  });

  test(`the drafts of ${name} open whole`, async ({ app }) => {
    await app.page.goto(`${app.site.url}service-worker.js`);
    await app.page.evaluate(async (drafts) => {
      const request = indexedDB.open("morphscope", 1);
      request.onupgradeneeded = (): void => {
        const summaries = request.result.createObjectStore("summaries", { keyPath: "id" });
        const files = request.result.createObjectStore("files");
        for (const { summary, file } of drafts) {
          summaries.put(summary);
          files.put(file, summary.id);
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    }, drafts);
    await app.open();
    await expect(app.headline).toHaveText(drafts.at(-1)?.headline ?? "");
    for (const [index, { file, headline }] of drafts.toReversed().entries()) {
      await app.button("Drafts").click();
      await app.dialog.locator("button.draft").nth(index).click();
      await expect(app.headline).toHaveText(headline);
      for (const { role, text } of (JSON.parse(file) as { inputs: StoredInput[] }).inputs) {
        await app.showPane(PANES[role] ?? role);
        await expect.poll(() => app.text()).toBe(text);
      }
    }
  });
}
