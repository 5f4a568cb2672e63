//! Stand-ins for the values that a server draws at random or reads from its clock. Each has the real one's shape.

use serde_json::Value as Json;

pub const UID: &str = "00000000-0000-4000-8000-000000000000";
pub const TIME: &str = "2000-01-01T00:00:00Z";
pub const IPV4: &str = "10.96.0.100";
pub const IPV6: &str = "fd00:10:96::100";
pub const TOKEN_VOLUME: &str = "kube-api-access-xxxxx";
pub const FIRST_NODE_PORT: i64 = 30000;

fn is_placeholder(text: &str) -> bool {
    [UID, TIME, IPV4, IPV6, TOKEN_VOLUME].contains(&text)
}

pub fn occurs_in(value: &Json) -> bool {
    match value {
        Json::String(text) => is_placeholder(text),
        Json::Array(items) => items.iter().any(occurs_in),
        Json::Object(members) => members.values().any(occurs_in),
        _ => false,
    }
}

/// Whether a real value could be what the model wrote.
pub fn fits(modelled: &Json, real: &Json) -> bool {
    match (modelled, real) {
        (Json::String(text), Json::String(_)) if is_placeholder(text) => true,
        (Json::Array(ours), Json::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| fits(ours, theirs))
        }
        (Json::Object(ours), Json::Object(theirs)) => ours
            .keys()
            .chain(theirs.keys().filter(|key| !ours.contains_key(*key)))
            .all(|key| fits(&modelled[key], &real[key])),
        _ => crate::pointer::same(modelled, real),
    }
}
