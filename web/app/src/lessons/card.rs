//! A lesson's pages: the introduction, a note for each step, and the task.

use morphscope_protocol::{LessonTarget, Verdict};
use yew::prelude::*;

use super::Sitting;
use super::task::Task;
use crate::state::{Action, use_query, use_store};
use crate::widgets::{Icon, Sign, explained, notice, prose};

const GUESSES: [Verdict; 5] =
    [Verdict::Applies, Verdict::NeverSettles, Verdict::PlanFails, Verdict::ApplyFails, Verdict::Panics];

#[derive(PartialEq, Properties)]
pub struct LessonCardProps {
    pub sitting: Sitting,
    pub hides_verdict: bool,
}

#[component]
pub fn LessonCard(props: &LessonCardProps) -> Html {
    let (store, sitting) = (use_store(), &props.sitting);
    let lesson = &sitting.lesson;
    let page = use_state(|| 0_usize);
    let progress = use_query(Some(lesson.query()));
    let last = lesson.notes.len() + 1;
    let note = page.checked_sub(1).and_then(|index| lesson.notes.get(index));
    let target = note.and(progress.value()).and_then(|progress| *progress.targets.get(*page - 1)?);

    // Only turning a page moves the stepper and the editor. An edit that renumbers the steps does not.
    use_effect_with((*page, target.is_some()), {
        let store = store.clone();
        move |_| match target {
            Some(LessonTarget::Step(step)) => {
                store.dispatch(Action::GoToStep(step));
                show_stepper();
            }
            Some(LessonTarget::Text(place)) => store.dispatch(Action::ShowPlace(place)),
            None => {}
        }
    });

    let body = match note {
        Some(note) => html! {
            <>
                <h3>{prose(&note.title)}</h3>
                {paragraphs(&note.paragraphs)}
                if target.is_none() && progress.is_current {
                    {notice(Icon::Info, "With your edits, the run no longer has this step.")}
                }
            </>
        },
        None if *page == last => {
            let met = progress.value().map(|progress| progress.met.clone()).unwrap_or_default();
            html! { <Task sitting={sitting.clone()} {met} /> }
        }
        None => html! { <>{paragraphs(&lesson.introduction)}{view_prediction(sitting, props.hides_verdict)}</> },
    };
    // Not `disabled`, which would take the focus away from someone who is paging by keyboard.
    let turn = |icon: Icon, label: &'static str, to: Option<usize>| {
        let onclick = to.filter(|to| *to <= last && !props.hides_verdict).map(|to| {
            let page = page.setter();
            Callback::from(move |_| page.set(to))
        });
        html! { <button class="icon" aria-label={label} title={label} aria-disabled={onclick.is_none().to_string()} {onclick}>{icon}</button> }
    };
    html! {
        <section class="lesson card" aria-label="Lesson">
            <div class="lesson-top">
                <h2><span>{"Lesson"}</span>{prose(&lesson.title)}</h2>
                {turn(Icon::Left, "Previous note", page.checked_sub(1))}
                <span class="lesson-position">{format!("{} of {}", *page + 1, last + 1)}</span>
                {turn(Icon::Right, "Next note", Some(*page + 1))}
            </div>
            <div class="lesson-body" aria-live="polite">{body}</div>
        </section>
    }
}

pub fn paragraphs(texts: &[String]) -> Html {
    texts.iter().map(|text| html! { <p>{explained(text)}</p> }).collect()
}

fn view_prediction(sitting: &Sitting, is_asked: bool) -> Html {
    if !is_asked && sitting.guess.is_none() {
        return Html::default();
    }
    let button = |guess: Verdict| {
        let onclick = is_asked.then(|| sitting.on_guess.reform(move |_| guess));
        let is_chosen = sitting.guess == Some(guess);
        html! {
            <button aria-pressed={is_chosen.to_string()} aria-disabled={(!is_asked).to_string()} {onclick}>
                {Sign::of_verdict(guess).name}
            </button>
        }
    };
    let answer = Sign::of_verdict(sitting.lesson.verdict).name;
    html! {
        <>
            <div class="prediction" role="group" aria-label="Your prediction">
                <strong>{"What will Terraform do?"}</strong>
                {for GUESSES.map(button)}
            </div>
            {match sitting.guess {
                Some(guess) if guess == sitting.lesson.verdict => notice(Icon::Check, "Right. The next notes show why."),
                Some(_) => notice(Icon::Cross, &format!("The answer is “{answer}”. The next notes show why.")),
                None => Html::default(),
            }}
        </>
    }
}

/// Where the lesson stays in view beside the results, brings the stepper up next to it.
fn show_stepper() {
    let is_wide = gloo::utils::document_element().client_width() >= 940;
    if let (true, Ok(Some(details))) = (is_wide, gloo::utils::document().query_selector(".details")) {
        details.scroll_into_view();
    }
}
