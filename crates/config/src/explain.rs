//! The Evaluate stage of the trace.
//!
//! An expression does not know where in a manifest its value will land. So evaluation leaves notes under the spans of
//! the values that it makes, and for each unknown the unknowns that it came from. Walking the finished manifest then
//! gives each note its path, from the first cause to the last effect.

use std::collections::{HashMap, HashSet};

use morphscope_cty::{Path, Value};
use morphscope_syntax::Span;
use morphscope_trace::words::{a_type, code};
use morphscope_trace::{Effect, Event, Rule, Stage};

use crate::Arguments;
use crate::assume::steps;
use crate::eval::Evaluator;
use crate::hcl::ast::{Expr, ExprKind};

/// Causes kept for one expression, and followed for one place in a manifest.
const MOST_SOURCES: usize = 8;
const MOST_CAUSES: usize = 24;

pub struct Notes {
    on: bool,
    by_span: HashMap<Span, Note>,
    sources: HashMap<Span, Vec<Value>>,
    /// Why an attribute is unknown, by its identity, with the value that keeps the identity alive.
    pending: HashMap<usize, (String, Value)>,
    /// The operands with unknowns of the expressions in progress.
    operands: Vec<Value>,
}

enum Note {
    Assumed {
        reference: String,
        chosen: bool,
    },
    Pending(String),
    /// The function, and its first argument with an unknown.
    Call {
        name: String,
        before: Option<Value>,
        after: Value,
    },
    Unified {
        before: Value,
        after: Value,
    },
    Constrained {
        reference: String,
        before: Value,
        after: Value,
    },
    UnknownCondition(Value),
    UnknownLoop,
}

impl Notes {
    pub fn new(on: bool) -> Notes {
        Notes { on, by_span: HashMap::new(), sources: HashMap::new(), pending: HashMap::new(), operands: Vec::new() }
    }

    fn add(&mut self, span: Span, note: impl FnOnce() -> Note) {
        if self.on {
            self.by_span.entry(span).or_insert_with(note);
        }
    }

    pub fn begin(&self) -> usize {
        self.operands.len()
    }

    /// Closes an expression that [`Notes::begin`] opened.
    pub fn end(&mut self, start: usize, expr: &Expr, value: &Value) {
        if !self.on {
            return;
        }
        let operands = self.operands.split_off(start);
        if value.is_wholly_known() {
            return;
        }
        let passes_on = matches!(expr.kind, ExprKind::Traversal(..) | ExprKind::Name(_) | ExprKind::Wrapped(_));
        if !value.is_known() && !passes_on {
            operands.iter().for_each(|operand| self.derives(expr.span, operand));
            // `unknown(…)` is how an assumption is written, and the note on that says more.
            if let ExprKind::Call(call) = &expr.kind
                && call.name != "unknown"
            {
                let before = operands.into_iter().next();
                self.add(expr.span, || Note::Call { name: call.name.clone(), before, after: value.clone() });
            } else if let ExprKind::For(_) = expr.kind {
                self.add(expr.span, || Note::UnknownLoop);
            }
        }
        self.operands.push(value.clone());
    }

    /// Notes that what is unknown at a span is so because of this value.
    pub fn derives(&mut self, span: Span, source: &Value) {
        if self.on && !source.is_wholly_known() && source.origin() != Some(span) {
            let sources = self.sources.entry(span).or_default();
            if sources.len() < MOST_SOURCES {
                sources.push(source.clone());
            }
        }
    }

    pub fn pending(&mut self, attribute: &Value, why: impl FnOnce() -> String) {
        if self.on {
            self.pending.insert(attribute.identity(), (why(), attribute.clone()));
        }
    }

    /// Passes on the value of a reference.
    pub fn referred(&mut self, value: Value, span: Span) -> Value {
        if let Some((why, _)) = self.pending.get(&value.identity()).filter(|_| value.origin().is_none()) {
            self.by_span.entry(span).or_insert_with(|| Note::Pending(why.clone()));
        }
        value
    }

    pub fn assumed(&mut self, span: Span, reference: &str, chosen: bool) {
        self.add(span, || Note::Assumed { reference: reference.to_owned(), chosen });
    }

    pub fn unified(&mut self, span: Span, before: &Value, after: &Value) {
        self.derives(span, before);
        self.add(after.origin().unwrap_or(span), || Note::Unified { before: before.clone(), after: after.clone() });
    }

