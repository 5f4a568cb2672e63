//! The plan for nested blocks.

use morphscope_cty::{Path, Step, Type, Value};
use morphscope_terraform::{Block, Member, NestedBlock, Nesting};
use morphscope_trace::{Effect, Rule};

use super::Planner;
use super::attribute::without_null_entries;
use crate::zero::{equivalent, is_zero};

impl Planner<'_> {
    pub(super) fn blocks(&mut self, schema: &NestedBlock, path: &Path, old: Option<&Value>, new: &Value) -> Value {
        let member = Member::Blocks(schema);
        match (schema.nesting, new.as_seq()) {
            // `timeouts` is the only single block, and the SDK copies it without comparing.
            (Nesting::Single | Nesting::Map, _) => {
                if new.is_wholly_known() {
                    new.clone()
                } else {
                    member.unset()
                }
            }
            (_, None) => self.unknown_collection(member, path, old, new),
            (_, Some([])) if schema.computed => old.cloned().unwrap_or_else(|| self.computed(member, path)),
            (Nesting::List, _) => self.list(schema, path, &old.cloned().unwrap_or_else(|| member.unset()), new),
            (Nesting::Set, _) => self.set(schema, path, &old.cloned().unwrap_or_else(|| member.unset()), new),
        }
    }

    fn list(&mut self, schema: &NestedBlock, path: &Path, old: &Value, new: &Value) -> Value {
        if !new.is_wholly_known() && !self.in_set && looks_unchanged(schema, old, new) {
            let unknown = new.find(path, |_, it| !it.is_known()).unwrap_or_default();
            self.note(Rule::UnknownMissed, &unknown, |event| {
                let sentence = "The SDK reads this unknown as empty, as it is in the state, and so sees no change.";
                event.says(sentence).effect(Effect::Warning).source(new.origin())
            });
            return old.clone();
        }
        if old.members().count() != new.members().count() {
            self.differs(path, schema.forces_replacement);
        }
        let mut planned = Vec::new();
        for (step, old, new) in old.paired_with(new) {
            let object = self.object(&schema.block, &path.child(step), old, new);
            planned.extend(new.map(|_| object));
        }
        schema.collect(planned)
    }

    /// A set's elements are known by a hash of their values, in which null is zero.
    fn set(&mut self, schema: &NestedBlock, path: &Path, old: &Value, new: &Value) -> Value {
        let mut elements: Vec<(Value, &Value)> = Vec::new();
        for element in new.members() {
            let key = as_read(&schema.block, element);
            if !key.is_wholly_known() || !elements.iter().any(|(other, _)| equivalent(other, &key)) {
                elements.push((key, element));
            }
        }
        let before: Vec<(Value, &Value)> = old.members().map(|it| (as_read(&schema.block, it), it)).collect();
        let prior_of = |key: &Value| before.iter().find(|(other, _)| equivalent(other, key)).map(|(_, it)| *it);
        if !self.in_set && before.len() == elements.len() && elements.iter().all(|(key, _)| prior_of(key).is_some()) {
            return old.clone();
        }
        self.differs(path, schema.forces_replacement);
        let outer = std::mem::replace(&mut self.in_set, true);
        let plan = |(index, (key, element)): (usize, &(Value, &Value))| {
            self.object(&schema.block, &path.child(Step::Index(index)), prior_of(key), Some(element))
        };
        let planned = elements.iter().enumerate().map(plan).collect();
        self.in_set = outer;
        schema.collect(planned)
    }
}

/// A block as the SDK reads it for a hash: with its defaults, and without what only the provider sets.
fn as_read(schema: &Block, object: &Value) -> Value {
    schema.map(object, |member, value| match member {
        Member::Attribute(it) if it.computed && !it.optional => member.unset(),
        Member::Attribute(it) if value.is_null() => it.default.clone().unwrap_or_else(|| value.clone()),
        _ => member.map_objects(value, as_read),
    })
}

/// The SDK first compares a list as a whole, and then reads every unknown but a string as zero. Two sets never pass
/// that comparison.
fn looks_unchanged(schema: &NestedBlock, old: &Value, new: &Value) -> bool {
    let is_alike = |old: &Value, new: &Value| {
        schema.block.members().all(|(name, member)| {
            let (old, new) = (member.of(old, name), member.of(new, name));
            match member {
                _ if matches!(new.ty(), Type::Set(_)) => false,
                Member::Blocks(inner) if new.is_known() => looks_unchanged(inner, &old, &new),
                _ if !new.is_wholly_known() => *new.ty() != Type::String && is_zero(&old),
                Member::Attribute(it) if new.is_null() => equivalent(&old, it.default.as_ref().unwrap_or(&new)),
                _ => equivalent(&old, &without_null_entries(&new)),
            }
        })
    };
    old.paired_with(new).into_iter().all(|(_, old, new)| old.zip(new).is_some_and(|(old, new)| is_alike(old, new)))
}
