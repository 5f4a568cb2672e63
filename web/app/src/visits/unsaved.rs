//! Work that is not stored yet when the page is left or crashes. The other side is `web/glue/rescue.ts`.
//!
//! Storing a draft takes a worker and some time, and a page that is leaving has neither. So what is unsaved waits in
//! the tab's session storage until the next page has stored it. That text has its secrets, so it is as little as will do.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use morphscope_protocol::{Choices, Document, Draft, Edits, InLesson};
use serde::{Deserialize, Serialize};
use wasm_bindgen::closure::Closure;

use crate::address::is_embedded;
use crate::glue::{crash, current_visit, forget_unsaved, guard_unsaved, read_unsaved};

thread_local! {
    /// Outside Yew's state, which cannot be reached after a panic.
    static WORK: RefCell<BTreeMap<String, Work>> = RefCell::default();
}

#[derive(Default)]
struct Work {
    latest: Rc<Draft>,
    stored: Rc<Draft>,
}

/// A draft as its difference from the stored one. `rescue.ts` reads it too.
#[derive(Serialize, Deserialize)]
pub struct Unsaved {
    pub visit: String,
    is_on_show: bool,
    /// Those that are as stored have `true`, and no text.
    documents: Vec<(Document, bool)>,
    choices: Option<Choices>,
    edits: Edits,
    #[serde(default)]
    lesson: Option<InLesson>,
}

pub fn guard_unsaved_work() {
    yew::set_custom_panic_hook(Box::new(|panic| crash(panic.payload_as_str().unwrap_or("a panic"))));
    let unsaved = Closure::new(|whole: bool| {
        let all: Vec<_> = WORK.with(|work| work.try_borrow().ok().map(|work| differences(&work, whole)))?;
        serde_json::to_string(&all).ok().filter(|_| !all.is_empty())
    });
    guard_unsaved(&unsaved, is_embedded());
    unsaved.forget();
}

pub fn note_latest(visit: &str, draft: &Rc<Draft>) {
    WORK.with_borrow_mut(|work| work.entry(visit.to_owned()).or_default().latest = draft.clone());
}

pub fn note_stored(visit: &str, draft: &Rc<Draft>) {
    WORK.with_borrow_mut(|work| {
        let first = || Work { latest: draft.clone(), ..Work::default() };
        work.entry(visit.to_owned()).or_insert_with(first).stored = draft.clone();
        if work.values().all(|work| work.latest == work.stored) {
            forget_unsaved();
        }
    });
}

/// After a crash the page comes straight back, and is given `whole` drafts so that it has their secrets too.
fn differences(work: &BTreeMap<String, Work>, whole: bool) -> Vec<Unsaved> {
    let difference = |(visit, Work { latest, stored }): (&String, &Work)| {
        let document = |document: &Document| match !whole && stored.documents.contains(document) {
            true => (Document { text: "".into(), ..document.clone() }, true),
            false => (document.clone(), false),
        };
        let is_on_show = Some(visit) == current_visit().as_ref();
        let is_needed = whole && is_on_show || latest != stored || latest.edits != Edits::default();
        is_needed.then(|| Unsaved {
            visit: visit.clone(),
            is_on_show,
            documents: latest.documents.iter().map(document).collect(),
            choices: Some(latest.choices.clone()).filter(|choices| whole || *choices != stored.choices),
            edits: latest.edits.clone(),
            lesson: latest.lesson.clone(),
        })
    };
    work.iter().filter_map(difference).collect()
}

/// What the page before this one left.
pub fn left_unsaved() -> Vec<Unsaved> {
    read_unsaved().and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

impl Unsaved {
    pub fn needs_stored(&self) -> bool {
        self.choices.is_none() || self.documents.iter().any(|(_, is_stored)| *is_stored)
    }

    pub fn onto(self, stored: Draft) -> Draft {
        let whole = |(document, is_stored): (Document, bool)| {
            let index = stored.position(document.pane, &document.name).filter(|_| is_stored);
            index.map_or(document, |index| stored.documents[index].clone())
        };
        let documents = self.documents.into_iter().map(whole).collect();
        Draft { documents, choices: self.choices.unwrap_or(stored.choices), edits: self.edits, lesson: self.lesson }
    }
}
