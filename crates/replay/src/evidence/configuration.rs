//! Evaluating the configuration, and the one before it, with all that the other inputs tell.

use std::collections::BTreeMap;
use std::sync::Arc;

use morphscope_config::{
    Assumption, ConfigError, Context, Evaluation, Extent, File, History, Instance, ProviderVersion, UNKNOWN_FUNCTION,
};
use morphscope_cty::{Type, Value};
use morphscope_provider::release::{Behaviour, Constraint, Version};
use morphscope_provider::{Arguments, Settings, Target, kind_name};
use morphscope_report::{InputProblem, Role, Scenario};
use morphscope_schema::{SchemaInput, Schemas};
use morphscope_syntax::Problem;
use morphscope_terraform::read::{Plan, State};
use morphscope_terraform::{Action, Address, Mode};
use morphscope_trace::Diagnostic;
use morphscope_trace::words::code;

use super::installed::{self, Installation};
use super::matching::Identity;
use super::objects::Objects;
use super::read::Reader;
use super::{Resource, Unread, is_chosen};

pub(super) struct Known<'a> {
    pub schemas: &'a Schemas,
    pub plan: Option<&'a Plan>,
    pub state: Option<&'a State>,
    pub responses: &'a Objects,
}

#[derive(Default)]
pub(super) struct Configured {
    pub resources: Vec<Resource>,
    pub before: Vec<Resource>,
    pub installations: Vec<Installation>,
    /// The addresses that installed CRDs in the previous configuration.
    pub installed_before: Vec<String>,
    pub assumptions: Vec<Assumption>,
    pub provider_version: Option<ProviderVersion>,
    pub conditions: BTreeMap<usize, String>,
    pub has_module: bool,
    pub history: History,
}

/// A configuration with postconditions, which can be evaluated only once a run has the resource's attributes.
#[derive(Debug)]
pub struct Postconditions {
    files: Vec<File>,
    context: Context,
}

impl Postconditions {
    /// What Terraform prints for a resource with these attributes, while planning or after apply.
    pub fn errors(&self, address: &str, attributes: Value, is_applied: bool) -> Vec<ConfigError> {
        let context =
            Context { only: Some(address.to_owned()), own: Some(attributes), trace: false, ..self.context.clone() };
        let instances = morphscope_config::evaluate(&self.files, &context).instances;
        let own = instances.into_iter().find(|instance| instance.address == address);
        own.map(|it| if is_applied { it.applied.errors } else { it.planned.errors }).unwrap_or_default()
    }
}

const MOST_UNCHECKED: usize = 200;
/// The Terraform whose language is modelled.
const TERRAFORM: Version = Version(1, 15, 5);

/// What a scenario's choices tell an evaluation.
pub fn context_of(scenario: &Scenario) -> Context {
    let extent = match scenario.sources(Role::Error).next() {
        Some(_) => Extent::Excerpt,
        None if scenario.is_whole_module => Extent::Module,
        None => Extent::Files,
    };
    Context { assumptions: scenario.assumptions.clone(), extent, ..Context::default() }
}

pub(super) fn evaluate(reader: &mut Reader<'_>, known: &Known<'_>, traced: bool) -> Configured {
    let (files, earlier_files) =
        (reader.cache.files(reader.scenario, Role::Config), reader.cache.files(reader.scenario, Role::Before));
    if files.is_empty() {
        return Configured::default();
    }
    let mut context = Context { trace: traced, ..context_of(reader.scenario) };
    supply(reader, known, &mut context);
    let (mut before, mut installed_before) = (Vec::new(), Vec::new());
    if !earlier_files.is_empty() {
        let (earlier, _) =
            fitted(reader, &earlier_files, &mut Context { trace: false, prior: None, ..context.clone() }, known, false);
        earlier.problems.into_iter().for_each(|problem| reader.complain(problem));
        installed_before = earlier.installers.into_iter().map(|installer| installer.address).collect();
        before = earlier.instances.into_iter().map(|instance| resource(instance, None)).collect();
        context.prior.get_or_insert(earlier.state);
    }
    let (evaluation, installations) = fitted(reader, &files, &mut context, known, true);
    let postconditions = Arc::new(Postconditions { files, context });
    evaluation.problems.into_iter().for_each(|problem| reader.complain(problem));
    for (reference, cause) in evaluation.invalid_assumptions {
        reader.unread.push(Unread { role: Role::Config, what: format!("the assumption for {}", code(&reference)) });
        reader.problems.push(InputProblem::in_option(&format!("assumption {reference}"), cause));
    }
    reader.notices.extend(evaluation.notices);
    let instances = evaluation.instances;
    // What lies outside a chosen resource has a say in its verdict only as an assumption.
    let is_narrowed = reader.scenario.resource.is_some() && !instances.is_empty();
    let is_inside = |problem: &Problem| {
        instances.iter().any(|it| {
            it.span.contains(problem.span)
                && reader.scenario.resource.as_deref().is_some_and(|choice| is_chosen(&it.address, choice))
        })
    };
    let unchecked = evaluation.unchecked.into_iter().filter(|problem| !is_narrowed || is_inside(problem));
    let unchecked: Vec<_> =
        unchecked.take(MOST_UNCHECKED).map(|problem| InputProblem::in_text(problem, reader.scenario)).collect();
    reader.unchecked.extend(unchecked);
    let required = &evaluation.terraform_version;
    let other_terraform = required.parse::<Constraint>().is_ok_and(|it| !it.allows(TERRAFORM)).then_some(required);
    let with_postconditions = |instance: Instance| Resource {
        postconditions: instance.lifecycle.postcondition.map(|_| postconditions.clone()),
        ..resource(instance, other_terraform)
    };
    Configured {
        resources: instances.into_iter().map(with_postconditions).collect(),
        history: evaluation.history,
        conditions: evaluation.conditions,
        has_module: evaluation.has_blocks,
        before,
        installations,
        installed_before,
        assumptions: evaluation.assumptions,
        provider_version: evaluation.provider_version,
    }
}

