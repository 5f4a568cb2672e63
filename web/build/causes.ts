// The reference of causes as a page of the site. A finding links to its entry there.

import fs from "node:fs";

import { marked } from "marked";

export function causesPage(assets: string): string {
  const entries = marked(fs.readFileSync("docs/cause-reference.md", "utf8"), { async: false });
  return `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self'; img-src 'self' data:" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <meta name="referrer" content="no-referrer" />
  <title>Causes · Morphscope</title>
  <link rel="icon" type="image/svg+xml" href="${assets}/icon.svg" />
  <link rel="stylesheet" href="${assets}/styles.css" />
  <main class="reference"><a href="./">Morphscope</a>${entries.replace(/<h2>([a-z-]+)/g, '<h2 id="$1">$1')}</main>
</html>
`;
}
