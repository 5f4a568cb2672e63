//! One box for anything: from a pasted issue or log to a cause.
//!
//! The text is [`split`] into the inputs that it holds. What is still missing is [`infer`]red from its errors, as far
//! as they prove it, and the run is replayed. An error that the replay prints is explained by the replay. One that it
//! does not is explained by [`reading`] its words, with less certainty.

mod assembly;
mod explanation;
mod infer;
mod reading;
mod replay;
mod split;
mod symptom;
mod verdict;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use morphscope_terraform::output::{MAX_ERRORS, PrintedError};

use assembly::Assembly;
pub use explanation::{Dump, Explanation, Found, PastedError, Replay, dumps};
use replay::Match;
pub(crate) use split::Paste;

use crate::evidence::is_chosen;
use crate::{Analyzer, InputProblem, Options, Outcome, Provenance, Report, Role, Scenario};

impl Analyzer {
    /// Explains any scenario, using the text of each [`Role::Error`] input as evidence.
    ///
    /// That text may be a whole bug report or log. Whatever it holds for a role that has no input yet is added to the
    /// scenario. Plans of other providers' resources are checked as by [`Analyzer::diff`].
    ///
    /// ```
    /// use morphscope::{Analyzer, Role, Scenario};
    ///
    /// let text = "unexpected new value: .object.spec.env: was cty.ListValEmpty(cty.String), but now null.";
    /// let explanation = Analyzer::new().explain(&Scenario::new().with(Role::Error, "issue.txt", text));
    /// assert_eq!(explanation.findings[0].cause, "empty-value-dropped");
    /// ```
    pub fn explain(&self, scenario: &Scenario) -> Explanation {
        self.explain_with(scenario, Options::default())
    }

    pub fn explain_with(&self, given: &Scenario, options: Options) -> Explanation {
        let (mut pastes, mut problems) = (Vec::new(), Vec::new());
        let mut bare = Assembly::new(given);
        bare.adopt_shown_plans();
        for source in bare.scenario.sources(Role::Error) {
            match self.cache.pastes.get(&source, |source| Paste::read(source).map(Arc::new)) {
                Ok(paste) => pastes.push((source.id, paste)),
                Err(problem) => problems.push(InputProblem::in_text(problem, given)),
            }
        }
        let errors: Vec<_> = pastes.iter().flat_map(|(_, paste)| &paste.errors).cloned().collect();
        let requests: Vec<_> = pastes.iter().flat_map(|(_, paste)| &paste.requests).cloned().collect();
        let (assembly, matches) = if errors.is_empty() {
            (bare.filled(&pastes), Vec::new())
        } else {
            infer::fit(self, &bare, &pastes, &errors)
        };

        let mut report = self.replayed(&assembly.scenario, &matches, options);
        self.add_typed_resources(&assembly.scenario, &mut report);
        let order = verdict::weigh(self, &assembly, &errors, &matches, &mut report);
        let Assembly { scenario, found, .. } = assembly;
        verdict::compare_requests(&requests, &mut report);
        report.problems.extend(problems);
        narrow_to_chosen(&scenario, &mut report);
        note_what_was_inferred(given, &scenario, &mut report);
        if errors.len() >= MAX_ERRORS {
            report.notices.push(format!("Only the first {MAX_ERRORS} errors were read."));
        }
        summarise(errors, matches, &order, Explanation { found, report, scenario, ..Explanation::default() })
    }

    /// A thread holds several people's resources, and one that cannot be mended must not cost the others their fixes.
    fn replayed(&self, scenario: &Scenario, matches: &[Match], options: Options) -> Report {
        const MOST_ALONE: usize = 3;
        let mut report = self.analyze_with(scenario, options);
        if !options.fixes || report.resources.iter().filter(|it| it.outcome.is_failure()).count() < 2 {
            return report;
        }
        let is_explained =
            |address: &str| matches.iter().any(|it| it.is_explained && it.subject.as_deref() == Some(address));
        let has_fix = |findings: &[crate::Finding]| findings.iter().flat_map(|it| &it.fixes).any(|fix| fix.verified);
        for resource in report
            .resources
            .iter_mut()
            .filter(|it| is_explained(&it.address) && !has_fix(&it.findings))
            .take(MOST_ALONE)
        {
            let alone = Scenario { resource: Some(resource.address.clone()), ..scenario.clone() };
            if let Some(judged) = self.analyze_with(&alone, options).resources.into_iter().next() {
                *resource = judged;
            }
        }
        report
    }

