//! Why a value is known after apply, or a resource is replaced: the places to ask about, and the chain behind one.

use morphscope_protocol::{AskWhy, ListUnknowns, Why};
use yew::prelude::*;

use super::findings::view_fix;
use crate::state::{Action, Store, use_query, use_store};
use crate::widgets::{Icon, PlaceLink, breakable, nothing, notice, paged, prose};

#[derive(PartialEq, Properties)]
pub struct WhyProps {
    /// It is the only view, as there is no verdict on any resource. With nothing to ask about, it is not drawn.
    #[prop_or_default]
    pub stands_alone: bool,
}

#[component]
pub fn WhyView(WhyProps { stands_alone }: &WhyProps) -> Html {
    let store = use_store();
    let listed = use_query(Some(ListUnknowns));
    let places: Vec<String> = listed.value().cloned().unwrap_or_default();
    let asked = store.asked_why.clone().or(places.first().cloned());
    let answer = use_query(asked.clone().map(AskWhy));
    let button = {
        let (store, places, asked) = (store.clone(), places.clone(), asked.clone());
        move |index: usize| {
            let place: String = places[index].clone();
            let (is_asked, name) = (Some(&place) == asked.as_ref(), breakable(&place));
            html! {
                <button class="field-link" aria-pressed={is_asked.to_string()} onclick={store.on(move |_| Action::AskWhy(place.clone()))}>
                    {name}
                </button>
            }
        }
    };
    let body = html! {
        <>
            if asked.is_some() {
                {answer.view("Following the references…", |answer| match answer {
                    Ok(why) => view_why(&store, why),
                    Err(refusal) => notice(Icon::Info, refusal),
                })}
            } else {
                {listed.view("Looking for unknowns…", |_| notice(Icon::Info, "Nothing here is known after apply, and nothing is replaced."))}
            }
            if !places.is_empty() {
                <div class="field-members" role="group" aria-label="Places to ask about">
                    <span class="small">{"Ask about"}</span>
                    {paged(places.len(), "span", button)}
                </div>
            }
        </>
    };
    match (stands_alone, places.is_empty()) {
        (false, _) => body,
        (true, true) => nothing(),
        (true, false) => {
            html! { <section class="details card" aria-label="Why unknown"><div class="details-view">{body}</div></section> }
        }
    }
}

fn view_why(store: &Store, why: &Why) -> Html {
    html! {
        <article class="finding" aria-label="Why">
            <h3>{prose(&why.headline)}</h3>
            <ol class="evidence" aria-label="From the first cause on">
                {for why.chain.iter().map(|(sentence, place)| html! { <li>{prose(sentence)}{" "}<PlaceLink place={*place} /></li> })}
            </ol>
            {for why.fix.iter().map(|fix| view_fix(store, fix))}
            <ul class="advice">{for why.advice.iter().map(|advice| html! { <li>{prose(advice)}</li> })}</ul>
            {for why.notices.iter().map(|text| notice(Icon::Info, text))}
        </article>
    }
}
