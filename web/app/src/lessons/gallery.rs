//! The list of lessons.

use std::rc::Rc;

use morphscope_protocol::BeginLesson;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::Named;
use crate::glue::is_solved;
use crate::state::use_store;
use crate::widgets::{Checkbox, Icon, notice, prose};

#[component]
pub fn Gallery() -> Html {
    let store = use_store();
    let lessons = use_state(|| None);
    let predicts = use_state(|| true);
    let refusal = use_state(|| None::<String>);
    let setter = lessons.setter();
    use_effect_with((), |()| spawn_local(async move { setter.set(Some(super::all().await)) }));
    let Some(lessons) = &*lessons else {
        return html! { <p class="waiting" role="status">{"Loading the lessons…"}</p> };
    };
    if lessons.is_empty() {
        return notice(Icon::Alert, "The lessons could not be loaded. Check your connection, and try again.");
    }

    let on_open = |named: &Named| {
        let (store, named, predicts) = (store.clone(), named.clone(), *predicts);
        move |_| super::open(&store, &named, predicts)
    };
    let item = |named @ (name, lesson): &Named| {
        html! {
            <li>
                <button onclick={on_open(named)}>
                    <strong>
                        {prose(&lesson.title)}
                        if is_solved(name) {
                            {" "}<span class="chip tone-good">{Icon::Check}{"Solved"}</span>
                        }
                    </strong>
                    <span>{prose(&first_sentence(&lesson.introduction))}</span>
                </button>
            </li>
        }
    };
    let unsolved = Vec::from_iter(lessons.iter().filter(|(name, _)| !is_solved(name)));
    let solved = lessons.len() - unsolved.len();
    let begin = {
        let (store, refusal) = (store.clone(), refusal.setter());
        move |_| {
            let (store, refusal) = (store.clone(), refusal.clone());
            spawn_local(async move {
                let reply = store.client().request_about(store.draft.clone(), &BeginLesson).await;
                match reply.map_err(|failure| failure.to_string()).flatten() {
                    Ok(lesson) => super::write(&store, Rc::new(lesson)),
                    Err(reason) => refusal.set(Some(reason)),
                }
            });
        }
    };
    let groups = lessons.chunk_by(|(_, one), (_, next)| one.group == next.group).map(|group| {
        html! { <><h3>{&group[0].1.group}</h3><ul class="gallery">{for group.iter().map(item)}</ul></> }
    });
    let setter = predicts.setter();
    html! {
        <>
            <p>{"A path from unknown values to updates with a past. Each lesson walks through a run, and leaves it to you to fix."}</p>
            <div class="gallery-path">
                if let Some(next) = unsolved.first() {
                    <button class="primary" onclick={on_open(next)}>{if solved == 0 { "Start the path" } else { "Continue the path" }}</button>
                }
                <span role="status">{format!("{solved} of {} solved in this browser", lessons.len())}</span>
                <button disabled={store.resource().is_none()} onclick={begin}>{Icon::Pencil}{"Write a lesson from this case"}</button>
            </div>
            if let Some(refusal) = &*refusal {
                <div role="alert">{notice(Icon::Alert, refusal)}</div>
            }
            <Checkbox checked={*predicts} onchange={move |checked| setter.set(checked)}>
                {"Hide each verdict until I have predicted it"}
            </Checkbox>
            {for groups}
        </>
    }
}

fn first_sentence(prose: &str) -> String {
    prose.replace('\n', " ").split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
}
