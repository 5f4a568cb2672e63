//! Lessons: guided reproductions from `web/lessons`.
//!
//! The address says which lesson is open (`?lesson=quantities`), so a lesson lasts through edits, a reload and Back,
//! like the draft that belongs to the same history entry.

mod card;
mod gallery;
mod task;

use std::rc::Rc;

pub use card::LessonCard;
pub use gallery::Gallery;
use morphscope_protocol::{Lesson, Verdict};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::address::parameter;
use crate::glue::load_asset;
use crate::state::{Opening, Store, Tab};

/// Every lesson with its name, in teaching order. They are fetched only when wanted, and then from the cache.
async fn all() -> Vec<(String, Rc<Lesson>)> {
    let json = load_asset("lessons.json").await.as_string().unwrap_or_default();
    let files: Vec<(String, String)> = serde_json::from_str(&json).unwrap_or_default();
    files.into_iter().filter_map(|(name, text)| Some((name, Rc::new(text.parse().ok()?)))).collect()
}

/// What opens the lesson of this name.
pub async fn opening(name: &str) -> Option<Opening> {
    all().await.iter().find(|(known, _)| known == name).map(|(_, lesson)| opening_of(lesson))
}

fn opening_of(lesson: &Lesson) -> Opening {
    Opening { draft: lesson.draft.clone(), tab: Tab::Steps, ..Opening::default() }
}

fn open(store: &Store, name: &str, lesson: &Lesson, predicts: bool) {
    crate::visits::open(
        store,
        opening_of(lesson),
        &format!("?lesson={name}{}", if predicts { "&predict" } else { "" }),
    );
}

/// The lesson that the student is in.
#[derive(Clone, PartialEq)]
pub struct Sitting {
    lesson: Rc<Lesson>,
    next: Option<(String, Rc<Lesson>)>,
    /// Whether the verdict is to be predicted first.
    predicts: bool,
    guess: Option<Verdict>,
    on_guess: Callback<Verdict>,
}

pub struct Schooling {
    pub sitting: Option<Sitting>,
    /// Also true while such a lesson loads, so that the verdict never flashes by.
    pub hides_verdict: bool,
}

#[hook]
pub fn use_lesson(store: &Store) -> Schooling {
    let lessons = use_state(|| None::<Rc<[(String, Rc<Lesson>)]>>);
    let guessed = use_state(|| None::<(String, Verdict)>);
    let name = parameter("lesson");
    let setter = lessons.setter();
    use_effect_with(name.is_some(), |&is_wanted| {
        if is_wanted {
            spawn_local(async move { setter.set(Some(all().await.into())) });
        }
    });

    let predicts = name.is_some() && parameter("predict").is_some();
    let guess = guessed.as_ref().filter(|(visit, _)| *visit == store.visit).map(|(_, guess)| *guess);
    let sitting = lessons.as_deref().and_then(|lessons| {
        let position = lessons.iter().position(|(known, _)| Some(known) == name.as_ref())?;
        let (visit, setter) = (store.visit.clone(), guessed.setter());
        let on_guess = Callback::from(move |guess| setter.set(Some((visit.clone(), guess))));
        Some(Sitting {
            lesson: lessons[position].1.clone(),
            next: lessons.get(position + 1).cloned(),
            predicts,
            guess,
            on_guess,
        })
    });
    // Someone who has edited the lesson has seen its verdict, before a reload if not since.
    let is_asked = predicts && guess.is_none() && !store.is_own;
    Schooling { hides_verdict: is_asked && (sitting.is_some() || lessons.is_none()), sitting }
}
