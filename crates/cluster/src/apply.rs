//! The server's steps, in its order.

use morphscope_schema::{Kind, Origin, Schemas, is_refusal};
use serde_json::Value as Json;

use crate::builtin::BuiltIn;
use crate::custom::{Custom, Pass};
use crate::draft::Draft;
use crate::pointer::Lenient;
use crate::refusal::{Faults, Refusal};
use crate::{
    Answer, Change, DEFAULT_MANAGER, Facts, MissingFacts, OperatorWebhook, Owners, Patch, Rule, RuleFailure,
    RuleResult, WebhookBehaviour, change, merge, metadata,
};

/// One server-side apply.
#[derive(Clone, Copy)]
pub struct Apply<'a> {
    pub kind: &'a Kind,
    pub schemas: &'a Schemas,
    pub request: &'a Json,
    /// The stored object, which makes this an update.
    pub live: Option<&'a Json>,
    /// What Terraform applied last, and under which name. The live object's `managedFields` win over these.
    pub previous: Option<&'a Json>,
    pub previous_manager: &'a str,
    pub manager: &'a str,
    /// Takes fields from other managers, in place of a conflict.
    pub force: bool,
    pub webhook: Option<&'a Patch>,
    /// These act on custom resources only.
    pub behaviours: &'a [WebhookBehaviour],
    /// The known webhook of a custom resource's operator.
    pub operator: Option<&'a OperatorWebhook>,
    /// A dry run goes through every step, so the answer is the same. Only a real server would not keep the object.
    pub dry_run: bool,
}

