import { expect, test } from "./app.ts";
import { WIDGET, widgetCrd, widgetPlan } from "./samples.ts";

const TUPLE_REQUIRED = 'attribute "volumes": tuple required';

test("a first visit opens on a worked example, at the field that explains it", async ({ app }) => {
  await app.open();
  await expect(app.editor).toContainText('kind       = "Pod"');
  await expect(app.headline).toContainText("Apply fails");
  await expect(app.printed).toContainText(TUPLE_REQUIRED);
  await expect(app.verdict).toContainText("response simulated");
  await expect(app.litLines.first()).toContainText("volumes = [{");
});

test("a manifest, a CRD and a plan give the message, and steps light their lines in each", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", WIDGET);
  await expect(app.verdict).toContainText("kubectl get crd");
  await app.paste("Schema", widgetCrd());
  await expect(app.headline).toContainText("Applies");
  await app.paste("Plan", widgetPlan("large"));
  await expect(app.headline).toContainText("Plan fails");
  await expect(app.printed).toContainText("String value doesn't parse as Number");

  await app.tab("Steps").click();
  await app.button("Jump to failure").click();
  await expect(app.step.locator(".step-path").first()).toHaveText("spec.size");
  await app.showPane("Schema");
  await expect(app.litLines).toHaveText([/size: \{ type: integer \}/]);
  await app.showPane("Plan");
  await expect(app.litLines).toHaveText([/"value": "large"/]);

  await app.paste("Plan", widgetPlan(3));
  await app.paste("Manifest", WIDGET.replace('"1h"', '["1h"]'));
  await expect(app.headline).toContainText("spec.timeout");
  await app.button("Jump to failure").click();
  await expect(app.litLines).toHaveText([/timeout = \["1h"\]/]);
  await expect(app.step.getByRole("figure").last()).toContainText("timeout: { type: string }");
});

test("stepping back from the Pod's error shows the added element and the free-form field", async ({ app }) => {
  await app.openExample("classic-pod-volume-injected-recorded");
  await expect(app.printed).toContainText(TUPLE_REQUIRED);
  await expect(app.verdict).toContainText("response observed");
  await app.tab("Steps").click();
  await app.button("Jump to failure").click();
  await expect(app.step.getByRole("table")).toContainText(/tuple\[1\].*tuple\[2\]/);

  const seen: string[] = [];
  const [back, words] = [app.button(/^Previous step/), app.step.locator(".step-words")];
  while ((await back.getAttribute("aria-disabled")) === "false") {
    const before = await words.innerText();
    await app.page.keyboard.press("ArrowLeft");
    await expect(words).not.toHaveText(before, { useInnerText: true });
    seen.push(await words.innerText());
  }
  expect(seen).toContainEqual(expect.stringMatching(/^Cluster\s+spec\.volumes\[1\][^]*token/));
  expect(seen).toContainEqual(expect.stringMatching(/^Type\s+spec\.volumes\s[^]*fieldsV1[^]*/));
});

test("the rail, the buttons, play and “only changes” move through the trace", async ({ app }) => {
  await app.openExample("classic-pod-no-automount");
  const [position, stage] = [app.page.locator(".stepper-position"), app.step.locator(".step-stage").first()];
  await app.tab("Steps").click();
  await app.button(/Backfill$/, app.rail).click();
  await expect(stage).toHaveText("Backfill");

  await app.page.getByRole("slider", { name: "Step" }).fill("1");
  await app.button(/^Next step/).click();
  await expect(position).toContainText("Step 2 of");
  await app.button("Play").click();
  await expect(position).toContainText("Step 3 of");
  await app.button("Pause").click();

  const count = async (): Promise<number> => Number((await position.innerText()).split(" of ")[1]);
  const changes = await count();
  await app.page.getByLabel("Only changes").uncheck();
  await expect.poll(count).toBeGreaterThan(changes);
});

test("plan against apply lists the leaves that Terraform hides, and folds the rest", async ({ app }) => {
  await app.openExample("classic-pod-volume-injected");
  await app.tab("Plan vs. apply").click();
  const differences = app.details.getByRole("region", { name: "What breaks the plan" });
  await expect(differences).toContainText("spec.containers[0].volumeMounts");
  await expect(differences).toContainText("spec.volumes");
  const rows = app.details.getByRole("table").getByRole("row");
  await expect(rows.filter({ hasText: "kube-api-access-" }).first()).toBeVisible();
  const folded = await rows.count();
  expect(folded).toBeLessThan(80);
  await app.button(/unset$/, app.details).first().click();
  await expect.poll(() => rows.count()).toBeGreaterThan(folded);
});

test("a long dump is folded, and opens as a tree above its exact text", async ({ app }) => {
  await app.openExample("classic-empty-list-dropped");
  await expect(app.printed).toContainText(/env: was cty\.ListValEmpty.{0,20}…, but now null/);
  await app.showPrinted();
  await app.button(/^cty\.ListValEmpty/).click();
  await expect(app.printed.getByRole("table")).toContainText("list(object)");
  await expect(app.printed).toContainText('"configMapKeyRef":cty.Object');
});

test("every example fails, unless its title says that it is fixed", async ({ app }) => {
  await app.open();
  const items = app.page.locator(".examples .menu-items button");
  await app.button("Examples").click();
  const titles = await items.allInnerTexts();
  expect(titles.length).toBeGreaterThanOrEqual(12);
  for (const [index, title] of titles.entries()) {
    await items.nth(index).click();
    await expect(app.page.locator(".input-note")).toContainText(title);
    await expect(app.page.locator(".workspace-results")).toHaveAttribute("aria-busy", "false");
    await expect(app.headline).toContainText(title.startsWith("Fixed") ? "Applies" : "fails");
    await app.button("Examples").click();
  }
});
