//! The one call that carries the product: from a [`Scenario`] to a [`Report`].

use morphscope_cluster::Facts;
use morphscope_provider::TypeCache;
use morphscope_provider::release::Version;

use crate::cache::Cache;
use crate::causes::{Case, diagnose, findings, headline};
use crate::evidence::{Evidence, Resource};
use crate::run::{Doubt, Ending, Run};
use crate::{Finding, InputProblem, Report, ResourceReport, Scenario};

/// Analyses scenarios. It is deterministic and does no I/O.
///
/// It keeps the inputs that it has parsed, so reuse one analyzer for a scenario that is being edited.
#[derive(Default)]
pub struct Analyzer {
    pub(crate) cache: Cache,
    pub(crate) types: TypeCache,
    pub(crate) facts: Facts,
}

/// What to work out besides the verdict. By default, everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Every decision, in [`ResourceReport::trace`].
    pub trace: bool,
    pub findings: bool,
    /// Edits for the findings, each of which is verified by another run, and the releases that they affect.
    pub fixes: bool,
    /// The verdict under other assumptions, in [`Assumption::otherwise`](crate::Assumption::otherwise).
    pub sensitivity: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { trace: true, findings: true, fixes: true, sensitivity: true }
    }
}

impl Options {
    pub fn verdict_only() -> Options {
        Options { trace: false, findings: false, fixes: false, sensitivity: false }
    }
}

impl Analyzer {
    pub fn new() -> Analyzer {
        Analyzer::default()
    }

    pub fn analyze(&self, scenario: &Scenario) -> Report {
        self.analyze_with(scenario, Options::default())
    }

    pub fn analyze_with(&self, scenario: &Scenario, options: Options) -> Report {
        // Findings are read off the trace.
        let traced = options.trace || options.findings;
        let evidence = Evidence::gather(self, scenario, traced);
        let mut report = Report {
            release: evidence.release.clone(),
            problems: evidence.problems.clone(),
            notices: evidence.notices.clone(),
            addresses: evidence.addresses.clone(),
            ..Report::default()
        };
        let mut diagnoses = Vec::new();
        for resource in &evidence.resources {
            let run = Run::of(self, &evidence, resource, evidence.version, traced);
            if let Ending::Undecided(Doubt::BadSchema(problem)) = &run.ending {
                let problem = InputProblem::in_text(problem.clone(), scenario);
                report.problems.extend((!report.problems.contains(&problem)).then_some(problem));
            }
            report.needs.extend(run.needs.iter().cloned());
            let case = Case::new(scenario, &evidence, resource, &run);
            let causes = if options.findings { diagnose(&case) } else { Vec::new() };
            let findings = findings(&case, &causes);
            diagnoses.push(causes);
            report.resources.push(report_resource(resource, evidence.version, run, findings, options));
        }
        if options.fixes {
            self.add_releases(&evidence, &diagnoses, &mut report.resources);
            report.needs.extend(self.add_fixes(scenario, &evidence, &diagnoses, &mut report.resources));
        }
        report.needs.sort();
        report.needs.dedup();
        if evidence.resources.is_empty() {
            self.show_types(scenario, &evidence, options, &mut report);
        }
        report.assumptions = self.weigh_assumptions(scenario, &evidence, &mut report.resources, options.sensitivity);
        report
    }

    /// Adds a part of the facts about built-in kinds, as [`Report::needs`] names it.
    ///
    /// Only a WebAssembly build needs this: it leaves the facts out so that a page can fetch the few that it uses.
    pub fn supply_facts(&self, part: &str, text: &str) -> Result<(), Box<InputProblem>> {
        self.facts.supply(part, text).map_err(|error| InputProblem::in_option(part, error.to_string()).into())
    }
}

fn report_resource(
    resource: &Resource,
    version: Version,
    run: Run,
    findings: Vec<Finding>,
    options: Options,
) -> ResourceReport {
    let mut report = ResourceReport { headline: headline(&run, &findings), findings, ..run.report(resource, version) };
    if options.trace {
        report.stages = run.stages();
        report.failure_step = run.failure_step();
        report.cause_step = report.findings.first().and_then(|finding| finding.step).or(report.failure_step);
        report.trace = run.events;
    }
    report
}
