// The field view, and the types and findings in the editor.

import type { Locator } from "@playwright/test";

import { type App, expect, fixture, test } from "./app.ts";
import { builtIn, WIDGET, widgetCrd, widgetPlan } from "./samples.ts";

function line(app: App, text: string | RegExp): Locator {
  return app.page.locator(".cm-line", { hasText: text }).first();
}

/** Whether the start of the highlight lies within the editor's frame. */
function isHighlightInView(app: App): Promise<boolean> {
  return app.page.locator(".cm-scroller").evaluate((scroller) => {
    const lit = scroller.querySelector(".cm-lit-text") ?? scroller.querySelector(".cm-lit-line");
    const [text, frame] = [lit?.getClientRects()[0], scroller.getBoundingClientRect()];
    return text !== undefined && text.top >= frame.top && text.top + 10 <= frame.bottom;
  });
}

test("the failing field is chosen, with its whole life and its first wrong row", async ({ app }) => {
  await app.openExample("classic-empty-list-dropped");
  await expect(app.fieldPath).toHaveText("spec.template.spec.env");
  await expect(app.details.getByRole("listitem")).toHaveText([
    /^Written\s*tuple\[0\] \[\]/,
    /^Schema\s*array/,
    /^Type\s*list\(object\) array-to-list.*is an array, so it is a list/,
    /^Morphed\s*list\(object\) \[\]/,
    /^Planned\s*list\(object\) \[\]/,
    /^Sent\s*\[\]/,
    /^Returned\s*absent.*patch removes/,
    /^After apply\s*list\(object\) null/,
  ]);
  await expect(app.details.getByRole("img")).toHaveCount(1);
  await expect(app.fieldRow("Returned").getByRole("img")).toHaveAccessibleName("goes wrong here");

  await app.button(/^crd\.yaml:/, app.fieldRow("Schema")).click();
  await expect(app.tab("Schema")).toHaveAttribute("aria-selected", "true");
  await expect(app.litLines).toHaveText([/env:/]);
  await app.button("Step of Returned").click();
  await expect(app.step.locator(".step-words")).toContainText(/Cluster.*webhook-patch/);
});

test("the cursor, the search, a tree and the error each choose a field", async ({ app }) => {
  await app.openExample("classic-pod-volume-injected");
  await line(app, "image").click({ position: { x: 12, y: 8 } });
  await expect(app.fieldPath).toHaveText("spec.containers[0].image");
  await app.page.keyboard.press("ArrowUp");
  await expect(app.fieldPath).toHaveText("spec.containers[0].name");
  await expect(app.details.getByRole("img")).toHaveCount(0);

  await app.page.getByRole("searchbox", { name: "Find a field" }).fill("dns policy");
  await app.button("spec.dnsPolicy").click();
  await expect(app.fieldRow("Written")).toContainText("not written");
  await expect(app.fieldRow("Returned")).toContainText('"ClusterFirst"');

  await app.tab("Plan vs. apply").click();
  await app.button("volumeMounts", app.details.getByRole("table")).click();
  await expect(app.fieldPath).toHaveText("spec.containers[0].volumeMounts");
  await app.button("[1]", app.details).click();
  await expect(app.fieldRow("Sent")).toContainText("absent");

  await app.showPrinted();
  await app.button('attribute "spec": attribute "volumes"').click();
  await expect(app.fieldPath).toHaveText("spec.volumes");
});

test("the cursor also chooses the resource, and a field of the schema", async ({ app }) => {
  await app.openBlank();
  await app.paste("Schema", widgetCrd());
  await app.paste("Manifest", WIDGET + builtIn("ConfigMap", 'data = { key = "v" }', "other"));
  // The hints push the text aside as they arrive.
  await expect(line(app, "key =").locator(".cm-type-hint")).toHaveCount(2);
  await line(app, "key =").getByText("key").click();
  await expect(app.fieldPath).toHaveText('data["key"]');
  await line(app, "timeout").click();
  await expect(app.fieldPath).toHaveText("spec.timeout");
  await app.showPane("Schema");
  await line(app, "size:").getByText("integer").click();
  await expect(app.fieldPath).toHaveText("spec.size");
});

test("the chosen field travels in a link", async ({ app, stranger }) => {
  await app.openExample("classic-pod-volume-injected");
  await line(app, "image").click();
  await expect(app.fieldPath).toHaveText("spec.containers[0].image");
  await stranger.open(new URL(await app.shareLink()).hash);
  await expect(stranger.fieldPath).toHaveText("spec.containers[0].image");
});

