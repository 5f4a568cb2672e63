//! Custom resources, for which the schema is the whole rule book.

mod coerce;
pub mod formats;
mod rules;
mod validate;

use morphscope_schema::Schema;
use serde_json::Value as Json;

pub use self::coerce::{Pass, coerce};
use crate::Apply;
use crate::apply::Registry;
use crate::draft::Draft;
use crate::refusal::{Faults, Refusal};

pub struct Custom<'a> {
    pub apply: &'a Apply<'a>,
}

impl Registry for Custom<'_> {
    fn key_default(&self, element: &Schema, key: &str) -> Option<Json> {
        element.property(key)?.default.clone()
    }

    fn decode(&self, draft: &mut Draft) -> Result<(), Refusal> {
        coerce(draft, self.apply.kind, Pass::Request)
    }

    fn store(&self, draft: &mut Draft) -> Result<(), Refusal> {
        coerce(draft, self.apply.kind, Pass::Storage)
    }

    fn admit(&self, _: &mut Draft) -> Result<(), Refusal> {
        Ok(())
    }

    fn prepare(&self, _: &mut Draft) -> Result<(), Refusal> {
        Ok(())
    }

    fn validate(&self, faults: &mut Faults) {
        if let Some(root) = &self.apply.kind.root {
            validate::check(root, faults);
            rules::check(self.apply.kind, root, faults);
        }
    }
}
