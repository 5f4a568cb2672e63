//! The fields that the manager owns, as a tree of member names and element keys.

use std::collections::HashMap;

use serde_json::Value as Json;

use super::claim::Claim;
use super::shape::{Layout, Shape};
use crate::draft::Notes;
use crate::pointer::Lenient;

const DEFAULT_MANAGER: &str = "Terraform";

#[derive(Default)]
pub struct Owned(HashMap<String, Owned>);

impl Owned {
    pub fn child(&self, name_or_key: &str) -> Option<&Owned> {
        self.0.get(name_or_key)
    }

    /// What applying this value makes a manager own.
    pub fn by_sending(value: &Json, shape: Shape) -> Owned {
        let member = |(name, value): (&String, _)| (name.clone(), Owned::by_sending(value, shape.member(name)));
        let element = |item| Some((shape.key_of(item)?, Owned::by_sending(item, shape.element())));
        let is_claimed = |(name, value): &(&String, &Json)| {
            value.is_set() && Claim::on(shape, name, &Json::Null, Some(value)) == Claim::Held
        };
        Owned(match shape.layout(value) {
            Layout::Atomic => HashMap::new(),
            Layout::Members => value.members().filter(is_claimed).map(member).collect(),
            Layout::Keyed => value.items().iter().filter_map(element).collect(),
        })
    }

    /// Reads the live object's `managedFields`, if it has an entry for an apply.
    pub fn recorded_in(live: &Json, notes: &mut Notes) -> Option<Owned> {
        let entries = live.at("/metadata/managedFields").items().iter().filter(|it| it["subresource"].is_null());
        let applies = entries.clone().filter(|entry| entry["operation"] == "Apply");
        let ours = applies.min_by_key(|entry| entry["manager"] != DEFAULT_MANAGER)?;
        for other in entries.filter(|entry| entry["manager"] != ours["manager"]) {
            let manager = other["manager"].text();
            notes
                .notice(format!("`{manager}` also manages fields of this object. Conflicts with it are not modelled."));
        }
        Some(Owned::from_fields(&ours["fieldsV1"]))
    }

    fn from_fields(fields: &Json) -> Owned {
        let child = |(name, below): (&String, &Json)| {
            let name = match name.split_once(':')? {
                ("f", name) => name.to_owned(),
                // Reading and printing the key undoes Go's escapes.
                (_, key) => serde_json::from_str::<Json>(key).ok()?.to_string(),
            };
            Some((name, Owned::from_fields(below)))
        };
        Owned(fields.members().filter_map(child).collect())
    }
}
