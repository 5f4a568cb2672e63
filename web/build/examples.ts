// The examples menu: `web/examples.json` names recorded cases, so what the page shows first is also under test.
//
// Each example is analysed here, by the site's own worker. So its verdict shows while that worker is still loading.

import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import type * as Worker from "#worker";

import { answer } from "../glue/answer.ts";

export const FACTS = "crates/cluster/data";

interface Entry {
  case: string;
  /** Whether the Response pane gets what the real API server answered. */
  recordedResponse?: boolean;
  title: string;
  about: string;
}

interface Document {
  pane: string;
  name: string;
  text: string;
}

/** As `Example` in `web/app/src/examples.rs`. */
interface Example {
  name: string;
  group: string;
  title: string;
  about: string;
  draft: { documents: Document[] };
  replies: [analysis: string, field: string];
}

function documentsOf(entry: Entry): Document[] {
  const read = (file: string): string | undefined => {
    const place = path.join("tests/cases", entry.case, file);
    return fs.existsSync(place) ? fs.readFileSync(place, "utf8") : undefined;
  };
  const field = (file: string, key: string): string | undefined => {
    const value = (JSON.parse(read(file) ?? "{}") as Record<string, unknown>)[key];
    return value === undefined ? undefined : `${JSON.stringify(value, undefined, 2)}\n`;
  };
  const all: [pane: string, name: string, text: string | undefined][] = [
    ["manifest", "main.tf", fs.readFileSync(path.join("tests/cases", entry.case, "main.tf"), "utf8")],
    ["manifest", "manifest.yaml", read("manifest.yaml")],
    ["schema", "crd.yaml", read("crd.yaml")],
    ["before", "main.tf", read("before.tf")],
    ["webhook", "webhook.json", field("case.json", "webhook")],
    ["response", "response.json", entry.recordedResponse ? field("recorded/3.1.0.json", "response") : undefined],
  ];
  return all.flatMap(([pane, name, text]) => (text === undefined ? [] : [{ pane, name, text }]));
}

/** Every example brings its own schema, so a group of the catalogue is never to be had. */
function loadParts(parts: string[]): Promise<(Uint8Array | undefined)[]> {
  const load = (part: string): Promise<Uint8Array> => fs.promises.readFile(path.join(FACTS, `${part}.json`));
  return Promise.all(parts.map(async (part) => (part.includes("/") ? undefined : load(part))));
}

/** The queries are those of `web/protocol`. One that has drifted from it panics, and so fails the build. */
async function analyse(session: Worker.Session, documents: Document[]): Promise<Example["replies"]> {
  const updates = documents.map((document) => ({ New: { provenance: "observed", ...document } }));
  const update = JSON.stringify({ documents: updates, choices: {}, edits: {} });
  const [analysis] = await answer(session, ["analyse-thoroughly", "null", update], loadParts);
  const [field] = await answer(session, ["field", "null"], loadParts);
  return [analysis, field];
}

export async function collectExamples(loader: string, module: Uint8Array): Promise<Example[]> {
  Object.assign(globalThis, { notePanic: console.error });
  const worker = (await import(pathToFileURL(loader).href)) as typeof Worker;
  await worker.default({ module_or_path: Promise.resolve(module) });
  const groups = JSON.parse(fs.readFileSync("web/examples.json", "utf8")) as { group: string; examples: Entry[] }[];
  const all: Example[] = [];
  for (const { group, examples } of groups) {
    for (const entry of examples) {
      const name = entry.case + (entry.recordedResponse ? "-recorded" : "");
      const documents = documentsOf(entry);
      const replies = await analyse(new worker.Session(), documents);
      all.push({ name, group, title: entry.title, about: entry.about, draft: { documents }, replies });
    }
  }
  return all;
}
