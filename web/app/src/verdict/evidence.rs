//! What the verdict rests on, and what could overturn it.

use morphscope_protocol::{Analysis, Assumption, Missing, Pane, Provenance, Resource, Verdict};
use yew::prelude::*;

use crate::inputs::about;
use crate::state::{Action, Store};
use crate::widgets::{Checkbox, CommandLine, Icon, Sign, prose};

pub fn view_basis(store: &Store, analysis: &Analysis, resource: &Resource) -> Html {
    let is_update =
        [Pane::State, Pane::Before].iter().any(|&pane| store.draft.in_pane(pane).any(|file| !file.is_blank()));
    html! {
        <>
            if let Some(kind) = &resource.kind {
                <span class="chip">{kind}</span>
            }
            if resource.is_replayed {
                if is_update {
                    <span class="chip">{"update"}</span>
                }
                <span class="chip" title={analysis.release_reason.clone()}>{"provider "}{&analysis.release}</span>
            }
            if let Some(response) = resource.response {
                <span class="chip">{"response "}{response.word()}</span>
            }
        </>
    }
}

pub fn view_open_questions(store: &Store) -> Html {
    let assumptions = store.analysis.iter().flat_map(|analysis| &analysis.assumptions);
    let missing = store
        .resource()
        .into_iter()
        .flat_map(|resource| resource.missing.iter().filter(|missing| !is_only_confirmation(resource, missing)));
    html! {
        <>
            {for assumptions.filter(|assumption| !assumption.otherwise.is_empty()).map(|one| view_dependence(store, one))}
            {for missing.map(|missing| view_missing(store, missing))}
            if store.draft.choices.no_crd_installed {
                {view_no_crd(store)}
            }
        </>
    }
}

/// Every simulated run could do with the real response. The Cluster view says so, and the verdict need not.
pub fn is_only_confirmation(resource: &Resource, missing: &Missing) -> bool {
    missing.pane == Pane::Response
        && resource.response == Some(Provenance::Simulated)
        && resource.verdict != Verdict::Undetermined
}

fn view_dependence(store: &Store, assumption: &Assumption) -> Html {
    let others = assumption.otherwise.iter().map(|other| {
        let (reference, value) = (assumption.reference.clone(), other.value.clone());
        let assume =
            store.on_choice(move |choices, _| drop(choices.assumptions.insert(reference.clone(), value.clone())));
        html! {
            <li>
                {Sign::of_verdict(other.verdict).disc()}
                <p>{"As "}<code>{&other.value}</code>{": "}{prose(&other.headline)}</p>
                <button onclick={assume}>{"Assume this"}</button>
            </li>
        }
    });
    html! {
        <div class="open-question">
            <p class="notice">
                {Icon::Question}
                <span>
                    {"This verdict depends on an assumption: it takes "}<code>{&assumption.reference}</code>
                    {" as "}<code>{&assumption.value}</code>{"."}
                </span>
            </p>
            <ul class="other-outcomes">{for others}</ul>
        </div>
    }
}

pub fn view_missing(store: &Store, missing: &Missing) -> Html {
    let pane = missing.pane;
    let is_undetermined = store.resource().is_some_and(|resource| resource.is_replayed && !resource.has_plan);
    html! {
        <div class="open-question">
            <p class="notice">{Icon::Question}<span>{prose(&missing.what)}</span></p>
            <div class="missing">
                <CommandLine command={missing.command.clone()} />
                <button onclick={store.on(move |_| Action::ShowPane(pane))}>{"Open "}{about(pane).title}</button>
            </div>
            if pane == Pane::Schema && is_undetermined && !store.draft.choices.no_crd_installed {
                {view_no_crd(store)}
            }
        </div>
    }
}

fn view_no_crd(store: &Store) -> Html {
    html! {
        <Checkbox checked={store.draft.choices.no_crd_installed}
            onchange={store.on_choice(|choices, on| choices.no_crd_installed = on)}>
            {"The cluster really lacks this kind: its CRD is not installed"}
        </Checkbox>
    }
}
