//! Making documents of whatever is pasted, dropped or opened.

use serde::{Deserialize, Serialize};

use crate::{Draft, Query, Snapshot, Text};

/// The text of the file whose bytes are attached, or why it has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decode {
    pub name: String,
}

impl Query for Decode {
    const NAME: &'static str = "decode";
    type Reply = Result<Text, String>;
}

/// Sorts texts of any kind into panes. Each has its file's name, unless it was pasted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TakeIn(pub Vec<(Option<String>, Text)>);

impl Query for TakeIn {
    const NAME: &'static str = "take-in";
    type Reply = Result<Intake, String>;
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intake {
    Snapshot(Snapshot),
    Sorted {
        draft: Draft,
        /// What was recognised, a phrase each.
        found: Vec<String>,
    },
}
