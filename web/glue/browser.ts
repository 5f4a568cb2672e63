// Small services of the browser.

const THEME_KEY = "morphscope.theme";

function assetUrl(name: string): URL {
  return new URL(name, import.meta.url);
}

function newWorker(): Worker {
  return new Worker(assetUrl("worker.js"), { type: "module" });
}

/** Started before anyone asks, so that the analysis downloads alongside the app. */
let spare: Worker | undefined = newWorker();
spare.addEventListener("error", () => (spare = undefined));

export function startWorker(): Worker {
  const worker = spare ?? newWorker();
  spare = undefined;
  return worker;
}

/** The text of one of the site's own files, or nothing if it cannot be had. */
export async function loadAsset(name: string): Promise<string | undefined> {
  const response = await fetch(assetUrl(name)).catch(() => undefined);
  return response?.ok === true ? response.text().catch(() => undefined) : undefined;
}

/** Browsers refuse this in private windows and on plain HTTP. The page then works online only. */
export function keepOffline(): void {
  if ("serviceWorker" in navigator) {
    navigator.serviceWorker.register(assetUrl("../service-worker.js")).catch(() => undefined);
  }
}

/** Whether the browser allowed it. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function saveFile(name: string, bytes: Uint8Array): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}

/** Switching back to the system's own theme forgets the choice, so that the page follows the system again. */
export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  if (next === system) {
    delete dataset.theme;
  } else {
    dataset.theme = next;
  }
  withStorage((storage) => {
    if (next === system) {
      storage.removeItem(THEME_KEY);
    } else {
      storage.setItem(THEME_KEY, next);
    }
  });
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Blocked or full: the choice lasts until the page is closed.
  }
}

withStorage((storage) => {
  const theme = storage.getItem(THEME_KEY);
  if (theme !== null) {
    document.documentElement.dataset.theme = theme;
  }
});
