import { App, expect, test } from "./app.ts";
import { builtIn } from "./samples.ts";

async function write(app: App, word: string): Promise<void> {
  await app.paste("Manifest", builtIn("ConfigMap", `data = { note = "${word}" }`));
  await expect.poll(() => app.stored()).toContain(word);
}

test("a draft survives a reload, and its secrets are not stored", async ({ app }) => {
  await app.openBlank();
  await app.paste("Manifest", builtIn("Secret", 'stringData = { mine = "hunter2-hunter2" }'));
  await expect.poll(() => app.stored()).toContain("stringData");
  expect(await app.stored()).not.toContain("hunter2");
  await app.page.reload();
  await expect(app.editor).toContainText("stringData = { mine =");
  await expect(app.page.locator(".input-note")).toContainText("secrets were not stored");
});

test("an example leaves the draft alone: Back and the list of drafts both return to it", async ({ app }) => {
  await app.openBlank();
  await write(app, "my-own-work");
  await app.button("Examples").click();
  await app.button("A Pod gains a volume").click();
  await expect(app.editor).toContainText("busybox");
  await app.page.goBack();
  await expect(app.editor).toContainText("my-own-work");
  await app.page.goForward();
  await app.page.reload();
  await expect(app.editor).toContainText("busybox");
  await app.button("Drafts").click();
  await app.button(/^ConfigMap/, app.dialog).click();
  await expect(app.editor).toContainText("my-own-work");
});

test("a link leaves the draft alone, and edits to the link survive a reload", async ({ app, stranger }) => {
  await stranger.open();
  const link = await stranger.shareLink();
  await app.openBlank();
  await write(app, "my-own-work");
  await app.page.goto(link);
  await expect(app.editor).toContainText("busybox");
  await write(app, "edited-link");
  expect(new URL(app.page.url()).hash).toBe("");
  await app.page.reload();
  await expect(app.editor).toContainText("edited-link");
  await app.page.goBack();
  await expect(app.editor).toContainText("my-own-work");
});

test("two tabs on one draft do not overwrite each other", async ({ app, context, site }) => {
  await app.openBlank();
  await write(app, "the-original");
  const second = new App(await context.newPage(), site);
  await second.open();
  await expect(second.editor).toContainText("the-original");
  await write(second, "second-tab");
  await write(app, "first-tab");
  expect(await app.stored()).toContain("second-tab");
});

const BROKEN_STORAGE = {
  blocked: (): void => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
    }
  },
  full: (): void => {
    IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
      throw new DOMException("The quota is exceeded.", "QuotaExceededError");
    };
  },
};

for (const [state, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`a ${state} storage does no harm, and the user is told`, async ({ app }) => {
    await app.page.addInitScript(breakStorage);
    await app.openBlank();
    await app.button("Switch between light and dark").click();
    await app.paste("Manifest", builtIn("ConfigMap", ""));
    await expect(app.headline).toContainText("Applies");
    await expect(app.page.locator(".toast")).toContainText("could not be stored");
  });
}
