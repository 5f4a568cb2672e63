//! Storing the user's drafts, and getting them back.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use morphscope_protocol::{Document, Draft, Keep};
use serde::Deserialize;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::address::is_embedded;
use crate::glue::{begin_visit, delete_draft, forget_address, list_drafts, load_draft, save_draft};
use crate::state::{Action, Caption, Opening, Shared, Store};

const PAUSE_MS: u32 = 200;

/// As `Summary` in `web/glue/drafts.ts`.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Summary {
    pub id: String,
    pub title: String,
    pub saved: u64,
    pub redacted: bool,
}

/// The latest first.
pub async fn summaries() -> Vec<Summary> {
    serde_json::from_str(&list_drafts().await.as_string().unwrap_or_default()).unwrap_or_default()
}

/// A visit as it was left, or else as it was stored.
pub async fn recall(store: &Store, visit: &str) -> Option<Opening> {
    if visit == store.visit {
        return Some(store.opening());
    }
    if let Some(opening) = store.left.get(visit) {
        return Some(opening.clone());
    }
    let opening = super::read(store, load_draft(visit).await.as_string()?).await.ok()?;
    let is_redacted = summaries().await.iter().any(|summary| summary.id == visit && summary.redacted);
    let note = "This is your draft. Its secrets were not stored: placeholders stand in for them.";
    Some(Opening { is_own: true, caption: is_redacted.then(|| Caption::Note(note.into())), ..opening })
}

pub async fn reopen(store: Store, visit: String) {
    match recall(&store, &visit).await {
        Some(opening) => store.dispatch(Action::Open(begin_visit(Some(&visit), Some("")), opening)),
        None => store.say("That draft can no longer be read."),
    }
}

/// Stores the draft after each pause in the user's work.
#[hook]
pub fn use_saving(store: &Store) {
    // A timer for each visit, so that leaving one does not cancel the saving of its last edit.
    let pauses = use_mut_ref(BTreeMap::new);
    let has_warned = use_memo((), |()| Cell::new(false));
    let store = store.clone();
    use_effect_with(Shared(store.draft.clone()), move |draft| {
        if store.is_own && !is_embedded() {
            forget_address();
            let (visit, draft) = (store.visit.clone(), draft.0.clone());
            let start = move || {
                spawn_local(async move {
                    if !save(&store, draft).await && !has_warned.replace(true) {
                        store.say(
                            "Your draft could not be stored, and will not survive a reload. Share keeps it as a link.",
                        );
                    }
                });
            };
            pauses.borrow_mut().insert(visit, Timeout::new(PAUSE_MS, start));
        }
    });
}

async fn save(store: &Store, draft: Rc<Draft>) -> bool {
    if draft.documents.iter().all(Document::is_blank) {
        delete_draft(&store.visit).await;
        return true;
    }
    let Ok(kept) = store.client().request_about(draft, &Keep).await else { return false };
    save_draft(&store.visit, &kept.title, kept.had_secrets, &kept.file).await.is_truthy()
}
