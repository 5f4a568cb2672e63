import { expect, test } from "./app.ts";
import { builtIn, WIDGET, widgetCrd, widgetPlan } from "./samples.ts";

const CONFIG_MAP = builtIn("ConfigMap", 'data = { a = "1" }');

test("results follow the typing, and a syntax error is underlined and named", async ({ app }) => {
  await app.openBlank();
  await app.paste("Schema", widgetCrd());
  await app.paste("Manifest", CONFIG_MAP);
  await expect(app.headline).toContainText("Applies");
  await app.page.keyboard.type("locals { a = ) }");
  await expect(app.problems).toContainText("main.tf:9");
  await expect(app.page.locator(".cm-lintRange-error")).toBeVisible();
  await app.page.keyboard.press("Shift+Home");
  await app.page.keyboard.press("Delete");
  await expect(app.problems).toBeHidden();
  await app.showPane("Schema");
  await expect(app.editor).toContainText("widgets.example.test");
});

test("a broken pane leaves the others their steps, and the run without a verdict", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", CONFIG_MAP);
  await app.paste("Plan", '{\n  "format_version": ');
  await expect(app.problems).toContainText("plan.json:2");
  await expect(app.verdict).toContainText("ConfigMap");
  await expect(app.headline).toContainText("Undetermined: plan.json cannot be read");
  await expect(app.fieldRow("Type")).toContainText("map(string)");
});

test("input in the wrong pane is offered to the right one", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", WIDGET);
  await app.paste("Plan", widgetCrd());
  await app.button("Move it to Schema").click();
  await expect(app.tab("Schema")).toHaveAttribute("aria-selected", "true");
  await expect(app.headline).toContainText("Applies");
});

test("several files are opened, UTF-16 among them, and the user picks a resource", async ({ app }) => {
  await app.openBlank();
  const values = '\ufefflocals {\r\n  data = ["not", "a", "map"]\r\n}\r\n';
  await app.openFiles("Open files", {
    "main.tf": builtIn("ConfigMap", "", "good") + builtIn("ConfigMap", "data = local.data", "bad"),
    "values.tf": Buffer.from(values, "utf16le"),
  });
  await expect(app.headline).toContainText("Plan fails");
  await app.page.getByLabel("Resource", { exact: true }).selectOption("kubernetes_manifest.good");
  await expect(app.headline).toContainText("Applies");
  await app.button("values.tf").click();
  await expect(app.editor).toContainText('["not", "a", "map"]');
});

test("files dropped on the box are sorted into panes", async ({ app }) => {
  await app.open();
  const files = { "widget.tf": WIDGET, "widgets.yaml": widgetCrd(), "out.json": widgetPlan("large") };
  const dataTransfer = await app.page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    Object.entries(files).forEach(([name, text]) => transfer.items.add(new File([text], name)));
    return transfer;
  }, files);
  await app.page.locator(".paste-box").dispatchEvent("drop", { dataTransfer });
  await expect(app.printed).toContainText("String value doesn't parse as Number");
  await expect(app.page.locator(".found li")).toHaveCount(3);
});

test("a binary plan gets the command that converts it, and oversized input its limit", async ({ app }) => {
  await app.openBlank();
  await app.showPane("Plan");
  await app.openFiles("Open files", { tfplan: Buffer.from("PK\x03\x04\0\0tfplan\0") });
  await expect(app.page.getByRole("alert")).toContainText("terraform show -json tfplan");
  await app.showPane("Manifest");
  await app.openFiles("Open files", { "huge.yaml": `# ${"x".repeat(998)}\n`.repeat(17_000) + "a: 1\n" });
  await expect(app.problems).toContainText("16 MB");
  await app.showPane("Schema");
  await app.openFiles("Open files", { "long.json": `{"a":\n[${"1,".repeat(2_500_000)}1]}` });
  await expect(app.page.getByRole("alert")).toContainText("Line 2: This collection has more than 200000 members");
});

test("nesting that overflows the editor's parser is refused, and the page lives on", async ({ app }) => {
  // The parser then never runs out of time before it is that deep. The clock is replaced before the page loads, since
  // it cannot cancel a timer that the real one started.
  await app.page.clock.setFixedTime(Date.now());
  await app.openBlank();
  const nested = "[".repeat(100_000) + "]".repeat(100_000);
  await app.openFiles("Open files", { "main.tf": builtIn("ConfigMap", `data = ${nested}`) });
  await expect(app.problems).toContainText("64 levels");
  // The parser goes as far as the editor shows, and again after an edit.
  await app.editor.press("ControlOrMeta+End");
  await app.page.keyboard.type("# end");
  await app.settled();
  await app.paste("Manifest", builtIn("ConfigMap", ""));
  await expect(app.headline).toContainText("Applies");
});

test("a plan too large to edit is analysed whole, and its excerpt cannot overwrite it", async ({ app }) => {
  const plan = `${"a line of the log\n".repeat(500_000)}${widgetPlan("large")}`;
  await app.openBlank();
  await app.paste("Schema", widgetCrd());
  await app.showPane("Plan");
  await app.openFiles("Open files", { "plan.json": plan });
  await expect(app.printed).toContainText("String value doesn't parse as Number");
  await expect(app.page.locator(".file-bar")).toContainText("only its start is shown");
  await app.editor.press("x");
  await app.editor.press("ControlOrMeta+z");
  await expect(app.page.locator(".cm-line").first()).toHaveText("a line of the log");
  await app.button("Remove this file").click();
  await app.paste("Plan", widgetPlan(3));
  await expect(app.editor).toContainText("resource_changes");
});

test("an assumption that decides the verdict shows both outcomes, and can be changed", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", builtIn("ConfigMap", "data = { arn = module.eks.arn }"));
  const row = app.page.getByRole("group", { name: "module.eks.arn" });
  await row.getByRole("combobox").selectOption("unknown of no type");
  await expect(app.headline).toContainText("Plan fails");
  await expect(app.verdict).toContainText(/depends on an assumption[^]*Applies/);
  await row.getByRole("combobox").selectOption("unknown string");
  await row.getByRole("textbox").fill('"arn:chosen"');
  await row.getByRole("textbox").press("Enter");
  await expect(app.headline).toContainText("Applies");
  await app.tab("Plan vs. apply").click();
  await app.tab("Cluster").click();
  await app.button(/unchanged$/, app.details).last().click();
  await expect(app.details).toContainText("arn:chosen");
});

test("the previous configuration makes the run an update", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", builtIn("ConfigMap", 'data = { a = "2" }'));
  await app.paste("Before", CONFIG_MAP);
  await app.tab("Steps").click();
  await expect(app.rail).toContainText("Refresh");
  await expect(app.verdict).toContainText("update");
});

test("a made-up value fails only if, a module that is not here is named, and no manifest is nothing to check", async ({ app }) => {
  await app.open("?new");
  await app.paste("Manifest", builtIn("ResourceQuota", "spec = { hard = { cpu = var.cpu } }"));
  await expect(app.headline).toContainText("Fails if var.cpu is");
  await app.settled();
  await expect(app.button("Apply")).toHaveCount(0);
  await expect(app.verdict).not.toContainText(/unknown\(|every release/);
  await app.paste("Manifest", `${builtIn("ConfigMap", "")}\nmodule "ingress" {\n  source = "a/b/c"\n}\n`);
  await expect(app.verdict).toContainText("module.ingress was not checked");
  await app.paste("Manifest", 'resource "terraform_data" "a" {}\n');
  await expect(app.headline).toContainText("Nothing to check");
});
