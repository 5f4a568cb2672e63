//! A link to some lines of an input.

use morphscope_protocol::Place;
use yew::prelude::*;

use super::nothing;
use crate::state::{Action, use_store};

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
        <button class="place" title="Show in the editor" onclick={store.on(move |_| Action::ShowPlace(place))}>
            {format!("{}:{}", document.name, place.from.line)}
        </button>
    }
}
