//! Which old value belongs to a new one, and whether an update has left it alone. The server lets a value stay that
//! breaks a rule, so that a CRD can become stricter without locking its objects.

use std::cell::OnceCell;
use std::collections::HashMap;

use morphscope_schema::{Name, Schema};
use serde_json::Value as Json;

use crate::pointer::{Lenient, same};

/// The minor release of Kubernetes from which this is on by default.
pub const SINCE: u32 = 30;

/// Made when a rule first fails, and shared by all below that have no old value of their own.
pub struct Comparison<'a> {
    new: &'a Json,
    old: &'a Json,
    schema: &'a Schema,
    result: OnceCell<bool>,
}

impl<'a> Comparison<'a> {
    pub fn new(new: &'a Json, old: &'a Json, schema: &'a Schema) -> Comparison<'a> {
        Comparison { new, old, schema, result: OnceCell::new() }
    }

    pub fn is_unchanged(&self) -> bool {
        *self.result.get_or_init(|| is_unchanged(self.new, self.old, self.schema))
    }
}

/// A field without a schema counts as changed, unless it is within a list that is compared as a whole. The root has
/// such fields in its `metadata`.
fn is_unchanged(new: &Json, old: &Json, schema: &Schema) -> bool {
    let pair_is_unchanged = |new, old: Option<&Json>, schema: Option<&Schema>| {
        old.zip(schema).is_some_and(|(old, schema)| is_unchanged(new, old, schema))
    };
    match (new, old) {
        (Json::Object(members), Json::Object(before)) => {
            members.len() == before.len()
                && members
                    .iter()
                    .all(|(name, it)| pair_is_unchanged(it, before.get(name), schema.member(name).map(|it| &**it)))
        }
        (Json::Array(items), Json::Array(before)) if schema.list_type.as_deref() == Some("map") => {
            let old_items = OldItems::new(Some(old), schema);
            items.len() == before.len()
                && items.iter().all(|it| pair_is_unchanged(it, old_items.get(it), schema.items.as_deref()))
        }
        _ => same(new, old),
    }
}

/// The items of an old map list, by their keys. Empty for any other list.
pub struct OldItems<'a> {
    keys: &'a [Name],
    items: HashMap<String, &'a Json>,
}

impl<'a> OldItems<'a> {
    pub fn new(old: Option<&'a Json>, schema: &'a Schema) -> OldItems<'a> {
        let mut found = OldItems { keys: &schema.list_map_keys, items: HashMap::new() };
        for item in old.filter(|_| schema.list_type.as_deref() == Some("map")).map_or(&[][..], Lenient::items) {
            if let Some(identity) = found.identity(item) {
                found.items.entry(identity).or_insert(item);
            }
        }
        found
    }

    pub fn get(&self, new: &Json) -> Option<&'a Json> {
        self.items.get(&self.identity(new)?).copied()
    }

    fn identity(&self, item: &Json) -> Option<String> {
        self.keys.iter().map(|key| item.get(&**key).map(|value| format!("{value},"))).collect()
    }
}
