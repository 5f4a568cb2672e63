// The examples menu: `web/examples.json` names recorded cases, so what the page shows first is also under test.

import fs from "node:fs";
import path from "node:path";

const CASES = "tests/cases";

interface Entry {
  case: string;
  /** Whether the Response pane gets what the real API server answered. */
  recordedResponse?: boolean;
  title: string;
  about: string;
}

export interface Document {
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
}

function documents(entry: Entry): Document[] {
  const read = (file: string): string => fs.readFileSync(path.join(CASES, entry.case, file), "utf8");
  const optional = (file: string): string | undefined =>
    fs.existsSync(path.join(CASES, entry.case, file)) ? read(file) : undefined;
  const field = (file: string, name: string): string | undefined => {
    const value = (JSON.parse(read(file)) as Record<string, unknown>)[name];
    return value === undefined ? undefined : `${JSON.stringify(value, undefined, 2)}\n`;
  };
  const all: [pane: string, name: string, text: string | undefined][] = [
    ["manifest", "main.tf", read("main.tf")],
    ["schema", "crd.yaml", optional("crd.yaml")],
    ["before", "main.tf", optional("before.tf")],
    ["webhook", "webhook.json", field("case.json", "webhook")],
    ["response", "response.json", entry.recordedResponse ? field("recorded/3.1.0.json", "response") : undefined],
  ];
  return all.flatMap(([pane, name, text]) => (text === undefined ? [] : [{ pane, name, text }]));
}

export function collectExamples(): Example[] {
  const groups = JSON.parse(fs.readFileSync("web/examples.json", "utf8")) as { group: string; examples: Entry[] }[];
  return groups.flatMap(({ group, examples }) =>
    examples.map((entry) => {
      const name = entry.case + (entry.recordedResponse ? "-recorded" : "");
      return { name, group, title: entry.title, about: entry.about, draft: { documents: documents(entry) } };
    }),
  );
}
