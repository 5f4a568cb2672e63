//! Undo and Redo for the whole case: two buttons, and the usual keys.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::state::{Action, Store};
use crate::widgets::Icon;

/// These undo their own typing.
const OWN_UNDO: &str = "input[type=text], input[type=search], textarea, dialog, .editor";

pub fn view_buttons(store: &Store) -> Html {
    // Not `disabled`, which would take the focus away from someone who is undoing by keyboard.
    let button = |icon: Icon, verb: &str, name: Option<&str>, action: fn() -> Action| {
        let label = format!("{verb}: {}", name.unwrap_or("nothing").replace('`', ""));
        html! {
            <button class="icon" aria-label={label.clone()} title={label} aria-disabled={name.is_none().to_string()}
                onclick={store.on(move |_| action())}>
                {icon}
            </button>
        }
    };
    html! {
        <>
            {button(Icon::Undo, "Undo", store.history.next_undo(), || Action::Undo)}
            {button(Icon::Redo, "Redo", store.history.next_redo(), || Action::Redo)}
        </>
    }
}

#[hook]
pub fn use_undo_keys(store: &Store) {
    let store = store.clone();
    use_effect_with((), |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&gloo::utils::document(), "keydown", options, move |event| {
            if let Some(action) = action(event.unchecked_ref()) {
                event.prevent_default();
                store.dispatch(action);
            }
        });
        move || drop(listener)
    });
}

fn action(event: &KeyboardEvent) -> Option<Action> {
    if !event.ctrl_key() && !event.meta_key() || event.target_dyn_into::<Element>()?.closest(OWN_UNDO).ok()?.is_some() {
        return None;
    }
    match (event.key().as_str(), event.shift_key()) {
        ("z" | "Z", false) => Some(Action::Undo),
        ("z" | "Z", true) | ("y", false) => Some(Action::Redo),
        _ => None,
    }
}
