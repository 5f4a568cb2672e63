//! Custom resources, for which the schema is the whole rule book.

mod coerce;
pub mod formats;
mod ratchet;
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
        let Some(root) = &self.apply.kind.root else { return };
        // The server reads the old object with today's defaults. One that was rebuilt from a state can lack some.
        let mut stored = faults.old.cloned().map(Draft::new);
        stored.take_if(|stored| coerce(stored, self.apply.kind, Pass::Storage).is_err());
        let old = stored.as_ref().map(|stored| &stored.object).or(faults.old);
        validate::check(root, old.filter(|_| self.apply.schemas.kubernetes.minor() >= ratchet::SINCE), faults);
        rules::check(self.apply.kind, root, old, faults);
    }
}
