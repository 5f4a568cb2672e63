//! What an operator's webhook adds to a list or an object that the manifest sets.

use serde::Deserialize;
use serde_json::Value as Json;

use super::Field;
use crate::Rule;
use crate::draft::Draft;
use crate::pointer::{self, Lenient};

const REASON: &str = "The operator's webhook adds this.";

/// Defaults for unset fields need no entry, since the plan leaves those unknown.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Addition {
    pub to: Field,
    /// Elements for a list, or members for an object that lacks them.
    pub adds: Json,
    /// Nothing is added to an object that has such a key, or to a list with an element that holds such a string.
    #[serde(default)]
    pub unless: Vec<String>,
    /// A flag that switches it off.
    pub unless_true: Option<Field>,
    /// The elements go before those of the manifest.
    #[serde(default)]
    pub in_front: bool,
    /// `adds` is a sample: the real thing differs by release or by setting, so no fix may write it out.
    #[serde(default)]
    pub varies: bool,
}

impl Addition {
    pub(super) fn apply_to(&self, draft: &mut Draft) {
        let flags = self.unless_true.iter().flat_map(|flag| flag.find(&draft.object));
        if flags.into_iter().any(|at| *draft.at(&at) == true) {
            return;
        }
        let is_listed = |text: &str| self.unless.iter().any(|name| name == text);
        for at in self.to.find(&draft.object) {
            match (draft.at(&at), &self.adds) {
                (Json::Object(own), Json::Object(added)) if !own.keys().any(|key| is_listed(key)) => {
                    for (key, value) in added {
                        draft.fill(&pointer::child(&at, key), value.clone(), Rule::WebhookPatch, REASON);
                    }
                }
                (Json::Array(own), Json::Array(added))
                    if !own.iter().flat_map(Json::members).any(|(_, value)| is_listed(value.text())) =>
                {
                    let parts = if self.in_front { [&added[..], own] } else { [&own[..], added] };
                    draft.set(&at, parts.concat(), Rule::WebhookPatch, REASON);
                }
                _ => {}
            }
        }
    }

    /// The pointer of the list or object, if a difference at this place can come from adding to it.
    pub(super) fn holder<'a>(&self, at: &'a str, is_new: bool) -> Option<&'a str> {
        let Json::Object(added) = &self.adds else {
            // A new element shifts those after it.
            let holders = at.match_indices('/').map(|(end, _)| &at[..end]);
            return holders.chain([at]).find(|holder| self.to.matches(holder));
        };
        let parent = pointer::split(at).filter(|(_, key)| self.varies || added.contains_key(key));
        parent.map(|(parent, _)| parent).into_iter().chain([at]).find(|holder| is_new && self.to.matches(holder))
    }
}
