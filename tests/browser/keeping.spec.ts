// Nothing that the user gave is lost: not to a fix, a reload, another tab or a crash.

import { App, expect, fixture, test } from "./app.ts";
import { builtIn, WIDGET, widgetCrd } from "./samples.ts";

function noted(word: string): string {
  return builtIn("ConfigMap", `data = { note = "${word}" }`);
}

test("typing pauses Play, and stays in its file", async ({ app }) => {
  await app.page.clock.install();
  await app.openExample("classic-empty-list-dropped");
  await app.tab("Steps").click();
  await app.page.getByRole("slider", { name: "Step" }).fill("1");
  await expect(app.step).toContainText("becomes an object");
  await app.button("Play").click();
  await app.editor.press("ControlOrMeta+End");
  for (const key of "# mine") {
    await app.page.keyboard.type(key);
    await app.page.clock.runFor(2000);
  }
  await expect(app.button("Play")).toBeVisible();
  await expect(app.page.locator(".stepper-position")).toContainText("Step 1 of");
  expect(await app.text()).toBe(`${fixture("cases/classic-empty-list-dropped/main.tf")}# mine`);
});

test("a move, a removal and a paste are undone and done again, by button and by key", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", WIDGET);
  await app.paste("Plan", widgetCrd());
  await app.button("Move it to Schema").click();
  await expect(app.page.locator(".toast")).toContainText("Moved plan.json");
  await app.button("Remove this file").click();
  await expect(app.headline).toContainText("is needed");
  await app.button("Undo: removed crd.yaml").click();
  await expect(app.headline).toContainText("Applies");
  await app.page.keyboard.press("ControlOrMeta+z");
  await expect(app.tab("Plan").first()).toHaveAttribute("aria-selected", "true");
  expect(await app.text()).toBe(widgetCrd());
  await app.undo();
  await app.undo();
  await expect(app.headline).toContainText("Paste a bug report");
  await app.button("Redo: edited main.tf").click();
  await expect.poll(() => app.text()).toBe(WIDGET);
});

test("undoing a report's fix brings its error back, long after the message has gone", async ({ app }) => {
  await app.open();
  await app.give(fixture("browser/reports/empty-value-dropped.txt"));
  await app.button("Apply", app.verdict).click();
  await expect(app.headline).toContainText("Applies");
  await expect(app.verdict).toContainText("uses what was inferred");
  await app.button("Dismiss").click();
  await app.undo();
  await expect(app.verdict).toContainText("The replay gives the same");
});

for (const way of ["opens the site", "opens the draft"]) {
  test(`a second tab that ${way} cannot destroy the first tab's work`, async ({ app, context, site }) => {
    await app.openBlank();
    await app.paste("Manifest", noted("first-tab"));
    await expect.poll(() => app.stored()).toContain("first-tab");
    const second = new App(await context.newPage(), site);
    await second.open(way === "opens the site" ? "" : "?new");
    if (way === "opens the draft") {
      await second.button("Drafts").click();
      await second.button(/^ConfigMap/, second.dialog).click();
    }
    await expect(second.editor).toContainText("first-tab");
    await second.paste("Manifest", noted("second-tab"));
    await expect.poll(() => app.stored()).toContain("second-tab");
    await second.button("Remove this file").click();
    await expect.poll(() => app.stored()).toContain("binned");
    await app.page.reload();
    await expect(app.editor).toContainText("first-tab");
  });
}

test("an edit survives a reload that follows at once, and then leaves the session storage", async ({ app }) => {
  const session = (): Promise<string> => app.page.evaluate(() => JSON.stringify(sessionStorage));
  await app.openBlank();
  await app.paste("Manifest", WIDGET);
  await app.page.reload();
  await expect(app.editor).toContainText("Widget");
  // A long text reaches the app only after a pause.
  const long = widgetCrd(`# ${"x".repeat(99)}\n`.repeat(1500));
  await app.paste("Schema", long);
  await expect.poll(() => app.stored()).toContain("widgets.example.test");
  await app.page.keyboard.type("# at once");
  await app.page.reload();
  await expect(app.headline).toContainText("Applies");
  await app.showPane("Schema");
  await expect.poll(() => app.text()).toBe(`${long}# at once`);
  await expect.poll(session).toBe("{}");
  expect(await app.stored()).toContain("# at once");
});

test("a double click on a draft's bin deletes that one draft, and it can be brought back", async ({ app }) => {
  await app.openBlank();
  for (const name of ["one", "two"]) {
    await app.startNew();
    await app.paste("Manifest", builtIn("ConfigMap", "", name));
    await expect.poll(() => app.stored()).toContain(`manifest.${name}`);
  }
  await app.button("Drafts").click();
  const drafts = app.dialog.getByRole("list", { name: "Drafts", exact: true }).getByRole("listitem");
  await app.button(/^Delete .*two/).dblclick({ delay: 150 });
  await expect(drafts).toHaveText([/one/]);
  await app.button(/^Restore .*two/).click();
  await expect(drafts).toHaveText([/two/, /one/]);
  await app.button(/^Delete .*one/).click();
  await app.button("Delete these for good").click();
  await expect.poll(() => app.stored()).not.toContain("manifest.one");
});

/** The next node that Yew inserts makes it panic. The click comes at once, or the editor might insert one first. */
async function crash(app: App): Promise<void> {
  await app.button("Drafts").evaluate((button: HTMLElement) => {
    Node.prototype.insertBefore = () => {
      throw new Error("sabotage");
    };
    button.click();
  });
}

test("after a panic the page says so and restarts with its inputs; after two it lays them out", async ({ app, faults }) => {
  const secret = builtIn("Secret", 'stringData = { password = "hunter2-hunter2" }');
  await app.page.clock.setFixedTime(Date.now());
  await app.openBlank();
  await app.paste("Manifest", secret);
  await expect.poll(() => app.stored()).toContain("stringData");
  await crash(app);
  await expect(app.page.getByRole("alert")).toContainText(/crashed and has restarted.*failed to (insert|append)/);
  await expect.poll(() => app.text()).toBe(secret);
  await app.settled();

  await crash(app);
  await expect(app.page.getByRole("textbox", { name: "main.tf" })).toHaveValue(secret);
  await app.page.getByRole("link", { name: "Start with an empty page" }).click();
  await expect(app.headline).toContainText("Paste a bug report");
  expect(new Set(faults.splice(0))).toEqual(new Set(["uncaught: unreachable"]));
});
