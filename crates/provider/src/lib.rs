//! What the Kubernetes provider's `kubernetes_manifest` does, in every release.
//!
//! [`Provider`] answers the calls that Terraform makes, each with a [`Reply`] that holds the result, what the real
//! provider would print, and a structured [`Failure`]. There is a module for each stage. Releases differ only through
//! the named changes of [`release::Behaviour`].

mod backfill;
mod call;
mod computed;
mod fault;
mod import;
mod morph;
mod payload;
mod plan;
mod read_back;
pub mod release;
mod request;
mod resolve;
mod settings;
mod tftypes;
mod transform;
mod validate;
mod wait;

use std::collections::BTreeMap;

pub use backfill::MAX_OBJECT_NODES;
pub use call::{Reply, source_span};
use call::{Rpc, Setting, Stop};
pub use computed::{DEFAULT_COMPUTED_FIELDS, parse_computed_field};
pub use fault::{Failure, Fault};
pub use import::parse_import_id;
use morph::Occasion;
use morphscope_cty::{Type, Value, convert};
use morphscope_schema::is_refusal;
use morphscope_trace::{Stage, Trace};
pub use plan::{DryRun, Proposal};
pub use read_back::without_server_fields;
use release::{Behaviour, Change};
pub use request::Intent;
pub use resolve::{Hint, Target, TypeCache, TypeReason, Unsupported, free_form_field};
use serde_json::Value as Json;
pub use settings::Settings;
use tftypes::empty_tuple;
pub use tftypes::{Misfit, path_text, type_text};
pub use validate::{NoKind, kind_name};

/// The arguments of a resource.
#[derive(Clone, Debug, PartialEq)]
pub struct Arguments {
    pub manifest: Value,
    /// A list of strings, or null.
    pub computed_fields: Value,
    pub settings: Settings,
}

impl Arguments {
    /// Takes them from the attributes of a resource, as a plan or a state has those.
    pub fn among(attributes: &Value) -> Arguments {
        let mut arguments = Arguments::new(attributes.get("manifest").cloned().unwrap_or(Value::null(Type::Dynamic)));
        if let Some(entries) = attributes.get("computed_fields").filter(|it| !it.is_null()) {
            arguments.computed_fields = convert(entries, &Type::list(Type::String)).unwrap_or_else(|_| entries.clone());
        }
        Arguments { settings: Settings::among(attributes), ..arguments }
    }

    /// The attributes of a resource that has these arguments and an `object`.
    pub fn beside(&self, object: &Value) -> Value {
        let setting = |name: &str| self.settings.value().get(name).cloned().unwrap_or(Value::null(Type::Dynamic));
        let mut attributes = BTreeMap::from(Settings::NAMES.map(|name| (name.into(), setting(name))));
        let others = [("manifest", &self.manifest), ("computed_fields", &self.computed_fields), ("object", object)];
        attributes.extend(others.map(|(name, value)| (name.into(), value.clone())));
        Value::object(attributes)
    }

    pub fn new(manifest: Value) -> Arguments {
        Arguments { manifest, computed_fields: Value::null(Type::list(Type::String)), settings: Settings::default() }
    }
}

/// What the state holds of a resource.
#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub manifest: Value,
    pub object: Value,
}

impl Stored {
    /// An import fills in only the object.
    pub fn is_imported(&self) -> bool {
        self.manifest.is_null()
    }
}

/// One release of the provider, at work on one resource.
#[derive(Clone, Copy)]
pub struct Provider<'a> {
    pub behaviour: &'a Behaviour,
    pub arguments: &'a Arguments,
}