    pub fn constrained(&mut self, reference: &str, before: &Value, after: &Value) {
        if let Some(span) = after.origin().filter(|_| self.on && before.ty() != after.ty()) {
            self.add(span, || Note::Constrained {
                reference: reference.into(),
                before: before.clone(),
                after: after.clone(),
            });
        }
    }

    pub fn unknown_condition(&mut self, span: Span, value: &Value) {
        self.add(span, || Note::UnknownCondition(value.clone()));
    }
}

impl Evaluator<'_> {
    pub fn events(&self, arguments: &Arguments) -> Vec<Event> {
        if !self.notes.on {
            return Vec::new();
        }
        let at_root = |rule, sentence: String| Event::new(Stage::Evaluate, rule, Path::root(), sentence);
        if !arguments.errors.is_empty() {
            let errors = arguments.errors.iter().map(|error| {
                let sentence = format!("Terraform cannot evaluate this: {}", error.diagnostic.detail);
                at_root(Rule::ConfigurationError, sentence).effect(Effect::Failure).source(error.span)
            });
            return errors.collect();
        }
        let (manifest, mut events) = (&arguments.manifest, Vec::new());
        self.explain(manifest, None, &mut Path::root(), &mut events);
        let sentence = match manifest.is_wholly_known() {
            true => "Terraform evaluates the manifest, and all of it is known.",
            false => "Terraform evaluates the manifest, and part of it stays unknown until apply.",
        };
        events.push(
            at_root(Rule::ManifestEvaluated, sentence.into())
                .effect(Effect::Kept)
                .after(manifest)
                .source(manifest.origin()),
        );
        events
    }

    /// Where the unknowns and the assumed values in a typed resource's arguments come from.
    pub fn events_of_arguments(&self, arguments: &Value) -> Vec<Event> {
        let mut events = Vec::new();
        self.explain(arguments, None, &mut Path::root(), &mut events);
        // A schema converts every value, so its own type does not matter.
        let of_types = [Rule::TypedCollection, Rule::ConditionalUnifies, Rule::VariableConverted];
        events.retain(|event| !of_types.contains(&event.applied));
        events.iter_mut().for_each(|event| event.effect = event.effect.min(Effect::Changed));
        events
    }

    /// Notes why the unknowns in a resource's planned attributes are so.
    pub fn note_unknowns(&mut self, planned: &Value, why: impl Fn() -> String) {
        planned.walk(&Path::root(), &mut |_, value| {
            if !value.is_known() {
                self.notes.pending(value, &why);
            }
            self.notes.on && !value.is_wholly_known()
        });
    }

    fn explain(&self, value: &Value, parent: Option<&Value>, path: &mut Path, events: &mut Vec<Event>) {
        let start = events.len();
        if value.origin() != parent.and_then(Value::origin) {
            self.explain_causes(value, path, &mut HashSet::new(), events);
        }
        let event = |rule, sentence: String| Event::new(Stage::Evaluate, rule, path.clone(), sentence);
        let kind = value.ty().kind();
        if !value.is_known() && events.len() == start {
            let sentence = format!("This is {}.", an_unknown(value));
            events.push(event(Rule::UnknownValue, sentence).after(value).source(value.origin()));
        } else if events.len() == start
            && value.depth() > 0
            && value.ty().is_collection()
            && parent.is_none_or(|it| !it.ty().is_collection())
        {
            let literal = if value.ty().is_mapping() { "`{…}` is an object" } else { "`[…]` is a tuple" };
            let sentence =
                format!("This value is a typed {kind}, whereas a literal {literal}. The provider tells them apart.");
            events
                .push(event(Rule::TypedCollection, sentence).effect(Effect::Kept).after(value).source(value.origin()));
        }
        for (step, member) in steps(value) {
            path.push(step);
            self.explain(member, Some(value), path, events);
            path.pop();
        }
    }

    /// The notes on a value, after those on the unknowns that it came from.
    fn explain_causes(&self, value: &Value, path: &Path, seen: &mut HashSet<Span>, events: &mut Vec<Event>) {
        let Some(span) = value.origin().filter(|&span| seen.len() < MOST_CAUSES && seen.insert(span)) else { return };
        let sources = self.notes.sources.get(&span).filter(|_| !value.is_known());
        for unknown in sources.into_iter().flatten().filter_map(first_unknown) {
            self.explain_causes(unknown, path, seen, events);
        }
        let event = self.notes.by_span.get(&span).and_then(|note| self.describe(note, span, value, path));
        events.extend(event.map(|event| event.source(span)));
    }

    /// `None` where the note was left by another turn of a loop, for another value.
    fn describe(&self, note: &Note, span: Span, value: &Value, path: &Path) -> Option<Event> {
        let event = |rule, sentence: String| Event::new(Stage::Evaluate, rule, path.clone(), sentence).after(value);
        Some(match note {
            Note::Assumed { reference, chosen } => {
                let what = if value.is_known() { morphscope_trace::words::short(value) } else { an_unknown(value) };
                match chosen {
                    true => event(Rule::AssumedValue, format!("{} is {what}, as you chose.", code(reference))),
                    false => event(
                        Rule::AssumedValue,
                        format!("{} is not defined here, so it is assumed to be {what}.", code(reference)),
                    ),
                }
            }
            Note::Unified { before, after } if after.ty() == value.ty() => {
                let (from, to) = (a_type(before.ty()), a_type(after.ty()));
                let sentence = format!("Both results of a conditional must have one type, so {from} becomes {to}.");
                event(Rule::ConditionalUnifies, sentence).before(before)
            }
            Note::Constrained { reference, before, after } if after.ty() == value.ty() => {
                let (from, to) = (a_type(before.ty()), a_type(after.ty()));
                event(Rule::VariableConverted, format!("The type of {} turns {from} into {to}.", code(reference)))
                    .before(before)
            }
            _ if value.is_known() => return None,
            Note::Pending(why) => event(
                Rule::UnknownUntilApply,
                format!("{why}, so {} is {}.", code(self.source_text(span)), an_unknown(value)),
            ),
            Note::Call { name, before, after } => describe_call(name, before.as_ref(), after, event).after(after),
            Note::UnknownCondition(result) => {
                let sentence = format!("The condition is unknown, so the result is {}.", an_unknown(result));
                event(Rule::UnknownCondition, sentence).effect(effect_of(result))
            }
            Note::UnknownLoop => {
                let sentence = "The collection, a key or a condition of this `for` is unknown, so the whole result is \
                                unknown and has no type.";
                event(Rule::UnknownLosesType, sentence.into()).effect(Effect::Warning)
            }
            Note::Unified { .. } | Note::Constrained { .. } => return None,
        })
    }
}

