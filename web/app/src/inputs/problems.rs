//! Input that could not be read: where, why, and the pane that it would fit.

use morphscope_protocol::{Change, Document, Problem};
use yew::prelude::*;

use super::about;
use crate::state::{Action, Store, use_store};
use crate::widgets::{Icon, PlaceLink, nothing, paged, prose};

#[component]
pub fn Problems() -> Html {
    let store = use_store();
    let Some(analysis) = store.analysis.clone().filter(|analysis| !analysis.problems.is_empty()) else {
        return nothing();
    };
    html! {
        <ul class="problems" aria-label="Problems in the inputs">
            {paged(analysis.problems.len(), "li", move |index| view_problem(&store, &analysis.problems[index]))}
        </ul>
    }
}

fn view_problem(store: &Store, problem: &Problem) -> Html {
    let from = problem.place.and_then(|place| store.document_at(place)).map(Document::id);
    let offer = problem.belongs_in.zip(from).map(|(pane, from)| {
        let change = Change::Move { from, to: (pane, pane.usual_name().to_owned()) };
        let onclick = store.on(move |_| Action::Change(change.clone()));
        html! { <button {onclick} disabled={store.is_stale()}>{format!("Move it to {}", about(pane).title)}</button> }
    });
    html! {
        <li>
            <span class="disc small tone-bad">{Icon::Alert}</span>
            <p>
                if problem.place.is_some() {
                    <PlaceLink place={problem.place} />
                } else {
                    <strong>{&problem.input}</strong>
                }
                {" "}{prose(&problem.message)}
                if let Some(hint) = problem.hint.as_ref().filter(|_| offer.is_none()) {
                    <span class="problem-hint">{prose(hint)}</span>
                }
            </p>
            {offer}
        </li>
    }
}
