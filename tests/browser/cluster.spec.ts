import { expect, fixture, test } from "./app.ts";
import { WIDGET, widgetCrd } from "./samples.ts";

test("the Pod's HCL alone gives the real error, and only its group's facts are fetched", async ({ app, site }) => {
  await app.openBlank();
  await app.pasteReport(fixture("cases/classic-pod-volume-injected/main.tf"));
  await expect(app.printed).toContainText('attribute "volumes": tuple required');
  await app.tab("Cluster").click();
  await expect(app.details).toContainText("Response simulated");
  await expect(app.details.getByRole("table")).toContainText(/service account.*token/i);
  const facts = site.sent.map(([name]) => name).filter((name) => name.includes("/facts/"));
  expect(new Set(facts.map((name) => name.split("/").at(-1)))).toEqual(new Set(["core.json"]));
});

test("the simulated response can be taken into the editor, where it wins", async ({ app }) => {
  await app.openExample("classic-pod-volume-injected");
  await app.tab("Cluster").click();
  await app.button("Edit this response").click();
  await expect(app.tab("Response")).toHaveAttribute("aria-selected", "true");
  await expect(app.editor).toContainText('"kind": "Pod"');
  await expect(app.verdict).toContainText("your edit of a simulated response");
  await expect(app.printed).toContainText("tuple required");

  const refusal = { apiVersion: "v1", kind: "Status", status: "Failure", code: 403, message: "over quota" };
  await app.paste("Response", JSON.stringify(refusal));
  await expect(app.printed).toContainText("over quota");
  await expect(app.verdict).toContainText("response observed");
});

test("an unknown operator's webhook gets a note, and its switch breaks the custom resource", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", WIDGET);
  await app.paste("Schema", widgetCrd());
  await expect(app.headline).toContainText("Applies cleanly");
  await expect(app.verdict).toContainText("If this operator has a webhook");
  await app.tab("Cluster").click();
  await app.details.getByLabel("Normalises durations").check();
  await expect(app.printed).toContainText('was cty.StringVal("1h"), but now cty.StringVal("1h0m0s")');
  await app.details.getByLabel("Normalises durations").uncheck();
  await expect(app.headline).toContainText("Applies");
});

test("another manager's change is a conflict, and the view shows who owns the field", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", fixture("cases/history-conflict-scale-subresource/main.tf"));
  await expect(app.headline).toContainText("Applies cleanly");
  await app.tab("Cluster").click();
  const suppose = async (field: string): Promise<void> => {
    await app.details.getByLabel("Field", { exact: true }).fill(field);
    await app.details.getByLabel("New value").fill("4");
    await app.button("Change it").click();
  };
  await suppose("spec.replica");
  await expect(app.details.getByRole("alert")).toContainText("no field spec.replica");
  await suppose("spec.replicas");
  await expect(app.headline).toContainText("kubectl-edit owns spec.replicas");
  const owners = app.details.getByRole("list", { name: "Field owners" }).getByRole("listitem");
  await expect(owners.filter({ hasText: "spec.replicas" })).toContainText("kubectl-edit (conflict)");
  await expect(owners.filter({ hasText: "image" })).toContainText("Terraform");
});
