//! Server-side apply.
//!
//! The request is laid over the live object. What its manager sent last time and no longer sends is removed, unless
//! another manager owns it too. What it never sent, such as a default or an injected volume, stays. To change a value
//! that another manager owns is a conflict. The schema says which lists are merged by key and which values are
//! replaced whole.

mod claim;
mod fields;
mod fit;
mod managers;
mod owners;
mod shape;
mod update;

use std::collections::{HashMap, HashSet};

use morphscope_trace::words::{code, list};
use serde_json::{Map, Value as Json};

use self::claim::Claim;
use self::fields::{Fields, Part};
pub use self::managers::{Conflict, DEFAULT_MANAGER, Manager, conflict_message, record};
pub use self::owners::Owners;
use self::shape::{Layout, Shape};
pub use self::update::changed_by;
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
    let (own, mut others): (Vec<_>, Vec<_>) =
        Manager::before(apply, shape).into_iter().partition(|it| it.is_applying_as(apply.manager));
    if let Some(live) = apply.live {
        let claims = Claims {
            own: own.first().map(|it| &it.fields),
            others: others.iter().map(|it| (&*it.name, &it.fields)).collect(),
        };
        draft.object = merge(live, apply.request, &claims, shape, "", &mut draft.notes);
        for other in &mut others {
            draft.notes.conflicts.extend(other.give_way(live, &draft.object, shape, apply.request));
        }
    }
    if !apply.force && !draft.notes.conflicts.is_empty() {
        return Err(Refusal::Conflict(draft.notes.conflicts.clone()));
    }
    others.retain(|it| !it.fields.is_empty());
    draft.managers =
        [vec![Manager::applying(apply.manager, Fields::of_request(apply.request, shape))], others].concat();
    Ok(())
}

/// Who owned a place before this apply.
struct Claims<'a> {
    own: Option<&'a Fields>,
    others: Vec<(&'a str, &'a Fields)>,
}

impl<'a> Claims<'a> {
    fn below(&self, part: Part) -> Claims<'a> {
        let others = self.others.iter().filter_map(|(name, fields)| Some((*name, fields.below.get(&part)?)));
        Claims { own: self.own.and_then(|own| own.below.get(&part)), others: others.collect() }
    }

    /// To own a field of an element does not keep the element. It does keep a declared object.
    fn is_shared(&self, is_declared: bool) -> bool {
        self.others.iter().any(|(_, fields)| is_declared || fields.is_whole)
    }
}

fn merge(live: &Json, sent: &Json, claims: &Claims, shape: Shape, at: &str, notes: &mut Notes) -> Json {
    match (shape.layout(sent), live, sent) {
        (Layout::Members, Json::Object(live), Json::Object(sent)) => {
            merge_members(live, sent, claims, shape, at, notes)
        }
        (Layout::Keyed, Json::Array(live), Json::Array(sent)) => merge_elements(live, sent, claims, shape, at, notes),
        _ => sent.clone(),
    }
}

fn merge_members(
    live: &Map<String, Json>,
    sent: &Map<String, Json>,
    claims: &Claims,
    shape: Shape,
    at: &str,
    notes: &mut Notes,
) -> Json {
    let mut merged = Map::new();
    for (name, value) in sent {
        let (stored, claims) = (live.get(name).unwrap_or(&Json::Null), claims.below(Part::Member(name.clone())));
        let place = pointer::child(at, name);
        let is_only_ours = claims.own.is_some() && claims.others.is_empty();
        if is_only_ours && Claim::on(shape, name, stored, Some(value)) == Claim::Lapsed {
            notes.add(place, Rule::EmptyDropped, UNCLAIMED);
        } else {
            merged.insert(name.clone(), merge(stored, value, &claims, shape.member(name), &place, notes));
        }
    }
    for (name, value) in live.iter().filter(|(name, value)| value.is_set() && !sent.contains_key(*name)) {
        let (claims, place) = (claims.below(Part::Member(name.clone())), pointer::child(at, name));
        let kept = unsent(value, &claims, shape.has_property(name), shape.member(name), &place, notes);
        merged.extend(kept.map(|kept| (name.clone(), kept)));
    }
    emptied(merged.into(), live.values().any(Json::is_set), at, notes)
}

/// What stays of a value that the request does not have.
fn unsent(live: &Json, claims: &Claims, is_declared: bool, shape: Shape, at: &str, notes: &mut Notes) -> Option<Json> {
    let kept = match (claims.own, shape.layout(live)) {
        (Some(_), _) if !claims.is_shared(is_declared) => return None,
        (Some(_), Layout::Members) => merge(live, &Map::new().into(), claims, shape, at, &mut Notes::default()),
        (Some(_), Layout::Keyed) => merge(live, &Json::Array(Vec::new()), claims, shape, at, &mut Notes::default()),
        _ => live.clone(),
    };
    let mut names: Vec<String> = claims.others.iter().map(|(name, _)| code(name)).collect();
    names.dedup();
    match (names.is_empty(), claims.own) {
        _ if kept.is_null() => return None,
        (true, _) => notes.add(at, Rule::KeptFromLive, KEPT),
        (false, own) => {
            let why =
                if own.is_some() { "Terraform no longer sends this, but" } else { "Terraform does not send this, and" };
            let reason =
                format!("{why} it belongs to {}. Server-side apply removes only what nobody else owns.", list(names));
            notes.add(at, Rule::KeptByManager, reason);
        }
    }
    Some(kept)
}

/// The request decides the order of its own elements. Those that only the live list has stay before the next
/// shared element that follows them there.
fn merge_elements(live: &[Json], sent: &[Json], claims: &Claims, shape: Shape, at: &str, notes: &mut Notes) -> Json {
    let keys = |items: &[Json]| items.iter().map(|item| shape.key_of(item).unwrap_or_default()).collect::<Vec<_>>();
    let (live_keys, sent_keys) = (keys(live), keys(sent));
    let positions: HashMap<&String, usize> = live_keys.iter().zip(0..).collect();
    let is_sent: HashSet<&String> = sent_keys.iter().collect();
    let mut shared = sent_keys.iter().filter_map(|key| positions.get(key).copied()).peekable();

    let (mut merged, mut passed) = (Vec::new(), 0);
    for next in sent.iter().zip(&sent_keys).map(Some).chain([None]) {
        let stop = shared.peek().copied().filter(|position| *position >= passed).unwrap_or(live.len());
        let left = live.iter().zip(&live_keys).take(stop).skip(passed);
        for (item, key) in left.filter(|(_, key)| !is_sent.contains(key)) {
            let (claims, place) = (claims.below(Part::Element(key.clone())), pointer::item(at, merged.len()));
            merged.extend(unsent(item, &claims, false, shape.element(), &place, notes));
        }
        passed = stop;
        let Some((item, key)) = next else { break };
        let stored = positions.get(key).and_then(|_| shared.next()).map_or(&Json::Null, |position| &live[position]);
        let place = pointer::item(at, merged.len());
        merged.push(merge(stored, item, &claims.below(Part::Element(key.clone())), shape.element(), &place, notes));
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
