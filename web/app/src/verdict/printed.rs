//! Upstream's exact words, with long dumps folded, and whether they equal the error that was pasted.

use std::rc::Rc;

use morphscope_protocol::{Message, Passage, PastedError, TreeId};
use yew::prelude::*;

use crate::state::{Shared, Store};
use crate::widgets::{CopyButton, Icon, TreeView, notice, paged};

/// How much of a folded dump shows, in characters.
const GLIMPSE: usize = 24;

pub fn view(store: &Store) -> Html {
    let printed = store.resource().map(|resource| &resource.printed[..]).unwrap_or_default();
    html! {
        <>
            if let Some((first, others)) = printed.split_first() {
                <details class="printed" open=true>
                    <summary>{Icon::Right}{"Terraform prints"}</summary>
                    {view_terminal(first)}
                    if !others.is_empty() {
                        <details class="printed-otherwise">
                            <summary>{Icon::Right}{"Go’s map order can make it print otherwise"}</summary>
                            {for others.iter().map(view_terminal)}
                        </details>
                    }
                </details>
            }
            if let Some(analysis) = store.analysis.clone() {
                {paged(analysis.pasted.len(), "p", move |index| view_pasted(&analysis.pasted[index]))}
            }
        </>
    }
}

fn view_pasted(pasted: &PastedError) -> Html {
    match pasted.agrees {
        true => html! { <div class="agreement tone-good">{notice(Icon::Check, &pasted.agreement)}</div> },
        false => html! {
            <details class="agreement tone-warn">
                <summary>{Icon::Right}{&pasted.agreement}</summary>
                {view_terminal(&pasted.message)}
            </details>
        },
    }
}

fn view_terminal(messages: &Rc<[Message]>) -> Html {
    html! { <Terminal messages={Shared(messages.clone())} /> }
}

#[derive(PartialEq, Properties)]
struct TerminalProps {
    messages: Shared<[Message]>,
}

#[component]
fn Terminal(props: &TerminalProps) -> Html {
    let messages = props.messages.0.clone();
    let whole = |message: &Message| {
        let detail: String = message.detail.iter().map(|passage| passage.text.as_str()).collect();
        let gap = if message.summary.is_empty() { "" } else { "\n\n" };
        format!("{}: {}{gap}{detail}", message.label, message.summary).trim_end().to_owned()
    };
    let text = messages.iter().map(whole).collect::<Vec<_>>().join("\n\n");
    html! {
        <div class="terminal">
            <CopyButton {text} label="Copy this text" compact=true />
            <div class="terminal-text" tabindex="0" role="group" aria-label="Terraform’s output">
                {paged(messages.len(), "p", move |index| view_message(&messages[index]))}
            </div>
        </div>
    }
}

fn view_message(message: &Message) -> Html {
    let passage = |passage: &Passage| match passage.is_dump {
        true => html! { <Dump text={passage.text.clone()} /> },
        false => html! { {&passage.text} },
    };
    html! {
        <div class={classes!("message", if message.label == "Warning" { "tone-warn" } else { "tone-bad" })}>
            <p class="message-summary"><span>{&message.label}{": "}</span>{&message.summary}</p>
            if !message.detail.is_empty() {
                <div class="message-detail">{for message.detail.iter().map(passage)}</div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct DumpProps {
    text: AttrValue,
}

#[component]
fn Dump(props: &DumpProps) -> Html {
    let open = use_state(|| false);
    let toggle = {
        let open = open.clone();
        move |_| open.set(!*open)
    };
    let glimpse: String = props.text.chars().take(GLIMPSE).collect();
    html! {
        <>
            <button class="dump" aria-expanded={open.to_string()} onclick={toggle} title="Show this dump as a tree">
                {glimpse}{"…"}
            </button>
            if *open {
                <div class="dump-open">
                    <TreeView tree={TreeId::Dump(props.text.to_string())} label="The dump as a tree" />
                    <p class="dump-text">{&props.text}</p>
                </div>
            }
        </>
    }
}
