//! The drafts that this browser has stored, and its bin.

use js_sys::Date;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::glue::{empty_bin, set_binned};
use crate::state::use_store;
use crate::visits::{Summary, reopen, summaries};
use crate::widgets::{Icon, prose};

#[derive(Clone)]
enum Task {
    Delete(String),
    Restore(String),
    EmptyBin,
}

#[component]
pub fn DraftList() -> Html {
    let store = use_store();
    let drafts = use_state(|| None::<Vec<Summary>>);
    let perform = Callback::from({
        let drafts = drafts.setter();
        move |task: Option<Task>| {
            let drafts = drafts.clone();
            spawn_local(async move {
                match task {
                    Some(Task::Delete(id)) => set_binned(&id, true).await,
                    Some(Task::Restore(id)) => set_binned(&id, false).await,
                    Some(Task::EmptyBin) => empty_bin().await,
                    None => {}
                }
                drafts.set(Some(summaries().await));
            });
        }
    });
    use_effect_with((), {
        let perform = perform.clone();
        move |()| perform.emit(None)
    });
    // The list moves under the second click of a double click.
    let on = |task: Task| {
        let perform = perform.clone();
        move |event: MouseEvent| {
            if event.detail() < 2 {
                perform.emit(Some(task.clone()));
            }
        }
    };

    let kept = |draft: &&Summary| {
        let open = {
            let (store, id) = (store.clone(), draft.id.clone());
            move |_| spawn_local(reopen(store.clone(), id.clone()))
        };
        html! {
            <li key={draft.id.as_str()}>
                <button class="draft" onclick={open}>
                    <span>{prose(&draft.title)}</span>
                    <small>{when(draft.saved)}{if draft.id == store.visit { " · open now" } else { "" }}</small>
                </button>
                <button class="icon" aria-label={format!("Delete {}", draft.title)} onclick={on(Task::Delete(draft.id.clone()))}>
                    {Icon::Trash}
                </button>
            </li>
        }
    };
    let deleted = |draft: &&Summary| {
        html! {
            <li key={draft.id.as_str()}>
                <p class="draft"><span>{prose(&draft.title)}</span><small>{when(draft.saved)}</small></p>
                <button aria-label={format!("Restore {}", draft.title)} onclick={on(Task::Restore(draft.id.clone()))}>
                    {"Restore"}
                </button>
            </li>
        }
    };
    let (in_bin, others): (Vec<_>, Vec<_>) = drafts.iter().flatten().partition(|draft| draft.binned.is_some());
    html! {
        <>
            <p>{"What you paste or edit is kept in this browser only, without its secrets."}</p>
            if drafts.is_some() && others.is_empty() {
                <p class="small">{"There are none."}</p>
            }
            <ul class="drafts" aria-label="Drafts">{for others.iter().map(kept)}</ul>
            if !in_bin.is_empty() {
                <h3>{"Deleted in the last 7 days"}</h3>
                <ul class="drafts" aria-label="Deleted drafts">{for in_bin.iter().map(deleted)}</ul>
                <div class="dialog-buttons">
                    <button class="danger" onclick={on(Task::EmptyBin)}>{"Delete these for good"}</button>
                </div>
            }
        </>
    }
}

fn when(milliseconds: u64) -> String {
    let date = Date::new(&(milliseconds as f64).into());
    format!("{}, {:02}:{:02}", String::from(date.to_date_string()), date.get_hours(), date.get_minutes())
}
