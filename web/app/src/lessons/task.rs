//! "Now fix it": a lesson's goals, judged as the student types, and its solution.

use morphscope_protocol::{Mark, MarkAnswer, Pane, TrialMarks, Verdict};
use yew::prelude::*;

use super::Sitting;
use super::card::paragraphs;
use crate::glue::{bring_on_screen, remember_solved};
use crate::state::{Action, use_query, use_store};
use crate::widgets::{Icon, notice, prose, view_diff};

#[derive(PartialEq, Properties)]
pub struct TaskProps {
    pub sitting: Sitting,
}

#[component]
pub fn Task(TaskProps { sitting }: &TaskProps) -> Html {
    let (store, lesson) = (use_store(), &sitting.lesson);
    let reply = use_query(Some(MarkAnswer(lesson.clone())));
    use_effect_with(lesson.solution.files.keys().next().cloned(), {
        let store = store.clone();
        move |file| {
            store.dispatch(Action::ShowPane(Pane::Manifest));
            store.dispatch(Action::ShowFile(file.clone().unwrap_or_default()));
            bring_on_screen(".workspace");
        }
    });
    // Marks for an earlier text stay on show, but they never say "Fixed" beside a later verdict.
    let is_green = store.resource().is_some_and(|resource| resource.verdict == Verdict::Applies);
    let marked = reply.value().filter(|it| reply.is_current && is_green && it.keeps_the_rest);
    let is_fixed = marked.is_some_and(|it| it.trials.iter().flat_map(|trial| &trial.marks).all(|mark| mark.is_met));
    use_effect_with(sitting.name.clone().filter(|_| is_fixed), |name| name.iter().for_each(|it| remember_solved(it)));

    let next = sitting.next.clone().map(|next| {
        let (store, predicts) = (store.clone(), sitting.predicts);
        html! { <button onclick={move |_| super::open(&store, &next, predicts)}>{"Next lesson"}{Icon::Right}</button> }
    });
    let marks = reply.view("Trying your answer…", |marked| {
        let first_missed = marked.trials.iter().position(|trial| trial.marks.iter().any(|mark| !mark.is_met));
        let trials = marked.trials.iter().enumerate();
        html! {
            <>
                <ul class="goals" aria-label="Goals">
                    {for trials.map(|(index, trial)| view_trial(trial, Some(index) == first_missed))}
                </ul>
                if !marked.keeps_the_rest {
                    {notice(Icon::Info, "Only the configuration and the provider are yours to change here. Put the rest back.")}
                }
                <details class="solution">
                    <summary>{Icon::Right}{"One solution"}</summary>
                    {paragraphs(&lesson.solution.text)}
                    {view_diff(&marked.solution)}
                </details>
            </>
        }
    });
    html! {
        <>
            <h3>{"Now fix it"}</h3>
            {paragraphs(&lesson.task)}
            if is_fixed {
                <div class="lesson-done tone-good">{Icon::Check}<strong>{"Fixed. Every goal is met."}</strong>{next}</div>
            }
            {marks}
        </>
    }
}

/// The case's own goals have a line each, and another trial has one for all. Only the first that fails says why.
fn view_trial(TrialMarks { values, marks }: &TrialMarks, says_why: bool) -> Html {
    let line = |goal: &str, missed: Option<&Mark>| {
        let (tone, icon, name) =
            if missed.is_none() { ("tone-good", Icon::Check, "Met:") } else { ("tone-muted", Icon::Dash, "Not yet:") };
        html! {
            <li>
                <span class={classes!("disc", "small", tone)} role="img" aria-label={name}>{icon}</span>
                <span>
                    {prose(goal)}
                    if let Some(missed) = missed.filter(|mark| says_why && !mark.why.is_empty()) {
                        <small>{prose(&missed.why)}</small>
                    }
                </span>
            </li>
        }
    };
    if values.is_empty() {
        return marks.iter().map(|mark| line(&mark.goal, Some(mark).filter(|mark| !mark.is_met))).collect();
    }
    let goals = String::from_iter(marks.iter().skip(1).map(|mark| format!(", and {}", mark.goal)));
    line(&format!("{values}, it applies{goals}"), marks.iter().find(|mark| !mark.is_met))
}
