//! Copying to the clipboard.

use gloo::timers::callback::Timeout;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::Icon;
use crate::glue::copy_text;
use crate::state::use_store;

const CONFIRMED_MS: u32 = 1500;

#[derive(PartialEq, Properties)]
pub struct CopyButtonProps {
    pub text: AttrValue,
    pub label: AttrValue,
    /// Draws only the icon.
    #[prop_or_default]
    pub compact: bool,
    #[prop_or_default]
    pub class: Classes,
}

#[component]
pub fn CopyButton(props: &CopyButtonProps) -> Html {
    let store = use_store();
    let copied = use_state(|| false);
    let onclick = {
        let (text, copied) = (props.text.clone(), copied.setter());
        move |_| {
            let (store, text, copied) = (store.clone(), text.clone(), copied.clone());
            spawn_local(async move {
                if copy_text(&text).await.is_truthy() {
                    copied.set(true);
                    Timeout::new(CONFIRMED_MS, move || copied.set(false)).forget();
                } else {
                    store.say("The browser refused the clipboard. Select the text instead.");
                }
            });
        }
    };
    let class = classes!("copy", props.compact.then_some("icon"), props.class.clone());
    html! {
        <button {class} title={&props.label} {onclick}>
            {if *copied { Icon::Check } else { Icon::Copy }}
            <span class={classes!(props.compact.then_some("unseen"))}>{&props.label}</span>
            <span class="unseen" role="status">{if *copied { "Copied" } else { "" }}</span>
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct CommandLineProps {
    pub command: AttrValue,
}

#[component]
pub fn CommandLine(props: &CommandLineProps) -> Html {
    html! {
        <div class="command-line">
            <code>{&props.command}</code>
            <CopyButton text={&props.command} label="Copy the command" compact=true />
        </div>
    }
}
