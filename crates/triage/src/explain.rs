//! From a scenario with pasted text to its explanation.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use morphscope_diagnose::{Analysis, Finding, PlanInputs, Reported, analyse_knowing, diff};
use morphscope_replay::{Cache, Memo, is_chosen};
use morphscope_report::{InputProblem, Options, Outcome, Provenance, Report, Role, Scenario, Why, build};
use morphscope_schema::KindName;
use morphscope_syntax::{Problem, SourceId};
use morphscope_terraform::Address;
use morphscope_terraform_output::{MAX_ERRORS, PrintedError};

use crate::assembly::Assembly;
use crate::explanation::{Explanation, Found, PastedError};
use crate::matching::Match;
use crate::split::Paste;
use crate::{infer, verdict, without_error};

/// The pasted texts that have been read.
#[derive(Default)]
pub struct PasteCache(Memo<Result<Arc<Paste>, Problem>>);

type Pastes = Vec<(SourceId, Arc<Paste>)>;

/// An analysis that the pasted errors have been weighed against.
struct Judged {
    analysis: Analysis,
    errors: Vec<(PrintedError, Match)>,
    /// The place of each resource that an error is about, among those resources.
    ranks: HashMap<String, usize>,
    found: Vec<Found>,
    scenario: Scenario,
}

/// Explains any scenario, using the text of each [`Role::Error`] input as evidence.
pub fn explain(cache: &Cache, pastes: &PasteCache, given: &Scenario, options: Options) -> Explanation {
    summarise(weigh_all(cache, pastes, given, options))
}

/// The analysis that [`explain`] would tell of.
pub fn judge(cache: &Cache, pastes: &PasteCache, given: &Scenario, options: Options) -> Analysis {
    weigh_all(cache, pastes, given, options).analysis
}

/// Why a place is unknown or replaced. The plan may be one that Terraform has shown, or be in a pasted text.
pub fn why(cache: &Cache, pastes: &PasteCache, given: &Scenario, place: &str) -> Result<Why, Box<InputProblem>> {
    morphscope_diagnose::why(cache, &pastes.assembled(given)?, place)
}

/// The places that [`why`] has a chain for.
pub fn unknown_places(cache: &Cache, pastes: &PasteCache, given: &Scenario) -> Vec<String> {
    pastes.assembled(given).map(|scenario| morphscope_diagnose::unknown_places(cache, &scenario)).unwrap_or_default()
}

/// The custom kinds that nothing in a scenario or in its pasted texts describes.
pub fn wanted_schemas(cache: &Cache, pastes: &PasteCache, given: &Scenario) -> BTreeSet<KindName> {
    let (bare, pastes, _) = pastes.read(given);
    morphscope_replay::wanted_schemas(cache, &bare.filled(&pastes).scenario)
}

impl PasteCache {
    /// With what its pasted texts hold, and nothing inferred.
    fn assembled(&self, given: &Scenario) -> Result<Scenario, Box<InputProblem>> {
        let (bare, pastes, problems) = self.read(given);
        problems.into_iter().next().map_or_else(|| Ok(bare.filled(&pastes).scenario), |problem| Err(problem.into()))
    }

    fn read(&self, given: &Scenario) -> (Assembly, Pastes, Vec<InputProblem>) {
        let (mut pastes, mut problems) = (Vec::new(), Vec::new());
        let mut bare = Assembly::new(given);
        bare.adopt_shown_plans();
        for source in bare.scenario.sources(Role::Error) {
            match self.0.get(&source, |source| Paste::read(source).map(Arc::new)) {
                Ok(paste) => pastes.push((source.id, paste)),
                Err(problem) => problems.push(InputProblem::in_text(problem, given)),
            }
        }
        (bare, pastes, problems)
    }
}

