//! Links to some lines of an input, and to a field.

use morphscope_protocol::Place;
use yew::prelude::*;

use super::nothing;
use crate::state::{Action, Region, use_store};

#[derive(PartialEq, Properties)]
pub struct PlaceLinkProps {
    pub place: Option<Place>,
}

#[component]
pub fn PlaceLink(props: &PlaceLinkProps) -> Html {
    let store = use_store();
    let Some((place, document)) = props.place.and_then(|place| Some((place, store.document_at(place)?))) else {
        return nothing();
    };
    html! {
        <button class="place" title="Show in the editor" onclick={store.on_show(Region::Editor, move || Action::ShowPlace(place))}>
            {format!("{}:{}", document.name, place.from.line)}
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct FieldLinkProps {
    pub path: Option<String>,
    pub children: Html,
}

/// Its children as a button that opens the field view, or as they are where there is no such view.
#[component]
pub fn FieldLink(props: &FieldLinkProps) -> Html {
    let store = use_store();
    let has_view = store.resource().is_some_and(|resource| resource.has_fields);
    match props.path.clone().filter(|path| has_view && !path.is_empty()) {
        Some(path) => html! {
            <button class="field-link" title="Show this field" onclick={store.on(move |_| Action::ShowField(path.clone()))}>
                {props.children.clone()}
            </button>
        },
        None => html! { <span class="field-link">{props.children.clone()}</span> },
    }
}
