// The verdict never contradicts what the page was given.

import { type App, expect, fixture, test } from "./app.ts";
import { builtIn, recorded, WIDGET, widgetCrd } from "./samples.ts";

function resources(app: App): ReturnType<App["button"]> {
  return app.page.getByLabel("Resource", { exact: true });
}

test("an error and its configuration without a CRD are explained, and the CRD is asked for", async ({ app }) => {
  await app.open();
  for (const name of ["morph-bad-number", "schema-default-list-of-free-form", "classic-empty-list-dropped"]) {
    const { manifest, error } = recorded(name);
    await app.startNew();
    await app.paste("Error", error);
    await app.paste("Manifest", manifest);
    await expect(app.verdict, name).toContainText("kubectl get crd");
    await expect(app.headline, name).toContainText(/^(Plan|Apply) fails/);
  }
});

test("a clean replay beside an error is undetermined until the error is set aside", async ({ app }) => {
  const { manifest, crd, error } = recorded("morph-bad-number");
  await app.open();
  for (const part of [error, crd, manifest.replace('"three"', "3")]) {
    await app.give(part);
  }
  await expect(app.headline).toContainText(/The pasted run fails.*The replay applies/);
  await app.verdict.getByText("The replay does not fail").click();
  await app.button(/set the error aside$/).click();
  await expect(app.headline).toContainText("Applies");
});

test("a previous configuration that cannot be read leaves the verdict undetermined", async ({ app }) => {
  const { manifest, crd } = recorded("update-object-added");
  await app.openBlank();
  await app.paste("Manifest", manifest);
  await app.paste("Schema", crd);
  await app.paste("Before", fixture("cases/update-object-added/before.tf").trimEnd());
  await expect(app.headline).toContainText("Apply fails");
  await app.page.keyboard.press("Backspace");
  await expect(app.headline).toContainText("Undetermined: main.tf cannot be read");
});

test("choosing a release in the strip leaves the strip as it is", async ({ app }) => {
  const cells = app.page.getByRole("toolbar", { name: "Provider releases" }).getByRole("button");
  const strip = async (): Promise<(string | null)[]> => {
    await app.settled();
    await expect(app.page.locator(".strip")).toHaveAttribute("aria-busy", "false");
    return cells.evaluateAll((all) => all.map((cell) => cell.getAttribute("aria-label")));
  };
  await app.open();
  await app.give(fixture("pastes/report-empty-list.txt"));
  const before = await strip();
  for (const release of ["2.8.0", "3.1.0"]) {
    await app.button(`${release}: Apply fails`).click();
    await expect(app.verdict).toContainText(`provider ${release}`);
    expect(await strip()).toEqual(before);
    await expect(app.headline).toContainText("Apply fails");
  }
});

test("only the resource that failed is said to replay the same, and each keeps its verdict", async ({ app }) => {
  const { manifest, error } = recorded("classic-empty-list-dropped");
  await app.open();
  await app.give(`${error}\n\`\`\`hcl\n${manifest}${builtIn("ConfigMap", "", "sound")}\`\`\`\n`);
  await expect(app.verdict).toContainText("The replay gives the same");
  const listed = ["Apply fails: kubernetes_manifest.test", "Applies: kubernetes_manifest.sound"];
  await expect(resources(app).getByRole("option")).toHaveText(listed);
  await resources(app).selectOption("kubernetes_manifest.sound");
  await expect(app.headline).toContainText("Applies");
  await expect(app.verdict).not.toContainText("The replay");
  await expect(resources(app).getByRole("option")).toHaveText(listed);
});

test("after a fix that cannot be verified, the verdict says that nothing was re-run", async ({ app }) => {
  await app.open();
  await app.give(fixture("pastes/report-set-element.txt").replace(/planned set element.*in actual/, "length changed from 1 to 2"));
  await expect(app.headline).toContainText("Apply fails, probably because");
  await app.button("Apply", app.verdict).click();
  await expect(app.editor).not.toContainText("depends_on");
  await expect(app.headline).toContainText("Not re-run");
  await app.page.reload();
  await expect(app.headline).toContainText("Not re-run");
});

test("each type of unknown can be chosen for an assumption, and the verdict follows", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", builtIn("ConfigMap", "data = { size = module.sizes.large }"));
  const kind = app.page.getByRole("group", { name: "module.sizes.large" }).getByRole("combobox");
  for (const [label, ty] of [["unknown number", "number"], ["unknown bool", "bool"], ["known", "string"]] as const) {
    await kind.selectOption(label);
    await app.settled();
    await app.page.getByRole("searchbox", { name: "Find a field" }).fill("data.size");
    await app.page.getByRole("searchbox", { name: "Find a field" }).press("Enter");
    await expect(app.fieldRow("Written").locator(".type-chip")).toHaveText(ty);
    await expect(app.problems).toBeHidden();
    await expect(app.headline).toContainText(label === "known" ? "Applies" : "Plan fails");
  }
});

test("a patch that matches nothing is pointed out", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", builtIn("ConfigMap", 'data = { a = "1" }'));
  await app.paste("Webhook", '[{"op": "remove", "path": "/dta/a"}]');
  await expect(app.verdict.getByText("matches nothing: the object has no /dta/a")).toBeVisible();
});

test("an edited response is left out, and the user told, while the manifest is another", async ({ app }) => {
  await app.openBlank();
  await app.paste("Schema", widgetCrd());
  await app.paste("Manifest", WIDGET);
  await app.settled();
  await app.tab("Cluster").click();
  await app.button("Edit this response").click();
  await expect(app.editor).toContainText('"timeout"');
  await app.paste("Response", (await app.text()).replace('"1h"', '"60m"'));
  await expect(app.printed).toContainText('was cty.StringVal("1h"), but now cty.StringVal("60m")');
  await app.paste("Manifest", WIDGET.replace("[]", '["a"]'));
  await expect(app.verdict.getByText("The manifest has changed since you edited response.yaml")).toBeVisible();
  await expect(app.headline).toContainText("Applies");
  await app.undo();
  await expect(app.headline).toContainText("Apply fails");
});
