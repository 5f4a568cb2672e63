// The site's catalogue of CRDs, and the release of Kubernetes.

import path from "node:path";

import { expect, test } from "./app.ts";

const PACKED = path.join(import.meta.dirname, "../catalogue/packed");

function order(spec: string, group = "shop.example.test"): string {
  return `apiVersion: ${group}/v1\nkind: Order\nmetadata: {name: a, namespace: b}\nspec: {${spec}}\n`;
}

test("a custom resource pasted alone gets its verdict and its steps, and its schema travels in a link", async ({ app, site, stranger }) => {
  site.catalogue = PACKED;
  await app.openBlank();
  await app.give(order("amount: 2, items: [a]"));
  await expect(app.headline).toContainText("Applies");
  await expect(app.verdict).toContainText("example/shop/shop.example.test/v1/orders.yaml");
  await app.showPane("Schema");
  await expect(app.page.locator(".file-bar")).toContainText(/orders\.yaml\s*from the catalogue/);
  await app.editor.getByText("amount").click();
  await expect(app.fieldPath).toHaveText("spec.amount");
  await app.button("Step of Type").click();
  await expect(app.step).toContainText("spec.amount");
  expect(new Set(site.sent.map(([name]) => path.basename(name)).filter((name) => name.endsWith(".bin")))).toEqual(new Set(["shop.example.test.bin"]));

  const link = await app.shareLink();
  site.catalogue = undefined;
  await stranger.open(new URL(link).hash);
  await expect(stranger.headline).toContainText("Applies");
  await expect(stranger.verdict).toContainText("schema from the catalogue");
});

test("a copy proves no failure, and the user's own CRD takes its place", async ({ app, site }) => {
  site.catalogue = PACKED;
  await app.openBlank();
  await app.give(order("amount: 2, colour: red"));
  await expect(app.headline).toContainText("Fails if your CRD is as the catalogue");
  await app.showPane("Schema");
  await app.give((await app.text()).replace("items:", "colour: {type: string}\n              items:"));
  await expect(app.headline).toContainText("Applies");
  await expect(app.page.locator(".workspace")).not.toContainText("from the catalogue");
});

test("the host never sees a group that its catalogue lacks, and a site without one still works", async ({ app, site }) => {
  const asked: string[] = [];
  app.page.context().on("request", (request) => asked.push(request.url()));
  for (const [catalogue, group] of [[PACKED, "private.example.test"], [undefined, "shop.example.test"]]) {
    site.catalogue = catalogue;
    await app.openBlank();
    await app.give(order("amount: 2", group));
    await expect(app.headline).toContainText("is needed");
  }
  expect(asked.filter((url) => url.includes("example.test"))).toEqual([]);
  expect(asked.some((url) => url.endsWith("morphscope-catalogue.json"))).toBe(true);
});

test("the picker chooses which built-in versions are served", async ({ app }) => {
  await app.openBlank();
  await app.give("apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: a, namespace: b}\nspec: {minAvailable: 1}\n");
  await expect(app.headline).toContainText("Kubernetes 1.34 does not serve");
  await app.page.getByRole("combobox", { name: "Kubernetes release" }).selectOption("1.24");
  await expect(app.headline).toContainText("Applies");
});
