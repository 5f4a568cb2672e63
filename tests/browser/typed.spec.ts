// Typed resources, and the chain behind an unknown.

import { expect, fixture, test } from "./app.ts";

test("a typed resource has a field, steps, a link and a fix", async ({ app, stranger }) => {
  await app.openBlank();
  await app.paste("Manifest", fixture("typed/schema-default-is-replaced/main.tf"));
  await expect(app.headline).toContainText("Apply fails");
  await expect(app.fieldPath).toHaveText("spec[0].port[0].protocol");
  await expect(app.fieldRow("Final plan").getByRole("img")).toHaveAccessibleName("goes wrong here");
  await app.tab("Steps").click();
  await expect(app.step).toContainText("read-planned-empty");
  await app.tab("Plan vs. apply").click();
  await expect(app.details.getByRole("table")).toContainText(/"TCP".*"UDP"/);

  await stranger.page.goto(await app.shareLink());
  await expect(stranger.headline).toContainText("Apply fails");
  await stranger.button("Apply", stranger.verdict).click();
  await expect(stranger.headline).toContainText("Consistent");
});

test("a click follows an unknown to its first cause, in any provider's resource", async ({ app }) => {
  const seed = 'resource "terraform_data" "seed" {\n  input = "a"\n}\n';
  await app.openBlank();
  await app.paste("Manifest", `${seed}resource "aws_instance" "web" {\n  ami = terraform_data.seed.output\n}\n`);
  await app.button("aws_instance.web.ami").click();
  const chain = app.page.getByRole("list", { name: "From the first cause on" });
  await expect(chain.getByRole("listitem")).toHaveText([/terraform_data.seed is created/, /takes its ami from/]);
  await app.button("main.tf:5", chain).click();
  await expect(app.litLines).toHaveText([/ami = /]);
  await app.button("Apply", app.page.getByRole("article", { name: "Why" })).click();
  await expect(app.editor).toContainText("ami = terraform_data.seed.input");
});
