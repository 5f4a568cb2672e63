//! Templates: escapes, `~` and the indentation of `<<-`.
//!
//! Terraform cuts a template's text into lines, and both kinds of stripping work on those. So `~}` takes the rest of
//! its own line and never the next one's indentation. The template is flattened, stripped, and folded up again.

use std::ops::Range;

use hcl::edit::template::{Directive, Element, Strip, Template};
use morphscope_syntax::Problem;

use super::Text;
use super::ast::{Expr, ExprKind, Loop, Part};
use super::lower::range_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Quoted,
    /// With the offset of its first line of text, and whether it was opened by `<<-`.
    Heredoc {
        start: usize,
        flush: bool,
    },
    Bare,
}

enum Token {
    Text(Range<usize>),
    Mark(Strip, Mark),
}

enum Mark {
    Interpolation(Expr, Range<usize>),
    If(Expr),
    For(Loop),
    Else,
    End,
}

impl Text<'_> {
    pub(super) fn lower_template(&self, template: &Template, form: Form) -> Result<ExprKind, Problem> {
        let mut tokens = Vec::new();
        self.flatten(template, if let Form::Heredoc { start, .. } = form { start } else { 0 }, &mut tokens)?;
        self.strip_beside_marks(&mut tokens, form);
        if matches!(form, Form::Heredoc { flush: true, .. }) {
            self.strip_indentation(&mut tokens);
        }
        let (mut parts, _) = self.fold(&mut tokens.into_iter(), form);
        Ok(match (parts.pop(), parts.is_empty()) {
            (Some(Part::Interpolation(only, _)), true) => ExprKind::Wrapped(Box::new(only)),
            (last, _) => ExprKind::Template(parts.into_iter().chain(last).collect()),
        })
    }

    fn flatten(&self, template: &Template, start: usize, tokens: &mut Vec<Token>) -> Result<(), Problem> {
        for element in template {
            match element {
                Element::Literal(literal) => {
                    let range = range_of(literal);
                    let mut offset = range.start.max(start);
                    for line in self.source_of(offset..range.end).split_inclusive('\n') {
                        tokens.push(Token::Text(offset..offset + line.len()));
                        offset += line.len();
                    }
                }
                Element::Interpolation(it) => {
                    tokens.push(Token::Mark(it.strip, Mark::Interpolation(self.lower(&it.expr)?, range_of(it))));
                }
                Element::Directive(directive) => self.flatten_directive(directive, tokens)?,
            }
        }
        Ok(())
    }

    fn flatten_directive(&self, directive: &Directive, tokens: &mut Vec<Token>) -> Result<(), Problem> {
        match directive {
            Directive::If(it) => {
                tokens.push(Token::Mark(it.if_expr.strip, Mark::If(self.lower(&it.if_expr.cond_expr)?)));
                self.flatten(&it.if_expr.template, 0, tokens)?;
                if let Some(otherwise) = &it.else_expr {
                    tokens.push(Token::Mark(otherwise.strip, Mark::Else));
                    self.flatten(&otherwise.template, 0, tokens)?;
                }
                tokens.push(Token::Mark(it.endif_expr.strip, Mark::End));
            }
            Directive::For(it) => {
                let head = &it.for_expr;
                let each = self.lower_loop(head.key_var.as_deref(), &head.value_var, &head.collection_expr)?;
                tokens.push(Token::Mark(head.strip, Mark::For(each)));
                self.flatten(&head.template, 0, tokens)?;
                tokens.push(Token::Mark(it.endfor_expr.strip, Mark::End));
            }
        }
        Ok(())
    }

    fn strip_beside_marks(&self, tokens: &mut [Token], form: Form) {
        let escapes: &[&str] = if form == Form::Quoted { &["\\n", "\\r", "\\t"] } else { &[] };
        for index in 1..tokens.len() {
            match &mut tokens[index - 1..=index] {
                [Token::Text(range), Token::Mark(strip, _)] if strip.strip_start() => {
                    let mut text = self.source_of(range.clone()).trim_end();
                    let is_unescaped =
                        |before: &&str| (before.len() - before.trim_end_matches('\\').len()).is_multiple_of(2);
                    while let Some(before) = escapes.iter().find_map(|it| text.strip_suffix(it)).filter(is_unescaped) {
                        text = before.trim_end();
                    }
                    range.end = range.start + text.len();
                }
                [Token::Mark(strip, _), Token::Text(range)] if strip.strip_end() => {
                    let mut text = self.source_of(range.clone()).trim_start();
                    while let Some(after) = escapes.iter().find_map(|it| text.strip_prefix(it)) {
                        text = after.trim_start();
                    }
                    range.start = range.end - text.len();
                }
                _ => {}
            }
        }
    }

    fn strip_indentation(&self, tokens: &mut [Token]) {
        let (mut least, mut starts_line, mut indented) = (usize::MAX, true, Vec::new());
        for token in tokens {
            let Token::Text(range) = token else {
                least = if starts_line { 0 } else { least };
                starts_line = false;
                continue;
            };
            let text = self.source_of(range.clone());
            if starts_line && !(text.trim_start().is_empty() && text.ends_with('\n')) {
                least = least.min(text.chars().take_while(|c| c.is_whitespace()).count());
                indented.push(range);
            }
            starts_line = text.ends_with('\n');
        }
        for range in indented {
            range.start += self.source_of(range.clone()).chars().take(least).map(char::len_utf8).sum::<usize>();
        }
    }

    /// Reads parts up to the end of a directive, and says whether that was an `else`.
    fn fold(&self, tokens: &mut impl Iterator<Item = Token>, form: Form) -> (Vec<Part>, bool) {
        let mut parts = Vec::new();
        while let Some(token) = tokens.next() {
            parts.push(match token {
                Token::Text(range) => Part::Text(unescape(self.source_of(range.clone()), form), self.span(range)),
                Token::Mark(_, Mark::Interpolation(expr, range)) => Part::Interpolation(expr, self.span(range)),
                Token::Mark(_, Mark::If(condition)) => {
                    let (then, has_else) = self.fold(tokens, form);
                    Part::If(condition, then, if has_else { self.fold(tokens, form).0 } else { Vec::new() })
                }
                Token::Mark(_, Mark::For(each)) => Part::For(each, self.fold(tokens, form).0),
                Token::Mark(_, Mark::Else) => return (parts, true),
                Token::Mark(_, Mark::End) => break,
            });
        }
        (parts, false)
    }
}

fn unescape(text: &str, form: Form) -> String {
    let text = text.replace("$${", "${").replace("%%{", "%{");
    if form != Form::Quoted {
        return text;
    }
    let (mut plain, mut chars) = (String::with_capacity(text.len()), text.chars());
    while let Some(c) = chars.next() {
        plain.extend(match (c == '\\').then(|| chars.next()).flatten() {
            None => Some(c),
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some(size @ ('u' | 'U')) => {
                let digits: String = chars.by_ref().take(if size == 'u' { 4 } else { 8 }).collect();
                u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32)
            }
            escaped => escaped,
        });
    }
    plain
}
