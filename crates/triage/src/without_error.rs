//! A report that quotes no error: it shows a plan, or only says that something fails.

use morphscope_diagnose::recognise::in_shown_plan;
use morphscope_diagnose::{Analysis, Diagnosis, Reported};
use morphscope_report::{Certainty, Outcome, Scenario};
use morphscope_syntax::Span;
use morphscope_terraform::Address;

use crate::missing;
use crate::split::Paste;

/// So many of a plan's changes are explained.
const MOST_CHANGES: usize = 20;

/// Amends the analysis, and returns the addresses of the changes that have a cause.
pub fn weigh(around: &Reported<'_>, paste: &Paste, scenario: &Scenario, analysis: &mut Analysis) -> Vec<String> {
    for resource in
        analysis.resources.iter_mut().filter(|it| !paste.pieces.is_empty() && has_omissions(scenario, it.span))
    {
        if resource.outcome != Outcome::Undetermined {
            resource.forget_run();
            resource.headline = "Undetermined: `...` leaves out a part of the resource.".to_owned();
            resource.missing = vec![missing::configuration(Address::parse(&resource.address).as_ref())];
        }
    }
    let mut explained = Vec::new();
    for change in paste.changes.iter().take(MOST_CHANGES) {
        let is_it = |it: &Diagnosis| Address::parse(&it.address).is_some_and(|it| it.local() == change.address.local());
        let place = analysis
            .resources
            .iter()
            .position(|it| it.address == change.address.to_string())
            .or_else(|| analysis.resources.iter().position(is_it));
        let replayed = place.map(|place| &analysis.resources[place]);
        let is_manifest = change.address.type_name == "kubernetes_manifest";
        let reported = Reported {
            address: Some(change.address.clone()),
            is_manifest,
            manifest: replayed.and_then(Diagnosis::manifest),
            ..around.clone()
        };
        let findings = in_shown_plan(change, &reported);
        // A replay or a warning that has found the trouble knows more than the plan shows.
        let is_known = replayed.is_some_and(|it| {
            explained.contains(&it.address) || it.outcome.is_failure() || it.findings.iter().any(|it| it.is_trouble())
        });
        let Some(first) = findings.first().filter(|_| !is_known) else { continue };
        let resource = match place {
            Some(place) => &mut analysis.resources[place],
            None => {
                analysis.addresses.push(change.address.to_string());
                analysis.resources.push_mut(Diagnosis::new(change.address.to_string(), None))
            }
        };
        resource.forget_run();
        resource.headline = first.headline(if change.action.is_replace() {
            "The plan replaces the object"
        } else {
            "The plan shows a change"
        });
        resource.missing = Vec::from_iter(
            (first.certainty == Certainty::Possible && first.span.is_none())
                .then(|| missing::configuration(Some(&change.address))),
        );
        (resource.findings, analysis.nothing_to_check) = (findings, false);
        explained.push(resource.address.clone());
    }
    let is_quiet = |it: &Diagnosis| !it.outcome.is_failure() && it.findings.iter().all(|it| !it.is_trouble());
    if paste.complains && analysis.resources.iter().all(is_quiet) {
        for resource in analysis
            .resources
            .iter_mut()
            .filter(|it| it.outcome == Outcome::Applied || it.missing.is_empty() || paste.changes.is_empty())
        {
            let replay = if resource.outcome == Outcome::Applied { ", and the replay shows none" } else { "" };
            resource.headline = format!("Undetermined: the report speaks of a problem and quotes no error{replay}.");
            (resource.outcome, resource.missing) = (Outcome::Undetermined, vec![missing::error()]);
        }
        analysis.nothing_to_check = false;
    }
    explained
}

/// Whether a resource's text has an ellipsis, which the reader of a report has turned into a comment.
pub fn has_omissions(scenario: &Scenario, resource: Option<Span>) -> bool {
    let text = resource.and_then(|span| scenario.input(span.source)?.text.get(span.range()));
    text.is_some_and(|text| ["# ..", "# …", "# [..", "# (..", "/* ... */"].iter().any(|mark| text.contains(mark)))
}
