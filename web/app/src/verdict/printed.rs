//! Upstream's exact words, with long dumps folded, and whether they equal the error that was pasted.

use std::rc::Rc;

use morphscope_protocol::{Message, Passage, PassageKind, TreeId};
use yew::prelude::*;

use crate::details::run_again;
use crate::state::{Shared, Store};
use crate::widgets::{CopyButton, FieldLink, Icon, TreeView, notice, paged};

/// How much of a folded dump shows, in characters.
const GLIMPSE: usize = 24;

pub fn view(store: &Store) -> Html {
    let printed = store.resource().map(|resource| &resource.printed[..]).unwrap_or_default();
    let Some((first, others)) = printed.split_first() else { return Html::default() };
    let is_outdated = store.draft.edits.untested_fix.is_some();
    html! {
        <details class="printed" key={store.visit.as_str()}>
            <summary>{Icon::Right}{if is_outdated { "What Terraform printed before the fix" } else { "What Terraform prints" }}</summary>
            {view_terminal(first)}
            if !others.is_empty() {
                <details class="printed-otherwise">
                    <summary>{Icon::Right}{"Other errors that the same input can print"}</summary>
                    {for others.iter().map(view_terminal)}
                </details>
            }
        </details>
    }
}

/// How the pasted errors about this resource compare with its replay.
pub fn view_agreement(store: &Store) -> Html {
    let Some(analysis) = &store.analysis else { return Html::default() };
    let (same, other): (Vec<_>, Vec<_>) = analysis.pasted.iter().partition(|pasted| pasted.agrees);
    let set_aside = {
        let store = store.clone();
        move |_| run_again(&store, None)
    };
    html! {
        <>
            if let Some(pasted) = same.first() {
                <div class="agreement tone-good">{notice(Icon::Check, &pasted.agreement)}</div>
            }
            if let Some(pasted) = other.first() {
                <details class="agreement tone-warn">
                    <summary>
                        {Icon::Right}
                        if same.is_empty() {
                            {&pasted.agreement}
                        } else {
                            {format!("It does not give {} of the pasted errors.", other.len())}
                        }
                    </summary>
                    {view_terminal(&other.iter().map(|pasted| pasted.message.clone()).collect())}
                    <button disabled={store.is_stale()} onclick={set_aside}>{"I have fixed it: set the error aside"}</button>
                </details>
            }
        </>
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
    let passage = |passage: &Passage| match &passage.kind {
        PassageKind::Dump(field) => html! { <Dump text={passage.text.clone()} field={field.clone()} /> },
        PassageKind::Field(path) => html! { <FieldLink path={path.clone()}>{&passage.text}</FieldLink> },
        PassageKind::Text => html! { {&passage.text} },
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
    field: Option<String>,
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
                    <TreeView tree={TreeId::Dump(props.text.to_string(), props.field.clone())} label="The dump as a tree" />
                    <p class="dump-text">{&props.text}</p>
                </div>
            }
        </>
    }
}
