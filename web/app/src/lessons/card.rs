//! A lesson's pages: the introduction, a note for each step, and the task.

use morphscope_protocol::{Ending, FindAnchors, LessonTarget};
use yew::prelude::*;

use super::Sitting;
use super::task::Task;
use crate::address::is_embedded;
use crate::state::{Action, use_query, use_store};
use crate::widgets::{Icon, Sign, explained, notice, prose};

#[derive(PartialEq, Properties)]
pub struct LessonCardProps {
    pub sitting: Sitting,
    pub hides_verdict: bool,
}

#[component]
pub fn LessonCard(props: &LessonCardProps) -> Html {
    let (store, sitting) = (use_store(), &props.sitting);
    let lesson = &sitting.lesson;
    let (page, last) = (sitting.page, lesson.notes.len() + 1);
    let targets = use_query(Some(FindAnchors(lesson.notes.iter().map(|note| note.anchor.clone()).collect())));
    let note = page.checked_sub(1).and_then(|index| lesson.notes.get(index));
    let target = note.and(targets.value()).and_then(|targets| targets.get(page - 1)?.clone());

    // Only turning a page moves the stepper and the editor. An edit that renumbers the steps does not.
    use_effect_with((page, target.is_some()), {
        let (store, target) = (store.clone(), target.clone());
        move |_| match target {
            Some(LessonTarget::Step(step)) => {
                store.dispatch(Action::GoToStep(step));
                show_details();
            }
            Some(LessonTarget::Field(path)) => {
                store.dispatch(Action::ShowField(path));
                show_details();
            }
            Some(LessonTarget::Text(place)) => store.dispatch(Action::ShowPlace(place)),
            None => {}
        }
    });

    let body = match note {
        Some(note) => html! {
            <>
                <h3>{prose(&note.title)}</h3>
                {paragraphs(&note.text)}
                if target.is_none() && targets.is_current {
                    {notice(Icon::Info, "With your edits, the run no longer has this step.")}
                }
            </>
        },
        None if page == last => html! { <Task sitting={sitting.clone()} /> },
        None => html! { <>{paragraphs(&lesson.introduction)}{view_prediction(sitting, props.hides_verdict)}</> },
    };
    let edit = {
        let (store, lesson) = (store.clone(), lesson.clone());
        move |_| super::write(&store, lesson.clone())
    };
    // Not `disabled`, which would take the focus away from someone who is paging by keyboard.
    let turn = |icon: Icon, label: &'static str, to: Option<usize>| {
        let onclick = to.filter(|to| *to <= last && !props.hides_verdict).map(|to| sitting.on_turn.reform(move |_| to));
        html! { <button class="icon" aria-label={label} title={label} aria-disabled={onclick.is_none().to_string()} {onclick}>{icon}</button> }
    };
    html! {
        <section class="lesson card" aria-label="Lesson">
            <div class="lesson-top">
                <h2><span>{"Lesson"}</span>{prose(&lesson.title)}</h2>
                {turn(Icon::Left, "Previous note", page.checked_sub(1))}
                <span class="lesson-position">{format!("{} of {}", page + 1, last + 1)}</span>
                {turn(Icon::Right, "Next note", Some(page + 1))}
            </div>
            if sitting.name.is_none() {
                <p class="lesson-foreign">
                    {"Not one of Morphscope's lessons. Whoever sent it wrote it. "}
                    if !is_embedded() {
                        <button class="link" onclick={edit}>{"Edit a copy"}</button>
                    }
                </p>
            }
            <div class="lesson-body" aria-live="polite">{body}</div>
        </section>
    }
}

pub fn paragraphs(prose: &str) -> Html {
    prose.split("\n\n").map(|text| html! { <p>{explained(&text.replace('\n', " "))}</p> }).collect()
}

fn view_prediction(sitting: &Sitting, is_asked: bool) -> Html {
    if !is_asked && sitting.guess.is_none() {
        return Html::default();
    }
    let button = |guess: Ending| {
        let onclick = is_asked.then(|| sitting.on_guess.reform(move |_| guess));
        let is_chosen = sitting.guess == Some(guess);
        html! {
            <button aria-pressed={is_chosen.to_string()} aria-disabled={(!is_asked).to_string()} {onclick}>
                {Sign::of_verdict(guess.into()).name}
            </button>
        }
    };
    let answer = Sign::of_verdict(sitting.lesson.verdict.into()).name;
    html! {
        <>
            <div class="prediction" role="group" aria-label="Your prediction">
                <strong>{"What will Terraform do?"}</strong>
                {for Ending::ALL.map(button)}
            </div>
            {match sitting.guess {
                Some(guess) if guess == sitting.lesson.verdict => notice(Icon::Check, "Right. The next notes show why."),
                Some(_) => notice(Icon::Cross, &format!("The answer is “{answer}”. The next notes show why.")),
                None => Html::default(),
            }}
        </>
    }
}

/// Where the lesson stays in view beside the results, brings the details up next to it.
fn show_details() {
    let is_wide = gloo::utils::document_element().client_width() >= 940;
    if let (true, Ok(Some(details))) = (is_wide, gloo::utils::document().query_selector(".details")) {
        details.scroll_into_view();
    }
}