fn weigh_all(cache: &Cache, pastes: &PasteCache, given: &Scenario, options: Options) -> Judged {
    let (bare, pastes, problems) = pastes.read(given);
    let errors: Vec<_> = pastes.iter().flat_map(|(_, paste)| &paste.errors).cloned().collect();
    let requests: Vec<_> = pastes.iter().flat_map(|(_, paste)| &paste.requests).cloned().collect();
    let (assembly, mut matches) =
        if errors.is_empty() { (bare.filled(&pastes), Vec::new()) } else { infer::fit(cache, &bare, &pastes, &errors) };

    let mut analysis = replayed(cache, &assembly.scenario, &matches, options);
    if !errors.is_empty() {
        verdict::keep_typed_runs_of_errors(&assembly, &mut matches, &mut analysis);
    }
    add_typed_resources(cache, &assembly.scenario, &mut analysis);
    let order = pastes.first().map_or_else(Vec::new, |(_, paste)| {
        let inputs = PlanInputs::read(cache, &assembly.scenario);
        let context = inputs.context();
        let around = Reported { text: &paste.text, versions: &paste.versions, ..Reported::new([], &context) };
        let order = verdict::weigh(&around, &assembly, &errors, &matches, &mut analysis);
        if order.is_empty() { without_error::weigh(&around, paste, &assembly.scenario, &mut analysis) } else { order }
    });
    let Assembly { scenario, found, .. } = assembly;
    verdict::compare_requests(&requests, &mut analysis);
    analysis.problems.extend(problems);
    narrow_to_chosen(&scenario, &mut analysis);
    note_what_was_inferred(given, &scenario, &mut analysis);
    if errors.len() >= MAX_ERRORS {
        analysis.notices.push(format!("Only the first {MAX_ERRORS} errors were read."));
    }
    let ranks: HashMap<String, usize> = order.into_iter().zip(0..).collect();
    // Without errors the resources stay in the order in which they are written.
    analysis.resources.sort_by_key(|resource| ranks.get(&resource.address).copied().unwrap_or(usize::MAX));
    Judged { analysis, errors: errors.into_iter().zip(matches).collect(), ranks, found, scenario }
}

/// A thread holds several people's resources, and one that cannot be fixed must not cost the others their fixes.
fn replayed(cache: &Cache, scenario: &Scenario, matches: &[Match], options: Options) -> Analysis {
    const MOST_ALONE: usize = 3;
    let explained: HashSet<&str> =
        matches.iter().filter(|it| it.is_explained).filter_map(|it| it.subject.as_deref()).collect();
    let is_explained = |address: &str| explained.contains(address);
    let mut analysis = analyse_knowing(cache, scenario, options, &is_explained);
    if !options.fixes || analysis.resources.iter().filter(|it| it.outcome.is_failure()).count() < 2 {
        return analysis;
    }
    let has_fix = |findings: &[Finding]| findings.iter().flat_map(|it| &it.fixes).any(|fix| fix.verified);
    for resource in
        analysis.resources.iter_mut().filter(|it| is_explained(&it.address) && !has_fix(&it.findings)).take(MOST_ALONE)
    {
        let alone = build!(Scenario { resource: Some(resource.address.clone()), ..scenario.clone() });
        if let Some(judged) = analyse_knowing(cache, &alone, options, &is_explained).resources.into_iter().next() {
            *resource = judged;
        }
    }
    analysis
}

