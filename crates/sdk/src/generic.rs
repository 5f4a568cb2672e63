//! A type of which only the schema is known.

use morphscope_cty::{Path, Value};
use morphscope_terraform::{Block, PlanRequest, Planned, ResourceType};
use morphscope_trace::{Diagnostic, Trace};

use crate::legacy::{self, IsSame};
use crate::{framework, result, validate};

#[derive(Debug)]
pub struct SchemaOnly {
    schema: Block,
    provider: String,
    is_legacy: bool,
    is_same: IsSame,
}

impl SchemaOnly {
    pub fn new(provider: &str, schema: Block) -> SchemaOnly {
        SchemaOnly::comparing(provider, schema, |_: &Path, _, _| false)
    }

    /// The SDK gives every type an `id` that is optional and computed, and has no nested attributes.
    pub(crate) fn comparing(provider: &str, schema: Block, is_same: IsSame) -> SchemaOnly {
        let is_legacy = schema.attributes.get("id").is_some_and(|id| id.optional && id.computed)
            && schema.attributes.values().all(|it| it.nested.is_none());
        SchemaOnly { schema, provider: provider.to_owned(), is_legacy, is_same }
    }
}

impl ResourceType for SchemaOnly {
    fn schema(&self) -> &Block {
        &self.schema
    }

    fn provider(&self) -> &str {
        &self.provider
    }

    fn is_legacy(&self) -> bool {
        self.is_legacy
    }

    fn validate(&self, config: &Value) -> Vec<Diagnostic> {
        if self.is_legacy { validate::validate(&self.schema, config) } else { Vec::new() }
    }

    fn refresh(&self, stored: &Value) -> Value {
        if self.is_legacy { result::refreshed(&self.schema, stored) } else { stored.clone() }
    }

    fn plan(&self, request: &PlanRequest<'_>, trace: &mut Trace) -> Planned {
        match self.is_legacy {
            true => legacy::plan(&self.schema, request, self.is_same, trace),
            false => framework::plan(&self.schema, request),
        }
    }

    fn apply(&self, _: &Value, planned: &Value) -> Value {
        if self.is_legacy { result::applied(&self.schema, planned) } else { planned.clone() }
    }
}
