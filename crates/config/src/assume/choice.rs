//! Values from outside the configuration: the user's choices, and what a plan or a state supplies.
//!
//! A choice is an HCL value, or plain text for a string. `unknown(TYPE, VALUE)` may stand anywhere in it: it is
//! unknown while planning and `VALUE` at apply.

use std::collections::BTreeMap;

use morphscope_cty::{Number, Step, Type, Value, convert};
use morphscope_syntax::{Problem, Span};
use morphscope_trace::words::{code, short};

use super::shape::placeholder_text;
use super::{Shape, Timing, steps};
use crate::Assumption;
use crate::eval::{Evaluator, Key, Phase, Scope};
use crate::hcl::Text;
use crate::hcl::ast::{Access, Expr};

/// Splits `REFERENCE=VALUE` at the first `=` that is not inside the reference's brackets or quotes.
pub fn split_assumption(text: &str) -> Option<(&str, &str)> {
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    for (offset, c) in text.char_indices() {
        match c {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '"' => quoted = !quoted,
            _ if quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            '=' if depth == 0 && offset > 0 => return Some((text[..offset].trim(), text[offset + 1..].trim())),
            _ => {}
        }
    }
    None
}

fn read_choice(text: &str, span: Span) -> Result<Expr, Problem> {
    let text = if text.trim() == "unknown" { "unknown(any)" } else { text.trim() };
    let is_call = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').starts_with('(');
    let is_number = Number::parse(text).is_some_and(|number| number.to_plain_string() == text && !number.is_infinite());
    if is_call || is_number || text.starts_with(['"', '[', '{']) || matches!(text, "true" | "false" | "null") {
        Text::computed(text, span).expression()
    } else {
        Ok(Expr::literal(Value::string(text), span))
    }
}

impl Evaluator<'_> {
    /// Takes in the user's choices, and returns those that cannot be read, each with the cause.
    pub fn check_choices(&mut self) -> Vec<(String, String)> {
        let mut invalid = Vec::new();
        for (reference, text) in &self.context.assumptions {
            let mut trial = Evaluator::new(self.project, self.context, Phase::Apply);
            let cause = match read_choice(text, Span::new(Default::default(), 0..0)) {
                Ok(expr) => {
                    let errors = trial.eval_caught(&expr, &Scope::for_assumption()).1;
                    errors.into_iter().next().map(|it| it.diagnostic.detail).or(trial.refusal.map(|it| it.message))
                }
                Err(problem) => Some(problem.message),
            };
            match cause {
                Some(cause) => invalid.push((reference.clone(), cause)),
                None => _ = self.stand_ins.choices.insert(reference, None),
            }
        }
        invalid
    }

    pub fn chosen(&mut self, reference: &str, span: Span) -> Option<Value> {
        if self.stand_ins.choices.get(reference)?.is_none() {
            let expr = read_choice(&self.context.assumptions[reference], span).ok()?;
            let scope = Scope::for_assumption().with(PLACEHOLDER.into(), Value::string(placeholder_text(reference)));
            let had_invented = std::mem::take(&mut self.invented);
            let mut value = self.eval_caught(&expr, &scope).0;
            if self.invented {
                let mark = self.stand_ins.mark_for(reference.to_owned(), value.clone());
                value = value.depending_on(mark);
            }
            self.invented |= had_invented;
            self.notes.assumed(span, reference, true);
            *self.stand_ins.choices.get_mut(reference)? = Some((value, span));
        }
        self.stand_ins.choices[reference].as_ref().map(|(value, _)| value.clone())
    }

    /// The choice for the longest start of a traversal that has one, and the number of steps that it covers.
    pub fn chosen_for_traversal(&mut self, root: &str, accesses: &[Access], span: Span) -> Option<(Value, usize)> {
        if self.stand_ins.choices.is_empty() {
            return None;
        }
        let (mut reference, mut longest) = (root.to_owned(), None);
        for (index, key) in accesses.iter().map_while(Key::written).enumerate() {
            reference.push_str(&key.text());
            // A variable takes its choice itself, so that its type constraint applies.
            let is_variable = index == 0 && root.rsplit('.').next() == Some("var");
            if !is_variable && self.stand_ins.choices.contains_key(reference.as_str()) {
                longest = Some((reference.clone(), index + 1));
            }
        }
        longest.and_then(|(reference, taken)| Some((self.chosen(&reference, span)?, taken)))
    }

    /// `unknown(TYPE)` and `unknown(TYPE, VALUE)`.
    pub fn unknown_call(&mut self, arguments: &[Expr], span: Span, scope: &Scope) -> Value {
        let ([ty] | [ty, _]) = arguments else {
            return self.error(span, "Invalid unknown", "Write `unknown(TYPE)` or `unknown(TYPE, VALUE_AT_APPLY)`.");
        };
        let constraint = self.constraint(ty);
        if self.phase == Phase::Plan {
            return Value::unknown(constraint.ty());
        }
        self.invented |= arguments.len() == 1;
        let value = match arguments.get(1) {
            Some(later) => self.eval(later, scope),
            None => {
                example(&constraint.required_type(), scope.get(PLACEHOLDER).and_then(Value::as_str).unwrap_or("value"))
            }
        };
        constraint.apply(&value).unwrap_or_else(|error| {
            self.error(span, "Invalid unknown", format!("The value at apply does not fit the type: {error}."))
        })
    }

    /// The user's choice for a reference, or else what a plan or a state says.
    pub(super) fn outside_value(&mut self, reference: &str, span: Span) -> Option<Value> {
        self.chosen(reference, span).or_else(|| self.found_in(&self.context.supplied, reference, span))
    }

    /// A value under this reference, or the instances under it as a whole.
    pub(super) fn found_in(
        &mut self,
        supplied: &BTreeMap<String, Value>,
        reference: &str,
        span: Span,
    ) -> Option<Value> {
        if let Some(value) = supplied.get(reference) {
            return Some(self.without_untyped_unknowns(value, reference, span));
        }
        let opening = format!("{reference}[");
        let keyed =
            supplied.range(opening.clone()..).map_while(|(key, it)| Some((key, key.strip_prefix(&opening)?, it)));
        let (mut counted, mut named) = (BTreeMap::new(), BTreeMap::new());
        for (address, key, value) in keyed {
            let Some(key) = key.strip_suffix(']').filter(|key| !key.contains("].")) else { continue };
            let value = self.without_untyped_unknowns(value, address, span);
            match key.parse::<usize>() {
                Ok(index) => counted.insert(index, value),
                Err(_) => named.insert(key.trim_matches('"').into(), value),
            };
        }
        let whole = if named.is_empty() { Value::tuple(counted.into_values().collect()) } else { Value::object(named) };
        Some(whole).filter(|whole| whole.depth() > 0)
    }

    /// A plan does not say the type of an unknown, nor its value at apply, so each becomes a stand-in.
    fn without_untyped_unknowns(&mut self, value: &Value, reference: &str, span: Span) -> Value {
        if value.is_wholly_known() {
            return value.clone();
        } else if !value.is_known() {
            let chosen = self.chosen(reference, span);
            return chosen.unwrap_or_else(|| self.new_stand_in(reference.to_owned(), Timing::Planned, None, span));
        }
        let mut steps = steps(value).into_iter().map(|(step, _)| match step {
            Step::Attr(name) | Step::Key(name) => Key::Attr(name).text(),
            Step::Index(index) => format!("[{index}]"),
        });
        value.map_members(|it| {
            self.without_untyped_unknowns(it, &(reference.to_owned() + &steps.next().unwrap_or_default()), span)
        })
    }

    /// Words each stand-in as a clause that can follow "if", under the number of its mark.
    pub fn add_conditions(&self, conditions: &mut BTreeMap<usize, String>) {
        for stand_in in &self.stand_ins.all {
            let clause = || match (&stand_in.backing, stand_in.value.is_known()) {
                _ if self.stand_ins.clauses.contains_key(&stand_in.reference) => stand_in.reference.clone(),
                _ if let Some(read) = self.whole.as_ref().and_then(|whole| whole.late_read_in(&stand_in.reference)) => {
                    format!("{} finds anything there", code(&read.address))
                }
                (Some(_), _) => format!("{} has only the attributes that its block sets", code(&stand_in.reference)),
                (None, false) => format!("{} is not known until apply", code(&stand_in.reference)),
                (None, true) => format!("{} is {}", code(&stand_in.reference), short(&stand_in.value)),
            };
            conditions.extend(stand_in.mark.numbers().map(|number| (number, clause())));
        }
    }

    /// The choices that were used and the stand-ins that were, in the order of their first uses. None after a
    /// refusal, which may be for making too many.
    pub fn assumptions(&self) -> Vec<Assumption> {
        if self.refusal.is_some() {
            return Vec::new();
        }
        let chosen = self.stand_ins.choices.iter().filter_map(|(&reference, used)| {
            let (value, span) = used.as_ref()?;
            let text = self.context.assumptions[reference].clone();
            let known =
                if value.is_wholly_known() { value.clone() } else { example(value.ty(), &placeholder_text(reference)) };
            let alternatives = alternatives(&known, &text);
            Some(Assumption {
                reference: reference.into(),
                span: *span,
                value: text,
                default: String::new(),
                chosen: true,
                alternatives,
            })
        });
        let guessed = self.stand_ins.all.iter().filter_map(|it| {
            let (span, known) = (it.used_at?, example(&it.shape.ty(), &placeholder_text(&it.reference)));
            let is_pending = it.timing != Timing::Known && Shape::Typed(Type::String).accepts(&it.shape);
            let text = if is_pending { format!("unknown(string, {known})") } else { choice_text(&it.value) };
            let (reference, alternatives) = (it.reference.clone(), alternatives(&known, &text));
            Some(Assumption { reference, span, value: text.clone(), default: text, chosen: false, alternatives })
        });
        let mut all: Vec<_> = chosen.chain(guessed).collect();
        all.sort_by(|a, b| (a.span, &a.reference).cmp(&(b.span, &b.reference)));
        all
    }
}

