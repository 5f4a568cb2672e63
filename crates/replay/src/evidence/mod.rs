//! A scenario's inputs, read and joined into resources that are ready to run.
//!
//! Nothing here depends on the provider's release, so a sweep gathers its evidence once. An input that cannot be
//! read becomes a problem, and the others still give what they can.

mod configuration;
mod from_plan;
mod history;
mod installed;
mod kubernetes;
mod matching;
mod misplaced;
mod objects;
mod read;
mod release;
mod state;
mod triggers;
mod wanted;

use std::collections::BTreeMap;
use std::sync::Arc;

use morphscope_cluster::{OperatorWebhook, Patch, WebhookBehaviour};
use morphscope_config::Lifecycle;
use morphscope_cty::{MadeUp, Value};
use morphscope_provider::release::Version;
use morphscope_provider::{Arguments, Settings, Stored, kind_name};
use morphscope_report::{ChosenRelease, InputProblem, Role, Scenario};
use morphscope_schema::{Schemas, is_refusal};
use morphscope_syntax::Span;
use morphscope_trace::words::{code, list};
use morphscope_trace::{Diagnostic, Event};
use serde_json::Value as Json;

use crate::cache::Cache;
pub use configuration::{Postconditions, context_of};
pub use from_plan::Decision;
pub use history::{Holder, Past};
pub use installed::Installation;
pub use kubernetes::kubernetes_for;
pub use objects::Given;
use read::Reader;
pub use release::release_for;
pub use wanted::{wanted_files, wanted_schemas};

#[derive(Clone)]
pub struct Evidence {
    pub version: Version,
    pub release: ChosenRelease,
    /// The inputs name this one release, and not a range.
    pub is_release_exact: bool,
    /// The release of [`Schemas::kubernetes`], and why that one.
    pub kubernetes: ChosenRelease,
    pub schemas: Schemas,
    /// Those that the scenario chooses.
    pub resources: Vec<Resource>,
    /// Of all resources, chosen or not.
    pub addresses: Vec<String>,
    pub assumptions: Vec<morphscope_config::Assumption>,
    pub webhook: Option<Patch>,
    pub webhook_behaviours: Vec<WebhookBehaviour>,
    pub no_crd_installed: bool,
    pub problems: Vec<InputProblem>,
    /// That one of the problems which says that the chosen resource does not exist.
    pub unknown_choice: Option<InputProblem>,
    pub notices: Vec<String>,
    pub unread: Vec<Unread>,
    /// What Terraform would read and we could not. Unlike [`Evidence::unread`], it is no bad input.
    pub unchecked: Vec<InputProblem>,
    /// What the [`MadeUp`] marks of the resources' values stand for, as clauses that can follow "if".
    pub conditions: Arc<BTreeMap<usize, String>>,
    /// There is a configuration of blocks, whether or not it makes a manifest.
    pub has_module: bool,
    /// An error of a real run is among the inputs.
    pub has_error: bool,
}

/// Something that the user gave and that could not be used in full. No run goes past the point where it has a say.
#[derive(Clone, Debug)]
pub struct Unread {
    pub role: Role,
    /// A phrase, with code in backticks.
    pub what: String,
}

/// One instance of a `kubernetes_manifest`, with all that the inputs say about it.
#[derive(Clone, Debug)]
pub struct Resource {
    pub address: String,
    pub span: Option<Span>,
    /// The error is what Terraform prints instead of calling the provider.
    pub at_plan: Result<Arguments, Vec<Diagnostic>>,
    pub at_apply: Result<Arguments, Vec<Diagnostic>>,
    /// The arguments in the next plan, where they are not those at apply.
    pub afterwards: Option<Arguments>,
    /// The manifest itself is among the things that are missing.
    pub is_placeholder: bool,
    /// It calls a function that the modelled Terraform lacks, and its `required_version` asks for another. This is that.
    pub other_terraform: Option<String>,
    /// What the instance as a whole depends on, as through its `count`.
    pub made_up: MadeUp,
    /// Its failure is a fact, as when the user pasted it. The made-up values that reproduce it cast no doubt on it.
    pub is_known_to_fail: bool,
    /// Some of the values at apply are made up.
    pub is_invented: bool,
    /// What makes the run an update.
    pub earlier: Option<Earlier>,
    pub past: Past,
    pub lifecycle: Lifecycle,
    pub postconditions: Option<Arc<Postconditions>>,
    /// What a pasted plan has decided for it.
    pub decision: Option<Decision>,
    /// Its address is made up, so only its kind and its name tell which entry of a state is its own.
    pub is_unnamed: bool,
    /// What installs its CRD in this same run, unless the inputs show that the CRD is there already.
    pub installed_by: Option<Installation>,
    pub live: Option<Json>,
    pub response: Option<Given>,
    /// A known webhook to run it behind. No input sets this: it is for asking what that webhook would do.
    pub operator_webhook: Option<&'static OperatorWebhook>,
    /// The `object` of a pasted plan.
    pub pasted_plan: Option<Value>,
    pub notices: Vec<String>,
    /// The Evaluate stage of its trace.
    pub events: Vec<Event>,
}

#[derive(Clone, Debug)]
pub enum Earlier {
    Recorded(Recorded),
    /// The previous configuration, which has yet to be applied.
    Configured(Box<Resource>),
}