fn describe_call(name: &str, before: Option<&Value>, after: &Value, event: impl Fn(Rule, String) -> Event) -> Event {
    let Some(before) = before else {
        return event(
            Rule::UnknownUntilApply,
            format!("`{name}()` is not known until apply, so it is {}.", an_unknown(after)),
        );
    };
    let was_untyped = !before.is_known() && before.ty().is_dynamic();
    let event = match (was_untyped, after.ty().is_dynamic()) {
        (false, true) => {
            let why = match name {
                "try" => "cannot tell yet whether an argument with an unknown will succeed",
                "yamldecode" | "jsondecode" => "cannot tell what an unknown text will hold",
                _ => "cannot tell the type of its result from an unknown argument",
            };
            let sentence = format!("`{name}()` {why}, so it erases the type: the result is an unknown of no type.");
            event(Rule::UnknownLosesType, sentence).effect(Effect::Warning)
        }
        (true, false) => event(
            Rule::UnknownGainsType,
            format!("`{name}()` gives the unknown a type: it is now {}.", an_unknown(after)),
        ),
        _ => event(
            Rule::UnknownSpreads,
            format!("An argument of `{name}()` is unknown, so its result is {}.", an_unknown(after)),
        ),
    };
    event.before(before)
}

fn first_unknown(value: &Value) -> Option<&Value> {
    if value.is_known() { first_unknown(value.members().find(|it| !it.is_wholly_known())?) } else { Some(value) }
}

fn an_unknown(value: &Value) -> String {
    match value.ty().is_dynamic() {
        true => "an unknown of no type".to_owned(),
        false => format!("an unknown {}", value.ty().friendly_name()),
    }
}

fn effect_of(unknown: &Value) -> Effect {
    if unknown.ty().is_dynamic() { Effect::Warning } else { Effect::Changed }
}
