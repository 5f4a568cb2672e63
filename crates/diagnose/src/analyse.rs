//! From a scenario to the verdict on each of its resources.

use morphscope_replay::{Cache, Doubt, Ending, Evidence, Run};
use morphscope_report::{InputProblem, Options, Outcome, Role, Scenario};

use crate::affected::add_releases;
use crate::analysis::{Analysis, Basis, Diagnosis};
use crate::assumptions::weigh_assumptions;
use crate::case::Case;
use crate::catalogue_copy::{self, copy_used, own_crd};
use crate::causes::webhook_exposure::of_unknown_operator;
use crate::finding::{Finding, Weight};
use crate::fixes::add_fixes;
use crate::grouping::grouped;
use crate::made_up::has_made_up_values;
use crate::recognise::in_run;
use crate::schema_only::show_types;
use crate::summary::{headline_with, missing};
use crate::typed_run::add_typed_runs;

/// Replays every chosen resource, and does as much else as `options` ask for.
pub fn analyse(cache: &Cache, scenario: &Scenario, options: Options) -> Analysis {
    analyse_knowing(cache, scenario, options, &|_| false)
}

/// As [`analyse`], for a caller that asks what happens with the assumed values, and not whether they are right.
pub fn analyse_as_assumed(cache: &Cache, scenario: &Scenario, options: Options) -> Analysis {
    analyse_knowing(cache, scenario, options, &|_| true)
}

/// As [`analyse`], where the resources at some addresses are known to fail as their replays do.
pub fn analyse_knowing(cache: &Cache, scenario: &Scenario, options: Options, fails: &dyn Fn(&str) -> bool) -> Analysis {
    // Causes are read off the trace.
    let traced = options.trace || options.findings;
    let mut evidence = Evidence::gather(cache, scenario, traced);
    evidence.resources.iter_mut().for_each(|resource| resource.is_known_to_fail = fails(&resource.address));
    let mut analysis = Analysis {
        release: evidence.release.clone(),
        kubernetes: evidence.kubernetes.clone(),
        is_release_exact: evidence.is_release_exact,
        problems: evidence.problems.clone(),
        unknown_choice: evidence.unknown_choice.clone(),
        unchecked: evidence.unchecked.clone(),
        notices: evidence.notices.clone(),
        addresses: evidence.addresses.clone(),
        ..Analysis::default()
    };
    let (mut runs, mut places) = (Vec::new(), Vec::new());
    for resource in &evidence.resources {
        // Only its findings tell whether a failure depends on a made-up value or on a catalogue's copy.
        let needs_findings = options.findings || has_made_up_values(resource) || !evidence.schemas.copies.is_empty();
        let mut run = Run::of(cache, &evidence, resource, evidence.version, traced || needs_findings);
        if let Ending::Undecided(Doubt::BadSchema(problem)) = &run.ending {
            let problem = InputProblem::in_text(problem.clone(), scenario);
            analysis.problems.extend((!analysis.problems.contains(&problem)).then_some(problem));
        }
        analysis.needs.append(&mut run.needs);
        let case = Case::new(cache, scenario, &evidence, resource, &run);
        let found = if needs_findings { in_run(&case) } else { Vec::new() };
        analysis.resources.push(diagnosis(&case, grouped(&case, &found), options));
        if !options.trace {
            run.events = Vec::new();
        }
        runs.push(run);
        places.push(found);
    }
    if options.fixes {
        add_releases(cache, &evidence, &mut analysis.resources);
        analysis.needs.extend(add_fixes(cache, scenario, &evidence, &places, &mut analysis.resources));
    }
    analysis.needs.sort();
    analysis.needs.dedup();
    if evidence.resources.is_empty()
        && (evidence.has_module || scenario.is_whole_module)
        && evidence.problems.is_empty()
    {
        let has_more =
            [Role::Plan, Role::SecondPlan, Role::Error].into_iter().any(|role| scenario.sources(role).next().is_some());
        analysis.nothing_to_check = !has_more && evidence.unchecked.is_empty();
    } else if evidence.resources.is_empty() {
        show_types(cache, scenario, &evidence, options, &mut analysis);
    }
    analysis.assumptions =
        weigh_assumptions(cache, scenario, &evidence, &runs, &mut analysis.resources, options.sensitivity);
    for ((diagnosis, run), resource) in analysis.resources.iter_mut().zip(runs).zip(evidence.resources) {
        diagnosis.basis = Basis::Run(run.into(), resource.into(), evidence.version);
    }
    add_typed_runs(cache, scenario, options, fails, &mut analysis);
    analysis
}

fn diagnosis(case: &Case<'_>, findings: Vec<Finding>, options: Options) -> Diagnosis {
    let Case { resource, run, .. } = case;
    let cause_step = findings.first().and_then(|finding| finding.step).or_else(|| run.failure_step());
    let is_conditional = findings.first().is_some_and(|top| top.weight == Weight::Fatal && !top.is_fatal());
    let gap = unchecked_in(case).filter(|_| run.outcome() == Outcome::Applied);
    let of_webhook = options.findings.then(|| of_unknown_operator(case)).flatten();
    let is_open = is_conditional || gap.is_some();
    let copy = copy_used(case);
    Diagnosis {
        catalogue_schema: copy.map(|copy| copy.name.clone()),
        outcome: if is_open { Outcome::Undetermined } else { run.outcome() },
        headline: gap
            .map_or_else(|| headline_with(run, findings.first()), |gap| format!("Undetermined. {}", gap.message)),
        printed: run.printed.clone(),
        alternatives: run.alternatives.clone(),
        findings: if options.findings { findings } else { Vec::new() },
        notices: resource
            .notices
            .iter()
            .chain(&run.notices)
            .cloned()
            .chain(copy.map(catalogue_copy::notice))
            .chain(of_webhook)
            .collect(),
        missing: if is_open {
            Vec::from_iter(own_crd(case).filter(|_| is_conditional))
        } else {
            missing(run, resource.manifest())
        },

        cause_step: cause_step.filter(|_| options.trace),
        ..Diagnosis::new(resource.address.clone(), resource.span)
    }
}

/// Something in the resource's own text that could not be checked. A pasted error is weighed against the run as it is.
fn unchecked_in<'a>(case: &Case<'a>) -> Option<&'a InputProblem> {
    let block = case.resource.span.filter(|_| case.scenario.sources(Role::Error).next().is_none())?;
    case.evidence.unchecked.iter().find(|problem| problem.span.is_some_and(|span| block.contains(span)))
}
