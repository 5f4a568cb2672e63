//! What the user has typed and chosen.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::InLesson;

/// The page's form of a scenario.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    /// No two have the same pane and name.
    pub documents: Vec<Document>,
    pub choices: Choices,
    pub edits: Edits,
    pub lesson: Option<InLesson>,
}

/// What the page knows about the user's edits. A scenario has no place for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edits {
    /// The [`Resource::request_id`](crate::Resource::request_id) of the request that an edited response answers.
    pub answered_request: Option<String>,
    /// The title of a fix that was applied to a run that cannot be replayed.
    pub untested_fix: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub pane: Pane,
    pub name: String,
    #[serde(with = "crate::parcel")]
    pub text: Rc<str>,
    #[serde(default)]
    pub provenance: Provenance,
}

/// A document's pane and name.
pub type FileId = (Pane, String);

impl Document {
    pub fn new(pane: Pane, name: impl Into<String>, text: impl Into<Rc<str>>) -> Document {
        Document { pane, name: name.into(), text: text.into(), provenance: Provenance::Observed }
    }

    pub fn id(&self) -> FileId {
        (self.pane, self.name.clone())
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pane {
    #[default]
    Manifest,
    Schema,
    Plan,
    Response,
    Error,
    State,
    Before,
    Live,
    Webhook,
    SecondPlan,
    ProviderSchema,
}

impl Pane {
    pub const ALL: [Pane; 11] = [
        Pane::Manifest,
        Pane::Schema,
        Pane::Plan,
        Pane::Response,
        Pane::Error,
        Pane::State,
        Pane::Before,
        Pane::Live,
        Pane::Webhook,
        Pane::SecondPlan,
        Pane::ProviderSchema,
    ];

    /// What was recorded of a run. It would overrule the replay of a fixed configuration.
    pub const OF_ONE_RUN: [Pane; 3] = [Pane::Response, Pane::Error, Pane::SecondPlan];

    pub fn takes_many(self) -> bool {
        matches!(self, Pane::Manifest | Pane::Schema | Pane::Before)
    }

    /// The name of text that is pasted into it.
    pub fn usual_name(self) -> &'static str {
        match self {
            Pane::Manifest | Pane::Before => "main.tf",
            Pane::Schema => "crd.yaml",
            Pane::Plan => "plan.json",
            Pane::Response => "response.yaml",
            Pane::Error => "error.txt",
            Pane::State => "state.json",
            Pane::Live => "live.yaml",
            Pane::Webhook => "webhook.json",
            Pane::SecondPlan => "later-plan.json",
            Pane::ProviderSchema => "provider-schema.json",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provenance {
    #[default]
    Observed,
    Inferred,
    Simulated,
    Assumed,
    Catalogue,
}

impl Provenance {
    pub fn word(self) -> &'static str {
        match self {
            Provenance::Observed => "observed",
            Provenance::Inferred => "inferred",
            Provenance::Simulated => "simulated",
            Provenance::Assumed => "assumed",
            Provenance::Catalogue => "from the catalogue",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// A provider version or constraint.
    pub release: Option<String>,
    pub kubernetes: Option<String>,
    pub resource: Option<String>,
    /// By reference, written as for `--assume`.
    pub assumptions: BTreeMap<String, String>,
    pub webhook_behaviours: BTreeSet<WebhookBehaviour>,
    pub no_crd_installed: bool,
}

/// A usual behaviour of operators' webhooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WebhookBehaviour {
    OmitEmpty,
    OmitZero,
    EmptyStructs,
    NormaliseDurations,
    NormaliseQuantities,
}

/// A draft, told as its difference from the one that the worker holds: a large schema crosses over only once.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DraftUpdate {
    pub documents: Vec<DocumentUpdate>,
    pub choices: Choices,
    pub edits: Edits,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DocumentUpdate {
    /// The document that had this index.
    Kept(usize),
    New(Document),
}

impl Draft {
    pub fn position(&self, pane: Pane, name: &str) -> Option<usize> {
        self.documents.iter().position(|document| document.pane == pane && document.name == name)
    }

    pub fn in_pane(&self, pane: Pane) -> impl Iterator<Item = &Document> {
        self.documents.iter().filter(move |document| document.pane == pane)
    }

    /// Whether the pane has any text.
    pub fn has(&self, pane: Pane) -> bool {
        !self.in_pane(pane).all(Document::is_blank)
    }

    pub fn is_blank(&self) -> bool {
        self.documents.iter().all(Document::is_blank)
    }

    /// Adds a document, in the place of one with the same pane and name.
    pub fn put(&mut self, document: Document) {
        match self.position(document.pane, &document.name) {
            Some(index) => self.documents[index] = document,
            None => self.documents.push(document),
        }
    }

    /// `name`, numbered if the pane already has such a file: `main.tf`, `main-2.tf`.
    pub fn free_name(&self, pane: Pane, name: &str) -> String {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let numbered = (2_usize..).map(|number| format!("{stem}-{number}{extension}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| self.position(pane, name).is_none()).unwrap_or_default()
    }

    pub fn update_from(&self, held: &Draft) -> DraftUpdate {
        // Texts are shared until they are edited, so their addresses tell which are unchanged without reading them.
        let by_address: BTreeMap<_, _> =
            held.documents.iter().enumerate().map(|(index, document)| (document.text.as_ptr(), index)).collect();
        let update = |document: &Document| {
            let same_label = |old: &Document| {
                (old.pane, &old.name, old.provenance) == (document.pane, &document.name, document.provenance)
            };
            match by_address.get(&document.text.as_ptr()) {
                Some(&index) if same_label(&held.documents[index]) => DocumentUpdate::Kept(index),
                _ => DocumentUpdate::New(document.clone()),
            }
        };
        DraftUpdate {
            documents: self.documents.iter().map(update).collect(),
            choices: self.choices.clone(),
            edits: self.edits.clone(),
        }
    }
}

/// A stretch of a document, as an editor counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// An index into [`Draft::documents`].
    pub document: usize,
    pub from: Position,
    pub to: Position,
}

/// Lines count from 1. Columns count UTF-16 units from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn manifest_and_schema() -> Draft {
        let documents =
            vec![Document::new(Pane::Manifest, "main.tf", "a = 1"), Document::new(Pane::Schema, "crd.yaml", "large")];
        Draft { documents, ..Draft::default() }
    }

    #[test]
    fn only_edited_documents_are_sent_again() {
        let held = manifest_and_schema();
        let edited = Document::new(Pane::Manifest, "main.tf", "a = 2");
        let mut draft = held.clone();
        draft.put(edited.clone());
        assert_eq!(draft.update_from(&held).documents, [DocumentUpdate::New(edited), DocumentUpdate::Kept(1)]);
    }

    #[test]
    fn a_moved_document_is_sent_again() {
        let held = manifest_and_schema();
        let mut draft = held.clone();
        draft.documents.remove(0);
        draft.documents[0].pane = Pane::Plan;
        assert_eq!(draft.update_from(&held).documents, [DocumentUpdate::New(draft.documents[0].clone())]);
    }

    #[test]
    fn a_taken_name_is_numbered() {
        let draft = manifest_and_schema();
        assert_eq!(draft.free_name(Pane::Manifest, "main.tf"), "main-2.tf");
        assert_eq!(draft.free_name(Pane::Before, "main.tf"), "main.tf");
    }
}
