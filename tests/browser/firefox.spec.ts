// The main job from end to end, in Firefox. Playwright drives only its own build of Firefox, so Puppeteer drives this.

import { type ElementHandle, launch } from "puppeteer-core";

import { expect, test } from "./app.ts";
import { recorded } from "./samples.ts";

test("in Firefox, a manifest and its CRD give a verdict, a field, a fix, an undo, a draft and a link", async ({ site, faults }) => {
  const { manifest, crd } = recorded("morph-misspelt-attribute");
  // `cargo xtask test` sets this.
  const executablePath = process.env.FIREFOX;
  expect(executablePath, "FIREFOX holds the path of Firefox").toBeDefined();
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1366, height: 700 } });
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(`uncaught: ${String(error)}`));
    // Puppeteer's own waits call `eval` in the page, which its Content Security Policy forbids.
    const find = async (selector: string): Promise<ElementHandle> => {
      await expect.poll(() => page.$$eval(selector, (all) => all.some((it) => !it.matches(":disabled")))).toBe(true);
      return (await page.$(selector)) as ElementHandle;
    };
    const click = async (selector: string): Promise<void> => (await find(selector)).click();
    const shows = (selector: string, text: string): Promise<void> =>
      expect.poll(() => page.$$eval(selector, (all) => all.map((it) => it.textContent).join())).toContain(text);

    await page.goto(site.url);
    await shows(".field-path", "spec.volumes");
    for (const [text, headline] of [[manifest, "is needed"], [crd, "Plan fails"]] as const) {
      await (await find("#paste-box")).evaluate((box, text) => ((box as HTMLTextAreaElement).value = text), text);
      await click(".paste-row .primary");
      await shows(".verdict h2", headline);
    }
    await shows(".field-rows .wrong", "Morphed");
    await click("[role=tab]");
    await click(".editor >>> .cm-line:nth-child(4) .cm-type-hint");
    await shows(".field-path", "kind");

    await click(".best-fix .primary");
    await shows(".verdict h2", "Applies");
    await click("[aria-label^=Undo]");
    await shows(".verdict h2", "Plan fails");

    await click(".editor >>> .cm-line:last-child");
    await page.keyboard.type("# typed");
    await page.reload();
    await shows(".editor >>> .cm-line", "# typed");

    await click(".header .primary");
    const link = await (await find("[aria-label=Link]")).evaluate((input) => (input as HTMLInputElement).value);
    await page.goto(`${site.url}?new`);
    await page.goto(link);
    await shows(".verdict h2", "Plan fails");
  } finally {
    await browser.close();
  }
});
