import fs from "node:fs";
import path from "node:path";

import { type App, expect, test } from "./app.ts";
import { builtIn } from "./samples.ts";
import { DIST } from "./server.ts";

const ENGINE = "**/worker.wasm.xz";

function asset(name: string): unknown {
  const folder = fs.readdirSync(DIST).find((entry) => entry.startsWith("assets-")) ?? "";
  return JSON.parse(fs.readFileSync(path.join(DIST, folder, name), "utf8"));
}

async function showsVerdict(app: App, address: string): Promise<void> {
  await app.page.goto(app.site.url + address);
  const label = address.slice(0, 60);
  await expect(app.verdict, label).toHaveAttribute("data-current", "true");
  await expect(app.headline, label).toContainText(/fails|applies|panics|diff/i);
}

test("the home page shows its verdict, its fix and its field before the analysis has loaded", async ({ app, site }) => {
  await app.page.context().route(ENGINE, () => undefined);
  await showsVerdict(app, "");
  await expect(app.verdict).toContainText("Verified");
  await expect(app.fieldRow("Type")).toBeVisible();
  await expect(app.editor).toContainText("kubernetes_manifest");
  const total = site.sent.reduce((sum, [, bytes]) => sum + bytes, 0);
  console.log(`${total} bytes before the first verdict:`, Object.fromEntries(site.sent));
});

test("an example of each group shows the same before and after the analysis has loaded", async ({ app, stranger }) => {
  await stranger.page.context().route(ENGINE, () => undefined);
  const examples = asset("examples.json") as { name: string; group: string }[];
  for (const name of new Map(examples.map(({ group, name }) => [group, name])).values()) {
    await showsVerdict(stranger, `?example=${name}`);
    await showsVerdict(app, `?example=${name}`);
    await app.editor.press("ControlOrMeta+End");
    await app.page.keyboard.type("\n");
    await app.settled();
    await expect(app.headline).toHaveText((await stranger.headline.textContent()) ?? "");
  }
});

test("without the analysis the page says so and keeps the text, and the next edit tries again", async ({ app }) => {
  await app.page.context().route(ENGINE, (route) => route.abort());
  await showsVerdict(app, "");
  await app.paste("Manifest", builtIn("ConfigMap", 'data = { kept = "yes" }'));
  await expect(app.verdict).toContainText("could not be loaded");
  await expect(app.editor).toContainText("kept");
  await app.page.context().unroute(ENGINE);
  await app.page.keyboard.type("\n");
  await expect(app.headline).toContainText("Applies");
});

test("a finding links to the entry of its cause", async ({ app }) => {
  await app.open();
  await app.tab("Cause and fix").click();
  const opened = app.page.context().waitForEvent("page");
  await app.page.getByRole("link", { name: "tuple-length-changed" }).click();
  await expect((await opened).locator("h2:target")).toHaveText("tuple-length-changed");
});
