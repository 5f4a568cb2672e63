//! From a scenario to the verdict on each of its manifests.

use morphscope_replay::{Cache, Doubt, Ending, Evidence, Run};
use morphscope_report::{InputProblem, Options, Scenario};

use crate::affected::add_releases;
use crate::analysis::{Analysis, Basis, Diagnosis};
use crate::assumptions::weigh_assumptions;
use crate::case::Case;
use crate::finding::Finding;
use crate::fixes::add_fixes;
use crate::grouping::grouped;
use crate::recognise::in_run;
use crate::schema_only::show_types;
use crate::summary::{headline_with, missing};

/// Replays every chosen manifest, and does as much else as `options` ask for.
pub fn analyse(cache: &Cache, scenario: &Scenario, options: Options) -> Analysis {
    // Causes are read off the trace.
    let traced = options.trace || options.findings;
    let evidence = Evidence::gather(cache, scenario, traced);
    let mut analysis = Analysis {
        release: evidence.release.clone(),
        is_release_exact: evidence.is_release_exact,
        problems: evidence.problems.clone(),
        unknown_choice: evidence.unknown_choice.clone(),
        notices: evidence.notices.clone(),
        addresses: evidence.addresses.clone(),
        ..Analysis::default()
    };
    let (mut runs, mut places) = (Vec::new(), Vec::new());
    for resource in &evidence.resources {
        let mut run = Run::of(cache, &evidence, resource, evidence.version, traced);
        if let Ending::Undecided(Doubt::BadSchema(problem)) = &run.ending {
            let problem = InputProblem::in_text(problem.clone(), scenario);
            analysis.problems.extend((!analysis.problems.contains(&problem)).then_some(problem));
        }
        analysis.needs.append(&mut run.needs);
        let case = Case::new(scenario, &evidence, resource, &run);
        let found = if options.findings { in_run(&case) } else { Vec::new() };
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
    if evidence.resources.is_empty() {
        show_types(cache, scenario, &evidence, options, &mut analysis);
    }
    analysis.assumptions = weigh_assumptions(cache, scenario, &evidence, &mut analysis.resources, options.sensitivity);
    for ((diagnosis, run), resource) in analysis.resources.iter_mut().zip(runs).zip(evidence.resources) {
        diagnosis.basis = Basis::Run(run.into(), resource.into(), evidence.version);
    }
    analysis
}

fn diagnosis(Case { resource, run, .. }: &Case<'_>, findings: Vec<Finding>, options: Options) -> Diagnosis {
    let cause_step = findings.first().and_then(|finding| finding.step).or_else(|| run.failure_step());
    Diagnosis {
        outcome: run.outcome(),
        headline: headline_with(run, findings.first()),
        printed: run.printed.clone(),
        alternatives: run.alternatives.clone(),
        findings,
        notices: resource.notices.iter().chain(&run.notices).cloned().collect(),
        missing: missing(run, resource.manifest()),
        cause_step: cause_step.filter(|_| options.trace),
        ..Diagnosis::new(resource.address.clone(), resource.span)
    }
}
