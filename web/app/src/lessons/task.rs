//! "Now fix it": a lesson's goals, checked as the student types, and its solution.

use morphscope_protocol::{Draft, Pane};
use yew::prelude::*;

use super::Sitting;
use super::card::paragraphs;
use crate::state::use_store;
use crate::widgets::{Icon, notice, prose, view_diff};

#[derive(PartialEq, Properties)]
pub struct TaskProps {
    pub sitting: Sitting,
    /// For each goal.
    pub met: Vec<bool>,
}

#[component]
pub fn Task(TaskProps { sitting, met }: &TaskProps) -> Html {
    let (store, lesson) = (use_store(), &sitting.lesson);
    let is_fair = keeps_the_cluster(&lesson.draft, &store.draft);
    let is_fixed = is_fair && !met.is_empty() && !met.contains(&false);
    let goal = |(sentence, &is_met): (String, &bool)| {
        let (tone, icon, name) =
            if is_met { ("tone-good", Icon::Check, "Met:") } else { ("tone-muted", Icon::Dash, "Not yet:") };
        html! { <li><span class={classes!("disc", "small", tone)} role="img" aria-label={name}>{icon}</span><span>{prose(&sentence)}</span></li> }
    };
    let next = sitting.next.clone().map(|(name, next)| {
        let (store, predicts) = (store.clone(), sitting.predicts);
        html! { <button onclick={move |_| super::open(&store, &name, &next, predicts)}>{"Next lesson"}{Icon::Right}</button> }
    });
    html! {
        <>
            <h3>{"Now fix it"}</h3>
            {paragraphs(&lesson.task)}
            <ul class="goals" aria-label="Goals">{for lesson.goals.iter().map(|it| it.sentence()).zip(met).map(goal)}</ul>
            if !is_fair {
                {notice(Icon::Info, "The schema and the webhook are not yours to change here. Put them back.")}
            }
            if is_fixed {
                <div class="lesson-done tone-good">{Icon::Check}<strong>{"Fixed. Every goal is met."}</strong>{next}</div>
            }
            <details class="solution">
                <summary>{Icon::Right}{"One solution"}</summary>
                {paragraphs(&lesson.solution.paragraphs)}
                {view_diff(&lesson.solution.diff)}
            </details>
        </>
    }
}

fn keeps_the_cluster(original: &Draft, draft: &Draft) -> bool {
    [Pane::Schema, Pane::Webhook].into_iter().all(|pane| {
        let now = draft.in_pane(pane).filter(|document| !document.is_blank());
        now.map(|document| &document.text).eq(original.in_pane(pane).map(|document| &document.text))
    })
}
