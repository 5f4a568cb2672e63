// The Web Worker: it passes queries to the analysis, and fetches what the analysis lacks.
// The other end is `web/app/src/worker/thread.rs`.

import start, { Session } from "#worker";

import { answer, type Request } from "./answer.ts";
import { fetchPacked } from "./packed.js";
import { fetchPart } from "./parts.ts";

type Signal = ["working" | "downloading" | "unavailable"] | ["crashed", string];

/** Rust's panic hook leaves its message here, since the exception says only "unreachable". */
let panicMessage: string | undefined;
Object.assign(globalThis, { notePanic: (message: string) => (panicMessage = message) });

/** Nothing, if the analysis could not be fetched or compiled. */
const starting = start({ module_or_path: fetchPacked(new URL("worker.wasm.xz", import.meta.url)) }).then(
  () => new Session(),
  () => undefined,
);

function signal(...message: Signal): void {
  postMessage(message);
}

/** The page's watchdog does not count this time. */
async function downloading<T>(download: Promise<T>): Promise<T> {
  signal("downloading");
  const result = await download;
  signal("working");
  return result;
}

function loadParts(parts: string[]): Promise<(Uint8Array | undefined)[]> {
  return downloading(Promise.all(parts.map(fetchPart)));
}

async function serve(request: Request): Promise<void> {
  const session = await downloading(starting);
  if (session === undefined) {
    signal("unavailable");
    return;
  }
  try {
    const [json, attachment] = await answer(session, request, loadParts);
    postMessage(["reply", json, attachment], { transfer: [attachment.buffer] });
  } catch (error) {
    signal("crashed", panicMessage ?? String(error));
  }
}

addEventListener("message", (event: MessageEvent<Request>) => void serve(event.data));
