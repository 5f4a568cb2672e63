//! Making documents of whatever is pasted, dropped or opened.

use serde::{Deserialize, Serialize};

use crate::{Change, Document, Draft, FileId, RootModule, Snapshot, Text};

/// The text of the file whose bytes are attached, or why it has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decode {
    pub name: String,
}
query!(Decode, "decode", Result<Text, String>);

/// Sorts texts of any kind into panes, and says how they go with the draft.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TakeIn {
    /// Each has its file's name, unless it was pasted.
    pub texts: Vec<(Option<String>, Text)>,
    /// Whether they are a module's files, so that whatever is not recognised belongs to the configuration.
    pub is_module: bool,
}
query!(TakeIn, "take-in", Result<Intake, String>);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intake {
    Snapshot(Snapshot),
    Sorted(Sorted),
    Repository(Vec<RootModule>),
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sorted {
    /// The texts as a case of their own.
    pub documents: Vec<Document>,
    /// The draft with the texts in it. Each has an index into the draft's documents followed by those above.
    pub joined: Vec<(usize, FileId)>,
    pub fit: Fit,
    /// What was recognised, a phrase each.
    pub found: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fit {
    /// It is the schema that the draft's verdict asks for.
    AskedFor,
    /// The draft has room for it, and nothing shows that it is about something else.
    Joins,
    /// It is another case.
    Apart,
}

impl Sorted {
    /// `draft` is the one that the query was about.
    pub fn joining(&self, draft: &Draft) -> Change {
        let all: Vec<&Document> = draft.documents.iter().chain(&self.documents).collect();
        let filed = |(index, (pane, name)): &(usize, FileId)| Document {
            pane: *pane,
            name: name.clone(),
            ..all[*index].clone()
        };
        let first_new = self.joined.iter().find(|(index, _)| *index >= draft.documents.len());
        Change::Join(self.joined.iter().map(filed).collect(), first_new.map(|(_, id)| id.clone()).unwrap_or_default())
    }
}
