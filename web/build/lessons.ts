// The lessons as the page fetches them: each one's name and its Markdown, in the order of the files' numbers.

import fs from "node:fs";
import path from "node:path";

const LESSONS = "web/lessons";

export function collectLessons(): [name: string, text: string][] {
  return fs
    .readdirSync(LESSONS)
    .sort()
    .flatMap((file): [string, string][] => {
      const name = /^\d+-(.+)\.md$/.exec(file)?.[1];
      return name === undefined ? [] : [[name, fs.readFileSync(path.join(LESSONS, file), "utf8")]];
    });
}
