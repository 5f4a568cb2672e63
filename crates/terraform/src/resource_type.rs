//! What Terraform asks of a provider about a resource or a data source with a schema.

use std::fmt::Debug;
use std::sync::Arc;

use morphscope_cty::{Path, Value};
use morphscope_trace::{Diagnostic, Trace};

use crate::{Block, Mode};

pub trait Providers {
    /// `None` for a type that is not modelled.
    fn resource_type(&self, mode: Mode, name: &str) -> Option<Arc<dyn ResourceType>>;
}

/// Values have the type that the schema implies, and an absent resource is null. In a result, an unknown stands for
/// what only the provider's own code or its API can tell.
pub trait ResourceType: Debug + Send + Sync {
    fn schema(&self) -> &Block;

    /// The provider's source address.
    fn provider(&self) -> &str;

    /// It is made with the plugin SDK, so Terraform only logs a result that breaks the plan.
    fn is_legacy(&self) -> bool {
        false
    }

    fn validate(&self, _config: &Value) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// What is read back of an object that nothing else has changed.
    fn refresh(&self, stored: &Value) -> Value {
        stored.clone()
    }

    fn plan(&self, request: &PlanRequest<'_>, trace: &mut Trace) -> Planned;

    fn apply(&self, prior: &Value, planned: &Value) -> Value;

    /// The object that a resource writes or a data source reads, where that can be told.
    fn object(&self, _value: &Value) -> Option<RemoteObject> {
        None
    }

    /// What a data source gives for an object as its resource has it, or for none. `None` if that cannot be told.
    fn read(&self, _config: &Value, _stored: Option<&Value>) -> Option<Value> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct PlanRequest<'a> {
    pub prior: &'a Value,
    pub config: &'a Value,
    /// The configuration, with the prior values of the computed attributes that it leaves unset.
    pub proposed: &'a Value,
}

pub struct Planned {
    pub value: Value,
    /// The places at which a change forces a replacement.
    pub replace_paths: Vec<Path>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RemoteObject {
    /// Its kind and its name, in any form that is the same for all types of its provider.
    pub key: String,
    /// The resource sets only a part of an object that something else makes.
    pub is_part: bool,
}