/// Gives references their values from the plan and the state.
fn supply(reader: &mut Reader<'_>, known: &Known<'_>, context: &mut Context) {
    let mut prior = BTreeMap::new();
    for resource in known.state.iter().flat_map(|state| &state.resources) {
        let place = if resource.address.mode == Mode::Data { &mut context.supplied } else { &mut prior };
        place.extend(reader.ok(resource.values()).map(|values| (resource.address.to_string(), values)));
    }
    context.prior = (!prior.is_empty()).then_some(prior);
    let Some(plan) = known.plan else { return };
    context.supplied.extend(plan.variables.iter().map(|(name, value)| (format!("var.{name}"), value.clone())));
    // Evaluating a `terraform_data` gives its types and its values at apply, which the plan lacks.
    let is_evaluated = |address: &Address| address.local().starts_with("terraform_data.");
    for change in plan.changes.iter().filter(|change| change.action != Action::Delete && !is_evaluated(&change.address))
    {
        context.supplied.extend(change.after().ok().map(|after| (change.address.to_string(), after)));
    }
}

/// Evaluates, and again if a schema or a response knows better than an assumption's default.
fn fitted(
    reader: &Reader<'_>,
    files: &[File],
    context: &mut Context,
    known: &Known<'_>,
    uses_responses: bool,
) -> (Evaluation, Vec<Installation>) {
    let mut evaluation = morphscope_config::evaluate(files, context);
    super::misplaced::set_aside(reader.scenario, &mut evaluation);
    let installations = installed::read(reader.cache, &evaluation.installers, &evaluation.instances);
    let mut schemas = known.schemas.clone();
    schemas.installed = installed_schemas(reader.scenario, &installations);
    let behaviour = Behaviour::of(Version::NEWEST_RECORDED);
    let mut has_news = false;
    for instance in evaluation.instances.iter().filter(|instance| !instance.assumed.is_empty()) {
        let manifest = &instance.planned.manifest;
        let kind = kind_name(manifest).ok().and_then(|name| schemas.find(&name.api_version, &name.kind).ok().flatten());
        let ty = kind.and_then(|kind| Target::new(kind, &schemas, &behaviour, &reader.cache.types).ty.ok());
        let response = known.responses.find(&Identity::of(&instance.applied.manifest), evaluation.instances.len() == 1);
        let response = response.filter(|_| uses_responses).map(|response| Value::from_json(&response.json));
        for (path, reference) in &instance.assumed {
            let expected =
                ty.as_ref().and_then(|ty| path.steps().iter().try_fold(ty, Type::member)).filter(|ty| !ty.is_dynamic());
            let is_known = manifest.at(path).is_some_and(Value::is_wholly_known);
            let seen = response
                .as_ref()
                .and_then(|response| response.at(path))
                .filter(|seen| is_known && seen.ty().is_primitive());
            has_news |= expected.is_some() || seen.is_some();
            context.expected.extend(expected.map(|ty| (reference.clone(), ty.clone())));
            context.supplied.extend(seen.map(|seen| (reference.clone(), seen.clone())));
        }
    }
    (if has_news { morphscope_config::evaluate(files, context) } else { evaluation }, installations)
}

/// A cluster that is known to lack a kind has none of these yet.
pub(super) fn installed_schemas(scenario: &Scenario, installations: &[Installation]) -> Vec<Arc<SchemaInput>> {
    installations.iter().filter(|_| !scenario.no_crd_installed).map(|it| it.crds.clone()).collect()
}

fn resource(instance: Instance, other_terraform: Option<&String>) -> Resource {
    let lacks_function = instance.planned.errors.iter().any(|error| error.diagnostic.summary == UNKNOWN_FUNCTION);
    Resource {
        other_terraform: other_terraform.filter(|_| lacks_function).cloned(),
        made_up: instance.made_up,
        lifecycle: instance.lifecycle,
        is_unnamed: instance.is_bare || !instance.made_up.is_none(),
        at_apply: arguments(instance.applied),
        afterwards: instance.afterwards.and_then(|afterwards| arguments(afterwards).ok()),
        is_invented: instance.invented,
        is_placeholder: instance.undetermined.is_some(),
        notices: Vec::from_iter(instance.undetermined),
        events: instance.events,
        ..Resource::new(instance.address, instance.span, arguments(instance.planned))
    }
}

fn arguments(evaluated: morphscope_config::Arguments) -> Result<Arguments, Vec<Diagnostic>> {
    if evaluated.errors.is_empty() {
        let morphscope_config::Arguments { manifest, computed_fields, settings, .. } = evaluated;
        return Ok(Arguments { manifest, computed_fields, settings: Settings::among(&settings) });
    }
    Err(evaluated.errors.into_iter().map(|error| error.diagnostic).collect())
}
