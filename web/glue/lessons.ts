// A student's progress, in this browser alone: which of our lessons are solved, and the page that each visit was on.

import { withStorage } from "./preferences.ts";

const SOLVED_KEY = "morphscope.lessons.solved";
const PAGES_KEY = "morphscope.lessons.pages";
const MOST_PAGES = 200;

/** Both are lists of words with spaces between them, so that no stored text can be malformed. */
function words(key: string): string[] {
  let stored = "";
  withStorage((storage) => (stored = storage.getItem(key) ?? ""));
  return stored.split(" ").filter((word) => word !== "");
}

function keep(key: string, all: string[]): void {
  withStorage((storage) => {
    storage.setItem(key, all.join(" "));
  });
}

export function isSolved(name: string): boolean {
  return words(SOLVED_KEY).includes(name);
}

export function rememberSolved(name: string): void {
  keep(SOLVED_KEY, [...new Set([...words(SOLVED_KEY), name])]);
}

export function lessonPage(visit: string): number | undefined {
  const page = words(PAGES_KEY).find((word) => word.startsWith(`${visit}:`));
  return page === undefined ? undefined : Number(page.slice(visit.length + 1));
}

export function rememberLessonPage(visit: string, page: number): void {
  const others = words(PAGES_KEY).filter((word) => !word.startsWith(`${visit}:`));
  keep(PAGES_KEY, [...others, `${visit}:${page}`].slice(-MOST_PAGES));
}
