//! Any provider's resources: a plan against a later plan or state, or a plan alone.
//!
//! Nothing is replayed here. Two snapshots are held against each other by
//! Terraform's own rules, and the configuration's references are followed back to what made a value unknown.

mod compare;
mod schema;

use std::sync::Arc;

use morphscope_replay::Cache;
use morphscope_report::{InputProblem, Missing, Outcome, Role, Scenario, build};
use morphscope_syntax::Problem;
use morphscope_terraform::read::{Plan, PlanOrState, ProviderSchemas, ResourceChange};
use morphscope_terraform::{Action, Mode};
use morphscope_terraform_output::read_back;

use crate::analysis::{Analysis, Diagnosis};
use crate::recognise::{in_errors, in_plan};
use crate::reported::Reported;
use crate::typed::{Context, PlannedChange, hidden_uses};
use compare::Later;
pub(crate) use compare::differences;

/// A scenario's plans and schemas, as far as they can be read.
pub struct PlanInputs {
    pub(crate) plan: Option<Arc<Plan>>,
    later: Option<PlanOrState>,
    schemas: Option<Arc<ProviderSchemas>>,
    pub(crate) files: Vec<morphscope_config::File>,
    pub(crate) problems: Vec<Problem>,
}

impl PlanInputs {
    pub fn read(cache: &Cache, scenario: &Scenario) -> PlanInputs {
        let first = |role| scenario.sources(role).next();
        let plan = first(Role::Plan).map(|source| cache.plans.get(&source, |source| Plan::read(source).map(Arc::new)));
        let later = first(Role::SecondPlan).map(|source| cache.second_plans.get(&source, PlanOrState::read));
        let schemas = first(Role::ProviderSchema)
            .map(|source| cache.provider_schemas.get(&source, |source| ProviderSchemas::read(source).map(Arc::new)));
        let mut problems = Vec::new();
        PlanInputs {
            plan: plan.and_then(|read| read.map_err(|problem| problems.push(problem)).ok()),
            later: later.and_then(|read| read.map_err(|problem| problems.push(problem)).ok()),
            schemas: schemas.and_then(|read| read.map_err(|problem| problems.push(problem)).ok()),
            files: cache.files(scenario, Role::Config),
            problems,
        }
    }

    pub fn context(&self) -> Context<'_> {
        Context::new(self.plan.as_deref(), &self.files)
    }
}

/// Checks any provider's plan against a later plan or state, or warns of what the plan alone shows to be at risk.
pub fn diff(cache: &Cache, scenario: &Scenario) -> Analysis {
    let inputs = PlanInputs::read(cache, scenario);
    let mut problems = inputs.problems.clone();
    let mut analysis = Analysis::default();
    if let Some(plan) = &inputs.plan {
        let second = if let Some(PlanOrState::Plan(second)) = &inputs.later { second.failure() } else { None };
        analysis
            .unchecked
            .extend(plan.failure().into_iter().chain(second).map(|it| InputProblem::in_text(it, scenario)));
        let context = inputs.context();
        let later = inputs.later.as_ref().map(Later::new);
        let hidden_uses = hidden_uses(plan, &context);
        let is_checked =
            |change: &&ResourceChange| change.address.mode == Mode::Managed && change.action != Action::NoOp;
        for change in plan.changes.iter().filter(is_checked) {
            analysis.addresses.push(change.address.to_string());
            if scenario.resource.is_none() || scenario.resource.as_ref() == analysis.addresses.last() {
                let has_hidden_use = hidden_uses.contains(&change.address.modules);
                let checked = check(change, later.as_ref(), inputs.schemas.as_deref(), has_hidden_use, &context);
                analysis.resources.extend(checked.map_err(|problem| problems.push(problem)).ok());
            }
        }
        // Of a lone plan, the resources with nothing to say would only bury the warnings.
        if later.is_none() && analysis.resources.iter().any(|resource| !resource.findings.is_empty()) {
            analysis.resources.retain(|resource| !resource.findings.is_empty());
            analysis.addresses = analysis.resources.iter().map(|resource| resource.address.clone()).collect();
        }
        if analysis.addresses.is_empty() && plan.errored.is_none() {
            analysis.notices.push("The plan changes no resource, so Terraform has nothing to check.".to_owned());
        }
    } else if scenario.sources(Role::Plan).next().is_none() {
        let problem = InputProblem::in_option("plan", "There is no plan to check.");
        analysis
            .problems
            .push(build!(InputProblem { hint: Some(format!("Write one with: {}", Plan::COMMAND)), ..problem }));
    }
    problems.dedup();
    analysis.problems.extend(problems.into_iter().map(|problem| InputProblem::in_text(problem, scenario)));
    analysis
}

fn check(
    change: &ResourceChange,
    later: Option<&Later<'_>>,
    schemas: Option<&ProviderSchemas>,
    has_hidden_use: bool,
    context: &Context<'_>,
) -> Result<Diagnosis, Problem> {
    let schema = schemas.map(|it| it.find(Mode::Managed, &change.provider, &change.address.type_name)).transpose()?;
    let schema = schema.flatten().map(|(_, schema)| schema);
    let mut diagnosis = Diagnosis::new(change.address.to_string(), Some(change.span));
    match later {
        Some(later) => {
            compare::compare(change, later, schema, context, &mut diagnosis)?;
            diagnosis.findings = in_errors(&Reported::new(&read_back(&diagnosis.printed.diagnostics), context));
        }
        None => {
            let (before, after, written) =
                (change.before()?, change.after()?, context.outline.all_written(&change.address));
            let schema = schema.as_ref();
            diagnosis.findings =
                in_plan(&PlannedChange { change, before, after, schema, written, has_hidden_use, context });
            diagnosis.missing.push(second_plan());
        }
    }
    match (diagnosis.outcome, diagnosis.findings.first(), later) {
        (Outcome::ApplyFailed, Some(finding), _) => diagnosis.headline = finding.headline("Apply fails"),
        (Outcome::ApplyFailed, None, _) => diagnosis.headline = "Apply fails: the later values break the plan.".into(),
        (_, Some(finding), None) => diagnosis.headline = format!("Apply may fail: {}.", finding.title),
        (_, None, None) => {
            diagnosis.headline = "Undetermined: nothing in this plan alone points to an inconsistency.".into()
        }
        _ => {}
    }
    Ok(diagnosis)
}

pub fn second_plan() -> Missing {
    let what = "A plan made once the rest has been applied shows the values that are unknown in the first.";
    Missing::new(Role::SecondPlan, what, "terraform plan -out=later && terraform show -json later > later-plan.json")
}
