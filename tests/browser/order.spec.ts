// The parts of a case, given one after another.

import { expect, fixture, test } from "./app.ts";

const BAD_NUMBER = { manifest: fixture("cases/morph-bad-number/main.tf"), crd: fixture("cases/morph-bad-number/crd.yaml") };

test("a failing manifest and then its CRD give the failure, and typing goes on", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", BAD_NUMBER.manifest);
  await expect(app.headline).toContainText("is needed");
  await app.settled();
  await app.paste("Schema", BAD_NUMBER.crd);
  await expect(app.headline).toContainText("Plan fails");
  await app.page.keyboard.type("\n: : [");
  await expect(app.problems).toContainText("crd.yaml");
});
