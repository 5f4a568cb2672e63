//! What most webhooks do without meaning to. They decode the object into the operator's Go types and write it
//! back, and the difference becomes their patch. The schema hints at those types; free-form content is left alone.

#![warn(missing_docs)]

use morphscope_schema::{Schema, SchemaType};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::Field;
use crate::draft::{Draft, Notes};
use crate::pointer::{self, Lenient};
use crate::{Change, Rule, canonical_duration, canonical_quantity};

/// Parts of a field's name that suggest a duration.
const DURATION_WORDS: [&str; 14] = [
    "after",
    "maxage",
    "backoff",
    "before",
    "deadline",
    "delay",
    "duration",
    "expir",
    "frequency",
    "interval",
    "period",
    "time",
    "ttl",
    "window",
];

/// A usual behaviour of operators' mutating webhooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WebhookBehaviour {
    /// Empty lists, maps and strings are left out.
    OmitEmpty,
    /// `0` and `false` are left out.
    OmitZero,
    /// Unset objects come back as `{}`.
    EmptyStructs,
    /// `1h` comes back as `1h0m0s`.
    NormaliseDurations,
    /// `1000m` comes back as `1`.
    NormaliseQuantities,
}

impl WebhookBehaviour {
    #[doc(hidden)]
    pub const ALL: [WebhookBehaviour; 5] = [
        WebhookBehaviour::OmitEmpty,
        WebhookBehaviour::OmitZero,
        WebhookBehaviour::EmptyStructs,
        WebhookBehaviour::NormaliseDurations,
        WebhookBehaviour::NormaliseQuantities,
    ];

    /// Completes "a webhook that …".
    pub fn phrase(self) -> &'static str {
        match self {
            WebhookBehaviour::OmitEmpty => "omits empty values",
            WebhookBehaviour::OmitZero => "omits zero values",
            WebhookBehaviour::EmptyStructs => "writes empty structs",
            WebhookBehaviour::NormaliseDurations => "normalises durations",
            WebhookBehaviour::NormaliseQuantities => "normalises quantities",
        }
    }

    fn rule(self) -> Rule {
        match self {
            WebhookBehaviour::OmitEmpty => Rule::WebhookOmitsEmpty,
            WebhookBehaviour::OmitZero => Rule::WebhookOmitsZero,
            WebhookBehaviour::EmptyStructs => Rule::WebhookWritesEmptyStruct,
            WebhookBehaviour::NormaliseDurations => Rule::WebhookNormalisesDuration,
            WebhookBehaviour::NormaliseQuantities => Rule::WebhookNormalisesQuantity,
        }
    }

    /// The behaviour that would make just this change, judged by its values alone.
    #[doc(hidden)]
    pub fn resembling(change: &Change) -> Option<WebhookBehaviour> {
        WebhookBehaviour::between(change.before.as_ref(), change.after.as_ref())
    }

    pub(super) fn between(before: Option<&Json>, after: Option<&Json>) -> Option<WebhookBehaviour> {
        match (before, after) {
            (Some(before), None) if before.is_hollow() => Some(WebhookBehaviour::OmitEmpty),
            (Some(before), None) if before.is_zero() => Some(WebhookBehaviour::OmitZero),
            (None, Some(Json::Object(members))) if members.is_empty() => Some(WebhookBehaviour::EmptyStructs),
            (Some(before), Some(Json::String(after))) => {
                let before = spelling(before)?;
                let is_duration = canonical_duration(&before).as_ref() == Some(after);
                let is_quantity = canonical_quantity(&before).as_ref() == Some(after);
                is_duration
                    .then_some(WebhookBehaviour::NormaliseDurations)
                    .or(is_quantity.then_some(WebhookBehaviour::NormaliseQuantities))
            }
            _ => None,
        }
    }

    /// `kept` are fields that are neither removed nor added, whatever the schema hints.
    pub(crate) fn apply_to(self, draft: &mut Draft, root: &Schema, kept: &[Field]) {
        self.visit(&mut draft.object, root, "", kept, &mut draft.notes);
    }

    fn visit(self, value: &mut Json, schema: &Schema, at: &str, kept: &[Field], notes: &mut Notes) {
        match value {
            Json::Object(members) => {
                let is_operators = |name: &str| !at.is_empty() || !["metadata", "status"].contains(&name);
                for (name, member) in members.iter_mut().filter(|(name, _)| is_operators(name)) {
                    if let Some(below) = schema.member(name) {
                        self.visit(member, below, &pointer::child(at, name), kept, notes);
                    }
                }
                for (name, field) in schema.properties.iter().filter(|(name, _)| is_operators(name)) {
                    let is_kept =
                        members.contains_key(&**name) && kept.iter().any(|it| it.matches(&pointer::child(at, name)));
                    if !is_kept && !schema.required.contains(name) && self.edit_field(members, name, field) {
                        self.note(pointer::child(at, name), notes);
                    }
                }
            }
            Json::Array(items) => {
                let Some(below) = &schema.items else { return };
                for (index, item) in items.iter_mut().enumerate() {
                    self.visit(item, below, &pointer::item(at, index), kept, notes);
                }
            }
            _ => {
                if let Some(canonical) = self.respell(value, schema, at).filter(|canonical| *value != *canonical) {
                    *value = canonical.into();
                    self.note(at.to_owned(), notes);
                }
            }
        }
    }

    /// Whether the optional field was removed or added.
    fn edit_field(self, members: &mut Map<String, Json>, name: &str, field: &Schema) -> bool {
        let is_struct = !field.properties.is_empty();
        // Go never omits a struct, and raw JSON passes as it is.
        let is_plain =
            !is_struct && field.ty.is_some() && (field.ty != Some(SchemaType::Object) || field.values().is_some());
        match (self, members.get(name)) {
            (WebhookBehaviour::OmitEmpty, Some(value)) if is_plain && value.is_hollow() => {
                members.remove(name).is_some()
            }
            (WebhookBehaviour::OmitZero, Some(value)) if is_plain && value.is_zero() => members.remove(name).is_some(),
            // A struct that would be invalid when empty must be a pointer, or the operator could never be used.
            (WebhookBehaviour::EmptyStructs, None)
                if is_struct && field.required.is_empty() && field.validation.is_none() =>
            {
                members.insert(name.to_owned(), Map::new().into()).is_none()
            }
            _ => false,
        }
    }

    fn respell(self, value: &Json, schema: &Schema, at: &str) -> Option<String> {
        let pattern = schema.validation.as_ref().and_then(|it| it.pattern.as_deref()).unwrap_or_default();
        let mut names = at.rsplit('/').map(str::to_lowercase);
        let (name, parent) = (names.next()?, names.next()?);
        let is_quantity = pattern.contains("KMGTPE") || ["limits", "requests"].contains(&parent.as_str());
        match self {
            WebhookBehaviour::NormaliseQuantities if is_quantity && (schema.int_or_string || value.is_string()) => {
                canonical_quantity(&spelling(value)?)
            }
            WebhookBehaviour::NormaliseDurations if !is_quantity => {
                let is_named = DURATION_WORDS.iter().any(|word| name.contains(word));
                let is_declared = schema.format.as_deref() == Some("duration") || pattern.contains("ms");
                canonical_duration(value.as_str()?).filter(|_| is_named || is_declared)
            }
            _ => None,
        }
    }

    fn note(self, at: String, notes: &mut Notes) {
        notes.add(at, self.rule(), format!("The operator is assumed to have a webhook that {}.", self.phrase()));
    }
}

fn spelling(value: &Json) -> Option<String> {
    match value {
        Json::String(text) => Some(text.clone()),
        Json::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
