import { expect, test } from "./app.ts";
import { builtIn, WIDGET, widgetCrd } from "./samples.ts";

const CALL = 'module "quota" {\n  source = "../../modules/quota"\n  cpu    = "CPU"\n}\n';
const REPOSITORY = {
  "modules/quota/main.tf": `variable "cpu" {}\n${builtIn("ResourceQuota", "spec = { hard = { cpu = var.cpu } }")}`,
  "live/north/main.tf": CALL.replace("CPU", "1"),
  "live/south/main.tf": CALL.replace("CPU", "0.5"),
  "live/west/terragrunt.hcl": 'terraform {\n  source = "../..//modules/quota"\n}\ninputs = { cpu = "1000m" }\n',
  "network/main.tf": 'resource "aws_vpc" "main" {}\n',
  "widgets/main.tf": WIDGET,
  "widgets/terraform.tfvars": "size = 1\n",
  "crds/widget.yaml": widgetCrd(),
};

test("a repository's root modules are listed with their verdicts, and each opens as a case", async ({ app }) => {
  await app.open("?new");
  await app.openFolder(REPOSITORY);
  await expect(app.dialog.getByRole("status")).toHaveText("Checked 5 modules: 2 failing.");
  const rows = app.dialog.getByRole("listitem");
  await expect(rows.locator("strong")).toHaveText(["live/north", "live/south", "live/west", "network", "widgets"]);
  for (const [index, name] of ["Applies", "Apply fails", "Apply fails", "Nothing to check", "Applies"].entries()) {
    await expect(rows.nth(index).getByRole("img", { name })).toBeVisible();
  }
  await rows.nth(1).getByRole("button").click();
  await expect(app.headline).toContainText('"0.5" as "500m"');
  await app.button("Modules").click();
  await rows.nth(2).getByRole("button").click();
  await expect(app.headline).toContainText('"1000m" as "1"');
  await app.page.reload();
  await expect(app.headline).toContainText('"1000m" as "1"');
});
