//! Whether a replay is evidence enough to call a fix verified, and what its user should know.

use std::collections::{BTreeMap, BTreeSet};

use morphscope_cty::{Path, Value};
use morphscope_provider::{Stored, without_server_fields};
use morphscope_replay::{Earlier, Recorded, Resource};
use morphscope_report::{Fix, Outcome, Role, build};
use morphscope_schema::is_refusal;
use morphscope_syntax::unified_diff;
use morphscope_terraform::Action;
use morphscope_trace::words::{code, list, place};

use super::runner::{Runner, Trial};
use super::search::Candidate;
use crate::causes::webhook_exposure;
use crate::finding::{Finding, Weight};
use crate::remedy::Edit;
use crate::summary::headline_with;

/// So many sentences make a caveat.
const MOST_SENTENCES: usize = 6;

#[derive(Default)]
struct Notes {
    /// Why the fix is not verified.
    doubts: Vec<String>,
    caveats: Vec<String>,
}

/// The fix, without its title.
pub(super) fn fix(runner: &Runner<'_>, candidate: &Candidate) -> Fix {
    let (mut files, mut diff) = (BTreeMap::new(), String::new());
    let inputs = runner.original.scenario.inputs.iter().zip(&candidate.variant.scenario.inputs);
    for (old, new) in inputs.filter(|(old, new)| old.role == Role::Config && old.text != new.text) {
        diff += &unified_diff(&old.name, &old.text, &new.text);
        files.insert(new.name.clone(), new.text.to_string());
    }
    let mut notes = Notes::default();
    for address in candidate.remedies.keys() {
        weigh(runner, candidate, address, &mut notes);
    }
    weigh_the_rest(runner, candidate, &mut notes);
    let verified = notes.doubts.is_empty();
    let mut seen = BTreeSet::new();
    let sentences = notes.doubts.into_iter().chain(notes.caveats).filter(|sentence| seen.insert(sentence.clone()));
    let caveat = sentences.take(MOST_SENTENCES).collect::<Vec<_>>().join(" ");
    build!(Fix {
        title: String::new(),
        verified,
        caveat: Some(caveat).filter(|caveat| !caveat.is_empty()),
        files,
        diff
    })
}

fn weigh(runner: &Runner<'_>, candidate: &Candidate, address: &str, notes: &mut Notes) -> Option<()> {
    let (old, new) = (runner.trial(&runner.original, address)?, runner.trial(&candidate.variant, address)?);
    let (resource, steps) = (runner.resource(&candidate.variant, address)?, &candidate.remedies[address]);
    if !new.settles() {
        let top = new.findings.first().filter(|finding| finding.weight <= Weight::Unsettling);
        notes
            .doubts
            .push(format!("With this edit the run gets further, to another result. {}", headline_with(&new.run, top)));
        return None;
    }
    if runner.replaces_response(address) && troubles(&old.findings) != troubles(runner.chosen.get(address)?.1) {
        notes.doubts.push("The response answered the old request, and no simulation reproduces it, so it says nothing of the new one.".into());
    }
    let changed = changed_places(&old, &new, steps.iter().flat_map(|step| &step.remedy.edits));
    if let Some(left) =
        left_behind(&old, &resource).filter(|left| !runner.replay(&candidate.variant, left.clone()).settles())
    {
        let sentence = format!(
            "If the old configuration has been applied already, this needs {} too.",
            code(format!("-replace={}", left.address))
        );
        if old.run.outcome().is_failure() { &mut notes.doubts } else { &mut notes.caveats }.push(sentence);
    }

    let stated: Vec<String> = steps.iter().filter_map(|step| step.remedy.caveat.clone()).collect();
    if stated.is_empty() && stored(&old).is_some() && !changed.is_empty() {
        notes.caveats.push(format!("This changes what is deployed, at {}.", list(changed.iter().map(place))));
    }
    notes.caveats.extend(stated);
    if steps.iter().any(|step| *step.cause.0 == webhook_exposure::CAUSE) {
        // Finding this cause takes a run behind each known webhook, so a trial without it has passed them all.
        match new.findings.iter().find(|finding| *finding.cause == webhook_exposure::CAUSE) {
            Some(left) => notes.doubts.push(format!("Even with this edit, {}.", left.title)),
            None => notes.caveats.push("It was replayed with the operator's webhook and without it.".into()),
        }
    }
    let replaces = |trial: &Trial| trial.run.plan.as_ref().is_some_and(|plan| plan.action.is_replace());
    notes.caveats.extend((replaces(&new) && !replaces(&old)).then(|| "The object is replaced.".to_owned()));
    if steps.iter().any(|step| step.is_shared) {
        notes
            .caveats
            .push("Part of the edit is outside the resource, so whatever else uses that value gets it too.".into());
    }
    None
}

