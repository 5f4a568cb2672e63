//! The verdict on each typed resource that can be replayed.

mod fixes;

use morphscope_cty::Path;
use morphscope_replay::{Cache, Reach, TypedReplay, TypedRun, has_typed_resources, is_chosen};
use morphscope_report::{Assumption, Certainty, NextPlan, Options, Outcome, Provenance, Role, Scenario, build};
use morphscope_terraform::Address;
use morphscope_trace::Effect;
use morphscope_trace::words::code;

use crate::analysis::{Analysis, Basis, Diagnosis};
use crate::causes::deferred_read_planned_empty;
use crate::finding::{Finding, Weight};
use crate::recognise::in_typed_run;
use crate::typed::{Context, TypedCase, TypedPlace};
pub use fixes::is_no_worse;

/// Fixes and assumptions each take more replays, so they are worked out for so many resources.
const MOST_IN_DEPTH: usize = 8;

/// Beside manifests, a typed resource is listed only if something is wrong with it, or it is chosen.
pub fn add_typed_runs(
    cache: &Cache,
    scenario: &Scenario,
    options: Options,
    fails: &dyn Fn(&str) -> bool,
    analysis: &mut Analysis,
) {
    if !analysis.problems.iter().all(|it| Some(it) == analysis.unknown_choice.as_ref())
        || !has_typed_resources(cache, scenario)
    {
        return;
    }
    let replay =
        TypedReplay::of(cache, scenario, Reach { traced: options.trace || options.findings, ..Reach::default() });
    let is_alone = analysis.addresses.is_empty();
    analysis.addresses.extend(replay.runs.iter().map(|run| run.plan.address.clone()));
    let is_wanted = |address: &str| scenario.resource.as_deref().map(|choice| is_chosen(address, choice));
    let is_listed = |run: &&TypedRun| {
        is_wanted(&run.plan.address).unwrap_or(is_alone && run.undecided.is_none() || is_notable(run))
    };
    let listed = Vec::from_iter(replay.runs.iter().filter(is_listed));
    if scenario.resource.is_some() && !listed.is_empty() {
        let unknown_choice = analysis.unknown_choice.take();
        analysis.problems.retain(|problem| Some(problem) != unknown_choice.as_ref());
        analysis.resources.retain(|it| is_wanted(&it.address) == Some(true));
    }
    analysis.nothing_to_check &= scenario.resource.is_none() && !listed.iter().any(|run| is_notable(run));
    analysis.notices.extend(left_out(&replay).filter(|_| is_alone));

    let (files, plan) = (cache.files(scenario, Role::Config), replay.as_plan());
    let context = Context::of_replay(&plan, &replay.whole.plan, &files);
    analysis
        .resources
        .iter_mut()
        .filter(|_| options.findings)
        .for_each(|manifest| warn_of_empty_reads(manifest, &context));
    let mut in_depth = 0..MOST_IN_DEPTH;
    for run in listed {
        let mut run = run.clone();
        if fails(&run.plan.address) && run.outcome().is_failure() {
            run.condition = None;
        }
        let at = TypedPlace { address: Address::parse(&run.plan.address), path: Path::root(), context: &context };
        let mut findings =
            if options.findings && is_notable(&run) { findings(&TypedCase { at, run: &run }) } else { Vec::new() };
        if (is_notable(&run) || scenario.resource.is_some()) && in_depth.next().is_some() {
            add_assumptions(cache, scenario, &replay, &run, analysis);
            if let Some(first) = findings.first_mut().filter(|_| options.fixes && run.condition.is_none()) {
                fixes::add(cache, scenario, &replay, &run, &context, first);
            }
        }
        analysis.resources.push(diagnosis(run, findings, &analysis.release.version, options));
    }
}

/// A manifest's own replay takes all of a deferred data source for unknown, and so would miss this.
fn warn_of_empty_reads(manifest: &mut Diagnosis, context: &Context<'_>) {
    let at = TypedPlace { address: Address::parse(&manifest.address), path: Path::attrs(["manifest"]), context };
    if let Some(risk) = deferred_read_planned_empty::risk(&at).filter(|_| manifest.outcome == Outcome::Applied) {
        manifest.findings.push(risk.at(&Path::root()).weighing(Weight::Remark));
    }
}

fn is_notable(run: &TypedRun) -> bool {
    run.outcome().is_failure() || run.next_plan().is_some_and(|next| next != NextPlan::NoChanges)
}

fn left_out(replay: &TypedReplay) -> impl Iterator<Item = String> {
    let reasons = replay.whole.plan.iter().filter_map(|it| Some((code(&it.address), it.left_out.as_ref()?)));
    let refusal =
        replay.whole.refusal.iter().map(|problem| format!("Typed resources were not replayed. {}", problem.message));
    reasons.take(MOST_IN_DEPTH).map(|(address, why)| format!("{address} was not replayed, since {why}.")).chain(refusal)
}

