// The page as its user sees it, and the checks that hold in every test.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { test as base, type BrowserContext, expect, type Locator, type Page } from "@playwright/test";

import { Site } from "./server.ts";

export { expect };

/** The text of a file under `tests/`. */
export function fixture(name: string): string {
  return fs.readFileSync(path.join(import.meta.dirname, "..", name), "utf8");
}

export class App {
  readonly verdict: Locator;
  readonly headline: Locator;
  /** What Terraform prints, which is folded until `showPrinted`. */
  readonly printed: Locator;
  /** The path of the field in the field view. */
  readonly fieldPath: Locator;
  readonly editor: Locator;
  readonly litLines: Locator;
  readonly rail: Locator;
  readonly step: Locator;
  /** The view that is open under the verdict. */
  readonly details: Locator;
  readonly dialog: Locator;
  readonly problems: Locator;

  constructor(
    readonly page: Page,
    readonly site: Site,
  ) {
    this.verdict = page.getByRole("region", { name: "Verdict" });
    this.headline = this.verdict.getByRole("heading", { level: 2 });
    this.printed = this.verdict.locator(".printed .terminal-text").first();
    this.fieldPath = page.locator(".field-path");
    this.editor = page.locator(".cm-content");
    this.litLines = page.locator(".cm-lit-line");
    this.rail = page.getByRole("list", { name: "Stages" });
    this.step = page.getByRole("article", { name: "Current step" });
    this.details = page.getByRole("region", { name: "Details" }).getByRole("tabpanel");
    this.dialog = page.getByRole("dialog");
    this.problems = page.getByRole("list", { name: "Problems in the inputs" });
  }

  /** Loads the site's address followed by `rest`. */
  async open(rest = ""): Promise<void> {
    await this.page.goto(this.site.url + rest);
    await this.settled();
  }

  async openExample(name: string): Promise<void> {
    await this.open(`?example=${name}`);
  }

  async openBlank(): Promise<void> {
    await this.open();
    await this.startNew();
  }

  /** Waits until the slow work, such as verifying fixes, is done for the text on show. */
  async settled(): Promise<void> {
    await expect(this.verdict).toHaveAttribute("data-settled", "true");
  }

  button(name: string | RegExp, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  tab(name: string): Locator {
    return this.page.getByRole("tab", { name: new RegExp(`^${name}`) });
  }

  fieldRow(title: string): Locator {
    return this.details.getByRole("listitem", { name: title, exact: true });
  }

  async showPrinted(): Promise<void> {
    await this.verdict.locator(".printed > summary").click();
  }

  async undo(): Promise<void> {
    await this.button(/^Undo: /).click();
  }

  async showPane(name: string): Promise<void> {
    if ((await this.tab(name).count()) === 0) {
      await this.button("More").click();
      await this.button(new RegExp(`^${name}`), this.page.locator(".menu-items")).click();
    }
    await this.tab(name).first().click();
  }

  /** Replaces a pane's text through the clipboard. */
  async paste(pane: string, text: string): Promise<void> {
    await this.showPane(pane);
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.pasteAtFocus(text);
  }

  /** Pastes into the box, and waits until the text has been sorted. */
  async give(text: string): Promise<void> {
    await this.pasteReport(text);
    await expect(this.page.locator(".paste-box")).toHaveAttribute("aria-busy", "false");
  }

  async startNew(): Promise<void> {
    await this.button("New").click();
    await expect(this.headline).toContainText("Paste a bug report");
  }

  /** The whole text in the editor, of which the page draws only a part. */
  text(): Promise<string> {
    return this.editor.evaluate((content) => {
      const { cmTile } = content as unknown as { cmTile: { root: { view: { state: { doc: object } } } } };
      return (cmTile.root.view.state.doc as { toString: () => string }).toString();
    });
  }

  async pasteReport(text: string): Promise<void> {
    await this.page.getByRole("textbox", { name: "Paste a bug report" }).focus();
    await this.pasteAtFocus(text);
  }

  /** Each page has a clipboard of its own only as long as the event is made by hand. */
  private async pasteAtFocus(text: string): Promise<void> {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const focused = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement;
      focused?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** Chooses files in the picker that the button of this name opens. */
  async openFiles(button: string, files: Record<string, string | Buffer>): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    const payloads = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));
    await (await chooser).setFiles(payloads);
  }

  /** Opens a folder with these files in the Manifest pane. */
  async openFolder(files: Record<string, string>): Promise<void> {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "morphscope-"));
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), text);
    }
    await this.showPane("Manifest");
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Open a folder").click();
    await (await chooser).setFiles(folder);
    this.page.once("close", () => {
      fs.rmSync(folder, { recursive: true });
    });
  }

  async shareLink(): Promise<string> {
    await this.button("Share").click();
    return this.dialog.getByRole("textbox", { name: "Link" }).inputValue();
  }

  /** All that the page has put in IndexedDB, as text. */
  stored(): Promise<string> {
    return this.page.context().storageState({ indexedDB: true }).then(JSON.stringify);
  }
}

/** Notes what must never happen: an uncaught error, a breach of the security policy, a request to another site. */
function watch(context: BrowserContext, site: Site, faults: string[]): void {
  context.on("weberror", (error) => faults.push(`uncaught: ${error.error().message}`));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) {
      faults.push(message.text());
    }
  });
  context.on("request", (request) => {
    if (!request.url().startsWith(site.url) && !/^(blob|data):/.test(request.url())) {
      faults.push(`request to ${request.url()}`);
    }
  });
}

interface Fixtures {
  site: Site;
  faults: string[];
  app: App;
  /** The same site in a clean profile. */
  stranger: App;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies off this pattern.
  site: async ({}, use) => {
    const site = new Site();
    await site.start();
    await use(site);
    site.stop();
  },
  // In every test, and for every tab that it opens.
  faults: [
    async ({ context, site }, use) => {
      const faults: string[] = [];
      watch(context, site, faults);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  app: async ({ page, site }, use) => {
    await use(new App(page, site));
  },
  stranger: async ({ browser, site, faults }, use) => {
    const context = await browser.newContext();
    const page = await context.newPage();
    watch(context, site, faults);
    await use(new App(page, site));
    await context.close();
  },
});
