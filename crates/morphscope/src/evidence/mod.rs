//! A scenario's inputs, read and joined into resources that are ready to run.
//!
//! Nothing here depends on the provider's release, so a sweep gathers its evidence once. An input that cannot be
//! read becomes a problem, and the others still give what they can.

mod configuration;
mod from_plan;
mod matching;
mod misplaced;
mod objects;
mod read;
mod release;
mod state;
mod wanted;

use morphscope_cluster::Patch;
use morphscope_cty::Value;
use morphscope_provider::release::Version;
use morphscope_provider::{Arguments, Stored};
use morphscope_schema::Schemas;
use morphscope_syntax::Span;
use morphscope_trace::words::code;
use morphscope_trace::{Diagnostic, Event};
pub(crate) use objects::Given;
use read::Reader;
pub(crate) use release::release_for;
use serde_json::Value as Json;
pub use wanted::Wanted;

use crate::{Analyzer, ChosenRelease, Habit, InputProblem, Role, Scenario};

#[derive(Clone)]
pub(crate) struct Evidence {
    pub version: Version,
    pub release: ChosenRelease,
    pub schemas: Schemas,
    /// Those that the scenario chooses.
    pub resources: Vec<Resource>,
    /// Of all resources, chosen or not.
    pub addresses: Vec<String>,
    pub assumptions: Vec<morphscope_config::Assumption>,
    pub webhook: Option<Patch>,
    pub habits: Vec<morphscope_cluster::Habit>,
    pub no_crd_installed: bool,
    pub problems: Vec<InputProblem>,
    pub notices: Vec<String>,
    pub unread: Vec<Unread>,
}

/// Something that the user gave and that could not be used in full. No run goes past the point where it has a say.
#[derive(Clone, Debug)]
pub(crate) struct Unread {
    pub role: Role,
    /// A phrase, with code in backticks.
    pub what: String,
}

/// One instance of a `kubernetes_manifest`, with all that the inputs say about it.
#[derive(Clone, Debug)]
pub(crate) struct Resource {
    pub address: String,
    pub span: Option<Span>,
    /// The error is what Terraform prints instead of calling the provider.
    pub at_plan: Result<Arguments, Vec<Diagnostic>>,
    pub at_apply: Result<Arguments, Vec<Diagnostic>>,
    /// The arguments in the next plan, where they are not those at apply.
    pub afterwards: Option<Arguments>,
    /// The manifest itself is among the things that are missing.
    pub is_placeholder: bool,
    /// Some of the values at apply are made up.
    pub is_invented: bool,
    /// What makes the run an update.
    pub earlier: Option<Earlier>,
    pub live: Option<Json>,
    pub response: Option<Given>,
    /// The `object` of a pasted plan.
    pub pasted_plan: Option<Value>,
    pub notices: Vec<String>,
    /// The Evaluate stage of its trace.
    pub events: Vec<Event>,
}

#[derive(Clone, Debug)]
pub(crate) enum Earlier {
    Recorded(Recorded),
    /// The previous configuration, which has yet to be applied.
    Configured(Box<Resource>),
}

/// A resource as a state or a plan has it.
#[derive(Clone, Debug)]
pub(crate) struct Recorded {
    pub stored: Stored,
    pub computed_fields: Value,
    /// Only a state file keeps types.
    pub is_typed: bool,
    pub is_tainted: bool,
}

impl Resource {
    fn new(address: String, span: Span, at_plan: Result<Arguments, Vec<Diagnostic>>) -> Resource {
        Resource {
            address,
            span: Some(span),
            at_apply: at_plan.clone(),
            at_plan,
            afterwards: None,
            is_placeholder: false,
            is_invented: false,
            earlier: None,
            live: None,
            response: None,
            pasted_plan: None,
            notices: Vec::new(),
            events: Vec::new(),
        }
    }

    /// As it is while planning.
    pub fn manifest(&self) -> Option<&Value> {
        self.at_plan.as_ref().ok().map(|arguments| &arguments.manifest)
    }
}

impl Evidence {
    pub fn gather(analyzer: &Analyzer, scenario: &Scenario, traced: bool) -> Evidence {
        let mut reader = Reader::new(analyzer, scenario);
        let schemas = reader.schemas();
        let (plan, state) = (reader.plan(), reader.state());
        let prior_state = state.as_deref().or(plan.as_deref().map(|plan| &plan.prior_state));
        let responses = objects::Objects::read(&mut reader, Role::Response);

        let known = configuration::Known {
            schemas: &schemas,
            plan: plan.as_deref(),
            state: prior_state,
            responses: &responses,
        };
        let configured = configuration::evaluate(&mut reader, &known, traced);
        let mut resources = configured.resources;
        if let Some(plan) = &plan {
            from_plan::join(&mut reader, plan, &schemas, &mut resources, traced);
        }
        let addresses: Vec<String> = resources.iter().map(|resource| resource.address.clone()).collect();
        state::join(&mut reader, prior_state, configured.before, &mut resources);
        choose(&mut reader, &mut resources);
        objects::join(&mut reader, &responses, &mut resources);

        let (version, release) = release::choose(&mut reader, configured.provider_version.as_ref(), plan.as_deref());
        Evidence {
            version,
            release,
            schemas,
            resources,
            addresses,
            assumptions: configured.assumptions,
            webhook: reader.webhook(),
            habits: scenario.habits.iter().map(|habit| habit.modelled()).collect(),
            no_crd_installed: scenario.no_crd_installed,
            problems: reader.problems,
            notices: reader.notices,
            unread: reader.unread,
        }
    }
}

/// An address without a key chooses every instance of that resource.
pub(crate) fn is_chosen(address: &str, choice: &str) -> bool {
    address.strip_prefix(choice).is_some_and(|key| key.is_empty() || key.starts_with('['))
}

fn choose(reader: &mut Reader<'_>, resources: &mut Vec<Resource>) {
    let Some(wanted) = reader.scenario.resource.as_deref().filter(|_| !resources.is_empty()) else { return };
    if resources.iter().any(|resource| is_chosen(&resource.address, wanted)) {
        return resources.retain(|resource| is_chosen(&resource.address, wanted));
    }
    let known = morphscope_trace::words::list(resources.iter().map(|resource| code(&resource.address)));
    let problem = InputProblem::in_option("resource", format!("There is no resource {}.", code(wanted)));
    reader.problems.push(InputProblem { hint: Some(format!("The inputs have {known}.")), ..problem });
}

impl Habit {
    pub(crate) fn modelled(self) -> morphscope_cluster::Habit {
        match self {
            Habit::OmitEmpty => morphscope_cluster::Habit::OmitEmpty,
            Habit::OmitZero => morphscope_cluster::Habit::OmitZero,
            Habit::EmptyStructs => morphscope_cluster::Habit::EmptyStructs,
            Habit::NormaliseDurations => morphscope_cluster::Habit::NormaliseDurations,
            Habit::NormaliseQuantities => morphscope_cluster::Habit::NormaliseQuantities,
        }
    }
}