/// The resources that the fix does not fix, and the inputs that were made up.
fn weigh_the_rest(runner: &Runner<'_>, candidate: &Candidate, notes: &mut Notes) {
    let touched = runner.touched(&candidate.variant);
    let (mut failing, mut unjudged) = (Vec::new(), Vec::new());
    let others = runner.chosen.keys().copied().chain(touched.iter().copied()).collect::<BTreeSet<_>>();
    for address in others.into_iter().filter(|address| !candidate.remedies.contains_key(*address)) {
        let variant = if touched.contains(address) { &candidate.variant } else { &runner.original };
        let was_trouble =
            runner.chosen.get(address).is_some_and(|(_, findings)| findings.iter().any(Finding::is_trouble));
        match runner.trial(variant, address) {
            Some(trial)
                if trial.settles()
                    && (!was_trouble || touched.contains(address) && !runner.replaces_response(address)) => {}
            Some(trial) if trial.run.outcome() == Outcome::Undetermined && !touched.contains(address) => {
                unjudged.push(code(address))
            }
            _ => failing.push(code(address)),
        }
    }
    if !failing.is_empty() {
        notes.doubts.push(format!("It does not fix {}.", list(failing)));
    }
    if !runner.original.evidence.problems.is_empty() {
        notes.doubts.push("Part of the inputs could not be read.".into());
    }
    if !unjudged.is_empty() {
        notes.caveats.push(format!("It does not change {}, which could not be checked.", list(unjudged)));
    }
    let assumed = candidate.variant.evidence.assumptions.iter().filter(|assumption| !assumption.chosen);
    let assumed = list(assumed.map(|assumption| code(&assumption.reference)));
    if !assumed.is_empty() {
        notes.caveats.push(format!("It was replayed with assumed values for {assumed}."));
    }
}

fn troubles(findings: &[Finding]) -> BTreeSet<Path> {
    findings.iter().filter(|finding| finding.is_trouble()).map(|finding| finding.path.loose()).collect()
}

fn stored(trial: &Trial) -> Option<Value> {
    let response = trial.run.answer.as_ref().map(|answer| &answer.response).filter(|response| !is_refusal(response))?;
    Some(Value::from_json(&without_server_fields(response)))
}

/// Where the cluster stores something else than before. If it stored nothing before, where values were edited.
fn changed_places<'a>(old: &Trial, new: &Trial, edits: impl Iterator<Item = &'a Edit>) -> Vec<Path> {
    let Some((old, new)) = stored(old).zip(stored(new)) else {
        return edits
            .filter(|edit| !matches!(edit, Edit::Wrap(..) | Edit::Rewrite(..)))
            .flat_map(Edit::places)
            .collect();
    };
    let mut changed = Vec::new();
    old.each_difference(&new, &mut |path, _, _| changed.push(path.clone()));
    changed
}

/// The resource as it is run after the old configuration, whose update or clean create has left a state of its own.
/// A failed create leaves a tainted object, and replacing that is a create again.
fn left_behind(old: &Trial, resource: &Resource) -> Option<Resource> {
    let plan =
        old.run.final_plan.as_ref().filter(|plan| plan.action == Action::Update || !old.run.outcome().is_failure())?;
    let stored = Stored { manifest: plan.proposal.manifest.clone(), object: old.run.applied.clone()? };
    let recorded = Recorded::left_by(&plan.arguments, stored);
    Some(Resource {
        at_plan: resource.at_apply.clone(),
        earlier: Some(Earlier::Recorded(recorded)),
        past: Default::default(),
        decision: None,
        live: Some(old.run.answer.as_ref()?.response.clone()),
        response: None,
        ..resource.clone()
    })
}
