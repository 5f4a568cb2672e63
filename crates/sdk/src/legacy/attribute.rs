//! The plan for one attribute.

use morphscope_cty::{Data, Path, Step, Type, Value};
use morphscope_terraform::{Attribute, Member};
use morphscope_trace::words::short;
use morphscope_trace::{Effect, Rule};

use super::Planner;
use crate::zero::{equivalent, is_zero, or_zero, zero};

impl Planner<'_> {
    pub(super) fn attribute(&mut self, schema: &Attribute, path: &Path, old: Option<&Value>, new: &Value) -> Value {
        match &schema.default {
            Some(default) if new.is_null() => {
                self.note(Rule::DefaultPlanned, path, |event| {
                    let sentence = format!("It is null, so the provider plans its default, {}.", short(default));
                    event.says(sentence).after(default).source(new.origin())
                });
                self.primitive(schema, path, old, default)
            }
            _ if schema.ty.is_collection() => self.collection(schema, path, old, new),
            _ => self.primitive(schema, path, old, new),
        }
    }

    fn primitive(&mut self, schema: &Attribute, path: &Path, old: Option<&Value>, new: &Value) -> Value {
        let (null, is_blank) = (Value::null(schema.ty.clone()), new.is_null() || new.as_str() == Some(""));
        let had_value = old.is_some_and(|old| old.as_str() != Some(""));
        if schema.computed && is_blank {
            return match old {
                Some(old) if had_value || new.is_null() || !self.in_set => old.clone(),
                _ if self.is_create || self.in_set => self.computed(Member::Attribute(schema), path),
                _ => null,
            };
        }
        let is_same = match old {
            Some(old) if new.is_null() => is_zero(old),
            Some(old) => self.are_equal(path, old, new),
            None => is_blank,
        };
        if is_same && !self.in_set {
            return old.cloned().unwrap_or(null);
        }
        self.differs(path, schema.forces_replacement);
        match (old, &schema.ty) {
            (None, Type::String) if new.is_null() => Value::string(""),
            _ => new.clone(),
        }
    }

    fn collection(&mut self, schema: &Attribute, path: &Path, old: Option<&Value>, new: &Value) -> Value {
        let member = Member::Attribute(schema);
        if !new.is_wholly_known() {
            return self.unknown_collection(member, path, old, new);
        }
        let given = without_null_entries(new);
        let is_map = matches!(schema.ty, Type::Map(_));
        match old {
            Some(old) if schema.computed && new.is_null() => old.clone(),
            None if schema.computed && (new.is_null() || is_map && is_zero(&given)) => self.computed(member, path),
            None if is_zero(&given) => {
                if self.in_set && !is_map {
                    zero(&schema.ty)
                } else {
                    member.unset()
                }
            }
            Some(old) if is_zero(old) && is_zero(&given) || self.are_equal(path, old, &given) => old.clone(),
            _ => {
                self.differs(path, schema.forces_replacement);
                match old.filter(|_| is_map && !new.is_null()) {
                    Some(old) => self.with_old_spellings(path, old, &given),
                    None => or_zero(&given),
                }
            }
        }
    }

    /// The SDK has no way to say that one member is unknown.
    pub(super) fn unknown_collection(
        &mut self,
        member: Member<'_>,
        path: &Path,
        old: Option<&Value>,
        new: &Value,
    ) -> Value {
        let is_set = matches!(new.ty(), Type::Set(_));
        if let Some(old) = old.filter(|old| is_set && member.is_computed() && !is_zero(old)) {
            self.note(Rule::UnknownPlannedAsPrior, path, |event| {
                let sentence = "This set is optional and computed, so the SDK takes an unknown for unset, and keeps the prior value.";
                event.says(sentence).effect(Effect::Warning).before(new).after(old).source(new.origin())
            });
            return old.clone();
        }
        let unknown = Value::unknown(new.ty().clone());
        self.differs(path, member.forces_replacement());
        if new.is_known() {
            self.note(Rule::UnknownHidesMembers, path, |event| {
                let sentence = "One member is unknown, so the SDK plans the whole as unknown.";
                event.says(sentence).before(new).after(&unknown).source(new.origin())
            });
        }
        unknown.depending_on(new.made_up_within())
    }

    fn are_equal(&self, path: &Path, old: &Value, new: &Value) -> bool {
        match (old.data(), new.data()) {
            (Data::String(old), Data::String(new)) => old == new || (self.is_same)(path, old, new),
            (Data::Map(_), Data::Map(_)) => self.with_old_spellings(path, old, new) == *old,
            _ => equivalent(old, new) && old.is_null() == new.is_null(),
        }
    }

    fn with_old_spellings(&self, path: &Path, old: &Value, new: &Value) -> Value {
        let mut keys = new.as_map().into_iter().flat_map(|entries| entries.keys());
        new.map_members(|value| {
            let before = keys.next().and_then(|key| Some((key, old.get(key)?)));
            let same =
                before.filter(|(key, before)| self.are_equal(&path.child(Step::Key((*key).clone())), before, value));
            same.map_or(value.clone(), |(_, before)| before.clone().in_place_of(value))
        })
    }
}

pub(super) fn without_null_entries(value: &Value) -> Value {
    match value.as_map().filter(|entries| entries.values().any(Value::is_null)) {
        Some(entries) => {
            let set = entries.iter().filter(|(_, it)| !it.is_null()).map(|(key, it)| (key.clone(), it.clone()));
            Value::new(value.ty().clone(), Data::Map(set.collect())).in_place_of(value)
        }
        None => value.clone(),
    }
}
