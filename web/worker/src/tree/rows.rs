//! One tree or two side by side, as the rows that are unfolded.
//!
//! Nothing under a closed row is visited. Rows open by themselves on the way to a change, and what is unset or
//! unchanged beside it is gathered into one closed row, since a Pod has thousands of fields.

use std::collections::BTreeMap;

use morphscope::model::Subject;
use morphscope_protocol::{Row, RowChange};

use super::node::{Edge, cell, children, is_unset, step_to};

/// Siblings are shown this many at a time.
const PAGE: usize = 50;
/// Past this many rows, none opens by itself on the way to a change, or merely to show what it holds.
const ROWS_FOR_CHANGES: usize = 150;
const ROWS_FOR_CONTENTS: usize = 14;
/// Fewer siblings than this are not worth a row that hides them.
const SMALLEST_GROUP: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// The sides are of different kinds, such as a schema and its type, or there is only one.
    Alongside,
    Changes,
    /// As `Changes`, but only at and around the noted paths, since a plan's unknowns may become anything.
    AgainstPlan,
}

pub struct Layout<'a> {
    pub reading: Reading,
    pub typed: bool,
    pub folds: &'a BTreeMap<String, bool>,
    /// The root's path. In these paths every key is written as an attribute.
    pub root: String,
    /// The root's path as a field, if it is one.
    pub field: Option<String>,
    /// The paths that matter, each with the sentence to show there, if any.
    pub notes: BTreeMap<String, Option<String>>,
}

#[derive(Clone)]
struct Item {
    key: String,
    path: String,
    field: Option<String>,
    label: String,
    sides: Vec<Option<Subject>>,
    change: RowChange,
}

struct Builder<'a> {
    layout: &'a Layout<'a>,
    rows: Vec<Row>,
    /// The rows that the user did not ask for. Only they count, so that opening one row does not close another.
    unasked: usize,
}

impl Layout<'_> {
    /// Without a `root_label`, the root's children stand at the top.
    pub fn rows(&self, root_label: Option<String>, sides: Vec<Option<Subject>>) -> Vec<Row> {
        let mut builder = Builder { layout: self, rows: Vec::new(), unasked: 0 };
        let change = self.change(&self.root, &sides);
        let root = Item {
            key: String::new(),
            path: self.root.clone(),
            field: self.field.clone(),
            label: String::new(),
            sides,
            change,
        };
        let children = self.children(&root);
        match root_label {
            None if !children.is_empty() && change != RowChange::Altered => builder.siblings(&root, children, 0, false),
            label => builder.item(Item { label: label.unwrap_or_else(|| "(whole)".into()), ..root }, 0, false),
        }
        builder.rows
    }

    fn children(&self, parent: &Item) -> Vec<Item> {
        let beside_schema = parent.sides.iter().any(|side| matches!(side, Some(Subject::Schema(_))));
        let mut paired = BTreeMap::new();
        for (column, side) in parent.sides.iter().enumerate() {
            for (edge, child) in side.iter().flat_map(|node| children(node, beside_schema)) {
                paired.entry(edge).or_insert_with(|| vec![None; parent.sides.len()])[column] = Some(child);
            }
        }
        let item = |(edge, sides): (Edge, Vec<_>)| {
            let field = parent.field.as_ref().map(|field| format!("{field}{}", step_to(&parent.sides, &edge)));
            let (label, joint) = match edge {
                Edge::Name(name) => (name, if parent.path.is_empty() { "" } else { "." }),
                Edge::Index(index) => (format!("[{index}]"), ""),
            };
            let path = format!("{}{joint}{label}", parent.path);
            let is_free = self.reading == Reading::AgainstPlan && parent.change == RowChange::None;
            let change = if is_free { RowChange::None } else { self.change(&path, &sides) };
            Item { key: format!("{}/{label:?}", parent.key), path, field, label, sides, change }
        };
        paired.into_iter().map(item).collect()
    }

    fn change(&self, path: &str, sides: &[Option<Subject>]) -> RowChange {
        let ([before, after], false) = (sides, self.reading == Reading::Alongside) else { return RowChange::None };
        let is_noted = self.notes.contains_key(path);
        let (before, after) = match (before, after) {
            (Some(before), Some(after)) => (before, after),
            (None, _) => return RowChange::Added,
            (_, None) => return RowChange::Removed,
        };
        let differs = match (before, after) {
            _ if self.reading == Reading::AgainstPlan => is_noted || self.has_note_under(path),
            (Subject::Value(before), Subject::Value(after)) => before != after,
            (Subject::Type(before), Subject::Type(after)) => before != after,
            _ => false,
        };
        let is_leaf = || children(before, false).is_empty();
        match differs {
            false => RowChange::None,
            true if cell(before, self.typed) != cell(after, self.typed) || is_leaf() => RowChange::Altered,
            true => RowChange::Inside,
        }
    }

    fn has_note_under(&self, path: &str) -> bool {
        let next_starts_with = |prefix: String| {
            self.notes.range(prefix.clone()..).next().is_some_and(|(noted, _)| noted.starts_with(&prefix))
        };
        path.is_empty() && !self.notes.is_empty()
            || [".", "["].iter().any(|joint| next_starts_with(format!("{path}{joint}")))
    }
}

