//! What the cluster said, and its steps in the trace.

use std::collections::HashMap;

use morphscope_cty::{Path, Value};
use morphscope_schema::is_refusal;
use morphscope_trace::words::{code, place};
use morphscope_trace::{Effect, Event, Rule, Stage};
use serde_json::Value as Json;

use crate::pointer::Lenient;
use crate::refusal::path_of_field;
use crate::{Change, Conflict, Owners, RuleCheck};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// The stored object, or a `Status`.
    pub response: Json,
    /// Leaves out `status` and the metadata that the provider never reads, such as `uid`. Empty for a refusal.
    pub changes: Vec<Change>,
    /// What the model assumed or could not check.
    pub notices: Vec<String>,
    /// The CEL rules that were met. Beside a real response, only those that agree with it.
    pub checks: Vec<RuleCheck>,
    /// The reason of a refusal. Beside a stored object, the fields that were taken by force.
    pub conflicts: Vec<Conflict>,
    /// The values that break the schema, and that pass because the update leaves them alone.
    pub ratcheted: Vec<Path>,
    /// Those of the stored object.
    pub owners: Owners,
}

impl Answer {
    pub fn is_refusal(&self) -> bool {
        is_refusal(&self.response)
    }

    /// A step for each CEL rule. Then one for each change or each cause of a refusal, or else one to say that nothing
    /// changed.
    pub fn events(&self) -> Vec<Event> {
        let mut events: Vec<Event> =
            self.checks.iter().filter(|it| it.failure().is_none()).map(RuleCheck::event).collect();
        events.extend(self.ratcheted.iter().map(|path| {
            let sentence = format!("The schema does not allow {} as it is. This update leaves it unchanged, so the API server lets it stay.", place(path));
            Event::new(Stage::Cluster, Rule::Ratcheted, path.clone(), sentence).effect(Effect::Kept)
        }));
        events.extend(self.conflicts.iter().map(|conflict| conflict_event(conflict, self.is_refusal())));
        if self.is_refusal() && self.conflicts.is_empty() {
            events.extend(self.refusal_events());
        } else if self.changes.is_empty() && !self.is_refusal() {
            let sentence = "The cluster stores the object as it was sent.";
            events.push(Event::new(Stage::Cluster, Rule::Stored, Path::root(), sentence).effect(Effect::Kept));
        }
        events.extend(self.changes.iter().map(change_event));
        events
    }

    fn refusal_events(&self) -> Vec<Event> {
        let failed = self.checks.iter().rev().filter_map(|check| Some((check, check.failure()?)));
        let failed: HashMap<_, _> =
            failed.map(|(check, it)| ((it.field.as_str(), it.message.as_str()), check)).collect();
        let event = |field: &str, message: &Json| {
            if let Some(check) = failed.get(&(field, message.text())) {
                return check.event();
            }
            let sentence = format!("The API server refuses the request. {}", message.text());
            Event::new(Stage::Cluster, Rule::Refused, path_of_field(field), sentence).effect(Effect::Failure)
        };
        match self.response.at("/details/causes").items() {
            [] => vec![event("", &self.response["message"])],
            causes => causes.iter().map(|cause| event(cause["field"].text(), &cause["message"])).collect(),
        }
    }
}

fn conflict_event(conflict: &Conflict, is_refused: bool) -> Event {
    let (rule, effect, result) = match is_refused {
        true => (Rule::Conflict, Effect::Failure, "Server-side apply refuses to change what another manager owns."),
        false => (Rule::ConflictForced, Effect::Warning, "With `force_conflicts`, Terraform takes the field from it."),
    };
    let sentence = format!(
        "{} owns {}, and the request has another value. {result}",
        code(&conflict.manager),
        place(&conflict.path)
    );
    Event::new(Stage::Cluster, rule, conflict.path.clone(), sentence)
        .effect(effect)
        .before(Value::from_json(&conflict.theirs))
        .after(Value::from_json(&conflict.ours))
}

fn change_event(change: &Change) -> Event {
    // Terraform leaves room for what the cluster adds to an object, but not for a change to what was sent.
    let is_element = matches!(change.path.last(), Some(morphscope_cty::Step::Index(_)));
    let effect = if change.before.is_some() || is_element { Effect::Warning } else { Effect::Changed };
    let mut event = Event::new(Stage::Cluster, change.rule, change.path.clone(), &change.reason);
    // An absent side stays absent: a null is something else to the provider.
    let subject = |json: &Option<Json>| json.as_ref().map(|json| Value::from_json(json).into());
    (event.before, event.after) = (subject(&change.before), subject(&change.after));
    event.effect(effect).schema(change.schema)
}
