//! Built-in kinds, which the server holds in Go types.
//!
//! The probed facts say what becomes of each field on its own. The modules here add what depends on a neighbour,
//! on admission, or on the object that is already stored.

mod decode;
mod defaults;
mod kinds;
mod pod;
mod schema_props;
mod service;
mod site;
mod validate;

use morphscope_schema::{Origin, Schema, kubernetes_version};
use serde_json::Value as Json;

use self::site::Site;
use crate::apply::Registry;
use crate::draft::Draft;
use crate::facts::Part;
use crate::refusal::{Faults, Refusal};
use crate::{Apply, metadata};

pub struct BuiltIn<'a> {
    pub apply: &'a Apply<'a>,
    pub root: &'a Schema,
    pub part: &'a Part,
}

impl<'a> BuiltIn<'a> {
    pub fn check_served(&self, draft: &mut Draft) -> Result<(), Refusal> {
        if self.apply.kind.origin != Origin::BuiltIn {
            draft.notes.notice(format!(
                "The types come from the given `/openapi/v2`. Defaults and dropped values are those of Kubernetes {}.",
                kubernetes_version()
            ));
        }
        if self.part.unstored.iter().any(|kind| kind == self.kind()) { Err(Refusal::NotAllowed) } else { Ok(()) }
    }

    fn kind(&self) -> &'a str {
        &self.apply.kind.name.kind
    }

    fn root_site(&self) -> Site<'a> {
        Site::root(self.apply.kind, self.root)
    }
}

impl Registry for BuiltIn<'_> {
    fn key_default(&self, element: &Schema, key: &str) -> Option<Json> {
        let fact = self.part.of_struct(element.definition.as_deref()?, "").field(key);
        // This type declares a default that Go then omits, so that the probe cannot see it.
        let declared = || (element.short_definition() == Some("LocalObjectReference")).then(|| "".into());
        fact.and_then(|fact| fact.default.clone()).or_else(declared)
    }

    fn decode(&self, draft: &mut Draft) -> Result<(), Refusal> {
        metadata::coerce(draft, "/metadata");
        // Inner structs go first, since an outer one may move or remove them.
        for site in decode::through_go_types(self, draft)?.into_iter().rev() {
            defaults::of_struct(&site, draft);
        }
        // A struct that a default has just added has defaults of its own.
        decode::through_go_types(self, draft).map(drop)
    }

    fn admit(&self, draft: &mut Draft) -> Result<(), Refusal> {
        match (self.kind(), self.apply.live) {
            ("Pod", live) => return pod::admit(draft, live),
            (kind, None) => kinds::admit_new(kind, draft),
            _ => {}
        }
        Ok(())
    }

    fn prepare(&self, draft: &mut Draft) -> Result<(), Refusal> {
        match (self.kind(), self.apply.live) {
            ("Pod", None) => pod::prepare_new(draft),
            ("Service", live) => return service::prepare(draft, live),
            (kind, live) => kinds::prepare(kind, draft, live),
        }
        Ok(())
    }

    fn validate(&self, faults: &mut Faults) {
        validate::check(self, faults);
    }

    fn store(&self, draft: &mut Draft) -> Result<(), Refusal> {
        self.decode(draft)
    }
}