impl Builder<'_> {
    fn item(&mut self, item: Item, depth: usize, asked: bool) {
        let children = self.layout.children(&item);
        let budget = if matches!(item.change, RowChange::Inside | RowChange::Altered) {
            ROWS_FOR_CHANGES
        } else {
            ROWS_FOR_CONTENTS
        };
        let is_telling = item.change != RowChange::None || item.key.is_empty() || children.len() == 1;
        let is_hollow = !item.key.is_empty() && item.sides.iter().flatten().all(is_unset);
        let by_itself = is_telling && !is_hollow && self.unasked < budget;
        let open = self.layout.folds.get(&item.key).copied().unwrap_or(by_itself);
        self.unasked += usize::from(!asked);
        self.rows.push(Row {
            key: item.key.clone(),
            depth,
            label: item.label.clone(),
            field: item.field.clone().filter(|field| !field.is_empty()),
            open: (!children.is_empty()).then_some(open),
            cells: item.sides.iter().map(|side| side.as_ref().map(|node| cell(node, self.layout.typed))).collect(),
            change: item.change,
            note: self.layout.notes.get(&item.path).cloned().flatten(),
        });
        if open {
            self.siblings(&item, children, depth + 1, asked || !by_itself);
        }
    }

    fn siblings(&mut self, parent: &Item, mut shown: Vec<Item>, depth: usize, asked: bool) {
        let notes = &self.layout.notes;
        let mut gather = |belongs: &dyn Fn(&Item) -> bool| match shown.iter().filter(|item| belongs(item)).count() {
            ..SMALLEST_GROUP => Vec::new(),
            _ => shown.extract_if(.., |item| belongs(item)).collect(),
        };
        let is_planned_unset = |item: &Item| {
            self.layout.reading == Reading::AgainstPlan
                && item.change == RowChange::None
                && item.sides.iter().take(1).flatten().all(is_unset)
        };
        let unset = gather(&|item| {
            !notes.contains_key(&item.path) && item.sides.iter().flatten().all(is_unset) || is_planned_unset(item)
        });
        let has_changes = matches!(parent.change, RowChange::Inside | RowChange::Altered);
        let unchanged = gather(&|item| has_changes && item.change == RowChange::None);
        self.page(&parent.key, shown, depth, asked);
        for (items, adjective) in [(unchanged, "unchanged"), (unset, "unset")] {
            let label = format!("{} {adjective}", items.len());
            self.group(format!("{}/{adjective}", parent.key), label, items, depth);
        }
    }

    fn page(&mut self, key: &str, mut items: Vec<Item>, depth: usize, asked: bool) {
        let rest = items.split_off(items.len().min(PAGE));
        items.into_iter().for_each(|item| self.item(item, depth, asked));
        self.group(format!("{key}/more"), format!("{} more", rest.len()), rest, depth);
    }

    fn group(&mut self, key: String, label: String, items: Vec<Item>, depth: usize) {
        if items.is_empty() {
            return;
        }
        let open = self.layout.folds.get(&key) == Some(&true);
        let (cells, change) = (Vec::new(), RowChange::None);
        self.rows.push(Row {
            key: key.clone(),
            depth,
            label,
            field: None,
            open: Some(open),
            cells,
            change,
            note: None,
        });
        if open {
            self.page(&key, items, depth, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use morphscope::model::Value;
    use serde_json::json;

    use super::*;

    fn outline(before: serde_json::Value, after: serde_json::Value, opened: &[&str]) -> Vec<String> {
        let folds = opened.iter().map(|key| ((*key).to_owned(), true)).collect();
        let layout = Layout {
            reading: Reading::Changes,
            typed: false,
            folds: &folds,
            root: String::new(),
            field: None,
            notes: BTreeMap::new(),
        };
        let rows = layout.rows(None, [before, after].map(|json| Some(Value::from_json(&json).into())).into());
        rows.iter().map(|row| format!("{}{} {:?}", " ".repeat(row.depth), row.label, row.change)).collect()
    }

    #[test]
    fn the_way_to_a_change_is_open_and_the_rest_is_gathered() {
        let object =
            |list| json!({"a": 1, "b": {"deep": 1}, "c": 3, "spec": {"list": list, "x": null, "y": null, "z": null}});
        let rows = outline(object(json!([1])), object(json!([1, 2])), &[]);
        let expected =
            ["spec Inside", " list Altered", "  [0] None", "  [1] Added", " 3 unset None", "3 unchanged None"];
        assert_eq!(rows, expected);
    }

    #[test]
    fn a_long_list_comes_a_page_at_a_time() {
        let list = |first: usize| json!((first..first + 10_000).collect::<Vec<_>>());
        assert_eq!(outline(list(0), list(1), &[])[PAGE..], ["9950 more None"]);
        assert_eq!(outline(list(0), list(1), &["/more"]).len(), 2 * (PAGE + 1));
    }
}