/// The name under which a choice's scope holds the text for an unknown that was given no value at apply.
const PLACEHOLDER: &str = " placeholder";

fn choice_text(value: &Value) -> String {
    value.without_sensitive().to_string().replace("(known after apply)", "unknown(string)")
}

fn alternatives(known: &Value, current: &str) -> Vec<String> {
    let text = choice_text(known);
    let ty = match known.members().next().map(Value::ty).filter(|ty| ty.is_primitive()) {
        Some(element) if known.ty().is_sequence() => Type::list(element.clone()),
        Some(element) => Type::map(element.clone()),
        None => known.ty().clone(),
    };
    let ty = if convert(known, &ty).is_ok() { ty } else { known.ty().clone() };
    let mut all = vec![text.clone(), format!("unknown({ty}, {text})"), format!("unknown(any, {text})")];
    all.extend(known.as_bool().map(|truth| (!truth).to_string()));
    all.dedup();
    all.retain(|other| other != current);
    all
}

/// Some known value that converts to a type.
fn example(ty: &Type, text: &str) -> Value {
    match ty {
        Type::String | Type::Dynamic => Value::string(text),
        Type::Number => Value::number(1),
        Type::Bool => Value::bool(true),
        Type::List(element) | Type::Set(element) => Value::tuple(vec![example(element, text)]),
        Type::Map(element) => Value::object(BTreeMap::from([("example".into(), example(element, text))])),
        Type::Tuple(types) => Value::tuple(types.iter().map(|ty| example(ty, text)).collect()),
        Type::Object(types) => {
            Value::object(types.iter().map(|(name, ty)| (name.clone(), example(ty, text))).collect())
        }
    }
}
