import { expect, fixture, test } from "./app.ts";

/** Each report is named after its cause. The fix edits the pasted text and has been verified. */
const REPORTS = [
  { cause: "empty-value-dropped", fix: /-\s+extraArgs\s+= \[\]/ },
  { cause: "tuple-length-changed", fix: /\+.*kube-api-access-/ },
  { cause: "untyped-unknown", fix: /\+.*tostring\(/ },
  // The error counts two blocks, and the data that is inferred from it makes one.
  { cause: "deferred-read-planned-empty", fix: /depends_on/, replay: "fails, but not with the pasted error" },
  { cause: "unknown-planned-as-prior", fix: /depends_on/ },
];

for (const { cause, fix, replay = "the same path and message" } of REPORTS) {
  test(`a pasted report of ${cause} gets its cause and its fix`, async ({ app }) => {
    await app.open();
    await app.pasteReport(fixture(`browser/reports/${cause}.txt`));
    await expect(app.page.locator(".found")).toContainText(/error|panic/i);
    await app.button("Show", app.verdict).click();
    const finding = app.details.getByRole("article").first();
    await expect(finding).toHaveAccessibleName(cause);
    const first = finding.getByRole("group", { name: "Fix" }).first();
    await expect(first).toContainText(fix);
    await expect(first).toContainText("Verified");
    await expect(app.verdict).toContainText(replay);
    await app.button("Apply", first).click();
    await expect(app.headline).toContainText(/Applies|Consistent/);
    await app.page.goBack();
    await expect(app.headline).toContainText(/fails|panics/);
  });
}

test("a fix is applied to the user's own text, and can be undone", async ({ app }) => {
  await app.openExample("classic-unknown-annotation");
  await app.button("Apply", app.verdict).click();
  await expect(app.editor).toContainText('tostring(try(terraform_data.later.output, ""))');
  await expect(app.headline).toContainText("Applies");
  await app.button("Undo").click();
  await expect(app.headline).toContainText("Plan fails");
});

test("Copy reply puts a comment on the clipboard, whose link opens the same verdict", async ({ app, stranger }) => {
  await app.openExample("classic-unknown-annotation");
  await app.button("Copy reply").click();
  await expect(app.dialog).toContainText("Copied.");
  const reply = await app.dialog.getByRole("group", { name: "The reply" }).innerText();
  expect(reply).toMatch(/```diff[^]*\+.*tostring\(/);
  await expect(app.dialog.getByRole("group", { name: "The bug report" })).toContainText("kubernetes_manifest");
  await stranger.open(/#v1\.[\w.-]+/.exec(reply)?.[0]);
  await expect(stranger.headline).toHaveText(await app.headline.innerText());
});

test("two plans of any provider are compared by Terraform's rules", async ({ app }) => {
  const plan = (zone: string): string => {
    const change = { actions: ["create"], before: null, after: { zone }, after_unknown: { id: true } };
    const resource = { address: "acme_disk.data", mode: "managed", type: "acme_disk", name: "data", change };
    const resource_changes = [{ ...resource, provider_name: "registry.terraform.io/acme/acme" }];
    return JSON.stringify({ format_version: "1.2", planned_values: {}, resource_changes });
  };
  await app.openBlank();
  await app.paste("Plan", plan("a"));
  await app.paste("Later plan", plan("b"));
  await expect(app.printed).toContainText("Provider produced inconsistent final plan");
  await expect(app.printed).toContainText('.zone: was cty.StringVal("a"), but now cty.StringVal("b")');
  await app.tab("Plan vs. apply").click();
  await expect(app.details.getByRole("region", { name: "What breaks the plan" })).toContainText("zone");
});

test("an issue's address gets the command that exports it", async ({ app }) => {
  await app.open();
  await app.give("https://github.com/example/project/issues/12");
  await expect(app.page.getByRole("alert")).toContainText("gh issue view 12 --repo example/project");
});

test("text with nothing in it stays in the box, and the inputs stay as they were", async ({ app }) => {
  await app.open();
  await app.pasteReport("It does not work, please help.");
  await expect(app.page.getByRole("alert")).toContainText("No error, configuration, schema or plan");
  await expect(app.page.getByRole("textbox", { name: "Paste a bug report" })).toHaveValue(/please help/);
  await expect(app.editor).toContainText("busybox");
});
