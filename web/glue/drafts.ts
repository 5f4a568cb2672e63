// Drafts in IndexedDB, each a scenario file without its secrets, under the id of its visit.
//
// Storage may be blocked, full or damaged. Nothing here throws: it then holds no drafts and takes none.

import { newId } from "./visits.ts";

const DATABASE = "morphscope";
/** The version of the two stores and their records. The files carry a version of their own. */
const VERSION = 1;
const BIN_MS = 7 * 24 * 60 * 60 * 1000;

/** As `Summary` in `web/app/src/visits/drafts.rs`. Kept apart from the files, so that listing reads little. */
interface Summary {
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  saved: number;
  /** Whether placeholders stand for secrets in it. */
  redacted: boolean;
  /** When it was put in the bin. */
  binned?: number;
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

/** Deletes what was put in the bin by then, and returns the summaries of the rest. */
function purge(time: number): Promise<Summary[] | undefined> {
  return transact("readwrite", async ({ summaries, files }) => {
    const all = await result<Summary[]>(summaries.getAll());
    const isDue = ({ binned }: Summary): boolean => binned !== undefined && binned <= time;
    for (const { id } of all.filter(isDue)) {
      files.delete(id);
      summaries.delete(id);
    }
    return all.filter((summary) => !isDue(summary));
  });
}

/** The JSON of every summary, the latest first. */
export async function listDrafts(): Promise<string> {
  const all = await purge(Date.now() - BIN_MS);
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

export async function setBinned(id: string, isBinned: boolean): Promise<void> {
  await transact("readwrite", async ({ summaries }) => {
    const summary = await result<Summary | undefined>(summaries.get(id));
    if (summary !== undefined) {
      summaries.put({ ...summary, binned: isBinned ? Date.now() : undefined } satisfies Summary);
    }
  });
}

export async function emptyBin(): Promise<void> {
  await purge(Infinity);
}
