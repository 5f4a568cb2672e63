//! Visits: each link, example or paste that is opened gets a history entry and a draft of its own.
//!
//! That is why opening one never destroys a draft, and why Back returns to what was there. A visit that the user has
//! worked in is also stored, so that it survives a reload.

mod drafts;

pub use drafts::{Summary, reopen, summaries, use_saving};
use gloo::events::EventListener;
use morphscope_protocol::{ReadSnapshot, Snapshot};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::address::{is_embedded, parameter};
use crate::examples::{Example, Examples};
use crate::glue::{begin_visit, current_visit};
use crate::lessons;
use crate::state::{Action, Caption, Opening, Store, use_latest};

/// Opens a new visit, at the site's address followed by `query`.
pub fn open(store: &Store, opening: Opening, query: &str) {
    store.dispatch(Action::Open(begin_visit(None, Some(query)), opening));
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
    let (visit, opening) = choose(&store, &examples, known.clone()).await;
    // The user may have moved on while that was loading.
    if current_visit() == known {
        store.dispatch(Action::Open(begin_visit(visit.as_deref(), None), opening));
    }
}

/// The visit's own draft comes first, so that reloading a link keeps the edits made to it.
async fn choose(store: &Store, examples: &[Example], known: Option<String>) -> (Option<String>, Opening) {
    if let Some(visit) = &known
        && let Some(opening) = drafts::recall(store, visit).await
    {
        return (known, opening);
    }
    if let Some(opening) = addressed(store, examples).await {
        return (known, opening);
    }
    if !is_embedded()
        && let Some(Summary { id, .. }) = summaries().await.into_iter().next()
        && let Some(opening) = drafts::recall(store, &id).await
    {
        return (Some(id), opening);
    }
    (known, examples.first().map(Example::opening).unwrap_or_default())
}

/// What the address asks for, if it asks for anything.
async fn addressed(store: &Store, examples: &[Example]) -> Option<Opening> {
    let location = gloo::utils::window().location();
    if location.hash().ok()?.len() > 1 {
        return Some(read(store, location.href().ok()?).await.unwrap_or_else(refused));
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
    fn from(Snapshot { draft, step }: Snapshot) -> Opening {
        Opening { draft, step, ..Opening::default() }
    }
}