    /// Beside manifests, another provider's resource is listed only if something is wrong with it.
    fn add_typed_resources(&self, scenario: &Scenario, report: &mut Report) {
        let has = |role| scenario.sources(role).next().is_some();
        if !has(Role::Plan) && !has(Role::SecondPlan) {
            return;
        }
        let checked = self.diff(&Scenario { resource: None, ..scenario.clone() });
        let replayed: HashSet<String> = report.addresses.iter().cloned().collect();
        if replayed.is_empty() && !checked.resources.is_empty() {
            report.notices.clear();
        }
        let places: HashMap<String, usize> = report.resources.iter().map(|it| it.address.clone()).zip(0..).collect();
        for resource in checked.resources {
            let is_notable = resource.outcome.is_failure() || !resource.findings.is_empty();
            match places.get(&resource.address).map(|&place| &mut report.resources[place]) {
                Some(ours) if resource.outcome.is_failure() && !ours.outcome.is_failure() => *ours = resource,
                None if !replayed.contains(&resource.address) && (is_notable || replayed.is_empty()) => {
                    report.addresses.push(resource.address.clone());
                    report.resources.push(resource);
                }
                _ => {}
            }
        }
        let is_new = |problem: &&InputProblem| !report.problems.iter().any(|known| known.span == problem.span);
        let problems: Vec<InputProblem> = checked.problems.iter().filter(is_new).cloned().collect();
        report.problems.extend(problems);
    }
}

/// The chosen resource may be one that the replay does not know.
fn narrow_to_chosen(scenario: &Scenario, report: &mut Report) {
    let Some(chosen) = scenario.resource.as_deref() else { return };
    if report.resources.iter().any(|resource| is_chosen(&resource.address, chosen)) {
        report.resources.retain(|resource| is_chosen(&resource.address, chosen));
        report.problems.retain(|problem| problem.span.is_some() || problem.input != "resource");
    }
}

/// The replay takes whatever is in its scenario for the user's own word.
fn note_what_was_inferred(given: &Scenario, scenario: &Scenario, report: &mut Report) {
    let is_ours =
        |reference: &String| scenario.assumptions.contains_key(reference) && !given.assumptions.contains_key(reference);
    for assumption in report.assumptions.iter_mut().filter(|assumption| is_ours(&assumption.reference)) {
        assumption.provenance = Provenance::Inferred;
    }
    if scenario.release != given.release && report.release.reason.starts_with("as given") {
        report.release.reason = "from the pasted text".to_owned();
    }
}

/// `order` has the addresses that the errors are about, the first error's first.
fn summarise(
    errors: Vec<PrintedError>,
    matches: Vec<Match>,
    order: &[String],
    mut explanation: Explanation,
) -> Explanation {
    let report = &mut explanation.report;
    let ranks: HashMap<&String, usize> = order.iter().zip(0..).collect();
    let rank = |address: &String| ranks.get(address).copied().unwrap_or(order.len());
    // Without errors the resources stay in the order in which they are written.
    report.resources.sort_by_cached_key(|resource| rank(&resource.address));
    let mut by_weight: Vec<_> = report.resources.iter().collect();
    by_weight.sort_by_key(|it| {
        (rank(&it.address), !it.outcome.is_failure(), it.findings.is_empty(), it.outcome == Outcome::Applied)
    });
    let mut seen = HashSet::new();
    let findings = by_weight.iter().flat_map(|resource| &resource.findings);
    explanation.findings = findings.filter(|it| seen.insert((&it.cause, &it.path, it.span))).cloned().collect();
    explanation.missing = by_weight.first().map(|resource| resource.missing.clone()).unwrap_or_default();
    explanation.headline = match by_weight.first() {
        Some(resource) => resource.headline.clone(),
        None if errors.is_empty() => "Nothing to explain: there is no error, manifest or plan in this text.".to_owned(),
        None => "None of these errors is about a plan's consistency or a `kubernetes_manifest`.".to_owned(),
    };
    let pasted = |(error, found): (PrintedError, Match)| {
        let PrintedError { severity, summary, address, provider, path, message, line, .. } = error;
        PastedError {
            severity,
            summary,
            address,
            provider,
            path,
            message,
            line,
            replay: found.replay,
            ours: found.ours,
            compared_with: found.subject,
        }
    };
    explanation.errors = errors.into_iter().zip(matches).map(pasted).collect();
    explanation
}
