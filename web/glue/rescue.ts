// Keeps unsaved work across a reload, and restarts the page after a crash.
// The other side is `web/app/src/visits/unsaved.rs`.

import { beginVisit, currentVisit, siteAddress } from "./visits.ts";

const UNSAVED_KEY = "morphscope.unsaved";
const CRASH_KEY = "morphscope.crash";
/** A second crash this soon after a restart would only be followed by a third. */
const CALM_MS = 10_000;

interface Crash {
  /** Absent once the user has been told. */
  cause?: string;
  at: number;
}

/** As `Unsaved` in `unsaved.rs`. */
interface Unsaved {
  visit: string;
  is_on_show: boolean;
  documents: [{ name: string; text: string }, boolean][];
}

/** The JSON of what is unsaved, or with `whole` of all that is open. */
let unsaved: (whole: boolean) => string | undefined = () => undefined;
let canRestart = false;
let hasCrashed = false;

/** `undefined` removes it. Returns whether the storage allowed it. */
function write(key: string, text: string | undefined): boolean {
  try {
    if (text === undefined) {
      sessionStorage.removeItem(key);
    } else {
      sessionStorage.setItem(key, text);
    }
    return true;
  } catch {
    return false;
  }
}

function read(key: string): string | undefined {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether nothing will be lost. */
function keepUnsaved(): boolean {
  const json = hasCrashed ? undefined : unsaved(false);
  return json === undefined || write(UNSAVED_KEY, json);
}

/** An exception that has passed through the app leaves Yew's scheduler locked, as a panic does. */
function noticeException(error: unknown): void {
  if (error instanceof Error && error.stack?.includes("wasm") === true) {
    crash(error.message);
  }
}

/** A first edit changes the address. If a reload is already under way then, it arrives without its visit. */
function resumeVisit(): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const onShow = (JSON.parse(readUnsaved() ?? "[]") as Unsaved[]).find((draft) => draft.is_on_show);
  if (navigation?.type === "reload" && currentVisit() === undefined && onShow !== undefined) {
    beginVisit(onShow.visit, undefined);
  }
}

/** Frames of one site share their session storage, so an embedded page keeps nothing there. */
export function guardUnsaved(source: typeof unsaved, isEmbedded: boolean): void {
  [unsaved, canRestart] = [source, !isEmbedded];
  addEventListener("error", (event) => {
    noticeException(event.error);
  });
  addEventListener("unhandledrejection", (event) => {
    noticeException(event.reason);
  });
  if (!isEmbedded) {
    resumeVisit();
    addEventListener("pagehide", keepUnsaved);
    addEventListener("beforeunload", (event) => {
      if (!keepUnsaved()) {
        event.preventDefault();
      }
    });
  }
}

export function readUnsaved(): string | undefined {
  return read(UNSAVED_KEY);
}

export function forgetUnsaved(): void {
  if (!hasCrashed) {
    write(UNSAVED_KEY, undefined);
  }
}

function lastCrash(): Crash {
  return JSON.parse(read(CRASH_KEY) ?? '{"at":0}') as Crash;
}

export function crash(cause: string): void {
  if (hasCrashed) {
    return;
  }
  hasCrashed = true;
  const json = unsaved(true);
  const isKept = canRestart && (json === undefined || write(UNSAVED_KEY, json));
  const isCalm = Date.now() - lastCrash().at > CALM_MS;
  if (isKept && isCalm && write(CRASH_KEY, JSON.stringify({ cause, at: Date.now() } satisfies Crash))) {
    location.reload();
  } else {
    showTexts(cause, JSON.parse(json ?? readUnsaved() ?? "[]") as Unsaved[]);
  }
}

/** Why the page before this one crashed, if it did. */
export function takeCrash(): string | undefined {
  const { cause } = lastCrash();
  if (cause !== undefined) {
    write(CRASH_KEY, JSON.stringify({ at: Date.now() } satisfies Crash));
  }
  return cause;
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Where a restart cannot help, or would lose the inputs, they are laid out to be copied. */
function showTexts(cause: string, drafts: Unsaved[]): void {
  const documents = drafts.flatMap((draft) => draft.documents.map(([document]) => document));
  const texts = documents.filter(({ text }) => text !== "");
  document.body.replaceChildren(
    element(
      "main",
      { className: "crashed" },
      element("h1", {}, "Morphscope has crashed"),
      element("p", { role: "alert" }, `It could not restart. Your inputs are below, to be copied. The cause: ${cause}`),
      element("a", { href: `${siteAddress()}?new` }, "Start with an empty page"),
      ...texts.map(({ name, text }) => element("label", {}, name, element("textarea", { value: text, readOnly: true }))),
    ),
  );
}