test("hints give each field's type and hovering its reason, and the hints stay off once switched off", async ({ app }) => {
  await app.openExample("classic-pod-volume-injected");
  const hint = (text: string): Locator => line(app, text).locator(".cm-type-hint");
  await expect(hint("volumes =")).toHaveAttribute("data-type", "tuple[1]");
  await expect(hint("containers =")).toHaveAttribute("data-type", "list(object)");
  await line(app, "volumes =").getByText("volumes").hover();
  await expect(app.page.locator(".cm-type-reason")).toContainText(/spec\.volumes: tuple\[1\].*fieldsV1 in it is free-form/);

  await app.button("Types").click();
  await expect(app.page.locator(".cm-type-hint")).toHaveCount(0);
  await app.page.reload();
  await expect(app.button("Types")).toHaveAttribute("aria-pressed", "false");
  await app.button("Types").click();
  await expect(hint("volumes =")).toHaveCount(1);
});

test("a lesson that asks for a prediction gives nothing away in the editor", async ({ app }) => {
  await app.page.goto(`${app.site.url}?lesson=pod-gains-a-volume&predict`);
  await expect(app.editor).toContainText("volumes");
  const marks = app.page.locator(".cm-type-hint, .cm-lintRange, .cm-lit-line");
  await expect(app.button("Types")).toBeVisible();
  await expect(marks).toHaveCount(0);
  await app.button("Apply fails").click();
  await expect(marks.first()).toBeAttached();
});

test("a typo is underlined at its place, and its tooltip fixes it", async ({ app }) => {
  await app.openBlank();
  await app.paste("Schema", widgetCrd());
  await app.paste("Manifest", WIDGET.replace("timeout", "timeuot"));
  await app.settled();
  await app.page.locator(".cm-lintRange-error", { hasText: "timeuot" }).hover();
  await app.page.locator(".cm-diagnosticAction", { hasText: "timeout" }).click();
  await expect(app.headline).toContainText("Applies");
  expect(await app.text()).toBe(WIDGET);
  await expect(app.page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("the highlight is in view at every step, in a long CRD and in a plan of one line", async ({ app }) => {
  const filler = (name: string): string => {
    const field = (_: unknown, index: number): string =>
      `                ${name}${index}: { type: string, description: ${"some words ".repeat(index % 60)}x }\n`;
    return Array.from({ length: 700 }, field).join("");
  };
  const plan = JSON.stringify({ before: "words ".repeat(20_000), ...JSON.parse(widgetPlan(3)), after: "words ".repeat(20_000) });
  await app.page.setViewportSize({ width: 1366, height: 700 });
  await app.openBlank();
  await app.paste("Schema", widgetCrd(filler("a")).replace(/^ +(timeout|tags):/gm, (line, name: string) => filler(name) + line));
  await app.paste("Plan", plan);
  await expect(app.headline).toContainText("Applies");
  await app.tab("Steps").click();
  await app.page.getByLabel("Only changes").uncheck();
  for (const pane of ["Schema", "Plan"]) {
    let seen = 0;
    for (let step = 1; step <= 24; step++) {
      await app.page.getByRole("slider", { name: "Step" }).fill(String(step));
      await expect(app.page.locator(".stepper-position")).toContainText(`Step ${step} of`);
      await app.showPane(pane);
      if (await app.tab(pane).first().getByRole("img", { name: "has highlighted lines" }).isVisible()) {
        await expect.poll(() => isHighlightInView(app), { message: `${pane}, step ${step}` }).toBe(true);
        seen++;
      }
    }
    expect(seen).toBeGreaterThan(4);
  }
});

for (const name of ["dynamic-block", "empty-list", "pod-volumes", "set-element", "untyped-unknown"]) {
  test(`the first screen of a laptop has the verdict, the fix and the view: ${name}`, async ({ app }) => {
    await app.page.setViewportSize({ width: 1366, height: 700 });
    await app.open();
    await app.give(fixture(`pastes/report-${name}.txt`));
    await app.settled();
    const lines = await app.headline.evaluate((h2) => h2.clientHeight / parseFloat(getComputedStyle(h2).lineHeight));
    expect(Math.round(lines)).toBeLessThanOrEqual(2);
    const fix = app.verdict.getByRole("group", { name: "What to do" });
    await expect(fix).toContainText(/Verified fix|Fix, not verified/);
    await expect(fix).toBeInViewport({ ratio: 1 });
    expect((await app.details.boundingBox())?.y).toBeLessThan(500);
    await app.showPrinted();
    await expect(app.printed).toBeInViewport();

    await app.button("Show", fix).click();
    await expect(app.details.getByRole("group", { name: "Fix" }).first().locator(".fix-title")).toBeInViewport({ ratio: 1 });
  });
}

test("a guess is titled as a guess", async ({ app }) => {
  await app.openBlank();
  const asPipelineRun = (text: string): string => text.replaceAll("example.test", "tekton.dev").replaceAll("Widget", "PipelineRun");
  await app.paste("Schema", asPipelineRun(widgetCrd()));
  await app.paste("Manifest", asPipelineRun(WIDGET));
  await app.tab("Cause and fix").click();
  await expect(app.details.getByRole("article", { name: "webhook-exposure" }).first().getByRole("heading").first()).toContainText(/^A guess: /);
});
