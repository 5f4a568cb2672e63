import type { Locator } from "@playwright/test";

import { type App, expect, test } from "./app.ts";

const lessonOf = (app: App): Locator => app.page.getByRole("region", { name: "Lesson" });

test("a lesson from start to finish: predict, follow the notes, fix it", async ({ app }) => {
  const lesson = lessonOf(app);
  await app.open();
  await app.button("Lessons").click();
  await app.button(/^try\(\) erases a type/, app.dialog).click();

  await expect(lesson).toContainText("What will Terraform do?");
  await expect(app.verdict).toHaveCount(0);
  await expect(app.litLines).toHaveCount(0);
  await app.button("Applies", lesson).click();
  await expect(lesson).toContainText("The answer is “Plan fails”");
  await expect(app.headline).toContainText("Plan fails");

  await app.button("Next note").click();
  await expect(app.step).toContainText("try");
  await expect(app.litLines).toContainText(["try(terraform_data.role.output"]);
  await app.button("Next note").click();
  await expect(app.step).toContainText("passed on without becoming a string");
  await app.button("Next note").click();
  await app.button("Next note").click();
  await expect(lesson).toContainText("Now fix it");

  // Deleting the annotation makes the run pass, and is no fix.
  const text = (await app.editor.locator(".cm-line").allTextContents()).join("\n");
  await app.paste("Manifest", text.replace(/.*role-arn.*\n/, ""));
  await expect(app.headline).toContainText("Applies");
  await expect(lesson.getByRole("img", { name: "Not yet:" })).toHaveCount(2);

  await app.paste("Manifest", text.replace(/try\(.*\)/, "tostring($&)"));
  await expect(lesson).toContainText("Fixed.");
  await app.button("Next lesson").click();
  await expect(lesson).toContainText("Blocks appear during apply");
  await expect(app.verdict).toHaveCount(0);
});

test("a term explains itself on focus and on hover", async ({ app }) => {
  await app.open("?lesson=pod-gains-a-volume");
  const term = lessonOf(app).locator("dfn", { hasText: "unknown" });
  const meaning = (): Promise<string> => term.evaluate((element) => getComputedStyle(element, "::after").content);
  expect(await meaning()).toBe("none");
  await term.focus();
  expect(await meaning()).toContain("known after apply");
  await app.page.keyboard.press("Escape");
  expect(await meaning()).toBe("none");
  await term.hover();
  expect(await meaning()).toContain("known after apply");
});

test("an unknown lesson is said to be so", async ({ app }) => {
  await app.open("?lesson=nothing&predict");
  await expect(app.page.getByRole("alert")).toContainText("no such lesson");
});

test("?embed is compact, stores nothing, and links to the whole page", async ({ app }) => {
  await app.open("?embed&lesson=quantities");
  await expect(app.headline).toContainText("Apply fails");
  await expect(app.button("Share")).toHaveCount(0);
  await expect(app.page.getByRole("link", { name: "Open in Morphscope" })).toHaveAttribute("href", "./?lesson=quantities");

  await app.paste("Manifest", "# only-in-the-iframe");
  await expect(app.headline).not.toContainText("Apply fails");
  await app.settled();
  expect(await app.stored()).not.toContain("only-in-the-iframe");
});
