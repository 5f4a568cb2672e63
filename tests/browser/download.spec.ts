import fs from "node:fs";
import path from "node:path";

import { type App, expect, fixture, test } from "./app.ts";
import { builtIn } from "./samples.ts";
import { DIST } from "./server.ts";

const REST = "**/worker-rest.wasm.xz";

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

test("the first verdict waits for neither the editor nor the rest of the analysis", async ({ app, site }) => {
  await app.page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector("[data-current=true]") !== null) {
        document.documentElement.dataset.verdictAt ??= String(Date.now());
      }
    }).observe(document, { subtree: true, attributes: true, attributeFilter: ["data-current"] });
  });
  // The editor is asked for in the same frame as the verdict. Holding it back proves that the verdict does not wait.
  await app.page.route("**/editor.js", () => undefined);
  // A lesson needs all that the home page does, and the lessons.
  await showsVerdict(app, "?lesson=pod-gains-a-volume");
  await expect(app.page.locator(".editor")).toContainText("kubernetes_manifest");
  const verdictAt = Number(await app.page.locator("html").getAttribute("data-verdict-at"));
  const before = site.sent.filter(([, , asked]) => asked < verdictAt);
  const names = before.map(([name]) => path.basename(name));
  expect(names.filter((name) => name.endsWith(".xz")).sort()).toEqual(["app.wasm.xz", "worker.wasm.xz"]);
  const total = before.reduce((sum, [, bytes]) => sum + bytes, 0);
  console.log(`${total} bytes before the first verdict:`, Object.fromEntries(before));
});

test("the home page, links, and every example and lesson get their verdict from the first file", async ({ app }) => {
  test.slow();
  await app.page.context().route(REST, () => undefined);
  await showsVerdict(app, "");
  await expect(app.fieldRow("Type")).toBeVisible();
  const examples = (asset("examples.json") as { name: string }[]).map(({ name }) => `?example=${name}`);
  const lessons = (asset("lessons.json") as [string, string][]).map(([name]) => `?lesson=${name}`);
  const links = ["v1-pod", "v1-long-schema", "v1-plan"].map((name) => new URL(fixture(`links/${name}.txt`).trim()).hash);
  for (const address of [...examples, ...lessons, ...links]) {
    // Otherwise one link after another would be a second draft in the same page.
    await app.page.goto("about:blank");
    await showsVerdict(app, address);
  }
});

test("a link that needs the rest of the analysis waits for it", async ({ app, stranger, site }) => {
  await app.openBlank();
  await app.paste("Manifest", builtIn("ConfigMap", 'data = { a = [cidrhost("10.0.0.0/8", 258)] }'));
  await app.settled();
  const [link, printed] = [await app.shareLink(), await app.printed.textContent()];
  site.sent.length = 0;
  await stranger.page.goto(link);
  await expect(stranger.printed).toHaveText(printed ?? "");
  expect(site.sent.map(([name]) => path.basename(name))).toContain("worker-rest.wasm.xz");
});

test("without the rest the page says so and keeps the text, and the next edit tries again", async ({ app }) => {
  await app.page.context().route(REST, (route) => route.abort());
  await showsVerdict(app, "");
  await app.paste("Manifest", builtIn("ConfigMap", 'data = { kept = "yes" }'));
  await expect(app.verdict).toContainText("could not be loaded");
  await expect(app.editor).toContainText("kept");
  await app.page.context().unroute(REST);
  await app.page.keyboard.type("\n");
  await expect(app.headline).toContainText("Applies");
});
