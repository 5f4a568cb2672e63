//! What the Kubernetes provider's `kubernetes_manifest` does, in every release.
//!
//! [`Provider`] answers the calls that Terraform makes, each with a [`Reply`] that holds the result, what the real
//! provider would print, and a structured [`Failure`]. There is a module for each stage. Releases differ only through
//! the named changes of [`release::Behaviour`].

mod backfill;
mod call;
mod computed;
mod fault;
mod morph;
mod payload;
mod plan;
mod read_back;
pub mod release;
mod request;
mod resolve;
mod tftypes;
mod transform;
mod validate;

pub use backfill::MAX_OBJECT_NODES;
pub use call::{Reply, source_span};
use call::{Rpc, Setting, Stop};
pub use computed::{DEFAULT_COMPUTED_FIELDS, parse_computed_field};
pub use fault::{Failure, Fault};
use morph::Occasion;
use morphscope_cty::{Type, Value};
use morphscope_schema::is_refusal;
use morphscope_trace::{Diagnostic, Stage, Trace};
pub use plan::{DryRun, Proposal};
pub use read_back::without_server_fields;
use release::{Behaviour, Change};
pub use request::Intent;
pub use resolve::{Hint, Target, TypeCache, TypeReason, Unsupported, free_form_field};
use serde_json::Value as Json;
use tftypes::empty_tuple;
pub use tftypes::{Misfit, path_text, type_text};
pub use validate::{NoKind, kind_name};

/// The arguments of a resource that bear on its object.
#[derive(Clone, Debug, PartialEq)]
pub struct Arguments {
    pub manifest: Value,
    /// A list of strings, or null.
    pub computed_fields: Value,
    pub has_wait_for: bool,
}

impl Arguments {
    pub fn new(manifest: Value) -> Arguments {
        Arguments { manifest, computed_fields: Value::null(Type::list(Type::String)), has_wait_for: false }
    }
}

/// What the state holds of a resource.
#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub manifest: Value,
    pub object: Value,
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
            if self.arguments.has_wait_for && self.arguments.manifest.is_known() && call.has(Change::WaitForDeprecated)
            {
                let detail = r#"The "wait_for" attribute has been deprecated. Please use the "wait" block instead."#;
                call.print(Diagnostic::warning("Deprecated Attribute", detail));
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
                read_back::read_back(call, target, response, true)
            }
        })
    }
}
