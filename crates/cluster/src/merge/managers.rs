//! Who owns which field of a stored object, and what an apply does to that.

use std::collections::{BTreeMap, HashMap};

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
    updated_with: Option<String>,
    subresource: String,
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

    fn listed_in(object: &Json) -> Vec<Manager> {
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

    fn in_the_servers_words(&self) -> String {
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
struct Places(HashMap<*const Json, HashMap<String, usize>>);

impl Places {
    fn follow<'a, 's>(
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

/// The names of the managers of each field of an object. Empty if it has no `managedFields`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Owners(BTreeMap<Path, Vec<String>>);

impl Owners {
    pub fn of(object: &Json) -> Owners {
        Owners::among(&Manager::listed_in(object), object)
    }

    pub(crate) fn among(managers: &[Manager], object: &Json) -> Owners {
        let mut owners = BTreeMap::<Path, Vec<String>>::new();
        for manager in managers.iter().filter(|it| it.subresource != "status") {
            for held in manager.fields.held_in(object).into_iter().filter(|held| held.is_leaf) {
                let names = owners.entry(held.path).or_default();
                names.extend((!names.contains(&manager.name)).then(|| manager.name.clone()));
            }
        }
        Owners(owners)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[String])> {
        self.0.iter().map(|(path, names)| (path, &names[..]))
    }

    /// Those who own a place, a value that holds it, or something in it.
    pub fn around(&self, path: &Path) -> Vec<&str> {
        let path = path.loose();
        let within = self.0.range(&path..).take_while(|(below, _)| below.starts_with(&path)).map(|(_, names)| names);
        let holder = path.ancestors().find_map(|holder| self.0.get(&holder));
        let mut names: Vec<&str> = within.flatten().map(String::as_str).collect();
        names.extend(holder.filter(|_| names.is_empty()).into_iter().flatten().map(String::as_str));
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// The live object once `name` has updated it with a value at a path, as `kubectl edit` or a controller would.
/// A null removes the field. `None` if the path leads through something that is not there to hold it.
pub fn updated(apply: &Apply, shape: Shape, name: &str, path: &Path, value: Json) -> Option<Json> {
    let (live, mut managers) = (apply.live?, Manager::before(apply, shape));
    let mut object = live.clone();
    let slot = path.steps().iter().try_fold(&mut object, |holder, step| match (step, holder) {
        (Step::Index(index), Json::Array(items)) => {
            items.extend((*index == items.len()).then_some(Json::Null));
            items.get_mut(*index)
        }
        (_, holder @ (Json::Null | Json::Object(_))) => Some(&mut holder[&**step.name()?]),
        _ => None,
    })?;
    *slot = value;
    match (path.last()?, object.pointer_mut(&path.parent()?.to_json_pointer())?) {
        (Step::Index(_), Json::Array(items)) => items.retain(Json::is_set),
        (_, holder) => holder.as_object_mut()?.retain(|_, it| it.is_set()),
    }

    let (mut fields, mut places) = (Fields::default(), Places::default());
    for held in Fields::of_request(&object, shape).held_in(&object) {
        let before = places.follow(live, shape, &held.parts);
        if before.is_none_or(|(_, was, _)| held.is_leaf && !same(was, object.at(&held.path.to_json_pointer()))) {
            fields.at(&held.parts).is_whole = true;
        }
    }
    managers.iter_mut().for_each(|manager| drop(manager.give_way(live, &object, shape, &object)));
    let api_version = live["apiVersion"].text();
    let updater = Manager { updated_with: Some(api_version.to_owned()), ..Manager::applying(name, fields) };
    match managers.iter_mut().find(|it| it.in_the_servers_words() == updater.in_the_servers_words()) {
        Some(known) => updater.fields.held_in(&object).iter().for_each(|it| known.fields.at(&it.parts).is_whole = true),
        None => managers.push(updater),
    }
    object.get_mut("metadata")?.as_object_mut()?.insert("managedFields".to_owned(), record(&managers, api_version));
    Some(object)
}
