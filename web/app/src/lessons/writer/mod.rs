//! A teacher's card, in which the case on show becomes a lesson. The rest of the page stays in use beside it.

mod parts;
mod sending;

use std::rc::Rc;

use morphscope_protocol::{Change, Lesson};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::state::{Action, Store, use_store};
use crate::widgets::Icon;

const PARTS: [&str; 5] = ["Introduction", "Notes", "Goals", "Answers", "Send"];

#[derive(PartialEq, Properties)]
pub struct WriterProps {
    pub lesson: Rc<Lesson>,
}

#[component]
pub fn Writer(WriterProps { lesson }: &WriterProps) -> Html {
    let form = Form { store: use_store(), lesson: lesson.clone() };
    let shown = use_state(|| 0);
    let tab = |(index, name): (usize, &'static str)| {
        let setter = shown.setter();
        html! { <button class="quiet" aria-pressed={(*shown == index).to_string()} onclick={move |_| setter.set(index)}>{name}</button> }
    };
    let body = match *shown {
        0 => parts::introduction(&form),
        1 => parts::notes(&form),
        2 => parts::goals(&form),
        3 => parts::answers(&form),
        _ => html! { <sending::Sending lesson={lesson.clone()} /> },
    };
    html! {
        <section class="lesson writer card" aria-label="Your lesson">
            <div class="lesson-top">
                <h2><span>{"Your lesson"}</span></h2>
                {for PARTS.into_iter().enumerate().map(tab)}
            </div>
            <div class="lesson-body" key={*shown}>{body}</div>
        </section>
    }
}

/// The lesson as it was at one render, and the controls that change it.
struct Form {
    store: Store,
    lesson: Rc<Lesson>,
}

impl Form {
    fn on<E>(&self, change: fn(Rc<Lesson>) -> Change, edit: impl Fn(&mut Lesson, E) + 'static) -> Callback<E> {
        let lesson = self.lesson.clone();
        self.store.on(move |event| {
            let mut lesson = (*lesson).clone();
            edit(&mut lesson, event);
            Action::Change(change(Rc::new(lesson)))
        })
    }

    fn line(&self, label: &str, value: &str, place: impl Fn(&mut Lesson) -> &mut String + 'static) -> Html {
        let oninput = self.on(Change::Write, move |lesson, event: InputEvent| {
            *place(lesson) = event.target_unchecked_into::<HtmlInputElement>().value();
        });
        html! { <input type="text" aria-label={label.to_owned()} placeholder={label.to_owned()} value={value.to_owned()} {oninput} /> }
    }

    fn prose(&self, label: &str, value: &str, place: impl Fn(&mut Lesson) -> &mut String + 'static) -> Html {
        let oninput = self.on(Change::Write, move |lesson, event: InputEvent| {
            *place(lesson) = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        });
        html! { <textarea rows="2" aria-label={label.to_owned()} placeholder={label.to_owned()} value={value.to_owned()} {oninput} /> }
    }

    fn remover(&self, what: &str, remove: impl Fn(&mut Lesson) + 'static) -> Html {
        let onclick = self.on(Change::Write, move |lesson, _| remove(lesson));
        html! { <button class="icon" aria-label={format!("Remove {what}")} {onclick}>{Icon::Trash}</button> }
    }
}
