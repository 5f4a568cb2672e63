use morphscope_cluster::{Change, OperatorWebhook};
use morphscope_replay::{Resource, Run};
use morphscope_schema::Kind;
use serde_json::Value as Json;

use super::prelude::*;
use crate::operators::{LIST_WEBHOOKS, Rows, seen};
use crate::recogniser::Diagnose;

pub static CAUSE: Cause = Cause {
    id: "webhook-exposure",
    owner: Owner::Cluster,
    summary: "A custom resource applies on a bare API server, and not behind its operator's known webhook.",
    explanation: "The operator's source has a mutating webhook for this kind, and a replay with that webhook does not \
        apply cleanly. This is a warning, because the inputs do not say which release the cluster runs, or whether \
        the webhook is switched on.",
    what_to_do: "Check the operator's release, or make the edit anyway: a verified one works with the webhook and \
        without it.",
    examples: &[Run("operator-certificate")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherRuns(behind_known_webhooks)];

/// What goes wrong at one place behind a webhook.
struct Exposure {
    path: Path,
    /// It follows "the webhook".
    deed: String,
    remedies: Vec<Remedy>,
}

/// The kind and the stored object of a clean run, if nothing that the user gave shows or describes a webhook.
fn bare_result<'a>(case: &Case<'a>) -> Option<(&'a Kind, &'a Json)> {
    let is_described = case.evidence.webhook.is_some()
        || !case.evidence.webhook_behaviours.is_empty()
        || case.resource.operator_webhook.is_some();
    let answer = case.run.answer.as_ref().filter(|answer| answer.provenance == Provenance::Simulated)?;
    let kind = &case.run.target.as_ref()?.kind;
    (kind.custom && !is_described && case.run.settles()).then_some((kind, &answer.response))
}

fn behind_known_webhooks(case: &Case<'_>, diagnose: Diagnose) -> Vec<Finding> {
    let Some((kind, stored)) = bare_result(case) else { return Vec::new() };
    let all = OperatorWebhook::of(&kind.name);
    let mut places: Vec<(Exposure, Rows<'_>)> = Vec::new();
    for &webhook in all.iter().filter(|webhook| webhook.changes(stored, kind.root.as_deref())) {
        for exposure in exposures(case, webhook, diagnose) {
            match places.iter_mut().find(|(known, _)| known.path == exposure.path) {
                Some((_, rows)) if rows.has(webhook) => {}
                Some((_, rows)) => rows.chosen.push(webhook),
                None => places.push((exposure, Rows { all: &all, chosen: vec![webhook] })),
            }
        }
    }
    // What the newest releases do matters most.
    places.sort_by_key(|(_, rows)| !rows.has_newest());
    let finding = |(Exposure { path, deed, remedies }, rows): (Exposure, Rows<'_>)| {
        let mut finding = Finding::new(&CAUSE, &path, format!("the webhook of {} {deed}", rows.releases()));
        (finding.evidence, finding.source) = (rows.remarks(), Some(rows.source()));
        finding.weighing(Weight::Remark).with_certainty(Certainty::Possible).fixed_by(remedies).advising(LIST_WEBHOOKS)
    };
    places.into_iter().map(finding).collect()
}

/// Runs the resource again behind the webhook.
fn exposures(case: &Case<'_>, webhook: &'static OperatorWebhook, diagnose: Diagnose) -> Vec<Exposure> {
    // A made-up value elsewhere in the resource must not cost a literal its remedies.
    let resource = Resource { operator_webhook: Some(webhook), is_known_to_fail: true, ..case.resource.clone() };
    let run = Run::of(case.cache, case.evidence, &resource, case.evidence.version, true);
    let behind = Case::new(case.cache, case.scenario, case.evidence, &resource, &run);
    let troubles = diagnose(&behind).into_iter().filter(Finding::is_trouble);
    let exposures = troubles.map(|trouble| exposure(&behind, webhook, trouble));
    exposures.filter(|it| case.written(&it.path).is_none_or(|written| written.made_up().is_none())).collect()
}

fn exposure(behind: &Case<'_>, webhook: &OperatorWebhook, trouble: Finding) -> Exposure {
    let Finding { path, title, mut remedies, .. } = trouble;
    let Some(change) = behind.change_at(&path).or_else(|| behind.changes_under(&path).first().copied()) else {
        return Exposure { path, deed: format!("is installed, with which {title}"), remedies };
    };
    if webhook.addition_behind(seen(change)).is_some_and(|addition| addition.varies) {
        remedies.retain(|remedy| remedy.approach != Approach::Write);
    } else if WebhookBehaviour::resembling(change).is_some() {
        let what = if change.after.is_some() { "the new spelling" } else { "an unset field" };
        for remedy in &mut remedies {
            remedy.caveat.get_or_insert_with(|| format!("To the operator, {what} means the same."));
        }
    }
    let path = if change.before.is_some() { change.path.clone() } else { change.path.parent().unwrap_or_default() };
    Exposure { deed: deed(behind, &path, change), path, remedies }
}

fn deed(behind: &Case<'_>, path: &Path, change: &Change) -> String {
    let (here, show) = (place(path), |side: &Option<Json>| behind.show_json(path, side.as_ref()));
    match (&change.before, &change.after, change.path.last().and_then(Step::name)) {
        (Some(_), Some(_), _) => format!("rewrites {} as {} at {here}", show(&change.before), show(&change.after)),
        (Some(_), None, _) => format!("drops {} at {here}", show(&change.before)),
        (None, _, Some(key)) => format!("adds {} to {here}", code(key)),
        (None, _, None) => format!("adds to the list {here}"),
    }
}

/// The one line for an operator that the table lacks, if the manifest has values that such webhooks often change.
pub fn of_unknown_operator(case: &Case<'_>) -> Option<String> {
    let (kind, stored) = bare_result(case).filter(|(kind, _)| OperatorWebhook::of(&kind.name).is_empty())?;
    let planned = &case.run.final_plan.as_ref()?.proposal.object;
    // An empty struct lands where the plan has an object of unknowns, and so breaks nothing.
    let behaviours = WebhookBehaviour::ALL.into_iter().filter(|it| *it != WebhookBehaviour::EmptyStructs);
    let changes = behaviours.flat_map(|behaviour| morphscope_cluster::exposure(kind, stored, behaviour));
    let mut exposed =
        changes.filter(|it| case.written(&it.path).is_some() && planned.at(&it.path).is_some_and(Value::is_known));
    let first = code(exposed.next()?.path);
    let others = match exposed.count() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Some(format!("If this operator has a webhook, it may change {first}{others}."))
}
