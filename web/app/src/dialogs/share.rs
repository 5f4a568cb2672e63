//! The link, shown with all that it holds and all that was taken out of it.

use std::collections::BTreeSet;

use morphscope_protocol::{Secret, Share, Sharing, Shrunk};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::view_file;
use crate::glue::{save_file, site_address};
use crate::inputs::about;
use crate::state::{Store, Tab, use_query, use_store};
use crate::widgets::{Checkbox, CopyButton, Icon, counted, notice, prose, size};

#[component]
pub fn ShareForm() -> Html {
    let store = use_store();
    let revealed = use_state(BTreeSet::new);
    let (step, field) = place_on_show(&store);
    let query = Share { base: site_address(), step, field, revealed: (*revealed).clone() };
    let reply = use_query(Some(query));
    let secret = |secret: &Secret| {
        let (placeholder, chosen) = (secret.placeholder.clone(), revealed.clone());
        let onchange = move |replace: bool| {
            let mut revealed = (*chosen).clone();
            revealed.remove(&placeholder);
            revealed.extend((!replace).then(|| placeholder.clone()));
            chosen.set(revealed);
        };
        html! {
            <li>
                <Checkbox checked={!revealed.contains(&secret.placeholder)} {onchange}>
                    {"Replace "}{prose(&secret.description)}{" with "}<code>{&secret.placeholder}</code>
                    if secret.decides {
                        {" "}<span class="chip tone-warn">{"the verdict depends on it"}</span>
                    }
                </Checkbox>
            </li>
        }
    };
    reply.view("Making the link…", |sharing| {
        html! {
            <>
                // Until a change of mind has been carried out, the old link must not be taken for the new one.
                <fieldset class="share-link" disabled={!reply.is_current}>{view_link(sharing)}</fieldset>
                <h3>{"Secrets"}</h3>
                if sharing.secrets.is_empty() {
                    <p>{"None were recognised. Names, hosts and account numbers are not treated as secrets, so check for them."}</p>
                } else {
                    <ul class="secrets">{for sharing.secrets.iter().map(secret)}</ul>
                }
                if sharing.same_verdict {
                    <div class="tone-good agreement">{notice(Icon::Check, "Replayed from the link, the verdict is the same.")}</div>
                } else {
                    <div class="tone-warn agreement" role="alert">
                        {notice(Icon::Alert, "With these replacements the link gives another verdict.")}
                    </div>
                }
                <h3>{"What it holds"}</h3>
                <p>{describe_choices(&store)}</p>
                <div class="file-previews">{for sharing.contents.iter().map(view_content)}</div>
            </>
        }
    })
}

fn view_link(sharing: &Sharing) -> Html {
    let file = sharing.file.clone();
    let download = move |_| save_file("scenario.morphscope.json", file.as_bytes());
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    match &sharing.link {
        Ok(link) => html! {
            <>
                <div class="share-row">
                    <input type="text" readonly=true aria-label="Link" value={link.clone()} onfocus={select} />
                    <CopyButton class="primary" text={link.clone()} label="Copy link" />
                    <button onclick={download}>{Icon::Download}{"Scenario file"}</button>
                </div>
                <p class="small">
                    {counted(link.len(), "character")}{". All of it is after the #, which browsers send to no server."}
                </p>
            </>
        },
        Err(length) => html! {
            <div class="share-row">
                <p>
                    {format!("A link would be {length} characters long, too long to pass on. ")}
                    {"Attach this file instead: dropped on the page, it opens as the link would."}
                </p>
                <button class="primary" onclick={download}>{Icon::Download}{"Scenario file"}</button>
            </div>
        },
    }
}

/// A link opens on the stepper if it has a step, and otherwise on its field.
fn place_on_show(store: &Store) -> (Option<usize>, Option<String>) {
    let field = store.chosen_field.as_ref().map(|chosen| store.field.as_ref().map_or(chosen, |field| &field.path));
    (store.current_step().filter(|_| store.view() == Some(Tab::Steps)), field.cloned())
}

fn describe_choices(store: &Store) -> String {
    let (step, field) = place_on_show(store);
    let choices = &store.draft.choices;
    let parts = [
        choices.release.as_ref().map(|release| format!("provider {release}")),
        (!choices.assumptions.is_empty()).then(|| counted(choices.assumptions.len(), "assumption")),
        (!choices.webhook_behaviours.is_empty()).then(|| "the webhook switches".to_owned()),
        step.map(|_| "the selected step".to_owned()),
        field.map(|_| "the selected field".to_owned()),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    let besides = if parts.is_empty() { String::new() } else { format!(" Also {}.", parts.join(", ")) };
    format!("These texts, without what cannot change the result.{besides}")
}

fn view_content(Shrunk { document, original_bytes }: &Shrunk) -> Html {
    let mut remark = format!("{}, {}", about(document.pane).title, size(document.text.len()));
    if *original_bytes > document.text.len() {
        remark += &format!(" of {}", size(*original_bytes));
    }
    view_file(&document.name, &remark, &document.text, false)
}
