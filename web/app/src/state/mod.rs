//! All that the page remembers. Components read it through [`use_store`] and change it only by an [`Action`].

mod action;
mod case;
mod documents;
mod results;
mod store;
mod view;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use action::Action;
pub use documents::Shown;
use morphscope_protocol::{
    Analysis, Change, Document, Draft, Field, History, ModuleVerdict, Pane, Place, Resource, StepDetail,
};
pub use store::{Reply, Shared, Store, use_latest, use_query, use_store};
pub use view::{Region, StepChoice, Tab};

use crate::worker::Failure;

#[derive(Clone, Default)]
pub struct State {
    /// The id of the history entry that is on show. Empty until the page has found out what to open.
    pub visit: String,
    /// The other visits since the page was loaded, as they were left, secrets and all.
    pub left: Rc<BTreeMap<String, Opening>>,

    /// The case: all that the user gave, and nothing else. Only `case.rs` changes it.
    pub draft: Rc<Draft>,
    pub history: Rc<History>,
    /// Whether the draft holds the user's own work, which is to be stored.
    pub is_own: bool,
    /// What the draft was opened as.
    pub caption: Option<Caption>,
    /// What else could have been done with the texts that were just given.
    pub second_thought: Option<Rc<SecondThought>>,
    pub pane: Pane,
    /// The file on show in that pane. Its first, if there is none of this name.
    pub file: String,

    /// The latest analysis, which stays on show while a newer draft of the same case is being analysed.
    pub analysis: Option<Rc<Analysis>>,
    /// The draft that `analysis` or `failure` is about.
    pub analysed: Rc<Draft>,
    pub failure: Option<Failure>,

    pub tab: Tab,
    pub step: StepChoice,
    pub show_all_steps: bool,
    pub is_playing: bool,
    pub step_detail: Option<Rc<StepDetail>>,
    /// The path of the field that the user chose. Without one, the field view has the field at fault.
    pub chosen_field: Option<String>,
    /// The place whose chain is on show. Without one, it is the first that can be asked about.
    pub asked_why: Option<String>,
    pub field: Option<Rc<Field>>,
    /// Text that the user asked to see. It is highlighted instead of the current step's or field's.
    pub pointed_at: Option<Place>,
    /// Whether the editor should go to the next step's or field's text when that arrives. Never while the user types.
    pub follows: bool,
    /// Counts the times that the editor was asked to scroll to its highlight.
    pub reveals: u32,
    /// The part of the page that the user last asked to see. Each request is a new `Rc`.
    pub wanted_on_screen: Option<Rc<Region>>,
    pub hides_types: bool,

    pub modules: Rc<Vec<ListedModule>>,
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
    /// Why something could not be opened, or why the page restarted.
    Refusal(String),
}

/// The page guesses whether a paste belongs to the case on show. This is the other answer.
pub enum SecondThought {
    /// It joined the case, and these are its documents.
    StartNewCase(Vec<Document>),
    /// It started a case, and this change would have put it into the visit with this id.
    JoinLastCase(String, Change),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modal {
    Share,
    Reply,
    Minimise,
    Export,
    Drafts,
    Lessons,
    Modules,
}

/// A root module of the repository that was last dropped.
pub struct ListedModule {
    pub folder: String,
    pub draft: Rc<Draft>,
    /// Worked out while the list is on show.
    pub verdict: OnceCell<ModuleVerdict>,
}

/// A draft, and how to present it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    pub draft: Draft,
    pub history: Rc<History>,
    pub is_own: bool,
    pub caption: Option<Caption>,
    pub tab: Tab,
    pub step: Option<usize>,
    pub field: Option<String>,
    /// The JSON of the analysis and of the field, where those are known before the worker is asked.
    pub replies: Option<Rc<(String, String)>>,
}

/// A passing message.
#[derive(Debug)]
pub struct Toast {
    pub text: String,
    /// Whether it tells of the change that Undo would take back.
    pub offers_undo: bool,
}

impl State {
    pub fn new(hides_types: bool) -> State {
        State { hides_types, ..State::default() }
    }

    pub fn resource(&self) -> Option<&Resource> {
        self.analysis.as_ref()?.resource.as_ref()
    }

    /// Whether the results on show are those of an earlier draft.
    pub fn is_stale(&self) -> bool {
        !Rc::ptr_eq(&self.draft, &self.analysed)
    }

    /// What would open the page as it is now.
    pub fn opening(&self) -> Opening {
        Opening {
            draft: (*self.draft).clone(),
            history: self.history.clone(),
            is_own: self.is_own,
            caption: self.caption.clone(),
            tab: self.tab,
            step: self.current_step().filter(|_| self.step != StepChoice::Cause),
            field: self.chosen_field.clone(),
            replies: None,
        }
    }
}
