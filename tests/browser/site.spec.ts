import fs from "node:fs";
import path from "node:path";

import { type App, expect, test } from "./app.ts";
import { builtIn } from "./samples.ts";
import { DIST } from "./server.ts";

test("the security policy stops inline script and style", async ({ app, faults }) => {
  await app.open();
  await app.page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" }));
    document.body.append(Object.assign(document.createElement("style"), { textContent: "body { display: none }" }));
  });
  await expect(app.page).toHaveTitle("Morphscope");
  await expect(app.headline).toBeVisible();
  await expect.poll(() => faults.length).toBe(2);
  faults.length = 0;
});

test("markup in every input stays text", async ({ app }) => {
  const markup = "<b id=injected>x</b><img src=x onerror=alert(1)>";
  const noneInjected = (): Promise<void> => expect(app.page.locator("#injected, img:not(.cm-widgetBuffer)")).toHaveCount(0);
  await app.openBlank();
  const manifest = builtIn("ConfigMap", `data = { "${markup}" = ["${markup}"], b = var.x["${markup}"] }`);
  await app.openFiles("Open files", { [`${markup}.tf`]: manifest });
  await app.settled();
  await expect(app.printed).toContainText(markup);
  await app.editor.press("F8");
  await expect(app.page.locator(".cm-tooltip").first()).toContainText(markup);
  for (const view of ["Field", "Steps", "Cause and fix", "Releases"]) {
    await app.tab(view).click();
    await app.settled();
    await noneInjected();
  }
  for (const [button, content] of [["Share", "What it holds"], ["Copy reply", "Copy the reply"]] as const) {
    await app.button(button).click();
    await expect(app.dialog).toContainText(content);
    await noneInjected();
    await app.page.keyboard.press("Escape");
  }
  const panes = ["Schema", "Plan", "Response", "Error", "State", "Before", "Live", "Webhook", "Later plan", "Provider schema"];
  for (const pane of panes) {
    await app.paste(pane, `{"kind": "${markup}", "${markup}": ${markup}`);
    await expect(app.editor).toContainText(markup);
  }
  await app.settled();
  await noneInjected();
  await app.pasteReport(`Error: Provider produced inconsistent result after apply

When applying changes to acme_disk.data, provider "${markup}" produced an unexpected new value:
.name: was cty.StringVal("${markup}"), but now null.`);
  await expect(app.verdict).toContainText(/acme_disk\.data[^]*<b id=injected>/);
  await noneInjected();
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  async function kept(app: App): Promise<void> {
    await app.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  }

  test("the site reloads offline, with facts that it had not needed before", async ({ app, site, context }) => {
    await app.open();
    await kept(app);
    site.stop();
    const devtools = await context.newCDPSession(app.page);
    await devtools.send("Network.clearBrowserCache");
    await app.page.reload();
    await expect(app.printed).toContainText("tuple required");
    await app.paste("Manifest", builtIn("Lease", "spec = { leaseTransitions = 0 }").replace("v1", "coordination.k8s.io/v1"));
    await expect(app.verdict).toContainText(/Lease[^]*response simulated/);
  });

  test("when the server accepts and never answers, the kept copy opens", async ({ app, site, context }) => {
    await app.open();
    await kept(app);
    site.hangs = true;
    await (await context.newCDPSession(app.page)).send("Network.clearBrowserCache");
    await app.page.goto(`${site.url}?lesson=quantities`, { waitUntil: "commit" });
    await expect(app.headline).toContainText("Apply fails");
  });

  test("a deploy shows at the next load, and nothing of the old one is mixed in", async ({ app, site }, info) => {
    await app.open();
    await kept(app);
    const old = fs.readdirSync(DIST).find((name) => name.startsWith("assets-")) ?? "";
    site.root = info.outputPath("next");
    fs.cpSync(path.join(DIST, old), path.join(site.root, "assets-next"), { recursive: true });
    const rewrite = (from: string, to: string, before: string, after: string): void => {
      fs.writeFileSync(path.join(site.root, to), fs.readFileSync(path.join(DIST, from), "utf8").replaceAll(before, after));
    };
    rewrite("index.html", "index.html", old, "assets-next");
    rewrite("service-worker.js", "service-worker.js", old, "assets-next");
    rewrite(`${old}/examples.json`, "assets-next/examples.json", "busybox", "newer-image");
    await app.page.reload();
    await expect(app.editor).toContainText("newer-image");
    await expect(app.printed).toContainText("tuple required");
  });
});