impl<'a> Apply<'a> {
    /// A create, without a webhook.
    pub fn new(kind: &'a Kind, schemas: &'a Schemas, request: &'a Json) -> Apply<'a> {
        Apply {
            kind,
            schemas,
            request,
            live: None,
            previous: None,
            previous_manager: DEFAULT_MANAGER,
            manager: DEFAULT_MANAGER,
            force: false,
            webhook: None,
            behaviours: &[],
            operator: None,
            dry_run: false,
        }
    }
}

/// What built-in kinds and custom resources do differently.
pub(crate) trait Registry {
    /// The value that stands in for a key which a list element leaves out.
    fn key_default(&self, element: &morphscope_schema::Schema, key: &str) -> Option<Json>;
    /// Reads the object as the server's types hold it, with their defaults.
    fn decode(&self, draft: &mut Draft) -> Result<(), Refusal>;
    /// The admission plugins that are on by default.
    fn admit(&self, draft: &mut Draft) -> Result<(), Refusal>;
    /// What the kind itself sets just before validation.
    fn prepare(&self, draft: &mut Draft) -> Result<(), Refusal>;
    fn validate(&self, faults: &mut Faults);
    /// The round trip through storage, from which the response is read.
    fn store(&self, draft: &mut Draft) -> Result<(), Refusal>;
}

/// Predicts the answer of a bare API server with default admission.
pub fn simulate(apply: &Apply, facts: &Facts) -> Result<Answer, MissingFacts> {
    let (mut draft, outcome) = run(apply, facts)?;
    let mut answer = Answer::default();
    match outcome {
        Ok(()) => {
            answer.changes = change::between(apply.request, &draft.object, apply.kind.root.as_deref(), &draft);
            answer.owners = Owners::among(&draft.managers, &draft.object);
            // What a lone manager owns follows from its request.
            if draft.managers.len() > 1 {
                draft.put("/metadata/managedFields", merge::record(&draft.managers, &apply.kind.name.api_version));
            }
            answer.response = draft.object;
        }
        Err(refusal) => answer.response = refusal.status(apply),
    }
    let notes = draft.notes;
    Ok(Answer {
        notices: notes.notices,
        checks: notes.checks,
        conflicts: notes.conflicts,
        ratcheted: notes.ratcheted,
        ..answer
    })
}

/// Gives the reasons for what a real cluster answered, as far as the model knows them.
pub fn explain(apply: &Apply, observed: &Json, facts: &Facts) -> Result<Answer, MissingFacts> {
    let mut answer = Answer { response: observed.clone(), owners: Owners::of(observed), ..Answer::default() };
    if is_refusal(observed) && observed["reason"] == "Conflict" {
        answer.conflicts = run(apply, facts)?.0.notes.conflicts;
        answer.conflicts.retain(|conflict| observed["message"].text().contains(&conflict.field));
    } else if is_refusal(observed) && apply.kind.custom {
        let is_confirmed = |failure: &RuleFailure| {
            observed["message"].text().contains(&format!("{}: {}", failure.field, failure.message))
        };
        answer.checks = run(apply, facts)?.0.notes.checks;
        answer.checks.retain(|check| check.failure().is_some_and(is_confirmed));
    } else if !is_refusal(observed) {
        // A request that the model refuses has still been through the steps before the refusal.
        let (draft, _) = run(&Apply { force: true, ..*apply }, facts)?;
        answer.conflicts = if apply.force { draft.notes.conflicts.clone() } else { Vec::new() };
        answer.changes = change::between(apply.request, observed, apply.kind.root.as_deref(), &draft);
        for change in answer.changes.iter_mut().filter(|change| change.rule == Rule::Unexplained) {
            if let Some(behaviour) = WebhookBehaviour::resembling(change) {
                change.reason += &format!(" It looks like a webhook that {}.", behaviour.phrase());
            }
        }
        // The cluster has accepted the object, whatever the model makes of a rule.
        (answer.checks, answer.ratcheted) = (draft.notes.checks, draft.notes.ratcheted);
        answer.checks.retain(|check| !matches!(check.result, RuleResult::Failed(_) | RuleResult::NotEvaluated(_)));
    }
    Ok(answer)
}

/// What a webhook with this behaviour would change in a stored object. Empty for a built-in kind.
pub fn exposure(kind: &Kind, object: &Json, behaviour: WebhookBehaviour) -> Vec<Change> {
    let Some(root) = kind.root.as_deref().filter(|_| kind.custom) else { return Vec::new() };
    let mut draft = Draft::new(object.clone());
    behaviour.apply_to(&mut draft, root, &[]);
    match crate::custom::coerce(&mut draft, kind, Pass::Storage) {
        Ok(()) => change::between(object, &draft.object, Some(root), &draft),
        Err(_) => Vec::new(),
    }
}

fn run(apply: &Apply, facts: &Facts) -> Result<(Draft, Result<(), Refusal>), MissingFacts> {
    let mut draft = Draft::new(apply.request.clone());
    let outcome = match apply.kind.root.as_deref().filter(|_| !apply.kind.custom) {
        Some(root) => {
            let part = facts.part_for(apply.kind)?;
            let registry = BuiltIn { apply, root, part: &part };
            registry.check_served(&mut draft).and_then(|()| serve(apply, &registry, &mut draft))
        }
        None => {
            if matches!(apply.kind.origin, Origin::OpenApi(_)) {
                draft
                    .notes
                    .notice("`/openapi/v2` leaves out a CRD's defaults. Give the CRD itself to have them applied.");
            }
            serve(apply, &Custom { apply }, &mut draft)
        }
    };
    Ok((draft, outcome))
}

fn serve(apply: &Apply, registry: &dyn Registry, draft: &mut Draft) -> Result<(), Refusal> {
    metadata::check_manager(apply.manager)?;
    metadata::check_addressable(apply.request)?;
    merge::onto_live(apply, registry, draft)?;
    registry.decode(draft)?;
    registry.admit(draft)?;
    if call_webhook(apply, draft)? {
        registry.decode(draft)?;
        // The built-in plugins get a second turn, so that an injected container gets its token too.
        registry.admit(draft)?;
    }
    metadata::stamp(apply, draft);
    registry.prepare(draft)?;

    let mut faults = Faults::new(&draft.object, apply.live, &mut draft.notes);
    metadata::validate(apply.kind, &mut faults);
    registry.validate(&mut faults);
    faults.into_result()?;
    registry.store(draft)
}

/// Whether there is a webhook at all.
fn call_webhook(apply: &Apply, draft: &mut Draft) -> Result<bool, Refusal> {
    if let Some(patch) = apply.webhook {
        patch.apply(draft)?;
    }
    if let Some(root) = apply.kind.root.as_deref().filter(|_| apply.kind.custom) {
        for behaviour in WebhookBehaviour::ALL.iter().filter(|behaviour| apply.behaviours.contains(behaviour)) {
            behaviour.apply_to(draft, root, &[]);
        }
    }
    if let Some(operator) = apply.operator {
        operator.apply_to(draft, apply.kind.root.as_deref());
    }
    if !draft.object.is_object() || draft.object.at("/kind") != apply.request.at("/kind") {
        return Err(Refusal::Internal("the webhook's patch left an object of another kind".into()));
    }
    Ok(apply.webhook.is_some() || apply.operator.is_some() || !apply.behaviours.is_empty())
}
