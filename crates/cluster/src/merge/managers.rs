//! Who owns which field of a stored object, and what an apply does to that.

use std::collections::HashMap;

use morphscope_cty::{Path, Step, go_quote};
use serde_json::{Value as Json, json};

use super::fields::{Fields, Part};
use super::shape::{Layout, Shape};
use crate::Apply;
use crate::pointer::{Lenient, same};

/// The name under which the provider applies, unless its `field_manager` block has another.
pub const DEFAULT_MANAGER: &str = "Terraform";

/// An entry of `managedFields`. One name has several if it both applies and updates, or uses a subresource.
#[derive(Clone)]
pub struct Manager {
    pub name: String,
    /// The `apiVersion` of an update. `None` for an apply.
    pub(super) updated_with: Option<String>,
    pub(super) subresource: String,
    pub fields: Fields,
}

/// A field that another manager owns, and that a request sets to another value.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub manager: String,
    /// The place in the request.
    pub path: Path,
    pub theirs: Json,
    pub ours: Json,
    /// The manager and the field, in the server's words.
    pub(crate) who: String,
    pub(crate) field: String,
}

impl Manager {
    pub fn applying(name: &str, fields: Fields) -> Manager {
        Manager { name: name.to_owned(), updated_with: None, subresource: String::new(), fields }
    }

    pub(super) fn listed_in(object: &Json) -> Vec<Manager> {
        let read = |entry: &Json| Manager {
            name: entry["manager"].text().to_owned(),
            updated_with: (entry["operation"] != "Apply").then(|| entry["apiVersion"].text().to_owned()),
            subresource: entry["subresource"].text().to_owned(),
            fields: Fields::read(&entry["fieldsV1"]),
        };
        let mut managers: Vec<Manager> = object.at("/metadata/managedFields").items().iter().map(read).collect();
        managers.sort_by_cached_key(|it| (it.name.clone(), it.updated_with.clone(), it.subresource.clone()));
        managers
    }

    /// Those of the live object. Where it lists none, only Terraform's last request is known.
    pub fn before(apply: &Apply, shape: Shape) -> Vec<Manager> {
        let listed = apply.live.map(Manager::listed_in).unwrap_or_default();
        match apply.previous.filter(|_| listed.is_empty()) {
            Some(previous) => vec![Manager::applying(apply.previous_manager, Fields::of_request(previous, shape))],
            None => listed,
        }
    }

    pub fn is_applying_as(&self, name: &str) -> bool {
        self.name == name && self.updated_with.is_none() && self.subresource.is_empty()
    }

    /// Gives up each field that the merge has changed or removed. A change is a conflict.
    pub fn give_way(&mut self, live: &Json, merged: &Json, shape: Shape, request: &Json) -> Vec<Conflict> {
        let (mut conflicts, mut places) = (Vec::new(), Places::default());
        for held in self.fields.held_in(live) {
            let theirs = live.at(&held.path.to_json_pointer());
            let Some((_, ours, at)) = places.follow(merged, shape, &held.parts) else {
                self.fields.remove(&held.parts);
                continue;
            };
            let is_merged = at.layout(ours) != Layout::Atomic && at.layout(theirs) == at.layout(ours);
            if !is_merged && !same(ours, theirs) {
                self.fields.remove(&held.parts);
                conflicts.push(Conflict {
                    manager: self.name.clone(),
                    path: places.follow(request, shape, &held.parts).map_or(held.path, |(path, ..)| path).readable(),
                    theirs: theirs.clone(),
                    ours: ours.clone(),
                    who: self.in_the_servers_words(),
                    field: held.parts.iter().map(Part::text).collect(),
                });
            }
        }
        conflicts
    }

    pub(super) fn in_the_servers_words(&self) -> String {
        let subresource = Some(&self.subresource).filter(|it| !it.is_empty());
        let subresource = subresource.map(|it| format!(" with subresource {}", go_quote(it)));
        let version = self.updated_with.as_ref().map(|it| format!(" using {it}"));
        [Some(go_quote(&self.name)), subresource, version].into_iter().flatten().collect()
    }

    fn entry(&self, api_version: &str) -> Json {
        let mut entry = json!({
            "manager": self.name,
            "operation": if self.updated_with.is_some() { "Update" } else { "Apply" },
            "apiVersion": self.updated_with.as_deref().unwrap_or(api_version),
            "fieldsType": "FieldsV1",
            "fieldsV1": self.fields.written(),
        });
        if !self.subresource.is_empty() {
            entry["subresource"] = self.subresource.as_str().into();
        }
        entry
    }
}

/// Finds places by their parts in objects whose elements may leave a key to its default.
#[derive(Default)]
pub(super) struct Places(HashMap<*const Json, HashMap<String, usize>>);

impl Places {
    pub(super) fn follow<'a, 's>(
        &mut self,
        object: &'a Json,
        shape: Shape<'s>,
        parts: &[Part],
    ) -> Option<(Path, &'a Json, Shape<'s>)> {
        parts.iter().try_fold((Path::root(), object, shape), |(path, value, shape), part| match part {
            Part::Member(name) => {
                let member = value.get(name).filter(|it| it.is_set())?;
                Some((path.child(Step::Attr(name.as_str().into())), member, shape.member(name)))
            }
            Part::Element(key) => {
                let keys =
                    || value.items().iter().zip(0..).filter_map(|(it, at)| Some((shape.key_of(it)?, at))).collect();
                let index = *self.0.entry(value).or_insert_with(keys).get(key)?;
                Some((path.child(Step::Index(index)), &value[index], shape.element()))
            }
        })
    }
}

/// The `managedFields` of these managers.
pub fn record(managers: &[Manager], api_version: &str) -> Json {
    managers.iter().filter(|it| !it.fields.below.is_empty()).map(|it| it.entry(api_version)).collect()
}

/// The server's message about some conflicts.
pub fn conflict_message(conflicts: &[Conflict]) -> String {
    if let [Conflict { who, field, .. }] = conflicts {
        return format!("Apply failed with 1 conflict: conflict with {who}: {field}");
    }
    let of_one = |group: &[Conflict]| {
        let fields: String = group.iter().map(|it| format!("\n- {}", it.field)).collect();
        format!("conflicts with {}:{fields}", group[0].who)
    };
    let groups: Vec<String> = conflicts.chunk_by(|one, next| one.who == next.who).map(of_one).collect();
    format!("Apply failed with {} conflicts: {}", conflicts.len(), groups.join("\n"))
}
