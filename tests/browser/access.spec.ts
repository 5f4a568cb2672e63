import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "@playwright/test";

import { type App, expect, test } from "./app.ts";
import { builtIn } from "./samples.ts";

async function audit(app: App, where: string): Promise<void> {
  await expect(app.page.locator('[aria-busy="true"], .waiting')).toHaveCount(0);
  // The page has no frames, and only violations matter: both settings save seconds on each audit.
  const axe = new AxeBuilder({ page: app.page }).setLegacyMode().options({ preload: false, resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), where).toEqual([]);
  const overflow = await app.page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${where} scrolls sideways`).toBeLessThanOrEqual(0);
}

for (const [colorScheme, width] of [["light", 1440], ["dark", 360]] as const) {
  test(`no serious axe violation and no sideways scrolling: ${colorScheme}, ${width} wide`, async ({ app }) => {
    test.slow();
    await app.page.emulateMedia({ colorScheme });
    await app.page.setViewportSize({ width, height: 800 });
    await app.openExample("classic-empty-list-dropped");
    await app.showPrinted();
    for (const view of ["Field", "Steps", "Cause and fix", "Plan vs. apply", "Cluster", "Releases"]) {
      await app.tab(view).click();
      await audit(app, view);
    }
    for (const button of ["Share", "Copy reply", "Lessons"]) {
      await app.button(button).click();
      await audit(app, button);
      await app.page.keyboard.press("Escape");
    }
    await app.paste("Manifest", builtIn("ConfigMap", "data = { arn = module.eks.arn }"));
    await app.paste("Plan", "{ broken");
    await expect(app.problems).toBeVisible();
    await audit(app, "Problems and assumptions");
    await app.open("?lesson=quantities");
    await audit(app, "A lesson");
  });
}

async function tabTo(app: App, target: Locator): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 120; presses++) {
    await app.page.keyboard.press("Tab");
    if (await target.evaluate((element) => element.matches(":focus"))) {
      return;
    }
  }
  throw new Error(`The Tab key never reaches ${target.toString()}.`);
}

test("the keyboard alone opens an example, leaves the editor, steps, fixes and shares", async ({ app }) => {
  const press = (key: string): Promise<void> => app.page.keyboard.press(key);
  await app.open();
  await tabTo(app, app.button("Examples"));
  await press("Enter");
  await tabTo(app, app.button(/around an annotation/));
  await press("Enter");
  await expect(app.headline).toContainText("Plan fails");
  await tabTo(app, app.editor);

  await tabTo(app, app.tab("Field"));
  await press("ArrowRight");
  await tabTo(app, app.button(/^Previous step/));
  const position = app.page.locator(".stepper-position");
  const before = await position.innerText();
  await press("ArrowRight");
  await expect(position).not.toHaveText(before);

  await tabTo(app, app.button("Apply", app.verdict));
  await press("Enter");
  await expect(app.headline).toContainText("Applies");
  await tabTo(app, app.button("Share"));
  await press("Enter");
  await expect(app.dialog).toContainText("What it holds");
  await press("Escape");
  await expect(app.button("Share")).toBeFocused();
});
