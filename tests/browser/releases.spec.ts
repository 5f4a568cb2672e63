import { expect, fixture, test } from "./app.ts";

test("try() panics 2.8.0, fails 3.1.0, and tostring() clears both", async ({ app }) => {
  await app.openExample("classic-unknown-annotation");
  const picker = app.page.getByRole("combobox", { name: "Provider release" });
  await expect(app.verdict).toContainText("provider 3.1.0");
  await expect(app.printed).toContainText("Manifest configuration incompatible with resource schema");
  await app.tab("Steps").click();
  await app.button(/Evaluate$/, app.rail).click();
  await expect(app.step.locator(".step-sentence")).toContainText(/try\(\).*type/);
  await expect(app.litLines).toContainText(["try(terraform_data.later.output"]);

  await app.button("2.8.0: Provider panics").click();
  await expect(picker).toHaveValue("2.8.0");
  await expect(app.printed).toContainText(/panic: .*can't use tftypes\.DynamicPseudoType as tftypes\.String/);
  await expect(app.verdict).toContainText(/panics up to 2\.\d+\.\d.*never succeeds/);

  const text = fixture("cases/classic-unknown-annotation/main.tf");
  await app.paste("Manifest", text.replace(/try\(.*\)/, "tostring($&)"));
  await expect(app.headline).toContainText("Applies");
  await picker.selectOption("3.1.0");
  await expect(app.verdict).toContainText("provider 3.1.0");
  await expect(app.headline).toContainText("Applies");
  await expect(app.button("3.2.1: Applies (known from source only)")).toBeVisible();
});

test("two releases are compared at the step where they differ", async ({ app }) => {
  await app.openExample("classic-unknown-annotation");
  await app.tab("Releases").click();
  await app.details.getByLabel("First release").selectOption("2.8.0");
  await app.details.getByLabel("Second release").selectOption("3.1.0");
  await expect(app.details).toContainText("the first step where the two releases differ");
  await expect(app.details.getByRole("region", { name: "Release 2.8.0" })).toContainText("panic");
  await expect(app.details.getByRole("region", { name: "Release 3.1.0" })).toContainText("Plan fails");
});
