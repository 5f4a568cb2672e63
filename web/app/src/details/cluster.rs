//! The request against the response, and switches for what an operator's webhook might do.

use morphscope_protocol::{Change, Pane, Provenance, ResponseText, TreeId, WebhookBehaviour};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::owners::Owners;
use crate::state::{Action, Region, Store, use_store};
use crate::verdict::{is_only_confirmation, view_missing};
use crate::widgets::{Checkbox, TreeView, nothing, prose};

const BEHAVIOURS: [(WebhookBehaviour, &str); 5] = [
    (WebhookBehaviour::OmitEmpty, "Omits empty values: `[]`, `{}`, `\"\"`"),
    (WebhookBehaviour::OmitZero, "Omits zero values: `0`, `false`"),
    (WebhookBehaviour::EmptyStructs, "Writes unset objects as `{}`"),
    (WebhookBehaviour::NormaliseDurations, "Normalises durations: `1h` to `1h0m0s`"),
    (WebhookBehaviour::NormaliseQuantities, "Normalises quantities: `1000m` to `1`"),
];

#[component]
pub fn Cluster() -> Html {
    let store = use_store();
    let Some(resource) = store.resource() else { return nothing() };
    let is_pasted = matches!(resource.response, Some(Provenance::Observed | Provenance::Assumed));
    let origin = match resource.response {
        Some(Provenance::Observed | Provenance::Catalogue) => {
            "This is the response that you pasted, which always wins."
        }
        Some(Provenance::Inferred) => "This is the model’s response, changed as the pasted error proves.",
        Some(Provenance::Simulated) => "A model of the API server made this response.",
        Some(Provenance::Assumed) => "This is the model’s response, as you have edited it.",
        None => "The cluster gave no object back.",
    };
    let wanted = resource.missing.iter().filter(|missing| is_only_confirmation(resource, missing));
    html! {
        <>
            <div class="response-origin">
                <p>
                    if let Some(provenance) = resource.response {
                        <strong>{"Response "}{provenance.word()}{". "}</strong>
                    }
                    {origin}
                </p>
                if resource.response.is_some() && !is_pasted {
                    <button disabled={store.is_stale()} onclick={copy_to_editor(&store)}>{"Edit this response"}</button>
                }
            </div>
            {for wanted.map(|missing| view_missing(&store, missing))}
            <fieldset class="behaviours" disabled={is_pasted}>
                <legend>{"Suppose that a webhook…"}</legend>
                {for BEHAVIOURS.map(|(behaviour, label)| view_behaviour(&store, behaviour, label))}
                <button class="link" onclick={store.on_show(Region::Editor, || Action::ShowPane(Pane::Webhook))}>{"Applies a JSON Patch…"}</button>
            </fieldset>
            if resource.is_replayed {
                <Owners />
            }
            <TreeView tree={TreeId::RequestAndResponse} label="Request against response" />
        </>
    }
}

fn view_behaviour(store: &Store, behaviour: WebhookBehaviour, label: &str) -> Html {
    let onchange = store.on_choice(move |choices, on: bool| {
        choices.webhook_behaviours.retain(|&other| other != behaviour);
        choices.webhook_behaviours.extend(on.then_some(behaviour));
    });
    html! { <Checkbox checked={store.draft.choices.webhook_behaviours.contains(&behaviour)} {onchange}>{prose(label)}</Checkbox> }
}

fn copy_to_editor(store: &Store) -> Callback<MouseEvent> {
    let store = store.clone();
    Callback::from(move |_| {
        let store = store.clone();
        spawn_local(async move {
            if let Ok(Some(text)) = store.client().request_about(store.draft.clone(), &ResponseText).await {
                let request_id = store.resource().and_then(|resource| resource.request_id.clone());
                store.dispatch(Action::Change(Change::EditResponse { text, request_id }));
            }
        });
    })
}
