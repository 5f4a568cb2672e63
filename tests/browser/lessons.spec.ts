import type { Locator } from "@playwright/test";

import { App, expect, test } from "./app.ts";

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
  await app.settled();
  await expect(app.verdict).not.toContainText("tostring");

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
  await app.paste("Manifest", text.replace(/try\(terraform.*\)/, '"arn:aws:iam::111122223333:role/app"'));
  await expect(lesson.getByRole("listitem").last()).toContainText(/With terraform_data.role.output as.*It is "arn:aws/);
  await expect(lesson).not.toContainText("Fixed.");

  await app.paste("Manifest", text.replace(/try\(.*\)/, "tostring($&)"));
  await expect(lesson).toContainText("Fixed.");
  await app.button("Next lesson").click();
  await expect(lesson).toContainText("yamldecode of an unknown");
  await expect(app.verdict).toHaveCount(0);
  await app.button("Lessons").click();
  await expect(app.dialog.getByRole("status")).toContainText(/^1 of \d+ solved/);
  await expect(app.button(/^try\(\) erases a type/, app.dialog)).toContainText("Solved");
});

test("the task opens on the file to edit, and a reload or a reopened draft keeps lesson, page and edits", async ({ app }) => {
  const lesson = lessonOf(app);
  await app.open("?lesson=blocks-appear-at-apply");
  for (const page of [2, 3, 4, 5]) {
    await app.button("Next note").click();
    await expect(lesson).toContainText(`${page} of 5`);
  }
  await expect(app.editor).toContainText('module "egress"');
  await app.paste("Manifest", "# my first try");
  await app.button("Previous note").click();
  await app.button("Next note").click();
  await expect(lesson).toContainText("There is no resource");
  await expect.poll(() => app.stored()).toContain("my first try");
  await app.page.reload();
  await expect(lesson).toContainText("5 of 5");
  await app.open("?new");
  await app.button("Drafts").click();
  await app.dialog.locator("button.draft").first().click();
  await expect(lesson).toContainText("5 of 5");
  await expect(app.editor).toContainText("my first try");
});

test("a cause's entry links to its lesson", async ({ app }) => {
  await app.page.goto(`${app.site.url}causes.html#null-never-settles`);
  await app.page.locator("#null-never-settles + p a").click();
  await expect(lessonOf(app)).toContainText("A null is not the same as unset");
});

test("in a frame, task, editor and verdict are in view together, and both ways out keep their promise", async ({ app, context }) => {
  const lesson = lessonOf(app);
  await app.page.setViewportSize({ width: 760, height: 640 });
  await app.open("?embed&lesson=quantities");
  for (const page of [2, 3, 4]) {
    await app.button("Next note").click();
    await expect(lesson).toContainText(`${page} of 4`);
  }
  await expect(lesson.getByRole("listitem")).toHaveCount(3);
  for (const part of [lesson.getByRole("list"), app.editor.locator(".cm-line", { hasText: "2048Mi" }), app.headline]) {
    await expect(part).toBeInViewport({ ratio: 0.9 });
  }
  await app.paste("Manifest", (await app.text()).replace("1.5", "1500m").replace("2048Mi", "2Gi"));
  await expect(lesson).toContainText("Fixed.");

  const opening = context.waitForEvent("page");
  await app.page.getByRole("link", { name: "Open in Morphscope" }).click();
  await expect(lessonOf(new App(await opening, app.site))).toContainText("Fixed.");
  await app.page.bringToFront();
  await app.button("Next lesson").click();
  await app.page.reload();
  await expect(lesson).toContainText("A null is not the same as unset");
  await expect(app.button("Share")).toHaveCount(0);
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
