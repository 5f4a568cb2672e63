//! Templates, and the way back from their output to the text that made it.
//!
//! A manifest is often YAML inside a heredoc or a template file. The [`TextMap`] lets `yamldecode` give each value
//! the line on which it was written.

use morphscope_cty::{MadeUp, Refinement, Type, Value, convert};
use morphscope_syntax::{Node, Span};

use super::{Evaluator, STEP, Scope, printing_cost};
use crate::assume::Shape;
use crate::hcl::ast::{Expr, Part};
use crate::limits;

/// Where each run of a string came from.
pub struct TextMap {
    /// Keeps the string's identity its own.
    text: Value,
    runs: Vec<Run>,
    /// The made-up values that bear on the string and have no run of their own.
    without_runs: MadeUp,
}

struct Run {
    /// Its offset in the string.
    start: usize,
    source: Span,
    /// It is a copy of its source, byte for byte.
    verbatim: bool,
    made_up: MadeUp,
}

impl TextMap {
    pub fn verbatim(text: &Value, source: Span) -> TextMap {
        let runs = vec![Run { start: 0, source, verbatim: true, made_up: MadeUp::NONE }];
        TextMap { text: text.clone(), runs, without_runs: MadeUp::NONE }
    }

    /// The part of this string's mark that no run accounts for. The mark may have grown since the string was rendered.
    pub fn unplaced_mark(&self, text: &Value) -> MadeUp {
        if self.text.made_up() == text.made_up() { self.without_runs } else { text.made_up() }
    }

    /// Gives a decoded value its place and its mark. A collection is marked by its keys, and by a run that it starts in.
    pub fn place(&self, value: Value, node: &Node) -> Value {
        let index = |offset: u32| self.runs.partition_point(|run| run.start <= offset as usize).saturating_sub(1);
        let within = |span: Span| {
            let runs = self.runs.get(index(span.start)..=index(span.end.saturating_sub(1).max(span.start)));
            runs.unwrap_or_default().iter().fold(MadeUp::NONE, |all, run| all.and(run.made_up))
        };
        let own = if node.text().is_some() { node.span } else { Span { end: node.span.start, ..node.span } };
        let made_up = node.entries().iter().fold(within(own), |all, entry| all.and(within(entry.key.span)));
        value.with_origin(self.locate(node.span)).depending_on(made_up)
    }

    /// The place in an input of a place in the string.
    fn locate(&self, span: Span) -> Option<Span> {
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
    /// The made-up values that have left no text.
    without_runs: MadeUp,
}

impl Output {
    fn push(&mut self, text: &str, source: Span, is_literal: bool, made_up: MadeUp) {
        if text.trim().is_empty() {
            self.without_runs = self.without_runs.and(made_up);
        }
        if !self.unknown && !text.is_empty() {
            let verbatim = is_literal && text.len() == source.range().len();
            self.runs.push(Run { start: self.text.len(), source, verbatim, made_up });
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
        let value =
            Value::string(output.text.as_str()).depending_on(self.basis.choices.and(self.basis.within_operands));
        if output.text.contains('\n') {
            let without_runs = output.without_runs.and(self.basis.choices);
            self.text_maps.insert(value.identity(), TextMap { text: value.clone(), runs: output.runs, without_runs });
        }
        value.sensitive_if(output.sensitive)
    }

    fn render(&mut self, parts: &[Part], span: Span, scope: &Scope, output: &mut Output) {
        for part in parts {
            let length = output.text.len();
            match part {
                Part::Text(text, source) => output.push(text, *source, true, MadeUp::NONE),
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
        let mut value = self.eval_as(expr, scope, Shape::Text);
        let fault = match value.ty() {
            _ if value.is_null() => {
                Some("The expression result is null. Cannot include a null value in a string template.".to_owned())
            }
            ty if value.is_known() && !ty.is_primitive() => convert(&value, &Type::String)
                .err()
                .map(|error| format!("Cannot include the given value in a string template: {error}.")),
            _ => None,
        };
        if let Some(detail) = fault {
            // Only this one value counts. The template's other interpolations have no part in the error.
            if self.catching > 0 || self.basis.of_place().and(value.made_up()).is_none() {
                self.error_in_text(expr.span, "Invalid template interpolation value", detail);
                return;
            }
            let assumed = self.assume_result(expr, &detail, scope);
            value = self.fit(assumed, Shape::Text);
            self.basis.add_operand(&value);
        }
        output.sensitive |= value.is_sensitive();
        if !value.is_known() {
            output.unknown = true;
        } else if self.spend(printing_cost(&value), source)
            && let Ok(text) = convert(&value, &Type::String)
        {
            output.push(text.as_str().unwrap_or_default(), source, false, value.made_up());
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
