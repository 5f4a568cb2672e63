//! The list of lessons.

use std::rc::Rc;

use morphscope_protocol::Lesson;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::state::use_store;
use crate::widgets::{Checkbox, Icon, notice, prose};

#[component]
pub fn Gallery() -> Html {
    let store = use_store();
    let lessons = use_state(|| None);
    let predicts = use_state(|| true);
    let setter = lessons.setter();
    use_effect_with((), |()| spawn_local(async move { setter.set(Some(super::all().await)) }));
    let Some(lessons) = &*lessons else {
        return html! { <p class="waiting" role="status">{"Loading the lessons…"}</p> };
    };
    if lessons.is_empty() {
        return notice(Icon::Alert, "The lessons could not be loaded. Check your connection, and try again.");
    }

    let item = |(name, lesson): &(String, Rc<Lesson>)| {
        let (store, name, opened, predicts) = (store.clone(), name.clone(), lesson.clone(), *predicts);
        html! {
            <li>
                <button onclick={move |_| super::open(&store, &name, &opened, predicts)}>
                    <strong>{prose(&lesson.title)}</strong>
                    <span>{prose(lesson.introduction.first().map_or("", |paragraph| first_sentence(paragraph)))}</span>
                </button>
            </li>
        }
    };
    let groups = lessons.chunk_by(|(_, one), (_, next)| one.group == next.group).map(|group| {
        html! { <><h3>{&group[0].1.group}</h3><ul class="gallery">{for group.iter().map(item)}</ul></> }
    });
    let setter = predicts.setter();
    html! {
        <>
            <p>{"Each lesson walks through a real failure step by step, and then leaves it to you to fix."}</p>
            <Checkbox checked={*predicts} onchange={move |checked| setter.set(checked)}>
                {"Hide each verdict until I have predicted it"}
            </Checkbox>
            {for groups}
        </>
    }
}

fn first_sentence(paragraph: &str) -> &str {
    paragraph.split_inclusive(". ").next().unwrap_or_default().trim_end()
}
