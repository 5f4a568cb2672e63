//! A passing message, often with Undo.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::state::{Action, Shared, use_store};
use crate::widgets::{Icon, prose};

const SHOWN_MS: u32 = 12_000;

#[component]
pub fn Toasts() -> Html {
    let store = use_store();
    use_effect_with(store.toast.clone().map(Shared), {
        let store = store.clone();
        move |toast| {
            let timer = toast.as_ref().map(|_| Timeout::new(SHOWN_MS, move || store.dispatch(Action::Dismiss)));
            move || drop(timer)
        }
    });
    html! {
        <div class="toasts" role="status">
            if let Some(toast) = &store.toast {
                <div class="toast">
                    <p>{prose(&toast.text)}</p>
                    if toast.offers_undo {
                        <button onclick={store.on(|_| Action::Undo)}>{"Undo"}</button>
                    }
                    <button class="icon" aria-label="Dismiss" onclick={store.on(|_| Action::Dismiss)}>
                        {Icon::Cross}
                    </button>
                </div>
            }
        </div>
    }
}
