//! The mutating webhooks of known operators. `operators.json` has the rows, and `docs/operators.md` describes them.

use std::sync::LazyLock;

use morphscope_cty::Path;
use morphscope_schema::{KindName, Schema};
use serde::Deserialize;
use serde_json::Value as Json;

use super::{Addition, Field, WebhookBehaviour};
use crate::draft::Draft;
use crate::pointer::Lenient;
use crate::{Rule, canonical_duration};

static TABLE: LazyLock<Vec<OperatorWebhook>> =
    LazyLock::new(|| serde_json::from_str(include_str!("operators.json")).expect("a test reads the table"));

/// What one range of an operator's releases does to some of its kinds on admission.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OperatorWebhook {
    pub operator: String,
    /// The first and the last release that were read. Nothing is claimed of those beyond.
    pub first: String,
    pub last: String,
    /// Each is an API group, or one version of it.
    pub apis: Vec<String>,
    /// None stands for every kind that no other row names.
    #[serde(default)]
    pub kinds: Vec<String>,
    pub installed: Installed,
    /// The webhook sends no patch unless it has this field to default.
    pub only_if_unset: Option<Field>,
    /// It drops the optional strings, lists and maps that are empty, except those of `keeps_empty`.
    #[serde(default)]
    pub omits_empty: bool,
    #[serde(default)]
    pub keeps_empty: Vec<Field>,
    /// A schema does not show which flags and numbers Go holds by value, so they are named.
    #[serde(default)]
    pub omits_zero: Vec<Field>,
    /// Nor does it show which strings Go holds as durations.
    #[serde(default)]
    pub durations: Vec<Field>,
    /// It respells what the schema marks as a quantity.
    #[serde(default)]
    pub quantities: bool,
    #[serde(default)]
    pub additions: Vec<Addition>,
    /// Sentences on what the other fields cannot say.
    pub note: Option<String>,
    /// Addresses in the operator's source, at a tag. Reports link to the first.
    pub sources: Vec<String>,
}

/// Whether the operator's own manifests or chart register a mutating webhook for the kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Installed {
    ByDefault,
    Optionally,
    Never,
}

/// A difference between a request and its response. A side is `None` where it has no value, or is not known.
#[derive(Clone, Copy)]
pub struct SeenChange<'a> {
    pub path: &'a Path,
    pub before: Option<&'a Json>,
    pub after: Option<&'a Json>,
}

impl OperatorWebhook {
    pub fn all() -> &'static [OperatorWebhook] {
        &TABLE
    }

    /// The rows about a kind, the oldest releases first. An unknown operator has none.
    pub fn of(name: &KindName) -> Vec<&'static OperatorWebhook> {
        let is_its_api = |api: &String| *api == name.api_version || api == name.group();
        let rows = TABLE.iter().filter(|row| row.apis.iter().any(is_its_api));
        let named: Vec<_> = rows.clone().filter(|row| row.kinds.contains(&name.kind)).collect();
        if named.is_empty() { rows.filter(|row| row.kinds.is_empty()).collect() } else { named }
    }

    /// Whether there is any object that it changes.
    pub fn has_effects(&self) -> bool {
        self.omits_empty
            || self.quantities
            || !(self.omits_zero.is_empty() && self.durations.is_empty() && self.additions.is_empty())
    }

    /// Whether it would change this stored object.
    pub fn changes(&self, object: &Json, root: Option<&Schema>) -> bool {
        self.has_effects() && {
            let mut draft = Draft::new(object.clone());
            self.apply_to(&mut draft, root);
            draft.object != *object
        }
    }

    /// Whether this webhook makes such a change.
    pub fn makes(&self, seen: SeenChange<'_>) -> bool {
        let at = seen.path.to_json_pointer();
        let is_in = |fields: &[Field]| fields.iter().any(|field| field.matches(&at));
        match WebhookBehaviour::between(seen.before, seen.after) {
            Some(WebhookBehaviour::OmitEmpty) => self.omits_empty && !is_in(&self.keeps_empty),
            Some(WebhookBehaviour::OmitZero) => is_in(&self.omits_zero),
            Some(WebhookBehaviour::NormaliseDurations) => is_in(&self.durations),
            Some(WebhookBehaviour::NormaliseQuantities) => self.quantities,
            _ => self.addition_behind(seen).is_some(),
        }
    }

    pub fn addition_behind(&self, seen: SeenChange<'_>) -> Option<&Addition> {
        let at = seen.path.to_json_pointer();
        self.additions.iter().find(|addition| addition.holder(&at, seen.before.is_none()).is_some())
    }

    /// Whether the object has a list or an object that it adds to, at a path or below it.
    pub fn adds_within(&self, object: &Json, path: &Path) -> bool {
        let holder = path.to_json_pointer() + "/";
        self.additions.iter().flat_map(|addition| addition.to.find(object)).any(|at| (at + "/").starts_with(&holder))
    }

    /// Whether it makes the change and names its place in full, which hints at the kind where that is not known.
    pub fn is_known_for(&self, seen: SeenChange<'_>) -> bool {
        let at = seen.path.to_json_pointer();
        let adds_there = |it: &Addition| it.holder(&at, seen.before.is_none()).is_some_and(|to| it.to.spells_out(to));
        let mut named = self.omits_zero.iter().chain(&self.durations);
        self.makes(seen) && (named.any(|field| field.spells_out(&at)) || self.additions.iter().any(adds_there))
    }

    pub(crate) fn apply_to(&self, draft: &mut Draft, root: Option<&Schema>) {
        if self.only_if_unset.as_ref().is_some_and(|field| !field.find(&draft.object).is_empty()) {
            return;
        }
        if let Some(root) = root.filter(|_| self.omits_empty) {
            WebhookBehaviour::OmitEmpty.apply_to(draft, root, &self.keeps_empty);
        }
        if let Some(root) = root.filter(|_| self.quantities) {
            WebhookBehaviour::NormaliseQuantities.apply_to(draft, root, &[]);
        }
        for at in places(&self.omits_zero, draft) {
            if draft.at(&at).is_zero() {
                draft.remove(&at, Rule::WebhookOmitsZero, "The operator's webhook leaves out this zero value.");
            }
        }
        for at in places(&self.durations, draft) {
            if let Some(canonical) = draft.at(&at).as_str().and_then(canonical_duration) {
                let reason = "The operator's webhook respells this duration.";
                draft.set(&at, canonical, Rule::WebhookNormalisesDuration, reason);
            }
        }
        self.additions.iter().for_each(|addition| addition.apply_to(draft));
    }
}

fn places(fields: &[Field], draft: &Draft) -> Vec<String> {
    fields.iter().flat_map(|field| field.find(&draft.object)).collect()
}
