// Seeded random moves. After each the page answers, and any text that is gone can be had back.
// MORPHSCOPE_SEED and MORPHSCOPE_MOVES try another walk, or a longer one.

import { type App, expect, fixture, test } from "./app.ts";
import { builtIn, recorded, WIDGET, widgetCrd, widgetPlan } from "./samples.ts";

const SEED = Number(process.env.MORPHSCOPE_SEED ?? 12);
const MOVES = Number(process.env.MORPHSCOPE_MOVES ?? 300);

const PANES = ["Manifest", "Schema", "Plan", "Response", "Error", "State", "Before", "Live", "Webhook", "Later plan"];
const [BAD_NUMBER, EMPTY_LIST] = [recorded("morph-bad-number"), recorded("classic-empty-list-dropped")];
/** None has a secret, so each comes back from the storage as it was. */
const TEXTS: [pane: string, text: string][] = [
  ["Manifest", BAD_NUMBER.manifest],
  ["Manifest", EMPTY_LIST.manifest],
  ["Manifest", WIDGET],
  ["Manifest", builtIn("ResourceQuota", 'spec = { hard = { cpu = "1000m" } }') + builtIn("ConfigMap", "", "other")],
  ["Manifest", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: demo, namespace: default}\ndata: {}\n"],
  ["Schema", BAD_NUMBER.crd],
  ["Schema", EMPTY_LIST.crd],
  ["Schema", widgetCrd()],
  ["Error", BAD_NUMBER.error],
  ["Error", `${EMPTY_LIST.error}\n\`\`\`hcl\n${EMPTY_LIST.manifest}\`\`\`\n`],
  ["Error", fixture("pastes/report-set-element.txt")],
  ["Plan", widgetPlan("large")],
  ["Plan", widgetPlan(3)],
  ["Webhook", '[{"op": "remove", "path": "/spec/tags"}]'],
  ["Response", '{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": 403, "message": "over quota"}'],
];

/** The case as the page last sent it to be analysed, and the history entry that it is in. */
interface Seen {
  texts: string[];
  visit: string;
}

/** Follows the drafts that the page sends to its workers, each as a difference from the one before. */
function listenToDrafts(): void {
  type Update = { Kept: number } | { New: { text: string } };
  window.Worker = class extends window.Worker {
    private texts: string[] = [];

    override postMessage(message: [string, string, string?]): void {
      if (message[2] !== undefined) {
        const { documents } = JSON.parse(message[2]) as { documents: Update[] };
        this.texts = documents.map((update) => ("Kept" in update ? (this.texts[update.Kept] ?? "") : update.New.text));
      }
      if (message[0] === "analyse") {
        Object.assign(window, { analysedTexts: this.texts });
      }
      super.postMessage(message);
    }
  };
}

/** Waits for the page to answer. */
async function look(app: App): Promise<Seen> {
  const seen = await app.page.waitForFunction(async () => {
    // An edit reaches the app in a task of its own.
    await new Promise((resolve) => setTimeout(resolve, 5));
    while (document.querySelector('[data-current="true"]') === null) {
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    const { analysedTexts } = window as unknown as { analysedTexts: string[] };
    return { texts: analysedTexts.filter((text) => text !== "").sort(), visit: (history.state as Seen).visit };
  }, undefined, { timeout: 20_000 });
  await expect(app.verdict).not.toContainText("crashed");
  return seen.jsonValue();
}

async function travel(app: App, direction: "goBack" | "goForward"): Promise<void> {
  const { visit } = await look(app);
  await app.page[direction]();
  await expect(app.verdict).not.toHaveAttribute("data-visit", visit);
}

/** Clicks the first of these buttons, if one can be clicked. */
async function tryButton(app: App, name: string | RegExp): Promise<void> {
  const button = app.button(name).first();
  if ((await button.isVisible()) && (await button.isEnabled())) {
    await button.click();
  }
}

test(`${MOVES} random moves lose no text and never stop the page`, async ({ app }) => {
  test.setTimeout(MOVES * 2000);
  let state = SEED;
  const below = (limit: number): number => Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * limit);
  const pick = <T>(items: T[]): T => items[below(items.length)] as T;
  const undo = (): Promise<void> => tryButton(app, /^Undo: /);
  const redo = (): Promise<void> => tryButton(app, /^Redo: /);

  /** A paste in the box returns its text. */
  const moves: Record<string, () => Promise<unknown>> = {
    "paste in the box": async () => {
      const [, text] = pick(TEXTS);
      await app.give(text);
      return text;
    },
    "paste in its pane": () => app.paste(...pick(TEXTS)),
    "paste in any pane": () => app.paste(pick(PANES), pick(TEXTS)[1]),
    "open a file": async () => {
      const [, text] = pick(TEXTS);
      await app.openFiles("Open files", { [pick(["main.tf", "other.yaml"])]: text });
      await expect.poll(async () => (await look(app)).texts).toContain(text);
    },
    type: async () => {
      await app.editor.press("ControlOrMeta+End");
      await app.page.keyboard.type(pick(["# a", "[", " "]));
    },
    "pick a release": () => app.page.getByRole("combobox", { name: "Provider release" }).selectOption(pick(["", "2.8.0", "2.25.2"])),
    "pick a view": async () => {
      const tabs = await app.page.getByRole("tablist", { name: "Details" }).getByRole("tab").all();
      await pick([...tabs, undefined])?.click();
    },
    apply: async () => {
      await app.settled();
      await tryButton(app, "Apply");
    },
    move: () => tryButton(app, /^Move it to/),
    remove: () => tryButton(app, "Remove this file"),
    "think again": () => tryButton(app, "Add it to the last case"),
    new: () => app.startNew(),
    undo,
    redo,
    reload: () => app.page.reload(),
    back: async () => {
      if (await app.page.evaluate<boolean>("navigation.canGoBack")) {
        await travel(app, "goBack");
      }
    },
  };
  const names = [...Object.keys(moves), "paste in the box", "paste in the box", "paste in its pane", "apply"];

  await app.page.addInitScript(listenToDrafts);
  await app.open("?new");
  await expect(app.editor).toBeVisible();
  let [before, broughtBack] = [await look(app), 0];
  for (let count = 1; count <= MOVES; count++) {
    const name = pick(names);
    const where = `move ${count} of seed ${SEED}: ${name}`;
    const given = await moves[name]?.();
    const after = await look(app);
    if (name === "paste in the box") {
      expect(after.texts, where).toContain(given);
    }
    if (before.texts.some((text) => !after.texts.some((kept) => kept.startsWith(text)))) {
      expect(name, where).not.toBe("reload");
      const [back, forward] = [(): Promise<void> => travel(app, "goBack"), (): Promise<void> => travel(app, "goForward")];
      const inHistory = name === "back" ? [forward, back] : [back, forward];
      const [restore, repeat] = after.visit !== before.visit ? inHistory : name === "undo" ? [redo, undo] : [undo, redo];
      await restore?.();
      expect((await look(app)).texts, where).toEqual(before.texts);
      await repeat?.();
      expect((await look(app)).texts, where).toEqual(after.texts);
      broughtBack++;
    }
    before = after;
  }
  expect(broughtBack).toBeGreaterThan(MOVES / 20);
});
