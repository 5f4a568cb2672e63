//! Storing the user's drafts, and getting them back.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use morphscope_protocol::{Draft, Keep};
use serde::Deserialize;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::unsaved;
use crate::address::is_embedded;
use crate::glue::{begin_visit, claim_visit, forget_address, list_drafts, load_draft, save_draft, set_binned};
use crate::state::{Action, Caption, Opening, Shared, Store};
use crate::worker::Client;

const PAUSE_MS: u32 = 200;

/// As `Summary` in `web/glue/drafts.ts`.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Summary {
    pub id: String,
    pub title: String,
    pub saved: u64,
    pub redacted: bool,
    /// When it was put in the bin.
    pub binned: Option<u64>,
}

/// The latest first.
pub async fn summaries() -> Vec<Summary> {
    serde_json::from_str(&list_drafts().await.as_string().unwrap_or_default()).unwrap_or_default()
}

/// A visit as it was left, or else as it was stored, and the id under which this page may go on with it.
///
/// A draft that another tab has open is never written to. It opens as a copy, which has no id yet.
pub async fn recall(store: &Store, visit: &str) -> Option<(Option<String>, Opening)> {
    let in_memory = if visit == store.visit { Some(store.opening()) } else { store.left.get(visit).cloned() };
    if let Some(opening) = in_memory {
        return Some((Some(visit.to_owned()), opening));
    }
    let opening = load(store, visit).await?;
    if !claim_visit(visit).await.is_truthy() {
        return Some((None, opening));
    }
    unsaved::note_stored(visit, &Rc::new(opening.draft.clone()));
    Some((Some(visit.to_owned()), Opening { is_own: true, ..opening }))
}

/// A copy of a stored draft. It becomes a draft of its own with the first change.
pub async fn load(store: &Store, visit: &str) -> Option<Opening> {
    let summary = summaries().await.into_iter().find(|summary| summary.id == visit && summary.binned.is_none())?;
    let opening = super::read(store, load_draft(visit).await.as_string()?).await.ok()?;
    let note = "This is your draft. Its secrets were not stored: placeholders stand in for them.";
    Some(Opening { caption: summary.redacted.then(|| Caption::Note(note.into())), ..opening })
}

pub async fn reopen(store: Store, visit: String) {
    match recall(&store, &visit).await {
        Some((visit, opening)) => store.dispatch(Action::Open(begin_visit(visit.as_deref(), Some("")), opening)),
        None => store.say("That draft can no longer be read."),
    }
}

/// Stores what the page before this one left unsaved. That of the visit `current` is returned instead, to be opened.
pub async fn recover(store: &Store, current: Option<&str>) -> Option<Opening> {
    let mut recovered = None;
    for left in unsaved::left_unsaved() {
        let visit = left.visit.clone();
        // Loading it also tells the storage that this page knows what it overwrites.
        let stored = load(store, &visit).await.filter(|_| left.needs_stored()).unwrap_or_default();
        let draft = left.onto(stored.draft);
        unsaved::note_latest(&visit, &Rc::new(draft.clone()));
        if current == Some(&visit) {
            recovered = Some(Opening { draft, is_own: true, caption: stored.caption, ..Opening::default() });
        } else {
            save(store.client(), &visit, Rc::new(draft)).await;
        }
    }
    recovered
}

/// Stores the draft after each pause in the user's work.
#[hook]
pub fn use_saving(store: &Store) {
    // A timer for each visit, so that leaving one does not cancel the saving of its last edit.
    let pauses = use_mut_ref(BTreeMap::new);
    let has_warned = use_memo((), |()| Cell::new(false));
    let store = store.clone();
    use_effect_with(Shared(store.draft.clone()), move |draft| {
        if store.is_own {
            unsaved::note_latest(&store.visit, &draft.0);
        }
        if store.is_own && !is_embedded() {
            forget_address();
            let (visit, draft) = (store.visit.clone(), draft.0.clone());
            let start = move || {
                spawn_local(async move {
                    if !save(store.client(), &store.visit, draft).await && !has_warned.replace(true) {
                        store.say(
                            "Your draft could not be stored, and will go with this tab. Share keeps it as a link.",
                        );
                    }
                });
            };
            pauses.borrow_mut().insert(visit, Timeout::new(PAUSE_MS, start));
        }
    });
}

/// A draft that has been emptied goes to the bin as it last was.
async fn save(client: &Client, visit: &str, draft: Rc<Draft>) -> bool {
    // Also for a blank draft, so that it does not overtake the saving of the one before it.
    let Ok(kept) = client.request_about(draft.clone(), &Keep(draft.lesson.clone())).await else { return false };
    if draft.is_blank() && draft.lesson.is_none() {
        set_binned(visit, true).await;
    } else if !save_draft(visit, &kept.title, kept.had_secrets, &kept.file).await.is_truthy() {
        return false;
    }
    unsaved::note_stored(visit, &draft);
    true
}
