//! Whether a field still has an owner after an apply.
//!
//! A manager owns scalars, elements, map entries and empty objects. It owns a declared object or keyed list only through
//! those inside it. So a field can be sent and yet be removed, as one that its manager has given up.

use serde_json::Value as Json;

use super::shape::{Layout, Shape};
use crate::pointer::Lenient;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Held,
    /// There is something to own, and the request does not own it.
    Lapsed,
    /// There is nothing to own: an empty keyed list, or an object with only such fields. These are never removed for
    /// their own sake.
    Moot,
}

impl Claim {
    /// The claim on the member `name` of an object with this shape, once `sent` is laid over `live`.
    pub fn on(parent: Shape, name: &str, live: &Json, sent: Option<&Json>) -> Claim {
        let shape = parent.member(name);
        let is_declared = parent.schema.is_some_and(|schema| schema.property(name).is_some());
        match shape.layout(sent.unwrap_or(live)) {
            Layout::Members if is_declared => Claim::through_members(shape, live, sent),
            Layout::Keyed if is_declared && sent.is_none_or(Json::is_hollow) => match live.items() {
                [] => Claim::Moot,
                _ => Claim::Lapsed,
            },
            _ if sent.is_some() => Claim::Held,
            _ => Claim::Lapsed,
        }
    }

    fn through_members(shape: Shape, live: &Json, sent: Option<&Json>) -> Claim {
        let request = sent.unwrap_or(&Json::Null);
        let left_over = live.members().filter(|(name, value)| value.is_set() && request.get(name).is_none());
        let (mut has_moot, mut has_lapsed) = (false, false);
        for (name, _) in request.members().chain(left_over) {
            match Claim::on(shape, name, live.get(name).unwrap_or(&Json::Null), request.get(name)) {
                Claim::Held => return Claim::Held,
                Claim::Lapsed => has_lapsed = true,
                Claim::Moot => has_moot = true,
            }
        }
        match (has_moot, has_lapsed) {
            (true, false) => Claim::Moot,
            // `{}` is owned for being empty, which it is not while an empty list stays in it.
            (false, _) if request.is_hollow() => Claim::Held,
            _ => Claim::Lapsed,
        }
    }
}
