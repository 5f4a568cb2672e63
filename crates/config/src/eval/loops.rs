//! `for` expressions.

use std::collections::BTreeMap;

use morphscope_cty::{Data, Name, Type, Value, convert, go_quote};

use super::{Evaluator, STEP, Scope};
use crate::assume::Shape;
use crate::hcl::ast::{Expr, For, Loop};

/// The keys and values that a loop over a known collection sees. A set's keys are its elements.
pub fn entries(collection: &Value) -> Vec<(Value, Value)> {
    match collection.data() {
        Data::Seq(elements) if matches!(collection.ty(), Type::Set(_)) => {
            elements.iter().map(|element| (element.clone(), element.clone())).collect()
        }
        Data::Seq(elements) => {
            elements.iter().enumerate().map(|(index, it)| (Value::number(index), it.clone())).collect()
        }
        Data::Map(entries) => entries.iter().map(|(key, it)| (Value::string(key.clone()), it.clone())).collect(),
        _ => Vec::new(),
    }
}

/// A `for` expression's result so far.
#[derive(Default)]
struct Collected {
    elements: Vec<Value>,
    groups: BTreeMap<Name, Vec<Value>>,
    unknown: bool,
    sensitive: bool,
}

impl Evaluator<'_> {
    /// The scope of each turn of a loop, unless they are unknown, and whether the collection is sensitive.
    pub(super) fn turns(&mut self, each: &Loop, scope: &Scope) -> (Option<Vec<Scope>>, bool) {
        let span = each.collection.span;
        let shape = if each.key.is_some() { Shape::Map } else { Shape::Collection };

        let collection = self.eval_as(&each.collection, scope, shape);
        self.chosen_by(&collection);
        if collection.is_null() {
            let detail = "A null value cannot be used as the collection in a 'for' expression.";
            self.error(span, "Iteration over null value", detail);
        } else if collection.ty().is_primitive() {
            let ty = collection.ty().friendly_name();
            let detail = format!("A value of type {ty} cannot be used as the collection in a 'for' expression.");
            self.error(span, "Iteration over non-iterable value", detail);
        } else if collection.is_known() && self.spend(collection.members().count() * STEP, span) {
            let with_value = |value| scope.with(each.value.clone(), value);
            let turns = match &each.key {
                Some(name) => {
                    let turn = |(key, value)| with_value(value).with(name.clone(), key);
                    entries(&collection).into_iter().map(turn).collect()
                }
                None => collection.members().cloned().map(with_value).collect(),
            };
            return (Some(turns), collection.is_sensitive());
        }
        (None, collection.is_sensitive())
    }

    pub(super) fn for_expression(&mut self, it: &For, scope: &Scope) -> Value {
        let (turns, sensitive) = self.turns(&it.each, scope);
        let mut collected = Collected { unknown: turns.is_none(), sensitive, ..Collected::default() };
        for turn in turns.into_iter().flatten() {
            self.collect(it, &turn, &mut collected);
        }
        let value = if collected.unknown {
            Value::dynamic()
        } else if it.key.is_none() {
            Value::tuple(collected.elements)
        } else {
            let member = |mut group: Vec<Value>| if it.groups { Value::tuple(group) } else { group.swap_remove(0) };
            Value::object(collected.groups.into_iter().map(|(key, group)| (key, member(group))).collect())
        };
        value.sensitive_if(collected.sensitive)
    }

    fn collect(&mut self, it: &For, turn: &Scope, collected: &mut Collected) {
        if let Some(condition) = &it.condition
            && self.control(condition, turn, Type::Bool, collected).as_bool() != Some(true)
        {
            return;
        }
        let Some(key_expr) = &it.key else { return collected.elements.push(self.eval(&it.value, turn)) };
        let key = self.control(key_expr, turn, Type::String, collected);
        let Some(key) = key.as_str() else { return };
        let group = collected.groups.entry(key.into()).or_default();
        group.push(self.eval(&it.value, turn));
        if group.len() > 1 && !it.groups {
            let detail = format!(
                "Two different items produced the key {} in this 'for' expression. If duplicates are expected, use \
                 the ellipsis (...) after the value expression to enable grouping by key.",
                go_quote(key)
            );
            self.error(key_expr.span, "Duplicate object key", detail);
        }
    }

    /// Evaluates the `if` clause or the key. Unless it is known, the whole result is not.
    fn control(&mut self, expr: &Expr, turn: &Scope, ty: Type, collected: &mut Collected) -> Value {
        let is_key = ty == Type::String;
        let value = self.eval_as(expr, turn, if is_key { Shape::Text } else { Shape::Bool });
        self.chosen_by(&value);
        let converted = match (convert(&value, &ty), is_key) {
            (_, true) if value.is_null() => self.error(
                expr.span,
                "Invalid object key",
                "Key expression in 'for' expression must not produce a null value.",
            ),
            (_, false) if value.is_null() => {
                self.error(expr.span, "Condition is null", "The value of the 'if' clause must not be null.")
            }
            (Ok(converted), _) => converted,
            (Err(error), true) => self.error(
                expr.span,
                "Invalid object key",
                format!("The key expression produced an invalid result: {error}."),
            ),
            (Err(error), false) => {
                self.error(expr.span, "Invalid 'for' condition", format!("The 'if' clause value is invalid: {error}."))
            }
        };
        collected.sensitive |= value.is_sensitive();
        collected.unknown |= !converted.is_known();
        converted
    }
}
