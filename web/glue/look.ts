// How the editor looks, and which language it shows. Its colours are the page's, from `web/styles/theme.css`.

import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { hcl } from "codemirror-lang-hcl";

import { tamed } from "./tamed.ts";

const LANGUAGES = { hcl: tamed(hcl()), json: tamed(json()), yaml: tamed(yaml()), text: [] };

/** People paste any format under any name, so the text decides, and the name only where the text does not. */
function recognise(name: string, text: Text): keyof typeof LANGUAGES {
  const start = text.sliceString(0, 2000).replace(/^\s*(#|\/\/|---).*$/gm, "");
  if (/\.(txt|log|md)$/.test(name)) {
    return "text";
  } else if (/^\s*(\[|\{\s*"[^"]*"\s*:)/.test(start)) {
    return "json";
  } else if (/^\s*(- )?[\w.]+:\s/.test(start)) {
    return "yaml";
  }
  return /\.ya?ml$/.test(name) ? "yaml" : "hcl";
}

/** The same language is always the same extension, so that two can be compared. */
export function languageOf(name: string, text: Text): Extension {
  return LANGUAGES[recognise(name, text)];
}

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName, tags.function(tags.variableName)], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.content, tags.attributeValue], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.escape], color: "var(--code-literal)" },
  { tag: [tags.propertyName, tags.definition(tags.variableName)], color: "var(--code-name)" },
  { tag: [tags.comment, tags.meta], color: "var(--muted)", fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 12px 0 8px" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "38px", padding: "0 4px 0 8px" },
  ".cm-foldGutter .cm-gutterElement": { padding: "0 2px", opacity: "0" },
  ".cm-gutters:hover .cm-foldGutter .cm-gutterElement": { opacity: "1" },
  ".cm-foldPlaceholder": { background: "var(--sunken)", color: "var(--muted)", border: "none", padding: "0 6px" },
  ".cm-lit-line": { background: "var(--lit)", boxShadow: "inset 3px 0 var(--lit-edge)" },
  ".cm-lit-text": { borderBottom: "2px solid var(--lit-edge)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--accent-soft)", outline: "1px solid var(--border-strong)" },
  ".cm-type-hint::after": {
    content: "attr(data-type)",
    marginLeft: "0.8ch",
    padding: "0 4px",
    borderRadius: "4px",
    background: "var(--hover)",
    color: "var(--muted)",
    fontSize: "0.85em",
    whiteSpace: "nowrap",
  },
  ".cm-type-reason, .cm-diagnostic": { padding: "6px 10px", overflowWrap: "anywhere" },
  ".cm-type-reason strong, .cm-tooltip code": { fontFamily: "var(--mono)", fontSize: "0.95em" },
  ".cm-diagnostic-error": { borderLeftColor: "var(--bad)" },
  ".cm-diagnostic-warning": { borderLeftColor: "var(--warn)" },
  ".cm-diagnosticAction": {
    display: "block",
    margin: "6px 0 2px",
    padding: "3px 8px",
    borderRadius: "5px",
    background: "var(--accent-solid)",
    textAlign: "left",
  },
  ".cm-tooltip-section:not(:first-child)": { borderTopColor: "var(--border)" },
  ".cm-lintRange-warning": { "--underline": "var(--warn)" },
  ".cm-lintRange-error, .cm-lintRange-warning": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--underline, var(--bad))",
    textDecorationSkipInk: "none",
    textUnderlineOffset: "3px",
  },
  ".cm-tooltip, .cm-panels": { background: "var(--sunken)", color: "var(--text)", fontFamily: "var(--sans)" },
  ".cm-tooltip": { border: "1px solid var(--border-strong)", borderRadius: "6px", maxWidth: "min(30rem, 85vw)" },
  ".cm-button, .cm-textfield": { background: "var(--surface)", color: "var(--text)", borderRadius: "4px" },
  ".cm-panel.cm-search [name=close]": { color: "var(--text)" },
});

export const look: Extension = [theme, syntaxHighlighting(colours)];
