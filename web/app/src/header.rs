//! The bar across the top.

use morphscope_protocol::{Choices, HandOver};
use yew::prelude::*;

use crate::address::whole_page;
use crate::examples::{Examples, ExamplesMenu};
use crate::glue::switch_theme;
use crate::state::{Action, Modal, Opening, Store, use_query, use_store};
use crate::widgets::{Icon, Select, nothing};
use crate::{undo, visits};

#[derive(PartialEq, Properties)]
pub struct HeaderProps {
    pub examples: Examples,
}

#[component]
pub fn Header(props: &HeaderProps) -> Html {
    let store = use_store();
    let show = |dialog| store.on(move |_| Action::ShowDialog(Some(dialog)));
    let start_afresh = {
        let store = store.clone();
        move |_| visits::open(&store, Opening::default(), "?new")
    };
    html! {
        <header class="header">
            <div class="brand">
                <span class="brand-mark" aria-hidden="true"></span>
                <h1>{"Morphscope"}</h1>
                <p>{"Is it really “a bug in the provider”?"}</p>
            </div>
            <div class="header-actions">
                <ExamplesMenu examples={props.examples.clone()} />
                <button class="quiet" onclick={show(Modal::Lessons)}>{"Lessons"}</button>
                <button class="quiet" onclick={start_afresh}>{"New"}</button>
                <button class="quiet" onclick={show(Modal::Drafts)}>{"Drafts"}</button>
                if !store.modules.is_empty() {
                    <button class="quiet" onclick={show(Modal::Modules)}>{"Modules"}</button>
                }
                <ReleasePickers />
                {undo::view_buttons(&store)}
                <button class="reply" disabled={store.resource().is_none()} onclick={show(Modal::Reply)}>
                    {Icon::Reply}{"Copy reply"}
                </button>
                <button class="primary" disabled={store.draft.is_blank()} onclick={show(Modal::Share)}>
                    {Icon::Link}{"Share"}
                </button>
                <button class="icon" aria-label="Switch between light and dark" title="Light or dark"
                    onclick={|_| switch_theme()}>
                    {Icon::Theme}
                </button>
            </div>
        </header>
    }
}

/// The header's stand-in inside an iframe.
#[component]
pub fn EmbedBar() -> Html {
    // The address changes with the visit, and with the first edit.
    let store = use_store();
    let edited = use_query(store.is_own.then(|| HandOver(store.draft.lesson.clone())));
    let address = whole_page(edited.value().filter(|_| store.is_own).map(String::as_str));
    html! {
        <header class="header embed-bar">
            <div class="brand"><span class="brand-mark" aria-hidden="true"></span><h1>{"Morphscope"}</h1></div>
            <ReleasePickers />
            {undo::view_buttons(&store)}
            <a href={address} target="_blank" rel="noopener">{"Open in Morphscope"}</a>
        </header>
    }
}

#[component]
fn ReleasePickers() -> Html {
    let store = use_store();
    // They stay while the next case is being analysed, so that the buttons beside them do not move.
    let latest = use_mut_ref(|| None);
    let Some(analysis) = store.analysis.clone().or_else(|| latest.take()) else { return nothing() };
    latest.replace(Some(analysis.clone()));
    let provider = Picker {
        name: "Provider",
        label: "Provider release",
        chosen: &store.draft.choices.release,
        in_force: (&analysis.release, &analysis.release_reason),
        releases: &analysis.releases,
    };
    let kubernetes = Picker {
        name: "Kubernetes",
        label: "Kubernetes release",
        chosen: &store.draft.choices.kubernetes,
        in_force: (&analysis.kubernetes, &analysis.kubernetes_reason),
        releases: &analysis.kubernetes_releases,
    };
    html! {
        <div class="release-pickers">
            {provider.view(&store, |choices| &mut choices.release)}
            {kubernetes.view(&store, |choices| &mut choices.kubernetes)}
        </div>
    }
}

struct Picker<'a> {
    name: &'static str,
    label: &'static str,
    chosen: &'a Option<String>,
    /// The release that was replayed, and why that one.
    in_force: (&'a String, &'a String),
    /// Oldest first.
    releases: &'a [String],
}

impl Picker<'_> {
    fn view(self, store: &Store, choice: fn(&mut Choices) -> &mut Option<String>) -> Html {
        let Picker { name, label, chosen, in_force: (release, reason), releases } = self;
        let automatic = if chosen.is_some() { "Automatic".to_owned() } else { format!("{release} (auto)") };
        // A link or a pasted report can bring a constraint, or a release that we do not know.
        let unlisted = chosen.iter().filter(|chosen| !releases.contains(chosen));
        let versions = unlisted.chain(releases.iter().rev()).map(|version| (version.clone(), version.clone()));
        let options: Vec<_> = std::iter::once((String::new(), automatic)).chain(versions).collect();
        let onchange = store.on_choice(move |choices, version: String| {
            *choice(choices) = Some(version).filter(|version| !version.is_empty());
        });
        html! {
            <label class="release-picker" title={format!("{name} {release}: {reason}")}>
                <span>{name}</span>
                <Select {label} {options} value={chosen.clone().unwrap_or_default()} {onchange} />
            </label>
        }
    }
}
