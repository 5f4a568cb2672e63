// The Web Worker: it passes queries to the analysis, and fetches what the analysis lacks.
// The other end is `web/app/src/worker/thread.rs`.
//
// The analysis comes in two files (see `web/build/split.ts`). The first is enough for a usual first verdict, and traps
// where it lacks code. Then, or at the second draft, the whole takes over and is asked the same things again.

import * as first from "#first-worker";
import * as whole from "#worker";

import { answer, type Reply, type Request } from "./answer.ts";
import { fetchPacked } from "./packed.js";
import { type Bytes, restored } from "./wasm-code.ts";

type Signal = ["working" | "downloading" | "unavailable"] | ["crashed", string];

/** With one draft of at most this size, asking again is quick and the first session's memory stays small. */
const MOST_FIRST_BYTES = 2 << 20;

/** A part of the analysis could not be fetched or compiled. */
class Unavailable extends Error {}

/** Rust's panic hook leaves its message here, since the exception says only "unreachable". */
let panicMessage: string | undefined;
Object.assign(globalThis, { notePanic: (message: string) => (panicMessage = message) });

const firstFile = fetchPacked(new URL("worker.wasm.xz", import.meta.url));
/** Never let go: collecting it would call into a module that may have trapped. */
const firstSession = start(first, firstFile);
let wholeSession: whole.Session | undefined;
/** What the first session has answered. */
const answered: Request[] = [];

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

async function fetchFacts(part: string): Promise<string | undefined> {
  const response = await fetch(new URL(`facts/${part}.json`, import.meta.url));
  return response.ok ? response.text() : undefined;
}

function loadFacts(parts: string[]): Promise<(string | undefined)[]> {
  return downloading(Promise.all(parts.map((part) => fetchFacts(part).catch(() => undefined))));
}

function start(loader: typeof whole, module: Promise<Bytes>): Promise<whole.Session | undefined> {
  return loader.default({ module_or_path: module }).then(() => new loader.Session(), () => undefined);
}

async function available(starting: Promise<whole.Session | undefined>): Promise<whole.Session> {
  const session = await downloading(starting);
  if (session === undefined) {
    throw new Unavailable();
  }
  return session;
}

/** Nothing, if the first file is not enough. */
async function answerFirst(request: Request): Promise<Reply | undefined> {
  const bringsDraft = ([, , draftUpdate]: Request): boolean => draftUpdate !== undefined;
  const [, , , attachment] = request;
  if ((attachment?.length ?? 0) > MOST_FIRST_BYTES || (bringsDraft(request) && answered.some(bringsDraft))) {
    return undefined;
  }
  try {
    const reply = await answer(await available(firstSession), request, loadFacts);
    answered.push(request);
    return reply;
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) {
      return undefined;
    }
    throw error;
  }
}

async function takeOver(): Promise<whole.Session> {
  const files = Promise.all([firstFile, fetchPacked(new URL("worker-rest.wasm.xz", import.meta.url))]);
  const session = await available(start(whole, files.then(([module, rest]) => restored(module, rest))));
  for (const request of answered.splice(0)) {
    await answer(session, request, loadFacts);
  }
  return session;
}

async function reply(request: Request): Promise<Reply> {
  signal("working");
  const early = wholeSession === undefined ? await answerFirst(request) : undefined;
  return early ?? answer((wholeSession ??= await takeOver()), request, loadFacts);
}

async function serve(request: Request): Promise<void> {
  try {
    const [json, attachment] = await reply(request);
    postMessage(["reply", json, attachment], { transfer: [attachment.buffer] });
  } catch (error) {
    if (error instanceof Unavailable) {
      signal("unavailable");
    } else {
      signal("crashed", panicMessage ?? String(error));
    }
  }
}

addEventListener("message", (event: MessageEvent<Request>) => void serve(event.data));
