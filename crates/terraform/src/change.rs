//! Terraform's side of planning one resource instance, and of planning it again during apply.

use morphscope_cty::{Path, Value};
use morphscope_trace::{Printed, Trace};

use crate::check::{self, Check, Inconsistency, Subject};
use crate::proposed::proposed_state;
use crate::{Action, Block, Member, PlanRequest, ResourceType, ignoring};

/// What decides a plan besides the values.
#[derive(Clone, Copy, Default)]
pub struct Rules<'a> {
    /// The entries of `ignore_changes`. `all` is the root.
    pub ignored: &'a [Path],
    pub creates_first: bool,
    /// It is tainted, or `replace_triggered_by` has been set off.
    pub must_replace: bool,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub action: Action,
    pub planned: Value,
    /// The places that force a replacement.
    pub replace_paths: Vec<Path>,
}

/// How an apply breaks a plan.
#[derive(Clone, Debug)]
pub struct Breach {
    pub check: Check,
    /// The planned action and the later one, where Terraform minds the difference.
    pub actions: Option<(Action, Action)>,
    pub found: Vec<Inconsistency>,
    /// What the plan was held against.
    pub actual: Value,
    pub printed: Printed,
}

pub fn plan_change(
    ty: &dyn ResourceType,
    prior: &Value,
    config: &Value,
    rules: Rules<'_>,
    trace: &mut Trace,
) -> Change {
    let (schema, absent) = (ty.schema(), Value::null(config.ty().clone()));
    let create = |action, replace_paths, trace: &mut Trace| {
        let planned = ty.plan(&PlanRequest { prior: &absent, config, proposed: config }, trace).value;
        Change { action, planned: schema.with_sensitive(&planned), replace_paths }
    };
    if prior.is_null() {
        return create(Action::Create, Vec::new(), trace);
    }
    let ignore = |value: &Value| rules.ignored.iter().fold(value.clone(), |value, path| ignoring(&value, prior, path));
    let kept = match rules.ignored.iter().any(Path::is_root) {
        true => without_computed(schema, prior),
        false => ignore(config),
    };
    let mut first = Trace::new(trace.is_on());
    let proposed = &proposed_state(schema, prior, &kept);
    let update = ty.plan(&PlanRequest { prior, config: &kept, proposed }, &mut first);
    // The SDK fills in defaults whatever is ignored, so Terraform undoes that.
    let planned = if ty.is_legacy() { ignore(&update.value) } else { update.value };
    let mut replace_paths = update.replace_paths;
    replace_paths.retain(|path| planned.at(path) != prior.at(path));
    if rules.must_replace || !replace_paths.is_empty() {
        let action = if rules.creates_first { Action::CreateThenDelete } else { Action::DeleteThenCreate };
        return create(action, replace_paths, trace);
    }
    trace.extend(first.into_events());
    let action = if planned == *prior { Action::NoOp } else { Action::Update };
    Change { action, planned: schema.with_sensitive(&planned), replace_paths }
}

fn without_computed(schema: &Block, value: &Value) -> Value {
    schema.map(value, |member, value| match member {
        Member::Attribute(it) if it.computed => member.unset(),
        _ => member.map_objects(value, without_computed),
    })
}

impl Change {
    /// The prior state that its apply starts from. A replacement's old object is out of the way by then.
    pub fn start(&self, prior: &Value) -> Value {
        if self.action.is_replace() { Value::null(prior.ty().clone()) } else { prior.clone() }
    }

    /// The plan that is made during apply, with the values learned so far.
    pub fn plan_again(&self, ty: &dyn ResourceType, prior: &Value, config: &Value, rules: Rules<'_>) -> Change {
        let rules = Rules { ignored: rules.ignored, ..Rules::default() };
        let again = plan_change(ty, &self.start(prior), config, rules, &mut Trace::off());
        if self.action.is_replace() { Change { action: self.action, ..again } } else { again }
    }

    /// Holds a later plan, or the result of this one, against it.
    pub fn breach(&self, ty: &dyn ResourceType, address: &str, check: Check, later: &Change) -> Option<Breach> {
        let subject = Subject { address, provider: ty.provider() };
        let changed_action = check::changed_action(subject, self.action, later.action);
        let found = check::resource(ty.schema(), &self.planned, &later.planned);
        let actions = changed_action.as_ref().map(|_| (self.action, later.action));
        let diagnostics: Vec<_> = changed_action.into_iter().chain(check.diagnostics(subject, &found)).collect();
        let printed = Printed::new(diagnostics, None);
        printed.is_failure().then(|| Breach { check, actions, found, actual: later.planned.clone(), printed })
    }
}
