// The recorded cases of `tests/cases`, as documents in the page's panes.

import fs from "node:fs";
import path from "node:path";

const CASES = "tests/cases";
const RECORDING = "recorded/3.1.0.json";

export interface Document {
  pane: string;
  name: string;
  text: string;
}

/** The parts of a recording, each named as its pane is. */
export type Recorded = "plan" | "response" | "state" | "live";

export function caseNames(): string[] {
  return fs.readdirSync(CASES).filter((name) => fs.existsSync(path.join(CASES, name, "main.tf")));
}

/** What the case has of its own files, and of the named parts of its recording. */
export function caseDocuments(name: string, recorded: Recorded[]): Document[] {
  const read = (file: string): string | undefined => {
    const place = path.join(CASES, name, file);
    return fs.existsSync(place) ? fs.readFileSync(place, "utf8") : undefined;
  };
  const field = (file: string, key: string): string | undefined => {
    const value = (JSON.parse(read(file) ?? "{}") as Record<string, unknown>)[key];
    return value === undefined ? undefined : `${JSON.stringify(value, undefined, 2)}\n`;
  };
  type Row = [pane: string, name: string, text: string | undefined];
  const all: Row[] = [
    ["manifest", "main.tf", fs.readFileSync(path.join(CASES, name, "main.tf"), "utf8")],
    ["manifest", "manifest.yaml", read("manifest.yaml")],
    ["schema", "crd.yaml", read("crd.yaml")],
    ["before", "main.tf", read("before.tf")],
    ["webhook", "webhook.json", field("case.json", "webhook")],
    ...recorded.map((part): Row => [part, `${part}.json`, field(RECORDING, part)]),
  ];
  return all.flatMap(([pane, name, text]) => (text === undefined ? [] : [{ pane, name, text }]));
}
