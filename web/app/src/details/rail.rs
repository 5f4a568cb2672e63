//! The stages of the run in a row, each with how it went.

use morphscope_protocol::{Effect, Resource, Stage};
use yew::prelude::*;

use crate::state::{Action, Store};
use crate::widgets::Sign;

pub fn view(store: &Store, resource: &Resource) -> Html {
    let current = store.step_detail.as_ref().map(|detail| detail.step.stage.as_str());
    let item = |stage: &Stage| {
        let is_current = current == Some(stage.title.as_str());
        // A stage that has nothing to report is best read from its start.
        let target = if stage.effect > Some(Effect::Changed) { stage.key_step } else { stage.first_step };
        let onclick = target.map(|step| store.on(move |_| Action::GoToStep(step)));
        html! {
            <li>
                <button title={stage.about.clone()} aria-current={is_current.then_some("step")}
                    disabled={onclick.is_none()} {onclick}>
                    {Sign::of_effect(stage.effect).disc()}
                    <span>{&stage.title}</span>
                </button>
            </li>
        }
    };
    html! { <ol class="rail" aria-label="Stages">{for resource.stages.iter().map(item)}</ol> }
}
