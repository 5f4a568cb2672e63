//! The note above the panes, which says where their text came from.

use std::rc::Rc;

use yew::prelude::*;

use super::opening::think_again;
use crate::state::{Action, Caption, SecondThought, Store, use_store};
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
            <details class="found">
                <summary>{Icon::Right}<strong>{"Found"}</strong><span>{prose(&found.join(", "))}</span></summary>
                <ul aria-label="What was found">{for found.iter().map(|part| html! { <li>{prose(part)}</li> })}</ul>
            </details>
        },
        Caption::Note(text) => html! { <p>{prose(text)}</p> },
        Caption::Refusal(text) => html! { <p role="alert">{prose(text)}</p> },
    };
    html! {
        <div class={classes!("input-note", matches!(caption, Caption::Refusal(_)).then_some("tone-bad"))}>
            if matches!(caption, Caption::Refusal(_)) {
                <span class="disc small">{Icon::Alert}</span>
            }
            <div class="note-body">
                {body}
                if let Some(second_thought) = &store.second_thought {
                    {view_second_thought(&store, second_thought)}
                }
            </div>
            <button class="icon" aria-label="Hide this note" onclick={store.on(|_| Action::SetCaption(None))}>
                {Icon::Cross}
            </button>
        </div>
    }
}

fn view_second_thought(store: &Store, second_thought: &Rc<SecondThought>) -> Html {
    let (done, other) = match **second_thought {
        SecondThought::StartNewCase(_) => ("Added to this case. ", "Make it a new case"),
        SecondThought::JoinLastCase(..) => {
            ("This is a new case. The last one is in Drafts. ", "Add it to the last case")
        }
    };
    let (store, second_thought) = (store.clone(), second_thought.clone());
    html! { <p>{done}<button class="link" onclick={move |_| think_again(&store, &second_thought)}>{other}</button></p> }
}
