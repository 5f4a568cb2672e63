//! What a `lifecycle` block makes Terraform do around the provider's calls.

use morphscope_cty::{Path, Step as PathStep, Type, Value};
use morphscope_provider::Arguments;
use morphscope_terraform::{Action, ignored_place, ignoring};
use morphscope_trace::words::code;
use morphscope_trace::{Diagnostic, Effect, Event, Printed, Rule, Stage};

use super::{Change, Ending, Prior, Replay, Step};
use crate::evidence::Resource;

/// An action that is settled before the provider plans.
#[derive(Clone)]
pub(super) struct Order {
    pub action: Action,
    /// A clause that can follow "as".
    pub why: String,
}

impl Order {
    pub fn for_resource(resource: &Resource) -> Option<Order> {
        let Some(decision) = &resource.decision else {
            let trigger = resource.lifecycle.trigger().filter(|trigger| trigger.is_certain)?;
            return Some(Order::triggered_by(&trigger.reference));
        };
        let why = match decision.reason.as_deref() {
            Some("replace_by_request") => "the pasted plan was made with `-replace`",
            Some("replace_by_triggers") => "the pasted plan says that `replace_triggered_by` asks for it",
            _ => "the pasted plan says so",
        };
        Some(Order { action: decision.action, why: why.to_owned() })
    }

    pub fn triggered_by(reference: &str) -> Order {
        Order {
            action: Action::DeleteThenCreate,
            why: format!("{} in `replace_triggered_by` changes", code(reference)),
        }
    }
}

impl Replay<'_> {
    pub(super) fn replacement(&self) -> Action {
        let is_ordered = self.order.as_ref().is_some_and(|order| order.action == Action::CreateThenDelete);
        match is_ordered || self.resource.lifecycle.creates_first.is_some() {
            true => Action::CreateThenDelete,
            false => Action::DeleteThenCreate,
        }
    }

    /// The arguments of an update, and its `object`, which only `ignore_changes` keeps from being null.
    pub(super) fn ignoring_changes(&mut self, arguments: &Arguments, prior: &Prior) -> (Arguments, Value) {
        let (entries, unset) = (&self.resource.lifecycle.ignored, Value::null(Type::Dynamic));
        if entries.is_empty() {
            return (arguments.clone(), unset);
        }
        let (mut config, before) = (arguments.beside(&unset), prior.arguments.beside(&prior.stored.object));
        for (entry, span) in entries {
            let (place, kept) = (ignored_place(&config, &before, entry), ignoring(&config, &before, entry));
            self.trace.extend(ignored_event(entry, place, &config, &kept).map(|event| event.source(Some(*span))));
            config = kept;
        }
        (Arguments::among(&config), config.get("object").cloned().unwrap_or(unset))
    }

    /// What Terraform checks of a plan that the provider has made without fault.
    pub(super) fn check_plan(&mut self, plan: &Change) -> Step {
        let resource = self.resource;
        if let Some(span) = resource.lifecycle.protected.filter(|_| plan.action.is_replace()) {
            let detail = format!(
                "Resource {} has lifecycle.prevent_destroy set, but the plan calls for this resource to be destroyed. \
                 To avoid this error and continue with the plan, either disable lifecycle.prevent_destroy or reduce \
                 the scope of the plan using the -target option.",
                resource.address
            );
            self.print(Printed::new(vec![Diagnostic::error("Instance cannot be destroyed", detail)], None), Vec::new());
            let sentence = "A replacement destroys the old object, and `prevent_destroy` forbids any plan that does.";
            let event = Event::new(Stage::Plan, Rule::DestroyPrevented, Path::root(), sentence);
            self.trace.emit(|| event.effect(Effect::Failure).source(Some(span)));
            return Err(Ending::Protected.into());
        }
        self.check_postconditions(&plan.arguments, &plan.proposal.object, Stage::Plan)
    }

    pub(super) fn check_postconditions(&mut self, arguments: &Arguments, object: &Value, stage: Stage) -> Step {
        let resource = self.resource;
        let Some(conditions) = &resource.postconditions else { return Ok(()) };
        let errors = conditions.errors(&resource.address, arguments.beside(object), stage != Stage::Plan);
        let event = |rule, sentence: String| Event::new(stage, rule, Path::root(), sentence);
        let Some(first) = errors.first() else {
            let sentence = match stage {
                Stage::Plan => "No postcondition is false yet. One that reads an unknown waits until apply.",
                _ => "Every postcondition holds for the object as it was stored.",
            };
            let event = event(Rule::ConditionHolds, sentence.to_owned()).effect(Effect::Kept);
            self.trace.emit(|| event.source(resource.lifecycle.postcondition));
            return Ok(());
        };
        let subject = if stage == Stage::Plan { "planned" } else { "stored" };
        let sentence = format!("A postcondition does not hold for the {subject} object. {}", first.diagnostic.detail);
        self.trace.emit(|| event(Rule::ConditionFailed, sentence).effect(Effect::Failure).source(Some(first.span)));
        self.print(Printed::new(errors.into_iter().map(|error| error.diagnostic).collect(), None), Vec::new());
        Err(Ending::ConditionFailed.into())
    }
}

/// `None` for an entry that works, and has nothing to ignore in this run.
fn ignored_event(entry: &Path, place: Option<Path>, config: &Value, kept: &Value) -> Option<Event> {
    let written = if entry.is_root() { code("all") } else { code(entry) };
    let event = |rule, sentence: String| Event::new(Stage::Plan, rule, entry.tail(), sentence);
    let Some(place) = place else {
        let why = match entry.steps().first().and_then(PathStep::name).map(|name| &**name) {
            Some("object") => "`ignore_changes` works on what is configured, and `object` is not",
            _ => {
                "the old and the new configuration must both have that place, with a dot before each attribute of an \
                  object and brackets around each key of a map"
            }
        };
        return Some(
            event(Rule::NothingIgnored, format!("{written} in `ignore_changes` does nothing: {why}."))
                .effect(Effect::Warning),
        );
    };
    let (was, now) = config.at(&place).zip(kept.at(&place)).filter(|(was, now)| was != now)?;
    let sentence = match place == *entry {
        true => format!(
            "`ignore_changes` has {written}, so Terraform plans with the state's value in place of the written one."
        ),
        false => format!(
            "{written} in `ignore_changes` has a key in brackets, and {} is no map. So Terraform ignores all of it.",
            code(&place)
        ),
    };
    Some(event(Rule::ChangeIgnored, sentence).effect(Effect::Changed).before(was).after(now))
}
