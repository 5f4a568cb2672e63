//! Two trees side by side, of which only the unfolded rows cross over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TreeId {
    /// Before against after.
    Step(usize),
    /// The planned object against the final plan or the result.
    PlanAndResult,
    RequestAndResponse,
    /// What two releases made of the step where the two releases differ.
    FirstDifference([String; 2]),
    /// A `cty` or `tftypes` dump, given as its text, and the path of the field that it is of.
    Dump(String, Option<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShowTree {
    pub tree: TreeId,
    /// The rows that the user has opened or closed, by [`Row::key`].
    pub folds: BTreeMap<String, bool>,
}
query!(ShowTree, "tree", Option<Tree>);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tree {
    /// One heading, or two for a comparison.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub key: String,
    pub depth: usize,
    pub label: String,
    /// The path of its field.
    pub field: Option<String>,
    /// Whether it is open. `None` when there is nothing inside.
    pub open: Option<bool>,
    /// A cell for each column, `None` where that side lacks the field. A row without cells stands for a folded group.
    pub cells: Vec<Option<Cell>>,
    pub change: RowChange,
    /// Why it changed.
    pub note: Option<String>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
    pub ty: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Plain,
    String,
    Literal,
    Null,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RowChange {
    None,
    /// Something deeper differs.
    Inside,
    Altered,
    Added,
    Removed,
}
