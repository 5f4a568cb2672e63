//! Templates, and the way back from their output to the text that made it.
//!
//! A manifest is often YAML inside a heredoc or a template file. The [`TextMap`] lets `yamldecode` give each value
//! the line on which it was written.

use morphscope_cty::{Refinement, Type, Value, convert};
use morphscope_syntax::Span;

use super::{Evaluator, STEP, Scope, printing_cost};
use crate::assume::Shape;
use crate::hcl::ast::{Expr, Part};
use crate::limits;

/// Where each run of a string came from.
pub struct TextMap {
    /// Keeps the string's identity its own.
    _text: Value,
    runs: Vec<Run>,
}

struct Run {
    /// Its offset in the string.
    start: usize,
    source: Span,
    /// It is a copy of its source, byte for byte.
    verbatim: bool,
}

impl TextMap {
    pub fn verbatim(text: &Value, source: Span) -> TextMap {
        TextMap { _text: text.clone(), runs: vec![Run { start: 0, source, verbatim: true }] }
    }

    /// The place in an input of a place in the string.
    pub fn locate(&self, span: Span) -> Option<Span> {
        let run_at = |offset: u32| self.runs[..self.runs.partition_point(|run| run.start <= offset as usize)].last();
        let (first, last) = (run_at(span.start)?, run_at(span.end.saturating_sub(1).max(span.start))?);
        let within = |run: &Run, offset: u32| run.verbatim.then(|| run.source.start + offset - run.start as u32);
        let start = within(first, span.start).unwrap_or(first.source.start);
        let end = within(last, span.end).unwrap_or(last.source.end);
        Some(Span { source: first.source.source, start, end: end.max(start) })
    }
}

#[derive(Default)]
struct Output {
    text: String,
    runs: Vec<Run>,
    /// From the first unknown part on, the text so far is only a prefix.
    unknown: bool,
    sensitive: bool,
}

impl Output {
    fn push(&mut self, text: &str, source: Span, is_literal: bool) {
        if !self.unknown && !text.is_empty() {
            let verbatim = is_literal && text.len() == source.range().len();
            self.runs.push(Run { start: self.text.len(), source, verbatim });
            self.text.push_str(text);
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn template(&mut self, parts: &[Part], span: Span, scope: &Scope) -> Value {
        let mut output = Output::default();
        self.render(parts, span, scope, &mut output);
        if output.unknown {
            return unknown_with_prefix(&output.text).sensitive_if(output.sensitive);
        }
        let value = Value::string(output.text.as_str());
        if output.text.contains('\n') {
            self.text_maps.insert(value.identity(), TextMap { _text: value.clone(), runs: output.runs });
        }
        value.sensitive_if(output.sensitive)
    }

    fn render(&mut self, parts: &[Part], span: Span, scope: &Scope, output: &mut Output) {
        for part in parts {
            let length = output.text.len();
            match part {
                Part::Text(text, source) => output.push(text, *source, true),
                Part::Interpolation(expr, source) => self.interpolate(expr, *source, scope, output),
                Part::If(condition, then, otherwise) => {
                    let test = self.condition(condition, scope);
                    output.sensitive |= test.is_sensitive();
                    match test.as_bool() {
                        Some(choice) => self.render(if choice { then } else { otherwise }, span, scope, output),
                        None => output.unknown = true,
                    }
                }
                Part::For(each, body) => {
                    let (turns, sensitive) = self.turns(each, scope);
                    output.sensitive |= sensitive;
                    output.unknown |= turns.is_none();
                    for turn in turns.iter().flatten() {
                        self.render(body, span, turn, output);
                    }
                }
            }
            if output.text.len() > limits::STRING_BYTES {
                self.too_large(span);
            }
            if !self.spend(STEP / 2 + (output.text.len() - length) / 8, span) {
                return;
            }
            // A directive with an unknown in it is unknown as a whole.
            if output.unknown {
                output.text.truncate(length);
            }
        }
    }

    fn interpolate(&mut self, expr: &Expr, source: Span, scope: &Scope, output: &mut Output) {
        const INVALID: &str = "Invalid template interpolation value";
        let value = self.eval_as(expr, scope, Shape::Text);
        output.sensitive |= value.is_sensitive();
        if value.is_null() {
            self.error(
                expr.span,
                INVALID,
                "The expression result is null. Cannot include a null value in a string template.",
            );
        } else if !value.is_known() {
            output.unknown = true;
        } else if self.spend(printing_cost(&value), source) {
            match convert(&value, &Type::String) {
                Ok(text) => output.push(text.as_str().unwrap_or_default(), source, false),
                Err(error) => {
                    self.error(
                        expr.span,
                        INVALID,
                        format!("Cannot include the given value in a string template: {error}."),
                    );
                }
            }
        }
    }
}

/// An unknown string that starts with this text, as far as Terraform trusts it: a last letter might yet combine with
/// an accent that follows.
pub fn unknown_with_prefix(text: &str) -> Value {
    const LONGEST: usize = 128;
    let mut prefix = &text[..text.floor_char_boundary(LONGEST)];
    if let Some(last) = prefix.chars().next_back().filter(|&last| !"-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'".contains(last)) {
        prefix = &prefix[..prefix.len() - last.len_utf8()];
    }
    Value::refined(
        Type::String,
        Refinement { prefix: (!prefix.is_empty()).then(|| prefix.into()), ..Refinement::NOT_NULL },
    )
}
