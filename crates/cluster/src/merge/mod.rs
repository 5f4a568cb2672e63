//! Server-side apply, for a single field manager.
//!
//! The request is laid over the live object. What the manager sent last time and no longer sends is removed; what
//! it never sent, such as a default or an injected volume, stays. The schema says which lists are merged by key
//! and which values are replaced whole.

mod claim;
mod fit;
mod owned;
mod shape;

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value as Json};

use self::claim::Claim;
use self::owned::Owned;
use self::shape::{Layout, Shape};
use crate::apply::Registry;
use crate::draft::{Draft, Notes};
use crate::pointer::{self, Lenient};
use crate::refusal::Refusal;
use crate::{Apply, Rule};

const KEPT: &str = "The live object has this and Terraform did not put it there, so server-side apply leaves it.";
const UNCLAIMED: &str = "All that would be left here is an empty list that is merged by key, and nobody can own that. \
                         So server-side apply removes the field, as one that Terraform no longer sends.";

/// Makes the draft the merge of the request and the live object.
pub fn onto_live(apply: &Apply, registry: &dyn Registry, draft: &mut Draft) -> Result<(), Refusal> {
    let metadata = apply.schemas.object_meta();
    let shape = Shape::root(apply.kind, &metadata, registry);
    fit::check(apply.request, shape)?;
    let Some(live) = apply.live else { return Ok(()) };
    let owned = Owned::recorded_in(live, &mut draft.notes)
        .or_else(|| apply.previous.map(|previous| Owned::by_sending(previous, shape)))
        .unwrap_or_default();
    draft.object = merge(live, apply.request, Some(&owned), shape, "", &mut draft.notes);
    Ok(())
}

fn merge(live: &Json, sent: &Json, owned: Option<&Owned>, shape: Shape, at: &str, notes: &mut Notes) -> Json {
    match (shape.layout(sent), live, sent) {
        (Layout::Members, Json::Object(live), Json::Object(sent)) => merge_members(live, sent, owned, shape, at, notes),
        (Layout::Keyed, Json::Array(live), Json::Array(sent)) => merge_elements(live, sent, owned, shape, at, notes),
        _ => sent.clone(),
    }
}

fn merge_members(
    live: &Map<String, Json>,
    sent: &Map<String, Json>,
    owned: Option<&Owned>,
    shape: Shape,
    at: &str,
    notes: &mut Notes,
) -> Json {
    let mut merged = Map::new();
    for (name, value) in sent {
        let (stored, owned) = (live.get(name).unwrap_or(&Json::Null), owned.and_then(|it| it.child(name)));
        let place = pointer::child(at, name);
        if owned.is_some() && Claim::on(shape, name, stored, Some(value)) == Claim::Lapsed {
            notes.add(place, Rule::EmptyDropped, UNCLAIMED);
        } else {
            merged.insert(name.clone(), merge(stored, value, owned, shape.member(name), &place, notes));
        }
    }
    for (name, value) in live.iter().filter(|(name, value)| value.is_set() && !sent.contains_key(*name)) {
        if owned.and_then(|it| it.child(name)).is_none() {
            notes.add(pointer::child(at, name), Rule::KeptFromLive, KEPT);
            merged.insert(name.clone(), value.clone());
        }
    }
    emptied(merged.into(), live.values().any(Json::is_set), at, notes)
}

/// The request decides the order of its own elements. Those that only the live list has stay before the next
/// shared element that follows them there.
fn merge_elements(
    live: &[Json],
    sent: &[Json],
    owned: Option<&Owned>,
    shape: Shape,
    at: &str,
    notes: &mut Notes,
) -> Json {
    let keys = |items: &[Json]| items.iter().map(|item| shape.key_of(item).unwrap_or_default()).collect::<Vec<_>>();
    let (live_keys, sent_keys) = (keys(live), keys(sent));
    let positions: HashMap<&String, usize> = live_keys.iter().zip(0..).collect();
    let is_sent: HashSet<&String> = sent_keys.iter().collect();
    let mut shared = sent_keys.iter().filter_map(|key| positions.get(key).copied()).peekable();

    let (mut merged, mut passed) = (Vec::new(), 0);
    for next in sent.iter().zip(&sent_keys).map(Some).chain([None]) {
        let stop = shared.peek().copied().filter(|position| *position >= passed).unwrap_or(live.len());
        for (item, key) in live.iter().zip(&live_keys).take(stop).skip(passed) {
            if !is_sent.contains(key) && owned.and_then(|it| it.child(key)).is_none() {
                notes.add(pointer::item(at, merged.len()), Rule::KeptFromLive, KEPT);
                merged.push(item.clone());
            }
        }
        passed = stop;
        let Some((item, key)) = next else { break };
        let stored = positions.get(key).and_then(|_| shared.next()).map_or(&Json::Null, |position| &live[position]);
        let place = pointer::item(at, merged.len());
        merged.push(merge(stored, item, owned.and_then(|it| it.child(key)), shape.element(), &place, notes));
    }
    emptied(merged.into(), !live.is_empty(), at, notes)
}

/// A collection from which the merge removed everything becomes null, even though it was sent as empty.
fn emptied(merged: Json, had_members: bool, at: &str, notes: &mut Notes) -> Json {
    if !(had_members && merged.is_hollow()) {
        return merged;
    }
    let reason = "Server-side apply removed all that this held, and it does not keep a collection that it has emptied.";
    notes.add(at, Rule::EmptyDropped, reason);
    Json::Null
}
