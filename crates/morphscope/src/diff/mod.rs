//! Any provider's resources: a plan against a later plan or state, or a plan alone.
//!
//! No provider but Kubernetes' is modelled, so nothing is replayed here. Two snapshots are held against each other by
//! Terraform's own rules, and the configuration's references are followed back to what made a value unknown.

pub(crate) mod causes;
mod chain;
mod compare;
mod outline;
mod schema;
mod warn;

use std::sync::Arc;

use morphscope_syntax::{InputKind, Problem, Source, read_document};
use morphscope_terraform::output::{Plain, PrintedError, errors};
use morphscope_terraform::read::{Plan, ProviderSchemas, ResourceChange, State};
use morphscope_terraform::{Action, Mode};
use morphscope_trace::Diagnostic;

pub(crate) use chain::Context;
use compare::Later;

use crate::{Analyzer, InputProblem, Missing, Outcome, Report, ResourceReport, Role, Scenario};

/// What a plan is compared with.
#[derive(Clone)]
pub(crate) enum Snapshot {
    Plan(Arc<Plan>),
    State(Arc<State>),
}

impl Snapshot {
    fn read(source: &Source) -> Result<Snapshot, Problem> {
        let document = read_document(source).ok();
        match document.as_ref().map(|document| (document, InputKind::of_document(document))) {
            Some((document, Some(InputKind::State))) => {
                State::from_document(document).map(Arc::new).map(Snapshot::State)
            }
            Some((document, Some(InputKind::Plan))) => Plan::from_document(document).map(Arc::new).map(Snapshot::Plan),
            // The plan's reader knows best how to say what else this is.
            _ => Plan::read(source).map(Arc::new).map(Snapshot::Plan),
        }
    }
}

/// A scenario's plans and schemas, as far as they can be read.
pub(crate) struct Inputs {
    pub plan: Option<Arc<Plan>>,
    later: Option<Snapshot>,
    schemas: Option<Arc<ProviderSchemas>>,
    pub files: Vec<morphscope_config::File>,
    problems: Vec<Problem>,
}

impl Inputs {
    pub fn read(analyzer: &Analyzer, scenario: &Scenario) -> Inputs {
        let (cache, first) = (&analyzer.cache, |role| scenario.sources(role).next());
        let plan = first(Role::Plan).map(|source| cache.plans.get(&source, |source| Plan::read(source).map(Arc::new)));
        let later = first(Role::SecondPlan).map(|source| cache.snapshots.get(&source, Snapshot::read));
        let schemas = first(Role::ProviderSchema)
            .map(|source| cache.provider_schemas.get(&source, |source| ProviderSchemas::read(source).map(Arc::new)));
        let mut problems = Vec::new();
        Inputs {
            plan: plan.and_then(|read| read.map_err(|problem| problems.push(problem)).ok()),
            later: later.and_then(|read| read.map_err(|problem| problems.push(problem)).ok()),
            schemas: schemas.and_then(|read| read.map_err(|problem| problems.push(problem)).ok()),
            files: scenario
                .sources(Role::Config)
                .map(|source| cache.files.get(&source, morphscope_config::parse))
                .collect(),
            problems,
        }
    }

    pub fn context(&self) -> Context<'_> {
        Context::new(self.plan.as_deref(), &self.files)
    }
}

impl Analyzer {
    /// Checks the [`Role::Plan`] of any provider's resources against a [`Role::SecondPlan`], which may be a state.
    ///
    /// Without one, it warns of what the plan alone shows to be at risk. A [`Role::ProviderSchema`] makes the check
    /// exact, and [`Role::Config`] lets a finding point at the line to change.
    pub fn diff(&self, scenario: &Scenario) -> Report {
        let inputs = Inputs::read(self, scenario);
        let mut problems = inputs.problems.clone();
        let mut report = Report::default();
        if let Some(plan) = &inputs.plan {
            let context = inputs.context();
            let later = inputs.later.as_ref().map(Later::new);
            let hidden_uses = warn::hidden_uses(plan, &context);
            let is_checked =
                |change: &&ResourceChange| change.address.mode == Mode::Managed && change.action != Action::NoOp;
            for change in plan.changes.iter().filter(is_checked) {
                report.addresses.push(change.address.to_string());
                if scenario.resource.is_none() || scenario.resource.as_ref() == report.addresses.last() {
                    let has_hidden_use = hidden_uses.contains(&change.address.modules);
                    let checked = check(change, later.as_ref(), inputs.schemas.as_deref(), has_hidden_use, &context);
                    report.resources.extend(checked.map_err(|problem| problems.push(problem)).ok());
                }
            }
            // Of a lone plan, the resources with nothing to say would only bury the warnings.
            if later.is_none() && report.resources.iter().any(|resource| !resource.findings.is_empty()) {
                report.resources.retain(|resource| !resource.findings.is_empty());
                report.addresses = report.resources.iter().map(|resource| resource.address.clone()).collect();
            }
            if report.addresses.is_empty() {
                report.notices.push("The plan changes no resource, so Terraform has nothing to check.".to_owned());
            }
        } else if scenario.sources(Role::Plan).next().is_none() {
            let problem = InputProblem::in_option("plan", "There is no plan to check.");
            report.problems.push(InputProblem { hint: Some(format!("Write one with: {}", Plan::COMMAND)), ..problem });
        }
        problems.dedup();
        report.problems.extend(problems.into_iter().map(|problem| InputProblem::in_text(problem, scenario)));
        report
    }
}

fn check(
    change: &ResourceChange,
    later: Option<&Later<'_>>,
    schemas: Option<&ProviderSchemas>,
    has_hidden_use: bool,
    context: &Context<'_>,
) -> Result<ResourceReport, Problem> {
    let schema =
        schemas.map(|schemas| schemas.resource(&change.provider, &change.address.type_name)).transpose()?.flatten();
    let mut report =
        ResourceReport { address: change.address.to_string(), span: Some(change.span), ..ResourceReport::default() };
    match later {
        Some(later) => {
            compare::compare(change, later, schema, context, &mut report)?;
            report.findings = causes::of(&read_back(&report.diagnostics), context);
        }
        None => {
            report.findings = warn::warnings(change, schema.as_ref(), has_hidden_use, context)?;
            report.missing.push(second_plan());
            report.headline = match report.findings.first() {
                Some(finding) => format!("Apply may fail: {}.", finding.title),
                None => "Undetermined: nothing in this plan alone points to an inconsistency.".to_owned(),
            };
        }
    }
    if report.outcome == Outcome::ApplyFailed {
        report.headline = match report.findings.first() {
            Some(finding) => finding.headline("Apply fails"),
            None => "Apply fails: the later values break the plan.".to_owned(),
        };
    }
    Ok(report)
}

pub(crate) fn second_plan() -> Missing {
    Missing {
        role: Role::SecondPlan,
        what: "A plan made once the rest has been applied shows the values that are unknown in the first.".to_owned(),
        command: "terraform plan -out=later && terraform show -json later > later-plan.json".to_owned(),
    }
}

/// Our own diagnostics, read as if they had been pasted, so that both are judged by one set of rules.
pub(crate) fn read_back(diagnostics: &[Diagnostic]) -> Vec<PrintedError> {
    let boxed = |diagnostic: &Diagnostic| {
        let label = if diagnostic.is_error() { "Error" } else { "Warning" };
        let text = format!("{label}: {}\n\n{}", diagnostic.summary, diagnostic.detail);
        format!("│ {}\n╵\n", text.replace('\n', "\n│ "))
    };
    errors(&Plain::new(&diagnostics.iter().map(boxed).collect::<String>()))
}
