//! Resources that come from plan JSON.
//!
//! A plan has no types. Its lists are read as tuples and its maps as objects, which is what literals are. An
//! unknown is given the type that the schema wants, since the real plan did succeed.

use std::sync::Arc;

use morphscope_config::Import;
use morphscope_cty::{Data, Path, Type, Value};
use morphscope_provider::{Arguments, kind_name};
use morphscope_report::InputProblem;
use morphscope_schema::{Schema, SchemaType, Schemas};
use morphscope_terraform::Action;
use morphscope_terraform::read::{Plan, ResourceChange};
use morphscope_trace::{Effect, Event, Rule, Stage};

use super::matching::{Identity, Index, is_manifest};
use super::read::Reader;
use super::state::recorded;
use super::{Earlier, Past, Resource};

const TYPES_ASSUMED: &str = "Plan JSON does not tell a list from a tuple or a map from an object. Tuples and objects \
                             are assumed, as literals give; the configuration would settle it.";
const VALUES_ASSUMED: &str = "The plan has unknown values. Each is assumed to have the schema's type, and at apply \
                              the value in the response, or else a placeholder.";

/// A plan's action for a resource.
#[derive(Clone, Debug)]
pub struct Decision {
    pub action: Action,
    /// Terraform's `action_reason`.
    pub reason: Option<String>,
    /// The plan as a whole has failed.
    pub is_errored: bool,
}

/// Supplies the resources where there is no configuration, and else sets each beside its planned object.
pub(super) fn join(
    reader: &mut Reader<'_>,
    plan: &Plan,
    schemas: &Schemas,
    resources: &mut Vec<Resource>,
    traced: bool,
) {
    reader.unchecked.extend(plan.failure().map(|problem| InputProblem::in_text(problem, reader.scenario)));
    let changes = plan
        .changes
        .iter()
        .filter(|change| is_manifest(&change.address) && !matches!(change.action, Action::Delete | Action::Forget));
    let planned: Vec<Resource> =
        changes.filter_map(|change| resource(plan, change, &reader.ok(change.after())?, schemas, traced)).collect();
    if resources.is_empty() {
        if planned.is_empty() && plan.errored.is_none() {
            reader.notices.push("The plan makes or changes no `kubernetes_manifest`.".to_owned());
        }
        return *resources = planned;
    }
    let planned = Index::new(planned.into_iter().map(|it| (Some(it.address.clone()), Identity::of_resource(&it), it)));
    let is_alone = resources.len() == 1;
    for resource in resources {
        match planned.find(&resource.address, &Identity::of_resource(resource), is_alone) {
            Some(found) if resource.is_placeholder => {
                *resource = Resource { address: resource.address.clone(), ..found.clone() }
            }
            Some(found) => set_beside(resource, found),
            None => resource.notices.push("The plan has no change for this resource.".to_owned()),
        }
    }
}

/// The action holds for the arguments that were planned. Only a replacement that was asked for outlasts an edit.
fn set_beside(resource: &mut Resource, planned: &Resource) {
    let arguments = |it: &Resource| Some(it.at_plan.as_ref().ok()?.beside(&Value::bool(true)).to_plan_json());
    let is_asked_for =
        |it: &Decision| matches!(it.reason.as_deref(), Some("replace_by_request" | "replace_by_triggers"));
    resource.decision =
        planned.decision.clone().filter(|it| is_asked_for(it) || arguments(resource) == arguments(planned));
    (resource.earlier, resource.past) = (planned.earlier.clone(), planned.past.clone());
    resource.pasted_plan.clone_from(&planned.pasted_plan);
}

fn resource(plan: &Plan, change: &ResourceChange, after: &Value, schemas: &Schemas, traced: bool) -> Option<Resource> {
    let manifest = after.get("manifest")?;
    let kind = kind_name(manifest).ok().and_then(|name| schemas.find(&name.api_version, &name.kind).ok().flatten());
    let root = kind.and_then(|kind| kind.root).filter(|root| !root.properties.is_empty()).map(|root| {
        let mut root = Schema::clone(&root);
        root.properties.insert("metadata".into(), schemas.object_meta());
        Arc::new(root)
    });
    let at_plan = replace_unknowns(manifest, root.as_ref(), &|schema| Value::unknown(primitive_type(schema)));
    let at_apply = replace_unknowns(manifest, root.as_ref(), &placeholder);
    let arguments = |manifest| Ok(Arguments { manifest, ..Arguments::among(after) });
    let is_invented = !manifest.is_wholly_known();
    let event =
        Event::new(Stage::Evaluate, Rule::ManifestFromPlan, Path::root(), "The manifest is taken from the plan.");
    Some(Resource {
        at_apply: arguments(at_apply),
        is_invented,
        earlier: change.before().ok().as_ref().and_then(recorded).map(Earlier::Recorded),
        past: Past { import: change.is_importing.then(Import::default), ..Past::default() },
        decision: Some(Decision {
            action: change.action,
            reason: change.reason.clone(),
            is_errored: plan.errored.is_some(),
        }),
        pasted_plan: after.get("object").cloned(),
        notices: [TYPES_ASSUMED].into_iter().chain(is_invented.then_some(VALUES_ASSUMED)).map(str::to_owned).collect(),
        events: Vec::from_iter(traced.then(|| event.effect(Effect::Kept).after(&at_plan).source(manifest.origin()))),
        ..Resource::new(change.address.to_string(), change.span, arguments(at_plan))
    })
}

fn replace_unknowns(value: &Value, schema: Option<&Arc<Schema>>, make: &impl Fn(Option<&Schema>) -> Value) -> Value {
    match value.data() {
        _ if value.is_wholly_known() => value.clone(),
        Data::Map(members) => {
            let mut names = members.keys();
            value.map_members(|member| {
                replace_unknowns(member, names.next().and_then(|name| schema?.member(name)), make)
            })
        }
        Data::Seq(_) => value
            .map_members(|element| replace_unknowns(element, schema.and_then(|schema| schema.items.as_ref()), make)),
        _ => make(schema.map(|schema| &**schema)).with_origin(value.origin()),
    }
}

/// The type of a primitive. The provider takes an unknown of any other shape only if it has no type.
pub(super) fn primitive_type(schema: Option<&Schema>) -> Type {
    match schema.map(|schema| (schema.ty, schema.int_or_string)) {
        Some((Some(SchemaType::String), _) | (None, true)) => Type::String,
        Some((Some(SchemaType::Integer | SchemaType::Number), _)) => Type::Number,
        Some((Some(SchemaType::Boolean), _)) => Type::Bool,
        _ => Type::Dynamic,
    }
}

fn placeholder(schema: Option<&Schema>) -> Value {
    match (primitive_type(schema), schema.and_then(|schema| schema.ty)) {
        (Type::Number, _) => Value::number(1),
        (Type::Bool, _) => Value::bool(true),
        (_, Some(SchemaType::Array | SchemaType::Object)) => Value::null(Type::Dynamic),
        _ => Value::string("known-after-apply"),
    }
}
