// The lessons as the page fetches them: each one's name and its Markdown, in the order of the files' numbers.

import fs from "node:fs";
import path from "node:path";

import type { Document } from "./cases.ts";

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

/** The files that a lesson starts with: the fences that name a language, a pane and a file. */
export function lessonDocuments(lesson: string): Document[] {
  const fences = [...lesson.matchAll(/^```\S+ (\S+) (\S+)\n([^]*?)^```$/gm)];
  return fences.map(([, pane = "", name = "", text = ""]) => ({ pane, name, text }));
}
