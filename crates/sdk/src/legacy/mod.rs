//! How the plugin SDK plans.
//!
//! It looks for differences between the state and the configuration. With none, the plan is the prior state as it is,
//! but for its `timeouts`. With any, the plan is the state with those differences made, and with zeros where its blocks had nulls.

mod attribute;
mod blocks;

use morphscope_cty::{Name, Path, Step, Type, Value};
use morphscope_terraform::{Block, Member, PlanRequest, Planned};
use morphscope_trace::{Event, Rule, Stage, Trace};

use crate::zero::{equivalent, filled};

/// Whether a provider takes two strings at a place for the same.
pub type IsSame = fn(&Path, &str, &str) -> bool;

struct Planner<'a> {
    is_create: bool,
    /// Within the elements of a set that has changed, everything counts as a difference.
    in_set: bool,
    has_difference: bool,
    replace_paths: Vec<Path>,
    is_same: IsSame,
    trace: &'a mut Trace,
}

pub fn plan(schema: &Block, request: &PlanRequest<'_>, is_same: IsSame, trace: &mut Trace) -> Planned {
    let &PlanRequest { prior, proposed, .. } = request;
    let is_create = prior.is_null();
    let mut planner =
        Planner { is_create, in_set: false, has_difference: is_create, replace_paths: Vec::new(), is_same, trace };
    let value = planner.object(schema, &Path::root(), Some(&filled(schema, prior)), Some(proposed));
    if planner.has_difference && !equivalent(prior, &value) {
        Planned { value, replace_paths: planner.replace_paths }
    } else {
        let timeouts = value.get("timeouts").filter(|_| schema.blocks.contains_key("timeouts")).cloned();
        let value = timeouts.map_or(prior.clone(), |it| prior.with_at(&[Step::Attr("timeouts".into())], Some(it)));
        Planned { value, replace_paths: Vec::new() }
    }
}

impl Planner<'_> {
    /// A block that is added has no `old`, and one that is removed no `new`.
    fn object(&mut self, schema: &Block, path: &Path, old: Option<&Value>, new: Option<&Value>) -> Value {
        let planned = schema.object(|name: &Name, member| {
            let (path, old) = (path.child(Step::Attr(name.clone())), old.and_then(|it| it.get(name)));
            let old = old.filter(|it| !it.is_null());
            let new = new.map_or_else(|| member.unset(), |it| member.of(it, name));
            let value = match member {
                Member::Attribute(it) if it.write_only => member.unset(),
                Member::Attribute(it) if &**name == "id" && path.steps().len() == 1 => {
                    old.cloned().unwrap_or_else(|| Value::unknown(it.ty.clone()))
                }
                Member::Attribute(it) => self.attribute(it, &path, old, &new),
                Member::Blocks(it) => self.blocks(it, &path, old, &new),
            };
            // A set's elements cannot be matched with the configuration's.
            let is_restored = value.is_null() && !self.in_set && is_kept_from_configuration(member, &new);
            if is_restored { new } else { value.in_place_of(&new) }
        });
        new.map_or(planned.clone(), |new| planned.in_place_of(new))
    }

    fn differs(&mut self, path: &Path, forces_replacement: bool) {
        self.has_difference = true;
        if forces_replacement && !self.in_set && !self.is_create {
            self.replace_paths.push(path.clone());
        }
    }

    /// The provider's own code is to give this value.
    fn computed(&mut self, member: Member<'_>, path: &Path) -> Value {
        let value = Value::unknown(member.ty());
        self.differs(path, member.forces_replacement());
        self.note(Rule::ComputedToUnknown, path, |event| {
            event.says("It is not set and the provider computes it, so it is unknown.").after(&value)
        });
        value
    }

    fn note(&mut self, rule: Rule, path: &Path, describe: impl FnOnce(Event) -> Event) {
        self.trace.emit(|| describe(Event::new(Stage::Plan, rule, path.clone(), "")));
    }
}

/// What the SDK copies back from the configuration where its plan has a null.
fn is_kept_from_configuration(member: Member<'_>, new: &Value) -> bool {
    let is_empty_list = matches!(new.ty(), Type::List(_)) && new.as_seq().is_some_and(<[_]>::is_empty);
    matches!(member, Member::Attribute(it) if !it.write_only)
        && (!new.is_known() || new.as_str() == Some("") || is_empty_list)
}