fn findings(case: &TypedCase<'_>) -> Vec<Finding> {
    let run = case.run;
    let cause_step = run.events.iter().position(|it| it.effect == Effect::Warning).or(run.failure_step());
    let certainty = match (&run.condition, run.schema) {
        (Some(_), _) => Certainty::Possible,
        (None, None) if run.outcome().is_failure() && !run.is_in_doubt() => Certainty::Certain,
        _ => Certainty::Likely,
    };
    let complete = |mut finding: Finding| {
        finding.fixes.retain(|_| run.condition.is_none());
        finding.condition.clone_from(&run.condition);
        let (step, span) = (finding.step.or(cause_step), finding.span.or(Some(run.plan.span)));
        // A cause that is only a guess stays one, however sure the failure is.
        let certainty = if finding.certainty == Certainty::Possible { Certainty::Possible } else { certainty };
        finding.with_certainty(certainty).at_step(step).written_at(span)
    };
    in_typed_run(case).into_iter().map(complete).collect()
}

/// Only those that this resource uses, and not all of the configuration's.
fn add_assumptions(cache: &Cache, scenario: &Scenario, replay: &TypedReplay, run: &TypedRun, analysis: &mut Analysis) {
    if replay.whole.assumptions.is_empty() {
        return;
    }
    let alone = TypedReplay::of(cache, scenario, Reach { only: Some(&run.plan.address), ..Reach::default() });
    for assumed in alone.whole.assumptions {
        let provenance = if assumed.chosen { Provenance::Observed } else { Provenance::Assumed };
        let morphscope_config::Assumption { reference, span, value, default, .. } = assumed;
        if analysis.assumptions.iter().all(|it| it.reference != reference) {
            analysis.assumptions.push(build!(Assumption { reference, span: Some(span), value, default, provenance }));
        }
    }
}

fn diagnosis(mut run: TypedRun, findings: Vec<Finding>, release: &str, options: Options) -> Diagnosis {
    let is_conditional = run.condition.is_some() && run.outcome().is_failure();
    let diagnosis = Diagnosis {
        outcome: if is_conditional { Outcome::Undetermined } else { run.outcome() },
        headline: headline(&run, findings.first()),
        printed: run.printed(),
        notices: notices(&run, release),
        cause_step: findings.first().and_then(|it| it.step).filter(|_| options.trace),
        findings,
        ..Diagnosis::new(run.plan.address.clone(), Some(run.plan.span))
    };
    run.events.retain(|_| options.trace);
    Diagnosis { basis: Basis::Typed(run.into()), ..diagnosis }
}

fn headline(run: &TypedRun, finding: Option<&Finding>) -> String {
    let verdict = match run.outcome() {
        Outcome::Undetermined => return format!("Undetermined: {}.", run.undecided.as_deref().unwrap_or_default()),
        Outcome::Applied if finding.is_some_and(|it| it.weight == Weight::Unsettling) => "Applies, and does not settle",
        Outcome::Applied if is_notable(run) => return "Applies, and the next plan has changes.".to_owned(),
        Outcome::Applied => return "Consistent: the plan that is made during apply keeps the first one.".to_owned(),
        Outcome::PlanFailed => "Plan fails",
        Outcome::ApplyFailed => "Apply fails",
    };
    let condition = run.condition.as_ref().map(|condition| format!(" if {condition}")).unwrap_or_default();
    let cause = finding.map(|finding| format!(": {}", finding.title)).unwrap_or_default();
    format!("{verdict}{condition}{cause}.")
}

fn notices(run: &TypedRun, release: &str) -> Vec<String> {
    let probed = *morphscope_replay::PROBED_RELEASE;
    let is_of_kubernetes = run.plan.ty.as_ref().is_some_and(|ty| ty.provider().ends_with("/kubernetes"));
    let of_schema = match run.schema {
        Some(provenance) if !provenance.is_observed() => Some("Its schema is inferred from the error and the configuration.".to_owned()),
        Some(_) => Some("A provider's schema leaves out its defaults and its own code, which can change a plan. A plan in JSON shows some of both.".to_owned()),
        None if is_of_kubernetes && release != probed => Some(format!("It is replayed with the schema of provider {probed}.")),
        None => None,
    };
    let limit = "For a typed resource, the provider's own checks and what the API server refuses are not modelled.";
    of_schema.into_iter().chain((run.outcome() == Outcome::Applied).then(|| limit.to_owned())).collect()
}
