//! All that the page remembers. Components read it through [`use_store`] and change it only by an [`Action`].

mod action;
mod store;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use action::Action;
use morphscope_protocol::{Analysis, Document, Draft, Pane, Place, Resource, StepDetail};
pub use store::{Reply, Shared, Store, use_latest, use_query, use_store};

use crate::worker::Failure;

#[derive(Clone, Default)]
pub struct State {
    /// The id of the history entry that is on show. Empty until the page has found out what to open.
    pub visit: String,
    /// The other visits since the page was loaded, as they were left, secrets and all.
    pub left: Rc<BTreeMap<String, Opening>>,

    pub draft: Rc<Draft>,
    /// Whether the draft holds the user's own work, which is to be stored.
    pub is_own: bool,
    /// What the draft was opened as.
    pub caption: Option<Caption>,
    pub pane: Pane,
    /// The file on show in that pane. Its first, if there is none of this name.
    pub file: String,

    /// The latest analysis, which stays on show while a newer draft is being analysed.
    pub analysis: Option<Rc<Analysis>>,
    /// The draft that `analysis` or `failure` is about.
    pub analysed: Rc<Draft>,
    pub failure: Option<Failure>,
    /// Whether the last change to the draft was to add [`Analysis::derived`], which must not go on for ever.
    has_derived: bool,

    pub tab: Tab,
    pub step: StepChoice,
    pub show_all_steps: bool,
    pub step_detail: Option<Rc<StepDetail>>,
    /// Text that the user asked to see. It is highlighted instead of the current step's.
    pub pointed_at: Option<Place>,
    /// Whether the editor should go to the next step's text when that arrives. It never moves while the user types.
    follow_step: bool,
    /// Counts the times that the editor was asked to scroll to its highlight.
    pub reveals: u32,

    pub dialog: Option<Modal>,
    pub toast: Option<Rc<Toast>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caption {
    Example {
        title: String,
        about: String,
    },
    /// What was recognised in a paste.
    Found(Vec<String>),
    /// Something to know about where the draft came from.
    Note(String),
    /// Why a link could not be opened.
    Refusal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modal {
    Share,
    Reply,
    Minimise,
    Export,
    Drafts,
    Lessons,
}

/// The views under the verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Steps,
    Findings,
    PlanAndResult,
    Cluster,
    Releases,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StepChoice {
    /// Whichever step best explains the verdict.
    #[default]
    Cause,
    /// An index into the trace of a draft that has yet to be analysed.
    Awaited(usize),
    /// An index into the current trace. It follows its step through edits.
    Picked(usize),
}

/// A draft, and how to present it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    pub draft: Draft,
    pub is_own: bool,
    pub caption: Option<Caption>,
    pub tab: Tab,
    pub step: Option<usize>,
}

/// A passing message.
#[derive(Debug)]
pub struct Toast {
    pub text: String,
    /// What Undo brings back.
    pub undo: Option<Opening>,
}

impl State {
    pub fn resource(&self) -> Option<&Resource> {
        self.analysis.as_ref()?.resource.as_ref()
    }

    /// Whether the results on show are those of an earlier draft.
    pub fn is_stale(&self) -> bool {
        !Rc::ptr_eq(&self.draft, &self.analysed)
    }

    pub fn is_blank(&self) -> bool {
        self.draft.documents.iter().all(Document::is_blank)
    }

    /// The document in the editor and its index. An empty pane has none until something is typed.
    pub fn document(&self) -> Option<(usize, &Document)> {
        let documents = &self.draft.documents;
        let first = || documents.iter().position(|document| document.pane == self.pane);
        self.draft.position(self.pane, &self.file).or_else(first).map(|index| (index, &documents[index]))
    }

    /// The document that a place from the analysis lies in.
    pub fn document_at(&self, place: Place) -> Option<&Document> {
        self.analysed.documents.get(place.document)
    }

    /// The index of the step on show.
    pub fn current_step(&self) -> Option<usize> {
        let resource = self.resource()?;
        let last = resource.steps.len().checked_sub(1)?;
        Some(match self.step {
            StepChoice::Picked(step) | StepChoice::Awaited(step) => step.min(last),
            StepChoice::Cause => resource.cause_step.or(resource.failure_step).unwrap_or(last),
        })
    }

    /// The text to highlight in the editors.
    pub fn highlights(&self) -> Vec<Place> {
        match (self.pointed_at, &self.step_detail) {
            (Some(place), _) => vec![place],
            (None, Some(detail)) => detail.source.into_iter().chain(detail.schema).collect(),
            (None, None) => Vec::new(),
        }
    }

    /// What would open the page as it is now.
    pub fn opening(&self) -> Opening {
        let step = self.current_step().filter(|_| self.step != StepChoice::Cause);
        let (draft, caption) = ((*self.draft).clone(), self.caption.clone());
        Opening { draft, is_own: self.is_own, caption, tab: self.tab, step }
    }
}
