// The drafts that a first visit is expected to open with. What their verdicts run goes into the first download.

import fs from "node:fs";
import path from "node:path";

import { caseDocuments, caseNames, type Document } from "./cases.ts";
import { collectExamples } from "./examples.ts";
import { collectLessons, lessonDocuments } from "./lessons.ts";

/** Cases that probe the model's corners. What only they run is not worth its bytes. */
const RARE = /^(edge-|random-|release-|hcl-encoders$)/;
const PASTES = ["tests/pastes", "tests/pastes/errors"];
const SNAPSHOTS = "tests/links";
const RESOURCES = "tests/resources";

function texts(folder: string, pattern: RegExp): string[] {
  const names = fs.readdirSync(folder).filter((name) => pattern.test(name));
  return names.map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
}

/** Links, and scenario files, which are what drafts are stored as. */
export function firstSnapshots(): string[] {
  return texts(SNAPSHOTS, /^v\d+-/).map((text) => text.trim());
}

/** A case as people have it: its configuration, just its YAML, its plan, or that with what came before and after. */
function formsOf(name: string): Document[][] {
  const configured = caseDocuments(name, []);
  const schema = configured.filter(({ pane }) => pane === "schema");
  const recorded = caseDocuments(name, ["plan", "response", "state", "live"]).slice(configured.length);
  const withSchema = (documents: Document[]): Document[][] => (documents.length > 0 ? [[...documents, ...schema]] : []);
  return [
    configured,
    ...withSchema(configured.filter((document) => document.name === "manifest.yaml")),
    ...withSchema(recorded.filter(({ pane }) => pane === "plan")),
    ...withSchema(recorded),
  ];
}

/** Another provider's resource: its plan, and that with a later one. */
function plansOf(name: string): Document[][] {
  const documents = ["plan", "second-plan", "provider-schema"].map((pane) => {
    return { pane, name: `${pane}.json`, text: fs.readFileSync(path.join(RESOURCES, name, `${pane}.json`), "utf8") };
  });
  return [documents.slice(0, 1), documents];
}

export function firstDrafts(): Document[][] {
  const pastes = PASTES.flatMap((folder) => texts(folder, /\.txt$/));
  return [
    ...collectExamples().map(({ draft }) => draft.documents),
    ...collectLessons().map(([, text]) => lessonDocuments(text)),
    ...caseNames().filter((name) => !RARE.test(name)).flatMap(formsOf),
    ...fs.readdirSync(RESOURCES).flatMap(plansOf),
    ...pastes.map((text) => [{ pane: "error", name: "error.txt", text }]),
  ];
}
