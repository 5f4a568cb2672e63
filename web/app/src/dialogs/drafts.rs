//! The drafts that this browser has stored.

use js_sys::Date;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::glue::delete_draft;
use crate::state::use_store;
use crate::visits::{Summary, reopen, summaries};
use crate::widgets::{Icon, prose};

#[component]
pub fn DraftList() -> Html {
    let store = use_store();
    let drafts = use_state(|| None::<Vec<Summary>>);
    // Deleting cannot be undone, so it takes a second click.
    let doomed = use_state(String::new);
    let refresh = Callback::from({
        let drafts = drafts.setter();
        move |deleted: Option<String>| {
            let drafts = drafts.clone();
            spawn_local(async move {
                if let Some(id) = deleted {
                    delete_draft(&id).await;
                }
                drafts.set(Some(summaries().await));
            });
        }
    });
    use_effect_with((), {
        let refresh = refresh.clone();
        move |()| refresh.emit(None)
    });

    let item = |draft: &Summary| {
        let is_doomed = *doomed == draft.id;
        let open = {
            let (store, id) = (store.clone(), draft.id.clone());
            move |_| spawn_local(reopen(store.clone(), id.clone()))
        };
        let delete = {
            let (refresh, doomed, id) = (refresh.clone(), doomed.setter(), draft.id.clone());
            move |_| if is_doomed { refresh.emit(Some(id.clone())) } else { doomed.set(id.clone()) }
        };
        html! {
            <li key={draft.id.as_str()}>
                <button class="draft" onclick={open}>
                    <span>{prose(&draft.title)}</span>
                    <small>{when(draft.saved)}{if draft.id == store.visit { " · open now" } else { "" }}</small>
                </button>
                <button class={if is_doomed { "danger" } else { "icon" }} onclick={delete}
                    aria-label={(!is_doomed).then(|| format!("Delete {}", draft.title))}>
                    if is_doomed { {"Delete for good"} } else { {Icon::Trash} }
                </button>
            </li>
        }
    };
    html! {
        <>
            <p>{"What you paste or edit is kept in this browser only, without its secrets."}</p>
            if let Some(drafts) = &*drafts {
                if drafts.is_empty() {
                    <p class="small">{"There are none yet."}</p>
                }
                <ul class="drafts">{for drafts.iter().map(item)}</ul>
            }
        </>
    }
}

fn when(milliseconds: u64) -> String {
    let date = Date::new(&(milliseconds as f64).into());
    format!("{}, {:02}:{:02}", String::from(date.to_date_string()), date.get_hours(), date.get_minutes())
}
