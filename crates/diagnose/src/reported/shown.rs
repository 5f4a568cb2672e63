//! An update or a replacement in a plan that a report shows, with no error.

use morphscope_cty::{Path, Value};
use morphscope_terraform_output::ShownChange;
use morphscope_trace::words::code;

use super::Reported;
use super::difference::Difference;
use crate::cause::Cause;
use crate::finding::{Finding, Weight};
use crate::typed::TypedPlace;

/// How reporters say that a change is not one that they made.
const UNWANTED: [&str; 16] = [
    "every ",
    "each plan",
    "each apply",
    "each run",
    "each time",
    "always",
    "perpetual",
    "permanent",
    "drift",
    "constant",
    "again",
    "no change",
    "nothing changed",
    "without any change",
    "keeps ",
    "idempoten",
];

pub struct ShownUpdate<'a> {
    pub change: &'a ShownChange,
    pub reported: &'a Reported<'a>,
    /// Each changed place. In a manifest, it is a place in `object`.
    pub changes: Vec<(Path, Difference)>,
    /// The `manifest` argument changes, so the user has edited it.
    pub is_edited: bool,
}

impl<'a> ShownUpdate<'a> {
    pub fn new(change: &'a ShownChange, reported: &'a Reported<'a>) -> ShownUpdate<'a> {
        let part = |name: &str| {
            [&change.before, &change.after].map(|side| side.get(name).cloned().unwrap_or_else(Value::dynamic))
        };
        let [before, after] =
            if reported.is_manifest { part("object") } else { [change.before.clone(), change.after.clone()] };
        let mut changes = Vec::new();
        gather(&Path::root(), &before, &after, &mut changes);
        let [old, new] = part("manifest");
        ShownUpdate { change, reported, changes, is_edited: old != new }
    }

    /// Whether the report says that the change comes back.
    pub fn is_said_to_repeat(&self) -> bool {
        UNWANTED.iter().any(|words| self.reported.mentions(words))
    }

    /// Whether the plan only tells of it, as a change that was made outside Terraform.
    pub fn is_drift(&self) -> bool {
        self.change.reason == Some(ShownChange::DRIFT)
    }

    pub fn is_update(&self) -> bool {
        !self.change.action.is_replace()
    }

    /// The changes to a known value.
    pub fn known_changes(&self) -> impl Iterator<Item = &(Path, Difference)> {
        self.changes.iter().filter(|(_, it)| it.now.as_ref().is_none_or(Value::is_wholly_known))
    }

    pub fn at(&self, path: &Path) -> TypedPlace<'a> {
        TypedPlace { address: Some(self.change.address.clone()), path: path.clone(), context: self.reported.context }
    }

    pub fn finding(&self, cause: &'static Cause, path: &Path, title: String) -> Finding {
        self.at(path).finding(cause, title).weighing(Weight::Unsettling)
    }

    /// The block that makes Terraform leave a place alone, as code.
    pub fn ignoring(&self, path: &Path) -> String {
        code(format!("lifecycle {{ ignore_changes = [{}] }}", path.readable()))
    }
}

/// It stops at a list that is only reordered, and at a string that holds a document.
fn gather(path: &Path, before: &Value, after: &Value, found: &mut Vec<(Path, Difference)>) {
    let members = before.paired_with(after);
    match Difference::between(before, after) {
        Some(difference) if members.is_empty() || difference.leaf.is_root() => found.push((path.clone(), difference)),
        Some(_) => {
            let absent = Value::null(morphscope_cty::Type::Dynamic);
            for (step, before, after) in members {
                gather(&path.child(step), before.unwrap_or(&absent), after.unwrap_or(&absent), found);
            }
        }
        None => {}
    }
}
