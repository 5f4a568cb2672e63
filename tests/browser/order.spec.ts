// The parts of a case, given one after another, and then the next case.

import { expect, fixture, test } from "./app.ts";
import { builtIn, orders, recorded, WIDGET, widgetCrd } from "./samples.ts";

const BAD_NUMBER = recorded("morph-bad-number");
const PLANS = ["plan", "second-plan"].map((name) => fixture(`resources/block-count/${name}.json`));

test("a failing manifest and then its CRD give the failure, and typing goes on", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", BAD_NUMBER.manifest);
  await expect(app.headline).toContainText("is needed");
  await app.settled();
  await app.paste("Schema", BAD_NUMBER.crd);
  await expect(app.headline).toContainText("Plan fails");
  await app.page.keyboard.type("\n: : [");
  await expect(app.problems).toContainText("crd.yaml");
});

test("an error, its configuration and its CRD come together in every order", async ({ app }) => {
  await app.open();
  for (const parts of orders(Object.values(BAD_NUMBER))) {
    await app.startNew();
    for (const part of parts) {
      await app.give(part);
    }
    await expect(app.headline).toContainText("Plan fails: spec.i");
    await expect(app.verdict).toContainText("The replay gives the same");
    await expect(app.verdict).not.toContainText("kubectl get crd");
  }
});

test("pastes that come faster than they are sorted are all kept", async ({ app }) => {
  await app.open();
  await Promise.all(Object.values(BAD_NUMBER).map((part) => app.pasteReport(part)));
  await expect(app.verdict).toContainText("The replay gives the same");
  await app.showPane("Schema");
  await expect.poll(() => app.text()).toBe(BAD_NUMBER.crd);
});

test("a configuration, the YAML that it reads and a CRD come together in every order", async ({ app }) => {
  const main = 'resource "kubernetes_manifest" "test" {\n  manifest = yamldecode(file("${path.module}/k8s/widget.yaml"))\n}\n';
  const yaml = "apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: a, namespace: b}\nspec: {size: large}\n";
  await app.open();
  for (const parts of orders([main, yaml, widgetCrd()])) {
    await app.startNew();
    for (const part of parts) {
      await app.give(part);
    }
    await expect(app.headline).toContainText("Plan fails: spec.size");
    await expect(app.verdict.locator(".address")).toHaveText("kubernetes_manifest.test");
  }
  await app.startNew();
  await app.paste("Manifest", main);
  await app.button("Add this file").click();
  await app.paste("Manifest", yaml);
  await expect(app.headline).toContainText("the schema of Widget is needed");
});

for (const way of ["pasted over the inferred one", "given in the box"]) {
  test(`a real CRD ${way} stays, whatever is typed into it`, async ({ app }) => {
    const { manifest, crd, error } = recorded("classic-empty-list-dropped");
    await app.open();
    await app.give(`${error}\n\`\`\`hcl\n${manifest}\`\`\`\n`);
    await app.showPane("Schema");
    await expect(app.page.locator(".file-bar")).toContainText("inferred from the error");
    await (way === "given in the box" ? app.give(crd) : app.paste("Schema", crd));
    await expect(app.verdict).not.toContainText("kubectl get crd");
    await app.editor.press("ControlOrMeta+End");
    await app.page.keyboard.type("[");
    await expect(app.problems).toContainText("crd.yaml");
    await app.settled();
    expect(await app.text()).toBe(`${crd}[`);
    await app.page.keyboard.press("Backspace");
    await expect(app.problems).toBeHidden();
    await expect(app.page.locator(".file-names")).toHaveText("crd.yaml");
  });
}

test("two plans are compared in the order of their content, however they are given", async ({ app }) => {
  await app.open();
  for (const [one = "", other = ""] of orders(PLANS)) {
    const ways = [
      async (): Promise<void> => {
        await app.give(one);
        await app.give(other);
      },
      (): Promise<void> => app.openFiles("Open files of any kind", { "a.json": one, "b.json": other }),
      async (): Promise<void> => {
        await app.showPane("Plan");
        await app.openFiles("Open files", { "a.json": one, "b.json": other });
      },
    ];
    for (const give of ways) {
      await app.startNew();
      await give();
      await expect(app.printed).toContainText("block count changed from 0 to 1");
    }
  }
});

test("a folder's CRD is used, and a second folder is a new case with the first in Drafts", async ({ app }) => {
  await app.openBlank();
  await app.openFolder({ "main.tf": BAD_NUMBER.manifest, "crd.yaml": BAD_NUMBER.crd });
  await expect(app.headline).toContainText("Plan fails");
  await expect(app.verdict).not.toContainText("left out");
  await app.openFolder({ "other.tf": builtIn("ConfigMap", "", "other") });
  await expect(app.headline).toContainText("Applies");
  await expect(app.page.locator(".file-names")).toHaveText("other.tf");
  await expect.poll(() => app.stored()).toContain("widgets.example.test");
  await app.button("Drafts").click();
  await app.button(/^Widget/, app.dialog).click();
  await expect(app.headline).toContainText("Plan fails");
});

test("the page says whether a paste joined the case, and one click does the other thing", async ({ app }) => {
  await app.open();
  await app.give(WIDGET);
  await app.give(builtIn("ConfigMap", "", "other"));
  await expect(app.verdict.locator(".address")).toHaveText("kubernetes_manifest.other");
  await app.button("Add it to the last case").click();
  await expect(app.verdict).toContainText("2 resources");

  await app.give(widgetCrd());
  await app.button("Make it a new case").click();
  await expect(app.headline).toContainText("This is the type that the provider gives Widget");
  await app.page.goBack();
  await expect(app.verdict).toContainText(/the schema of Widget is needed[^]*2 resources/);
});
