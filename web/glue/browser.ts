// Small services of the browser.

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

let isKept = false;

/** Browsers refuse this in private windows and on plain HTTP. The page then works online only. */
export function keepOffline(): void {
  if (!isKept && "serviceWorker" in navigator) {
    isKept = true;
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

/** Scrolls as little as will show the first such element, once the page has drawn it. */
export function bringOnScreen(selector: string): void {
  requestAnimationFrame(() => document.querySelector(selector)?.scrollIntoView({ block: "nearest" }));
}
