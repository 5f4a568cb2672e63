// The reference of causes as a page of the site. A finding links to its entry there.

import fs from "node:fs";

import { marked } from "marked";

import { collectLessons } from "./lessons.ts";

/** A link to each lesson that teaches a cause. */
function lessonsOn(cause: string): string {
  const teaching = collectLessons().filter(([, text]) => text.includes(`\n> Cause: \`${cause}\`\n`));
  const title = (text: string): string => marked.parseInline(/^# (.*)/.exec(text)?.[1] ?? "", { async: false });
  return teaching.map(([name, text]) => `<p>Lesson: <a href="./?lesson=${name}">${title(text)}</a></p>`).join("");
}

export function causesPage(assets: string): string {
  const entries = marked(fs.readFileSync("docs/cause-reference.md", "utf8"), { async: false });
  const linked = entries.replace(/<h2>([a-z-]+)(.*?<\/h2>)/g, (_, id: string, rest: string) => {
    return `<h2 id="${id}">${id}${rest}${lessonsOn(id)}`;
  });
  return `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self'; img-src 'self' data:" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <meta name="referrer" content="no-referrer" />
  <title>Causes · Morphscope</title>
  <link rel="icon" type="image/svg+xml" href="${assets}/icon.svg" />
  <link rel="stylesheet" href="${assets}/styles.css" />
  <main class="reference"><a href="./">Morphscope</a>${linked}</main>
</html>
`;
}
