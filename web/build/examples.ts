// The examples menu: `web/examples.json` names recorded cases, so what the page shows first is also under test.

import fs from "node:fs";

import { caseDocuments, type Document } from "./cases.ts";

interface Entry {
  case: string;
  /** Whether the Response pane gets what the real API server answered. */
  recordedResponse?: boolean;
  title: string;
  about: string;
}

/** As `Example` in `web/app/src/examples.rs`. */
interface Example {
  name: string;
  group: string;
  title: string;
  about: string;
  draft: { documents: Document[] };
}

export function collectExamples(): Example[] {
  const groups = JSON.parse(fs.readFileSync("web/examples.json", "utf8")) as { group: string; examples: Entry[] }[];
  return groups.flatMap(({ group, examples }) =>
    examples.map((entry) => {
      const name = entry.case + (entry.recordedResponse ? "-recorded" : "");
      const documents = caseDocuments(entry.case, entry.recordedResponse ? ["response"] : []);
      return { name, group, title: entry.title, about: entry.about, draft: { documents } };
    }),
  );
}
