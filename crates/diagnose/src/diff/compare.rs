//! One planned change against what came later.
//!
//! A later plan stands for one of two things. If the change has not been applied, it is the final plan that
//! Terraform made during apply. If it has, its prior state is the result of that apply.

use std::collections::HashMap;

use morphscope_cty::{Path, Step, Type, Value};
use morphscope_report::{Difference, Missing, Outcome, Role, build};
use morphscope_syntax::Problem;
use morphscope_terraform::check::{self, Check, DifferenceKind, Subject};
use morphscope_terraform::read::{PlanOrState, ProviderSchemas, ResourceChange, StateResource};
use morphscope_terraform::{Action, Address, Block};
use morphscope_trace::Printed;
use morphscope_trace::words::{capital, clipped, code, place, short};

use super::schema;
use crate::analysis::{Basis, Diagnosis};
use crate::typed::Context;

pub(super) enum Later<'a> {
    Plan(HashMap<&'a Address, &'a ResourceChange>),
    State(HashMap<&'a Address, &'a StateResource>),
}

/// What the planned value is held against.
struct Counterpart {
    check: Check,
    value: Value,
    /// The action of a final plan.
    action: Option<Action>,
}

impl<'a> Later<'a> {
    pub fn new(snapshot: &'a PlanOrState) -> Later<'a> {
        match snapshot {
            PlanOrState::Plan(plan) => {
                Later::Plan(plan.changes.iter().map(|change| (&change.address, change)).collect())
            }
            PlanOrState::State(state) => Later::State(state.resources.iter().map(|it| (&it.address, it)).collect()),
        }
    }

    fn counterpart(&self, first: &ResourceChange) -> Result<Option<Counterpart>, Problem> {
        let result = |value| Some(Counterpart { check: Check::Apply, value, action: None });
        let absent = || Value::null(Type::Dynamic);
        let second = match self {
            Later::State(resources) => {
                return Ok(result(
                    resources.get(&first.address).map(|it| it.values()).transpose()?.unwrap_or_else(absent),
                ));
            }
            Later::Plan(changes) => changes.get(&first.address),
        };
        let Some(second) = second else { return Ok(result(absent()).filter(|_| is_removal(first.action))) };
        if is_removal(first.action) {
            return Ok(None);
        }
        let stored = second.before()?;
        if was_applied(&first.before()?, &first.after()?, &stored) {
            return Ok(result(stored));
        }
        // A replacement whose old object is gone has only its creation left.
        let is_half_done = first.action.is_replace() && second.action == Action::Create;
        Ok(Some(Counterpart {
            check: Check::FinalPlan,
            value: second.after()?,
            action: (!is_half_done).then_some(second.action),
        }))
    }
}

fn is_removal(action: Action) -> bool {
    matches!(action, Action::Delete | Action::Forget)
}

/// Whether the state has moved in an attribute that the plan was to change. Others drift by themselves.
fn was_applied(before: &Value, planned: &Value, stored: &Value) -> bool {
    let Some(prior) = before.as_map().filter(|_| !stored.is_null()) else { return !stored.is_null() };
    prior.iter().any(|(name, old)| planned.get(name) != Some(old) && stored.get(name) != Some(old))
}

pub(super) fn compare(
    change: &ResourceChange,
    later: &Later<'_>,
    given: Option<Block>,
    context: &Context<'_>,
    diagnosis: &mut Diagnosis,
) -> Result<(), Problem> {
    let counterpart = later.counterpart(change)?.filter(|it| !is_removal(change.action) || it.value.is_null());
    let Some(Counterpart { check, value, action }) = counterpart else {
        let reason =
            if is_removal(change.action) { "it has not been removed yet" } else { "the later plan does not have it" };
        diagnosis.headline = format!("Undetermined: {reason}.");
        return Ok(());
    };
    let (untyped, prior) = (change.after()?, change.before()?);
    let schema = given.unwrap_or_else(|| {
        diagnosis.notices.push(schema::GUESSED.to_owned());
        let what = "The provider's schema tells sets from lists and blocks from attributes.";
        diagnosis.missing.push(Missing::new(Role::ProviderSchema, what, ProviderSchemas::COMMAND));
        schema::guess(&[&untyped, &value, &prior], context.planned_configuration(&change.address))
    });
    let [planned, actual] = schema::typed(&schema, [&untyped, &value]);
    let found = check::resource(&schema, &planned, &actual);
    let subject = Subject { address: &diagnosis.address, provider: &change.provider };
    let changed_action = action.and_then(|action| check::changed_action(subject, change.action, action));
    diagnosis.printed.diagnostics = changed_action.iter().cloned().chain(check.diagnostics(subject, &found)).collect();
    diagnosis.alternatives = (check.alternatives(subject, &found).into_iter())
        .map(|diagnostics| Printed::new(changed_action.iter().cloned().chain(diagnostics).collect(), None))
        .collect();
    if diagnosis.printed.diagnostics.is_empty() {
        diagnosis.outcome = Outcome::Applied;
        let later = if check == Check::Apply { "the result" } else { "the later plan" };
        diagnosis.headline = format!("Consistent: {later} keeps every value that was planned.");
    } else {
        diagnosis.outcome = Outcome::ApplyFailed;
        diagnosis.notices.extend((check == Check::Apply).then(|| AS_A_RESULT.to_owned()));
    }
    let is_failure = diagnosis.outcome.is_failure();
    let differences = if is_failure { differences(&schema, &planned, &actual, &found) } else { Vec::new() };
    diagnosis.basis = Basis::Comparison { check, planned, actual, differences };
    Ok(())
}

const AS_A_RESULT: &str = "The later state is assumed to be what this apply returned. Terraform prints nothing if the \
                           apply never got to this resource, if the object changed afterwards, or if the provider uses \
                           the legacy SDK, whose results it only logs.";

pub fn differences(schema: &Block, planned: &Value, actual: &Value, found: &[check::Inconsistency]) -> Vec<Difference> {
    let describe = |difference: check::Difference| {
        let [planned, actual] = [difference.planned, difference.actual]
            .map(|side| side.map(|value| hidden_if_sensitive(value, schema, &difference.path, [planned, actual])));
        let here = place(&difference.path);
        let shown = |side: &Option<Value>| side.as_ref().map_or("nothing".to_owned(), short);
        let sentence = match difference.kind {
            DifferenceKind::Changed => {
                format!("{here} was planned as {}, and is now {}.", shown(&planned), shown(&actual))
            }
            DifferenceKind::Removed => format!("{here} was planned with {}, which is gone.", shown(&planned)),
            DifferenceKind::Added => format!("{here} now has {}, which was not planned.", shown(&actual)),
            DifferenceKind::BecameUnknown => format!("{here} was planned as {}, and is now unknown.", shown(&planned)),
            DifferenceKind::Retyped => {
                let [from, to] =
                    [&planned, &actual].map(|side| code(clipped(side.as_ref().map_or(&Type::Dynamic, Value::ty), 60)));
                format!("{here} was planned as {from}, and is now {to}.")
            }
        };
        let span = planned.as_ref().or(actual.as_ref()).and_then(Value::origin);
        let [planned, actual] = [planned, actual].map(|side| side.map(|value| clipped(value, 200)));
        build!(Difference { path: difference.path.to_string(), planned, actual, sentence: capital(&sentence), span })
    };
    check::differences(&Path::root(), planned, actual, found).into_iter().map(describe).collect()
}

/// A mark covers all that is below it, and the schema's flag does too.
fn hidden_if_sensitive(value: Value, schema: &Block, path: &Path, roots: [&Value; 2]) -> Value {
    let is_marked = |root: &Value| {
        let mut ancestors = path.steps().iter().scan(root, |value, step| {
            *value = value.step(step)?;
            Some(*value)
        });
        ancestors.any(Value::is_sensitive)
    };
    let mut block = schema;
    let mut is_flagged = false;
    for name in path.steps().iter().filter(|step| matches!(step, Step::Attr(_))).filter_map(Step::name) {
        is_flagged |= block.attributes.get(name).is_some_and(|attribute| attribute.sensitive);
        block = block.blocks.get(name).map_or(block, |nested| &nested.block);
    }
    let holds_flagged = value.depth() > 0 && has_sensitive(block);
    value.sensitive_if(is_flagged || holds_flagged || roots.into_iter().any(is_marked))
}

fn has_sensitive(block: &Block) -> bool {
    block.attributes.values().any(|it| it.sensitive) || block.blocks.values().any(|nested| has_sensitive(&nested.block))
}
