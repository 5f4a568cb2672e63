//! What a pasted response says about the cluster, as a webhook that can answer another request.
//!
//! The model of the API server accounts for part of the response. The rest becomes a patch that takes the worst
//! reading of each change: a value is always overwritten, and an element always appended, whatever the request holds.

use morphscope_cluster::{Change, Patch, Rule};
use morphscope_cty::{Path, Step};
use morphscope_replay::Answer;
use serde_json::{Value as Json, json};

use crate::case::shape::json_at;

pub(super) fn as_webhook(request: &Json, answer: &Answer) -> Patch {
    let mut changes: Vec<&Change> =
        answer.changes.iter().filter(|it| matches!(it.rule, Rule::Unexplained | Rule::WebhookPatch)).collect();
    // Paths count in the request, so lists change their length last: from the back to shrink, and then they grow.
    let position = |change: &Change| match change.path.last() {
        Some(Step::Index(index)) if change.before.is_none() || change.after.is_none() => Some(*index as i64),
        _ => None,
    };
    changes.sort_by_key(|change| {
        let grows = change.after.is_some();
        position(change)
            .map(|index| (std::cmp::Reverse(change.path.steps().len()), grows, if grows { index } else { -index }))
    });
    let mut made = std::collections::BTreeSet::new();
    let mut operations = Vec::new();
    for change in changes {
        let parent = change.path.parent().unwrap_or_default();
        // Labels and annotations are listed one by one, even where their map is new.
        let is_in_new_map = matches!(change.path.last(), Some(Step::Key(_))) && json_at(request, &parent).is_none();
        if is_in_new_map && made.insert(parent.clone()) {
            operations.push(
                json!({"op": "add", "path": parent.to_json_pointer(), "value": json_at(&answer.response, &parent)}),
            );
        }
        operations.push(operation(change, json_at(request, &parent), &parent));
    }
    Patch::from_json(&operations.into()).unwrap_or_default()
}

fn operation(change: &Change, sent: Option<&Json>, parent: &Path) -> Json {
    let length = sent.and_then(Json::as_array).map_or(0, Vec::len);
    match (&change.before, &change.after, change.path.last()) {
        (_, None, _) => json!({"op": "remove", "path": change.path.to_json_pointer()}),
        (Some(_), Some(value), _) => json!({"op": "replace", "path": change.path.to_json_pointer(), "value": value}),
        (None, Some(value), Some(Step::Index(index))) if *index >= length => {
            json!({"op": "add", "path": parent.to_json_pointer() + "/-", "value": value})
        }
        (None, Some(value), _) => json!({"op": "add", "path": change.path.to_json_pointer(), "value": value}),
    }
}
