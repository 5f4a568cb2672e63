//! The files of a pane: choosing, opening, naming and removing them.

use morphscope_protocol::{Document, Provenance};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::about;
use super::editor::is_excerpted;
use super::opening::{Destination, Opener};
use crate::state::{Action, Store, use_store};
use crate::widgets::{Icon, Select};

/// With more files than this, they are chosen from a list.
const MOST_CHIPS: usize = 4;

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
    let new_name = store.draft.free_name(pane, about(pane).file);
    let add = store.on(move |_| Action::AddFiles(vec![Document::new(pane, &new_name, "")]));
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
                if current.is_some_and(|(_, document)| document.provenance != Provenance::Observed) {
                    <span class="chip tone-warn">{"inferred from the error"}</span>
                }
                if current.is_some_and(|(_, document)| is_excerpted(document)) {
                    <span class="chip tone-warn">{"too large to edit: only its start is shown"}</span>
                }
            </div>
            if about(pane).many && current.is_some() {
                {tool(Icon::Plus, "New file", add)}
                {tool(Icon::Pencil, "Rename this file", set_renaming(true).reform(|_| ()))}
            }
            {tool(Icon::Open, "Open files", props.opener.on_pick(Destination::Pane(pane), false))}
            if about(pane).many {
                {tool(Icon::Folder, "Open a folder", props.opener.on_pick(Destination::Pane(pane), true))}
            }
            if let Some((index, _)) = current {
                {tool(Icon::Trash, "Remove this file", store.on(move |_| Action::Remove(index)))}
            }
        </div>
    }
}

fn view_names(store: &Store) -> Html {
    let current = store.document().map_or(about(store.pane).file, |(_, document)| &document.name);
    let names: Vec<&String> = store.draft.in_pane(store.pane).map(|document| &document.name).collect();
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
    let current = store.document().map(|(index, document)| (index, document.name.clone()));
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
        if let Some((index, _)) = current.as_ref().filter(|_| !name.is_empty()) {
            store.dispatch(Action::Refile(*index, store.pane, name));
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