/// Beside manifests, another provider's resource is listed only if something is wrong with it.
fn add_typed_resources(cache: &Cache, scenario: &Scenario, analysis: &mut Analysis) {
    let has = |role| scenario.sources(role).next().is_some();
    if !has(Role::Plan) && !has(Role::SecondPlan) {
        return;
    }
    let checked = diff(cache, &build!(Scenario { resource: None, ..scenario.clone() }));
    let is_manifest =
        |address: &&String| Address::parse(address).is_none_or(|it| it.type_name == "kubernetes_manifest");
    let replayed: HashSet<String> = analysis.addresses.iter().filter(is_manifest).cloned().collect();
    if replayed.is_empty() && !checked.resources.is_empty() {
        analysis.notices.clear();
    }
    let places: HashMap<String, usize> = analysis.resources.iter().map(|it| it.address.clone()).zip(0..).collect();
    for resource in checked.resources {
        let is_notable = resource.outcome.is_failure() || !resource.findings.is_empty();
        match places.get(&resource.address).map(|&place| &mut analysis.resources[place]) {
            Some(ours) if resource.outcome.is_failure() && !ours.outcome.is_failure() => *ours = resource,
            // A real plan outranks a typed replay, unless it is alone and the replay shows a failure.
            Some(ours)
                if ours.typed_run().is_some()
                    && ours.outcome != resource.outcome
                    && (has(Role::SecondPlan) || !ours.outcome.is_failure()) =>
            {
                *ours = resource
            }
            None if !replayed.contains(&resource.address) && (is_notable || replayed.is_empty()) => {
                analysis
                    .addresses
                    .extend((!analysis.addresses.contains(&resource.address)).then(|| resource.address.clone()));
                analysis.resources.push(resource);
            }
            _ => {}
        }
    }
    let is_new = |problem: &&InputProblem| !analysis.problems.iter().any(|known| known.span == problem.span);
    let problems: Vec<InputProblem> = checked.problems.iter().filter(is_new).cloned().collect();
    analysis.problems.extend(problems);
}

/// The chosen resource may be one that the replay does not know.
fn narrow_to_chosen(scenario: &Scenario, analysis: &mut Analysis) {
    let Some(chosen) = scenario.resource.as_deref() else { return };
    if analysis.resources.iter().any(|resource| is_chosen(&resource.address, chosen)) {
        analysis.resources.retain(|resource| is_chosen(&resource.address, chosen));
        analysis.problems.retain(|problem| Some(problem) != analysis.unknown_choice.as_ref());
    }
}

/// The replay takes whatever is in its scenario for the user's own word.
fn note_what_was_inferred(given: &Scenario, scenario: &Scenario, analysis: &mut Analysis) {
    let is_ours =
        |reference: &String| scenario.assumptions.contains_key(reference) && !given.assumptions.contains_key(reference);
    for assumption in analysis.assumptions.iter_mut().filter(|assumption| is_ours(&assumption.reference)) {
        assumption.provenance = Provenance::Inferred;
    }
    if scenario.kubernetes != given.kubernetes && analysis.kubernetes.provenance.is_observed() {
        analysis.kubernetes.reason = "from the pasted text".to_owned();
    }
    if scenario.release != given.release && analysis.is_release_exact {
        analysis.release.reason = "from the pasted text".to_owned();
    }
}

fn summarise(Judged { analysis, errors, ranks, found, scenario }: Judged) -> Explanation {
    let mut by_weight: Vec<_> = analysis.resources.iter().collect();
    by_weight.sort_by_key(|it| {
        let rank = ranks.get(&it.address).copied().unwrap_or(usize::MAX);
        (rank, !it.outcome.is_failure(), it.findings.is_empty(), it.outcome == Outcome::Applied)
    });
    let mut seen = HashSet::new();
    let findings = by_weight.iter().flat_map(|resource| &resource.findings);
    let findings = findings.filter(|it| seen.insert((it.cause, &it.path, it.span))).map(Finding::to_report).collect();
    let missing = by_weight.first().map(|resource| resource.missing.clone()).unwrap_or_default();
    let headline = match by_weight.first() {
        Some(resource) => resource.headline.clone(),
        None if analysis.nothing_to_check => Report::NOTHING_TO_CHECK.to_owned(),
        None if let Some(gap) = analysis.problems.iter().chain(&analysis.unchecked).next() => {
            format!("Undetermined. {}", gap.message)
        }
        None => "Nothing to explain: there is no error, manifest or plan in this text.".to_owned(),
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
    let errors = errors.into_iter().map(pasted).collect();
    Explanation { headline, errors, findings, missing, found, report: analysis.into_report(), scenario }
}
