import type { Worker } from "@playwright/test";

import { type App, expect, test } from "./app.ts";
import { builtIn, WIDGET, widgetCrd } from "./samples.ts";

/** On an empty page, the first worker is the one that gives verdicts. */
function verdictWorker(app: App): Worker {
  const [worker] = app.page.workers();
  if (worker === undefined) {
    throw new Error("The page has no worker.");
  }
  return worker;
}

/** Has the worker do `trouble` the next time that it calls into the analysis, which passes strings through this. */
async function sabotage(app: App, trouble: "crash" | "hang"): Promise<void> {
  await verdictWorker(app).evaluate((trouble) => {
    TextDecoder.prototype.decode = () => {
      while (trouble === "hang") {
        performance.now();
      }
      throw new Error("out of memory");
    };
  }, trouble);
}

test("a crashed worker is replaced, and the text is kept", async ({ app }) => {
  await app.open("?new");
  await app.paste("Schema", widgetCrd());
  await app.settled();
  await sabotage(app, "crash");
  await app.paste("Manifest", WIDGET);
  await expect(app.verdict).toContainText(/crashed and was restarted.*out of memory/);
  await app.page.keyboard.type("\n");
  await expect(app.headline).toContainText("Applies");
});

test("a stuck worker is replaced", async ({ app }) => {
  await app.page.clock.install();
  await app.open("?new");
  await sabotage(app, "hang");
  await app.paste("Manifest", builtIn("ConfigMap", ""));
  await expect(app.page.locator(".workspace-results")).toHaveAttribute("aria-busy", "true");
  await expect(async () => {
    await app.page.clock.fastForward(60_000);
    await expect(app.verdict).toContainText("so it was restarted", { timeout: 500 });
  }).toPass();
  await app.page.keyboard.type("\n");
  await expect(app.headline).toContainText("Applies");
});

test("a large schema crosses to each worker once, and outdated drafts are not analysed", async ({ app }) => {
  const sent: [query: string, bytes: number][] = [];
  await app.page.exposeFunction("noteMessage", (query: string, bytes: number) => sent.push([query, bytes]));
  await app.page.addInitScript(() => {
    const note = (window as unknown as { noteMessage: (query: string, bytes: number) => void }).noteMessage;
    window.Worker = class extends window.Worker {
      override postMessage(message: [string, string, string?, Uint8Array?]): void {
        note(message[0], (message[2]?.length ?? 0) + (message[3]?.length ?? 0));
        super.postMessage(message);
      }
    };
  });
  const field = (index: number): string => `                f${index}: { type: string, description: ${"x".repeat(200)} }\n`;
  await app.open("?new");
  await app.paste("Schema", widgetCrd(Array.from({ length: 4000 }, (_, index) => field(index)).join("")));
  await app.paste("Manifest", WIDGET);
  await expect(app.headline).toContainText("Applies");
  await app.settled();
  await app.tab("Steps").click();
  await app.button(/Backfill$/, app.rail).click();
  await expect(app.step.getByRole("table")).toBeVisible();
  expect(await app.step.getByRole("row").count()).toBeLessThan(100);

  await app.editor.press("ControlOrMeta+End");
  await app.page.keyboard.type("\n");
  await app.settled();
  expect(sent.filter(([, bytes]) => bytes > 500_000)).toHaveLength(2);

  // Typing goes on while the worker answers nothing, and each keystroke makes the one before it pointless.
  const before = sent.length;
  await sabotage(app, "hang");
  await app.editor.focus();
  await app.page.keyboard.type("# twenty keystrokes.");
  await expect(app.editor).toContainText("# twenty keystrokes.");
  await app.settled();
  await expect(app.headline).toContainText("Applies");
  expect(sent.slice(before).filter(([query]) => query === "analyse").length).toBeLessThan(20);
});

test("long lists are drawn a page at a time", async ({ app }) => {
  const entries = Array.from({ length: 120 }, (_, index) => `k${index} = var.v${index}`).join(", ");
  await app.open("?new");
  await app.paste("Manifest", builtIn("ResourceQuota", `spec = { hard = { ${entries} } }`));
  const rows = app.page.locator(".assumption");
  await expect(rows).toHaveCount(50);
  await app.button("Show more (50 of 120)").click();
  await app.button("Show more (100 of 120)").click();
  await expect(rows).toHaveCount(120);
  await expect(app.button(/^Show more/)).toHaveCount(0);

  const variables = Array.from({ length: 120 }, (_, index) => `{ name = "V${index}", value = "" }`).join(", ");
  const container = `{ name = "a", image = "a", env = [${variables}] }`;
  await app.paste("Manifest", builtIn("PodTemplate", `template = { spec = { containers = [${container}] } }`));
  await expect(app.printed.locator(".message")).toHaveCount(50);
  await app.showPrinted();
  await expect(app.button("Show more (50 of 120)", app.printed)).toBeVisible();
});
