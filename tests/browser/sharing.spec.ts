import fs from "node:fs";
import { createHash } from "node:crypto";

import type { Download } from "@playwright/test";

import { type App, expect, test } from "./app.ts";
import { builtIn } from "./samples.ts";

const PASSWORD = "correct-horse-battery-staple";
const SECRET = builtIn("Secret", `stringData = { password = "${PASSWORD}" }`);

async function download(app: App, button: string): Promise<[Download, Buffer]> {
  const started = app.page.waitForEvent("download");
  await app.button(button).click();
  const file = await started;
  return [file, fs.readFileSync(await file.path())];
}

test("a link opens in a clean profile on the same release, step and verdict", async ({ app, stranger }) => {
  await app.openExample("classic-empty-list-dropped");
  await app.page.getByRole("combobox", { name: "Provider release" }).selectOption("2.25.2");
  await expect(app.verdict).toContainText("provider 2.25.2");
  await app.tab("Steps").click();
  await app.button(/Backfill$/, app.rail).click();
  const words = (of: App): Promise<string> => of.step.locator(".step-sentence").innerText();
  await expect(app.step.locator(".step-stage").first()).toHaveText("Backfill");
  const link = await app.shareLink();
  expect(link.length).toBeLessThan(2000);
  await expect(app.dialog).toContainText(/main\.tf[^]*crd\.yaml[^]*webhook\.json/);

  await stranger.open(new URL(link).hash);
  await expect(stranger.headline).toHaveText(await app.headline.innerText());
  await expect(stranger.verdict).toContainText("provider 2.25.2");
  await expect.poll(() => words(stranger)).toBe(await words(app));
});

test("secrets are replaced in a link unless the user leaves them in", async ({ app, stranger }) => {
  await app.openBlank();
  await app.paste("Manifest", SECRET);
  await expect(app.verdict).toContainText("Secret");
  const redacted = await app.shareLink();
  await expect(app.dialog).toContainText("the verdict is the same");
  await expect(app.dialog).not.toContainText(PASSWORD);
  await stranger.open(new URL(redacted).hash);
  await expect(stranger.editor).toContainText("password");
  await expect(stranger.editor).not.toContainText(PASSWORD);
  await expect(stranger.headline).toHaveText(await app.headline.innerText());

  await app.dialog.getByLabel(/Replace password/).uncheck();
  await expect(app.dialog).toContainText(PASSWORD);
  await stranger.open(new URL(await app.dialog.getByRole("textbox").inputValue()).hash);
  await expect(stranger.editor).toContainText(PASSWORD);
});

test("a cut-off link and a damaged one each say so", async ({ app, stranger }) => {
  await app.open();
  const { hash } = new URL(await app.shareLink());
  await stranger.open(hash.slice(0, -40));
  await expect(stranger.page.getByRole("alert")).toContainText("This link is cut off");
  await stranger.open(hash.slice(0, 60) + (hash[60] === "A" ? "B" : "A") + hash.slice(61));
  await expect(stranger.page.getByRole("alert")).toContainText("This link is damaged");
});

test("what is too long for a link is offered as a file, which opens as a link would", async ({ app, stranger }) => {
  const noise = (index: number): string => createHash("md5").update(String(index)).digest("hex").slice(0, 12);
  const entries = Array.from({ length: 1200 }, (_, index) => `k${noise(index)} = "v ${noise(-index)}"`);
  await app.openBlank();
  await app.paste("Manifest", builtIn("ConfigMap", `data = {\n${entries.join("\n")}\n}`));
  await expect(app.headline).toContainText("Applies");
  await app.button("Share").click();
  await expect(app.dialog).toContainText("too long to pass on");
  const [file, bytes] = await download(app, "Scenario file");

  await stranger.open();
  await stranger.openFiles("Open files of any kind", { [file.suggestedFilename()]: bytes });
  await expect(stranger.editor).toContainText(`k${noise(0)}`);
  await expect(stranger.headline).toContainText("Applies");
});

test("Minimise keeps the failure and drops the rest, and Back returns to the original", async ({ app }) => {
  await app.openExample("classic-empty-list-dropped");
  await app.button("Minimise").click();
  await app.button("Open as a new draft").click();
  await expect(app.editor).not.toContainText("tolerations");
  await expect(app.printed).toContainText(".object.spec.template.spec.env: was");
  await app.page.goBack();
  await expect(app.editor).toContainText("tolerations");
});

test("Export gives a ZIP with the configuration, the CRD and the webhook's patch", async ({ app }) => {
  await app.openExample("classic-empty-list-dropped");
  await app.button("Export").click();
  await expect(app.dialog).toContainText("webhook");
  const [file, zip] = await download(app, "Download ZIP");
  expect(file.suggestedFilename()).toMatch(/^[^.]+\.zip$/);
  expect(zip.toString("latin1")).toMatch(/^PK(?=[^]*main\.tf)(?=[^]*crd\.yaml)(?=[^]*webhook)/);
});
