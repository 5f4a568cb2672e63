import fs from "node:fs";

import { App, expect, test } from "./app.ts";
import { builtIn } from "./samples.ts";

const CASE = `variable "cpu" {\n  default = 0.5\n}\n${builtIn("ResourceQuota", "spec = { hard = { cpu = var.cpu } }")}`;
const SOLVED = CASE.replace("= var.cpu", '= "${var.cpu * 1000}m"');
const WRITTEN_OUT = CASE.replace("= var.cpu", '= "500m"');
const HOSTILE = '<img src="https://example.test/a.png" onerror="alert(1)"> ![b](https://example.test/b.png)';

test("a teacher writes a lesson, and a student in a clean profile solves it from its link", async ({ app, browser, site }) => {
  const writer = app.page.getByRole("region", { name: "Your lesson" });
  const fill = (label: string, text: string): Promise<void> => writer.getByLabel(label, { exact: true }).fill(text);
  const press = (name: string | RegExp): Promise<void> => app.button(name, writer).click();
  await app.openBlank();
  await app.paste("Manifest", CASE);
  await expect(app.headline).toContainText("Apply fails");
  await app.button("Lessons").click();
  await app.button("Write a lesson from this case").click();
  await fill("Title", "Half a core");
  await fill("Introduction", `# Not a heading\n\n${HOSTILE}`);
  await press("Notes");
  await press(/^Pin a note to the step/);
  await fill("Title of note 1", "The server respells it");
  await press("Answers");
  for (const [text, button] of [[SOLVED, "Keep as the solution"], [WRITTEN_OUT, "Keep as a wrong answer"]] as const) {
    await app.paste("Manifest", text);
    await press(button);
    await expect.poll(() => app.text()).toBe(CASE);
  }
  await press("Goals");
  await fill("Task", "Send the amount as the server spells it.");
  await press("Add a goal");
  await fill("Field of goal 1", "spec.hard.cpu");
  await fill("Value of goal 1", "500m");
  await press("Send");
  await expect(writer).toContainText("Wrong answer 1 meets every goal");

  await expect.poll(() => app.stored()).toContain("500m");
  await app.page.reload();
  await press("Goals");
  await press("Try another value");
  await fill("Variable of goal 2", "var.cpu");
  await fill("Value of goal 2", "0.25");
  await press("Add a goal");
  await fill("Field of goal 3", "spec.hard.cpu");
  await fill("Value of goal 3", "250m");
  await press("Send");
  await expect(writer).toContainText("The test passes");
  const link = await writer.getByLabel("Link", { exact: true }).inputValue();
  const saving = app.page.waitForEvent("download");
  await press("Save as Markdown");
  const markdown = fs.readFileSync(await (await saving).path(), "utf8");
  await press("Try it as a student");
  await expect(app.page.getByRole("region", { name: "Lesson", exact: true })).toContainText("Half a core");

  const profile = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const student = new App(await profile.newPage(), site);
  const elsewhere: string[] = [];
  profile.on("request", (request) => elsewhere.push(...[request.url()].filter((url) => !url.includes(site.url.slice(0, 17)))));
  const lesson = student.page.getByRole("region", { name: "Lesson" });
  await student.page.goto(link);
  await expect(lesson).toContainText("Not one of Morphscope's lessons");
  await expect(lesson).toContainText(HOSTILE);
  await student.button("Next note").click();
  await expect(lesson).toContainText("The server respells it");
  await student.button("Next note").click();
  await student.paste("Manifest", WRITTEN_OUT);
  await expect(lesson).toContainText(/With var.cpu as 0.25.*It is "500m"/);
  await student.paste("Manifest", SOLVED);
  await expect(lesson).toContainText("Fixed.");
  await student.page.reload();
  await expect(lesson).toContainText("Fixed.");
  await student.open("?new");
  await student.pasteReport(markdown);
  await expect(lesson).toContainText("Half a core");
  expect(elsewhere).toEqual([]);
  await profile.close();
});
