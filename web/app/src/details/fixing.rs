//! Applying a fix.

use morphscope_protocol::{Change, Fix, Pane};
use yew::prelude::*;

use crate::state::{Action, Caption, Store};
use crate::visits;

/// Nothing for a fix to text that the page does not hold.
pub fn apply_button(store: &Store, fix: &Fix) -> Html {
    let onclick = {
        let (store, fix) = (store.clone(), fix.clone());
        move |_| apply_fix(&store, fix.clone())
    };
    html! {
        if !fix.files.is_empty() {
            // A fix holds whole files, so on a newer draft it would undo what has been typed since.
            <button class={classes!(fix.verified.then_some("primary"))} disabled={store.is_stale()} {onclick}>
                {"Apply"}
            </button>
        }
    }
}

pub fn apply_fix(store: &Store, fix: Fix) {
    if store.resource().is_some_and(|resource| resource.is_replayed) {
        run_again(store, Some(fix));
    } else {
        store.dispatch(Action::Change(Change::ApplyUntested(fix)));
    }
}

/// What was recorded of the failed run would overrule a new one. It stays behind in the old visit, and in Undo.
pub fn run_again(store: &Store, fix: Option<Fix>) {
    let Some(analysis) = &store.analysis else { return };
    let leaves_text = Pane::OF_ONE_RUN.into_iter().any(|pane| store.draft.has(pane));
    if leaves_text {
        visits::branch(store);
    }
    store.dispatch(Action::Change(Change::RunAgain { fix, choices: analysis.choices.clone() }));
    if leaves_text {
        let note = "This is a new run, without what was pasted of the failed one. That is still in Drafts.";
        store.dispatch(Action::SetCaption(Some(Caption::Note(note.into()))));
    }
}
