//! Worked examples and their menu. `web/build/examples.ts` collects them.

use std::rc::Rc;

use morphscope_protocol::Draft;
use serde::Deserialize;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::glue::load_asset;
use crate::state::{Caption, Opening, use_store};
use crate::visits;
use crate::widgets::{Menu, nothing, prose};

#[derive(Clone, PartialEq, Deserialize)]
pub struct Example {
    name: String,
    group: String,
    title: String,
    about: String,
    draft: Draft,
    /// The JSON of the worker's analysis and of its field, from when the site was built.
    replies: Rc<(String, String)>,
}

pub type Examples = Rc<[Example]>;

impl Example {
    /// What follows the site's address to open it.
    pub fn query(&self) -> String {
        format!("?example={}", self.name)
    }

    pub fn opening(&self) -> Opening {
        let caption = Caption::Example { title: self.title.clone(), about: self.about.clone() };
        let replies = Some(self.replies.clone());
        Opening { draft: self.draft.clone(), caption: Some(caption), replies, ..Opening::default() }
    }
}

/// `None` until they have loaded or failed to.
#[hook]
pub fn use_examples() -> Option<Examples> {
    let examples = use_state(|| None);
    let setter = examples.setter();
    use_effect_with((), |()| {
        spawn_local(async move {
            let json = load_asset("examples.json").await.as_string().unwrap_or_default();
            setter.set(Some(serde_json::from_str::<Vec<Example>>(&json).unwrap_or_default().into()));
        });
    });
    (*examples).clone()
}

#[derive(PartialEq, Properties)]
pub struct ExamplesMenuProps {
    pub examples: Examples,
}

#[component]
pub fn ExamplesMenu(props: &ExamplesMenuProps) -> Html {
    html! { <Menu label="Examples" class="examples"><ExampleList examples={props.examples.clone()} /></Menu> }
}

/// A component of its own, so that it is drawn only while the menu is open and not at every key.
#[component]
fn ExampleList(props: &ExamplesMenuProps) -> Html {
    let store = use_store();
    let item = |example: &Example| {
        let (store, opening, query) = (store.clone(), example.opening(), example.query());
        let onclick = move |_| visits::open(&store, opening.clone(), &query);
        html! { <button {onclick}>{prose(&example.title)}</button> }
    };
    let groups = props.examples.chunk_by(|one, next| one.group == next.group).map(|group| {
        html! {
            <div role="group" aria-label={group[0].group.clone()}>
                <p class="menu-heading">{&group[0].group}</p>
                {for group.iter().map(item)}
            </div>
        }
    });
    html! { <>{nothing()}{for groups}</> }
}