/// A resource as a state or a plan has it.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub stored: Stored,
    pub computed_fields: Value,
    pub settings: Settings,
    /// The object before a plan's refresh, where that has found it changed.
    pub before_drift: Option<Value>,
    /// Only a state file keeps types.
    pub is_typed: bool,
    pub is_tainted: bool,
}

impl Recorded {
    /// What an apply with these arguments leaves in a state file.
    pub fn left_by(arguments: &Arguments, stored: Stored) -> Recorded {
        let Arguments { computed_fields, settings, .. } = arguments.clone();
        Recorded { stored, computed_fields, settings, before_drift: None, is_typed: true, is_tainted: false }
    }

    pub fn arguments(&self) -> Arguments {
        let (computed_fields, settings) = (self.computed_fields.clone(), self.settings.clone());
        Arguments { manifest: self.stored.manifest.clone(), computed_fields, settings }
    }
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
            other_terraform: None,
            made_up: MadeUp::NONE,
            is_known_to_fail: false,
            is_invented: false,
            earlier: None,
            past: Past::default(),
            lifecycle: Lifecycle::default(),
            postconditions: None,
            decision: None,
            is_unnamed: false,
            installed_by: None,
            live: None,
            response: None,
            operator_webhook: None,
            pasted_plan: None,
            notices: Vec::new(),
            events: Vec::new(),
        }
    }

    /// The object as the real cluster was seen to hold it, or the real provider to plan it.
    pub fn real_objects(&self) -> impl Iterator<Item = Json> {
        let response = self.response.iter().filter(|it| it.provenance.is_observed()).map(|it| it.json.clone());
        let planned = self.pasted_plan.iter().map(Value::to_json);
        response.chain(self.live.clone()).chain(planned).filter(|object| !is_refusal(object))
    }

    /// As it is while planning.
    pub fn manifest(&self) -> Option<&Value> {
        self.at_plan.as_ref().ok().map(|arguments| &arguments.manifest)
    }
}

impl Evidence {
    pub fn gather(cache: &Cache, scenario: &Scenario, traced: bool) -> Evidence {
        let mut reader = Reader::new(cache, scenario);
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
        let (mut resources, mut schemas) = (configured.resources, schemas.clone());
        schemas.installed = configuration::installed_schemas(scenario, &configured.installations);
        if let Some(plan) = &plan {
            from_plan::join(&mut reader, plan, &schemas, &mut resources, traced);
        }
        let addresses: Vec<String> = resources.iter().map(|resource| resource.address.clone()).collect();
        let entries = state::entries(&mut reader, prior_state, plan.as_deref(), configured.before);
        history::join(entries, configured.history, plan.as_deref(), &mut resources);
        triggers::settle(&mut resources);
        let unknown_choice = choose(scenario, &mut resources).err().map(|problem| *problem);
        reader.problems.extend(unknown_choice.clone());
        objects::join(&mut reader, &responses, resources.len() == addresses.len(), &mut resources);

        let in_state: Vec<_> =
            prior_state.iter().flat_map(|it| &it.resources).map(|it| it.address.to_string()).collect();
        let is_new =
            |it: &&Installation| !in_state.contains(&it.address) && !configured.installed_before.contains(&it.address);
        let installations: Vec<_> = configured.installations.iter().filter(is_new).collect();
        for resource in resources
            .iter_mut()
            .filter(|it| !installations.is_empty() && it.earlier.is_none() && it.real_objects().next().is_none())
        {
            let kind = resource.manifest().and_then(|manifest| kind_name(manifest).ok());
            resource.installed_by =
                kind.and_then(|kind| installations.iter().find(|it| it.brings(&kind)).copied()).cloned();
        }
        let kubernetes = kubernetes::choose(&mut reader, &mut schemas, &resources);
        let (version, release, is_release_exact) =
            release::choose(&mut reader, configured.provider_version.as_ref(), plan.as_deref());
        Evidence {
            version,
            release,
            is_release_exact,
            unknown_choice,
            kubernetes,
            schemas,
            resources,
            addresses,
            assumptions: configured.assumptions,
            webhook: reader.webhook(),
            webhook_behaviours: scenario.habits.iter().copied().collect(),
            no_crd_installed: scenario.no_crd_installed,
            problems: reader.problems,
            notices: reader.notices,
            unread: reader.unread,
            unchecked: reader.unchecked,
            conditions: configured.conditions.into(),
            has_module: configured.has_module,
            has_error: scenario.sources(Role::Error).next().is_some(),
        }
    }
}

/// An address without a key chooses every instance of that resource.
pub fn is_chosen(address: &str, choice: &str) -> bool {
    address.strip_prefix(choice).is_some_and(|key| key.is_empty() || key.starts_with('['))
}

fn choose(scenario: &Scenario, resources: &mut Vec<Resource>) -> Result<(), Box<InputProblem>> {
    let Some(wanted) = scenario.resource.as_deref().filter(|_| !resources.is_empty()) else { return Ok(()) };
    if resources.iter().any(|resource| is_chosen(&resource.address, wanted)) {
        resources.retain(|resource| is_chosen(&resource.address, wanted));
        return Ok(());
    }
    let mut problem = InputProblem::in_option("resource", format!("There is no resource {}.", code(wanted)));
    problem.hint = Some(format!("The inputs have {}.", list(resources.iter().map(|resource| code(&resource.address)))));
    Err(problem.into())
}
