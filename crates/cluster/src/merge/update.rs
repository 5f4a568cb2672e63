//! An update by another manager, which takes what it changes and is in conflict with nobody.

use morphscope_cty::{Path, Step};
use serde_json::Value as Json;

use super::fields::Fields;
use super::managers::{Manager, Places, record};
use super::shape::Shape;
use crate::Apply;
use crate::custom::Custom;
use crate::pointer::{Lenient, same};

/// The live object once `name` has updated it with a value at a path, as `kubectl edit` or a controller would.
/// A null removes the field. `None` if the path leads through something that is not there to hold it.
pub fn changed_by(apply: &Apply, name: &str, path: &Path, value: Json) -> Option<Json> {
    // A stored element has all its keys, so the defaults of a built-in kind play no part.
    let (metadata, registry) = (apply.schemas.object_meta(), Custom { apply });
    let shape = Shape::root(apply.kind, &metadata, &registry);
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
