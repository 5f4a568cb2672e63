// The Web Worker: it passes queries to the analysis, and fetches the facts that the analysis asks for.
// The other end is `web/app/src/worker/thread.rs`.

import start, { Session } from "#worker";

type Request = [name: string, query: string, draftUpdate: string | undefined, attachment: Uint8Array | undefined];
type Signal = ["working" | "downloading" | "unavailable"] | ["reply" | "crashed", string];

/** Rust's panic hook leaves its message here, since the exception says only "unreachable". */
let panicMessage: string | undefined;
Object.assign(globalThis, { notePanic: (message: string) => (panicMessage = message) });

const ready = start({ module_or_path: new URL("worker.wasm", import.meta.url) }).then(
  () => new Session(),
  () => undefined,
);

function signal(...message: Signal): void {
  postMessage(message);
}

async function fetchFacts(part: string): Promise<string | undefined> {
  try {
    const response = await fetch(new URL(`facts/${part}.json`, import.meta.url));
    return response.ok ? await response.text() : undefined;
  } catch {
    return undefined;
  }
}

async function answer(session: Session, [name, query, draftUpdate, attachment]: Request): Promise<string> {
  signal("working");
  if (draftUpdate !== undefined) {
    session.update(draftUpdate);
  }
  if (attachment !== undefined) {
    session.attach(attachment);
  }
  for (;;) {
    const reply = session.answer(name, query);
    const needs = session.needs();
    if (needs.length === 0) {
      return reply;
    }
    signal("downloading");
    const texts = await Promise.all(needs.map(fetchFacts));
    signal("working");
    needs.forEach((part, index) => {
      session.supply(part, texts[index]);
    });
  }
}

async function serve(request: Request): Promise<void> {
  const session = await ready;
  if (session === undefined) {
    signal("unavailable");
    return;
  }
  try {
    signal("reply", await answer(session, request));
  } catch (error) {
    signal("crashed", panicMessage ?? String(error));
  }
}

addEventListener("message", (event: MessageEvent<Request>) => void serve(event.data));
