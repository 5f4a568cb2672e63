// What a first screen asks of the analysis: for each of the first drafts.

import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import type * as Analysis from "#worker";

import { answer } from "../glue/answer.ts";
import type { Bytes } from "../glue/wasm-code.ts";
import type { Document } from "./cases.ts";
import { firstDrafts, firstSnapshots } from "./first-drafts.ts";

export const FACTS = "crates/cluster/data";

// Queries are written out in full, as the app sends them: reading a field is code too.
const NO_CHOICES = { release: null, resource: null, assumptions: {}, habits: [], no_crd_installed: false };
const NO_EDITS = { answered_request: null, untested_fix: null };
const LESSON = {
  anchors: [{ Step: { rule: "stored", path: null } }, { Step: { rule: "value-changed", path: "spec" } }, { Text: "kind" }],
  goals: ["Applies", { Sends: { pointer: "/kind", json: '"Pod"' } }, { Has: "kind" }, { Lacks: "kind" }],
};

interface Draft {
  documents: Document[];
  choices?: unknown;
}

/** Kept, so that the collector, whose timing varies, never runs the code that frees one. */
const sessions: Analysis.Session[] = [];

function loadFacts(parts: string[]): Promise<string[]> {
  return Promise.all(parts.map((part) => fs.promises.readFile(path.join(FACTS, `${part}.json`), "utf8")));
}

/** The queries are those of `web/protocol`. One that has drifted from it panics, and so fails the build. */
async function ask<Reply>(session: Analysis.Session, name: string, query: unknown): Promise<Reply> {
  const [json] = await answer(session, [name, JSON.stringify(query)], loadFacts);
  return JSON.parse(json) as Reply;
}

async function showVerdict(session: Analysis.Session, draft: Draft, longTexts = new Uint8Array()): Promise<void> {
  const updates = draft.documents.map((document) => ({ New: { provenance: "observed", ...document } }));
  session.attach(longTexts);
  session.update(JSON.stringify({ documents: updates, choices: draft.choices ?? NO_CHOICES, edits: NO_EDITS }));
  const { resource } = await ask<{ resource: { cause_step: number | null } | null }>(session, "analyse", null);
  const step = resource?.cause_step ?? 0;
  await ask(session, "field", null);
  await ask(session, "types", 0);
  await ask(session, "step", step);
  await ask(session, "tree", { tree: { Step: step }, folds: {} });
  await ask(session, "follow-lesson", LESSON);
}

export async function rehearse(loader: string, module: Bytes): Promise<WebAssembly.Memory> {
  Object.assign(globalThis, { notePanic: console.error });
  const analysis = (await import(pathToFileURL(loader).href)) as typeof Analysis;
  const { memory } = await analysis.default({ module_or_path: Promise.resolve(module) });
  const visit = (): Analysis.Session => {
    const session = new analysis.Session();
    sessions.push(session);
    return session;
  };
  for (const snapshot of firstSnapshots()) {
    const session = visit();
    const [json, longTexts] = await answer(session, ["read-snapshot", JSON.stringify(snapshot)], loadFacts);
    await showVerdict(session, (JSON.parse(json) as { Ok: { draft: Draft } }).Ok.draft, longTexts);
  }
  for (const documents of firstDrafts()) {
    await showVerdict(visit(), { documents });
  }
  return memory;
}
