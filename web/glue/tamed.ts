// Lezer builds its trees by recursion. On absurdly nested text that overflows the stack, and the exception would pass
// through the app and leave it dead. Such a text goes without colours instead.

import type { LanguageSupport } from "@codemirror/language";
import { NodeType, Tree } from "@lezer/common";

export function tamed(support: LanguageSupport): LanguageSupport {
  const { parser } = support.language;
  const createParse = parser.createParse.bind(parser);
  parser.createParse = (input, fragments, ranges) => {
    const parse = createParse(input, fragments, ranges);
    const advance = parse.advance.bind(parse);
    parse.advance = () => {
      try {
        return advance();
      } catch {
        return new Tree(NodeType.none, [], [], input.length);
      }
    };
    return parse;
  };
  return support;
}
