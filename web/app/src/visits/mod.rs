//! Visits: each link, example or paste that is opened gets a history entry and a draft of its own.
//!
//! That is why opening one never destroys a draft, and why Back returns to what was there. A visit that the user has
//! worked in is also stored, so that it survives a reload.

mod drafts;
mod unsaved;

pub use drafts::{Summary, reopen, summaries, use_saving};
use gloo::events::EventListener;
use morphscope_protocol::{ReadSnapshot, Snapshot};
pub use unsaved::guard_unsaved_work;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::address::{is_embedded, parameter};
use crate::examples::{Example, Examples};
use crate::glue::{begin_visit, current_visit, take_crash};
use crate::lessons;
use crate::state::{Action, Caption, Opening, Store, Tab, use_latest};

/// Opens a new visit, at the site's address followed by `query`.
pub fn open(store: &Store, opening: Opening, query: &str) {
    let query = if is_embedded() { format!("?embed{}", query.replacen('?', "&", 1)) } else { query.to_owned() };
    store.dispatch(Action::Open(begin_visit(None, Some(&query)), opening));
}

/// Goes on with the same case in a new visit. The old one keeps its draft, for Back and for the list of drafts.
pub fn branch(store: &Store) {
    store.dispatch(Action::Branch(begin_visit(None, Some(""))));
}

/// Opens what the address and the history say: when the page loads, and on Back and Forward.
#[hook]
pub fn use_history(store: &Store, examples: &Option<Examples>) {
    let latest = use_latest(store);
    use_effect_with(examples.clone(), move |examples| {
        let listener = examples.clone().map(|examples| {
            let follow = move || spawn_local(arrive(latest.borrow().clone(), examples.clone()));
            follow();
            EventListener::new(&gloo::utils::window(), "popstate", move |_| follow())
        });
        move || drop(listener)
    });
}

async fn arrive(store: Store, examples: Examples) {
    let known = current_visit();
    let is_first = store.visit.is_empty() && !is_embedded();
    let recovered = if is_first { drafts::recover(&store, known.as_deref()).await } else { None };
    let (visit, mut opening) = match recovered {
        Some(opening) => (known.clone(), opening),
        None => choose(&store, &examples, known.clone()).await,
    };
    if let Some(cause) = is_first.then(take_crash).flatten() {
        let said = format!("The page crashed and has restarted. Your inputs are kept. The cause: `{cause}`.");
        opening.caption = Some(Caption::Refusal(said));
    }
    // The user may have moved on while that was loading.
    if current_visit() == known {
        store.dispatch(Action::Open(begin_visit(visit.as_deref(), None), opening));
    }
}

/// The visit's own draft comes first, so that reloading a link keeps the edits made to it.
async fn choose(store: &Store, examples: &[Example], known: Option<String>) -> (Option<String>, Opening) {
    if let Some(visit) = &known
        && let Some(recalled) = drafts::recall(store, visit).await
    {
        return recalled;
    }
    if let Some(opening) = addressed(store, examples).await {
        return (known, opening);
    }
    let all = if is_embedded() { Vec::new() } else { summaries().await };
    // This visit's draft was emptied or deleted.
    if all.iter().any(|summary| Some(&summary.id) == known.as_ref()) {
        return (known, Opening::default());
    }
    // As a copy: whoever opens the site anew may be about to paste the next case over it.
    if let Some(Summary { id, .. }) = all.into_iter().find(|summary| summary.binned.is_none())
        && let Some(mut opening) = drafts::load(store, &id).await
    {
        // A lesson would stand in the place of the box for that paste.
        opening.draft.lesson = None;
        return (known, opening);
    }
    (known, examples.first().map(Example::opening).unwrap_or_default())
}

/// What the address asks for, if it asks for anything.
async fn addressed(store: &Store, examples: &[Example]) -> Option<Opening> {
    let location = gloo::utils::window().location();
    if location.hash().ok()?.len() > 1 {
        return Some(read(store, location.href().ok()?).await.unwrap_or_else(refused));
    }
    if parameter("new").is_some() {
        return Some(Opening::default());
    }
    if let Some(name) = parameter("lesson") {
        let lesson = lessons::opening(&name).await;
        return Some(lesson.unwrap_or_else(|| refused("There is no such lesson. The gallery has them all.".into())));
    }
    let query = format!("?example={}", parameter("example")?);
    let example = examples.iter().find(|example| example.query() == query);
    Some(example.map_or_else(|| refused("There is no such example. The menu has them all.".into()), Example::opening))
}

/// Reads a link or a scenario file.
async fn read(store: &Store, text: String) -> Result<Opening, String> {
    let reply = store.client().request(&ReadSnapshot(text), None).await;
    reply.map_err(|failure| failure.to_string())?.map(Opening::from)
}

fn refused(reason: String) -> Opening {
    Opening { caption: Some(Caption::Refusal(reason)), ..Opening::default() }
}

impl From<Snapshot> for Opening {
    fn from(Snapshot { draft, step, field }: Snapshot) -> Opening {
        let tab = if step.is_some() { Tab::Steps } else { Tab::Field };
        Opening { draft, tab, step, field, ..Opening::default() }
    }
}
