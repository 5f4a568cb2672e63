//! The note above the panes, which says where their text came from.

use yew::prelude::*;

use crate::state::{Action, Caption, use_store};
use crate::widgets::{Icon, nothing, prose};

#[component]
pub fn Note() -> Html {
    let store = use_store();
    let Some(caption) = &store.caption else { return nothing() };
    let body = match caption {
        Caption::Example { title, about } => html! {
            <p><strong>{"Example: "}{prose(title)}{". "}</strong>{prose(about)}</p>
        },
        Caption::Found(found) => html! {
            <div class="found">
                <strong>{"Found"}</strong>
                <ul aria-label="What was found">
                    {for found.iter().map(|part| html! { <li class="chip">{prose(part)}</li> })}
                </ul>
            </div>
        },
        Caption::Note(text) => html! { <p>{prose(text)}</p> },
        Caption::Refusal(text) => html! {
            <><span class="disc small">{Icon::Alert}</span><p role="alert">{prose(text)}</p></>
        },
    };
    html! {
        <div class={classes!("input-note", matches!(caption, Caption::Refusal(_)).then_some("tone-bad"))}>
            {body}
            <button class="icon" aria-label="Hide this note" onclick={store.on(|_| Action::SetCaption(None))}>
                {Icon::Cross}
            </button>
        </div>
    }
}
