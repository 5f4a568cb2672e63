//! The files of a pane: choosing, opening, naming and removing them.

use morphscope_protocol::{Change, Pane, Provenance};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::editor::is_excerpted;
use super::opening::{Destination, Opener};
use crate::glue::remember_hides_types;
use crate::state::{Action, Shown, Store, use_store};
use crate::widgets::{Icon, Select};

/// With more files than this, they are chosen from a list.
const MOST_CHIPS: usize = 4;
const FROM_REPORT: &str = "from the report";

#[derive(PartialEq, Properties)]
pub struct FileBarProps {
    pub opener: Opener,
}

#[component]
pub fn FileBar(props: &FileBarProps) -> Html {
    let store = use_store();
    let renaming = use_state_eq(|| false);
    let pane = store.pane;
    let current = store.document();
    let has_fields = store.resource().is_some_and(|resource| resource.has_fields);
    let add = store.on(move |_| Action::Change(Change::NewFile((pane, pane.usual_name().to_owned()))));
    let set_renaming = |on: bool| {
        let renaming = renaming.setter();
        Callback::from(move |()| renaming.set(on))
    };
    let tool = |icon: Icon, label: &'static str, onclick: Callback<MouseEvent>| {
        html! { <button class="icon" aria-label={label} title={label} {onclick}>{icon}</button> }
    };
    html! {
        <div class="file-bar">
            <div class="file-names">
                if *renaming {
                    <Rename ondone={set_renaming(false)} />
                } else {
                    {view_names(&store)}
                }
                if let Some(origin) = current.and_then(origin) {
                    <span class={classes!("chip", (origin != FROM_REPORT).then_some("tone-warn"))}>{origin}</span>
                }
                if current.is_some_and(|shown| is_excerpted(shown.document)) {
                    <span class="chip tone-warn">{"too large to edit: only its start is shown"}</span>
                }
            </div>
            if matches!(pane, Pane::Manifest | Pane::Schema | Pane::Plan) && current.is_some() && has_fields {
                {view_types_switch(&store)}
            }
            if pane.takes_many() && current.is_some() {
                {tool(Icon::Plus, "New file", add)}
                {tool(Icon::Pencil, "Rename this file", set_renaming(true).reform(|_| ()))}
            }
            {tool(Icon::Open, "Open files", props.opener.on_pick(Destination::Pane(pane), false))}
            if pane.takes_many() {
                {tool(Icon::Folder, "Open a folder", props.opener.on_pick(Destination::Pane(pane), true))}
            }
            if let Some(id) = current.filter(|shown| !shown.is_derived).map(|shown| shown.document.id()) {
                {tool(Icon::Trash, "Remove this file", store.on(move |_| Action::Change(Change::Remove(id.clone()))))}
            }
        </div>
    }
}

fn origin(Shown { document, is_derived, .. }: Shown<'_>) -> Option<&'static str> {
    match document.provenance {
        Provenance::Observed => is_derived.then_some(FROM_REPORT),
        Provenance::Inferred => Some("inferred from the error"),
        Provenance::Catalogue => Some("from the catalogue"),
        Provenance::Simulated => Some("supposed"),
        _ if document.pane == Pane::Response => Some("simulated, then edited"),
        _ => Some("inferred from an error"),
    }
}

fn view_types_switch(store: &Store) -> Html {
    let is_on = !store.hides_types;
    let onclick = store.on(move |_| {
        remember_hides_types(is_on);
        Action::HideTypes(is_on)
    });
    html! {
        <button class="types-switch" aria-pressed={is_on.to_string()} title="Show each field’s type in the text" {onclick}>
            {"Types"}
        </button>
    }
}

fn view_names(store: &Store) -> Html {
    let current = store.document().map_or(store.pane.usual_name(), |shown| &shown.document.name);
    let names: Vec<&String> = store.documents(store.pane).map(|shown| &shown.document.name).collect();
    let chip = |name: &String| {
        let shown = name.clone();
        html! {
            <button class="file-name" aria-pressed={(name == current).to_string()}
                onclick={store.on(move |_| Action::ShowFile(shown.clone()))}>{name}</button>
        }
    };
    match names.len() {
        0 | 1 => html! { <span class="file-name">{current}</span> },
        2..=MOST_CHIPS => names.into_iter().map(chip).collect(),
        _ => {
            let options: Vec<_> = names.into_iter().map(|name| (name.clone(), name.clone())).collect();
            html! { <Select label="File" {options} value={current.to_owned()} onchange={store.on(Action::ShowFile)} /> }
        }
    }
}

#[derive(PartialEq, Properties)]
struct RenameProps {
    ondone: Callback<()>,
}

#[component]
fn Rename(props: &RenameProps) -> Html {
    let store = use_store();
    let input = use_node_ref();
    let current = store.document().map(|shown| shown.document.id());
    use_effect_with(current.clone(), {
        let input = input.clone();
        move |current| {
            if let (Some(input), Some((_, name))) = (input.cast::<HtmlInputElement>(), current) {
                input.set_value(name);
                input.select();
            }
        }
    });
    let onchange = move |event: Event| {
        let name = event.target_unchecked_into::<HtmlInputElement>().value().trim().replace('\\', "/");
        if let Some(from) = current.clone().filter(|_| !name.is_empty()) {
            store.dispatch(Action::Change(Change::Move { to: (from.0, name), from }));
        }
    };
    let onkeyup = {
        let ondone = props.ondone.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                ondone.emit(());
            }
        }
    };
    let ondone = props.ondone.clone();
    let onchange = move |event| {
        onchange(event);
        ondone.emit(());
    };
    html! {
        <input ref={input} type="text" aria-label="File name, such as modules/app/main.tf" spellcheck="false"
            {onchange} {onkeyup} onblur={props.ondone.reform(|_| ())} />
    }
}