impl<'a> Provider<'a> {
    fn setting(self, rpc: Rpc, stage: Stage, target: Option<&'a Target>) -> Setting<'a> {
        Setting { behaviour: self.behaviour, target, manifest: &self.arguments.manifest, rpc, stage }
    }

    pub fn validate(self, trace: &mut Trace) -> Reply<()> {
        self.setting(Rpc::ValidateResourceConfig, Stage::Validate, None).call(trace, |call| {
            empty_tuple::check_received(call, &self.arguments.manifest, &Type::Dynamic)?;
            if self.arguments.manifest.is_known() {
                self.arguments.settings.validate(call);
            }
            validate::keys(call, &self.arguments.manifest)
        })
    }

    /// The part of a plan that comes before the kind is looked up.
    pub fn check_computed_fields(self, trace: &mut Trace) -> Reply<()> {
        self.setting(Rpc::PlanResourceChange, Stage::Validate, None).call(trace, |call| {
            computed::computed_paths(call, &self.arguments.computed_fields);
            Ok(())
        })
    }

    /// Traces a kind's type with no manifest to go by.
    pub fn explain_type(self, target: &'a Target, trace: &mut Trace) -> Reply<Type> {
        self.setting(Rpc::PlanResourceChange, Stage::ResolveType, Some(target)).call(trace, |call| {
            let ty = plan::resolved(call, target)?;
            resolve::explain(call, target, ty, None);
            Ok(ty.clone())
        })
    }

    /// Checks a stored object against the present schema, as the provider does whenever Terraform loads the state.
    pub fn check_stored(self, target: &'a Target, object: &Value, trace: &mut Trace) -> Reply<()> {
        let upgraded = self.setting(Rpc::UpgradeResourceState, Stage::Refresh, Some(target)).call(trace, |call| {
            let ty = plan::resolved(call, target)?;
            if ty != object.ty() && call.has(Change::StateMorphed) {
                call.quietly(|call| morph::morph(call, object, ty, Occasion::StoredObject))?.ok_or(Stop::Reported)?;
            }
            Ok(())
        });
        let (None, Ok(ty)) = (&upgraded.failure, &target.ty) else { return upgraded };
        // The refresh is the first call that gets the object in the wire's form.
        let setting = self.setting(Rpc::ReadResource, Stage::Refresh, Some(target));
        let received = setting.call(trace, |call| empty_tuple::check_received(call, object, ty));
        if received.failure.is_some() { received } else { upgraded }
    }

    /// Looks up the object that an `import` block names. `id` is `None` where it names it in another way, and `target`
    /// where the cluster lacks the kind.
    pub fn import(
        self,
        target: Option<&'a Target>,
        id: Option<&str>,
        found: Option<&Json>,
        trace: &mut Trace,
    ) -> Reply<()> {
        let setting = self.setting(Rpc::ImportResourceState, Stage::Refresh, target);
        setting.call(trace, |call| import::import(call, id, target, found))
    }

    /// Reads the live object, for the prior state.
    pub fn refresh(self, target: &'a Target, live: &Json, trace: &mut Trace) -> Reply<Value> {
        let setting = self.setting(Rpc::ReadResource, Stage::Refresh, Some(target));
        setting.call(trace, |call| read_back::read_back(call, target, live, false))
    }

    /// Plans a create, or with a prior state an update. `dry_run` is asked only about a kind without a schema.
    pub fn plan(
        self,
        target: Result<&'a Target, &NoKind>,
        prior: Option<&Stored>,
        dry_run: DryRun<'_>,
        trace: &mut Trace,
    ) -> Reply<Proposal> {
        let setting = self.setting(Rpc::PlanResourceChange, Stage::Validate, target.ok());
        setting.call(trace, |call| plan::plan(call, target, self.arguments, prior, dry_run))
    }

    /// The first half of an apply.
    pub fn request(self, target: &'a Target, planned: &Value, intent: Intent, trace: &mut Trace) -> Reply<Json> {
        let setting = self.setting(Rpc::ApplyResourceChange, Stage::Request, Some(target));
        setting.call(trace, |call| request::request(call, target, self.arguments, planned, intent))
    }

    /// The second half of an apply: the new `object`, from the server's answer.
    pub fn conclude(self, target: &'a Target, request: &Json, response: &Json, trace: &mut Trace) -> Reply<Value> {
        let is_refused = is_refusal(response);
        let stage = if is_refused { Stage::Cluster } else { Stage::ReadBack };
        self.setting(Rpc::ApplyResourceChange, stage, Some(target)).call(trace, |call| {
            if is_refused {
                Err(request::refusal(call, request, response))
            } else {
                if let Some(awaited) = self.arguments.settings.awaited() {
                    wait::wait(call, target, awaited, request, response)?;
                }
                read_back::read_back(call, target, response, true)
            }
        })
    }
}
