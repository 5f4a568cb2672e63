// Drafts in IndexedDB, each a scenario file without its secrets, under the id of its visit.
//
// Storage may be blocked, full or damaged. Nothing here throws: it then holds no drafts and takes none.

import { newId } from "./visits.ts";

const DATABASE = "morphscope";
/** The version of the two stores and their records. The files carry a version of their own. */
const VERSION = 1;

/** As `Summary` in `web/app/src/visits/drafts.rs`. Kept apart from the files, so that listing reads little. */
interface Summary {
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  saved: number;
  /** Whether placeholders stand for secrets in it. */
  redacted: boolean;
}

interface Stores {
  summaries: IDBObjectStore;
  files: IDBObjectStore;
}

/** When each draft had been saved as this tab last saw it, to notice that another tab has changed it since. */
const seen = new Map<string, number>();

function result<T>(request: IDBRequest): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result as T);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("The storage failed."));
    };
  });
}

function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("summaries", { keyPath: "id" });
    request.result.createObjectStore("files");
  };
  return result(request);
}

/** What `work` returns once its transaction is committed, or nothing if anything fails. */
async function transact<T>(mode: IDBTransactionMode, work: (stores: Stores) => Promise<T>): Promise<T | undefined> {
  let database: IDBDatabase | undefined;
  try {
    database = await open();
    const transaction = database.transaction(["summaries", "files"], mode);
    const committed = new Promise<boolean>((resolve) => {
      transaction.oncomplete = transaction.onabort = (event) => {
        resolve(event.type === "complete");
      };
    });
    const stores = { summaries: transaction.objectStore("summaries"), files: transaction.objectStore("files") };
    const value = await work(stores);
    return (await committed) ? value : undefined;
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

/** The JSON of every summary, the latest first. */
export async function listDrafts(): Promise<string> {
  const all = await transact("readonly", ({ summaries }) => result<Summary[]>(summaries.getAll()));
  return JSON.stringify((all ?? []).sort((one, other) => other.saved - one.saved));
}

export function loadDraft(id: string): Promise<string | undefined> {
  return transact("readonly", async ({ summaries, files }) => {
    const summary = await result<Summary | undefined>(summaries.get(id));
    seen.set(id, summary?.saved ?? 0);
    return result<string | undefined>(files.get(id));
  });
}

/** Whether it was stored. What another tab has saved under the same id is kept as a draft of its own. */
export async function saveDraft(id: string, title: string, redacted: boolean, file: string): Promise<boolean> {
  const saved = await transact("readwrite", async ({ summaries, files }) => {
    const old = await result<Summary | undefined>(summaries.get(id));
    if (old !== undefined && old.saved !== seen.get(id)) {
      const copy = newId();
      files.put(await result<string>(files.get(id)), copy);
      summaries.put({ ...old, id: copy });
    }
    const summary: Summary = { id, title, redacted, saved: Date.now() };
    files.put(file, id);
    summaries.put(summary);
    seen.set(id, summary.saved);
    return true;
  });
  return saved ?? false;
}

export async function deleteDraft(id: string): Promise<void> {
  await transact("readwrite", ({ summaries, files }) => {
    files.delete(id);
    return result(summaries.delete(id));
  });
}
