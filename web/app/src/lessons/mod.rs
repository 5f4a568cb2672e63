//! Lessons: ours from `web/lessons`, and those that teachers write.
//!
//! A draft says which lesson it belongs to, so a lesson lasts through edits, a reload, Back and the list of drafts.

mod card;
mod gallery;
mod task;
mod writer;

use std::rc::Rc;

pub use card::LessonCard;
pub use gallery::Gallery;
use morphscope_protocol::{Draft, Ending, InLesson, Lesson};
pub use writer::Writer;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::address::parameter;
use crate::glue::{lesson_page, load_asset, remember_lesson_page};
use crate::state::{Opening, Store, Tab};

type Named = (String, Rc<Lesson>);

/// Every lesson with its name, in teaching order. They are fetched only when wanted, and then from the cache.
async fn all() -> Vec<Named> {
    let json = load_asset("lessons.json").await.as_string().unwrap_or_default();
    let files: Vec<(String, String)> = serde_json::from_str(&json).unwrap_or_default();
    files.into_iter().filter_map(|(name, text)| Some((name, Rc::new(text.parse().ok()?)))).collect()
}

/// What opens the lesson of this name.
pub async fn opening(name: &str) -> Option<Opening> {
    let (name, lesson) = all().await.into_iter().find(|(known, _)| known == name)?;
    Some(opening_of(&lesson, InLesson::Ours(name)))
}

fn opening_of(lesson: &Lesson, whose: InLesson) -> Opening {
    let is_own = matches!(whose, InLesson::Writing(_));
    Opening { draft: Draft::of_case(&lesson.case, whose), tab: Tab::Steps, is_own, ..Opening::default() }
}

fn open(store: &Store, (name, lesson): &Named, predicts: bool) {
    let query = format!("?lesson={name}{}", if predicts { "&predict" } else { "" });
    crate::visits::open(store, opening_of(lesson, InLesson::Ours(name.clone())), &query);
}

fn write(store: &Store, lesson: Rc<Lesson>) {
    crate::visits::open(store, opening_of(&lesson, InLesson::Writing(lesson.clone())), "");
}

/// The lesson that the student is in.
#[derive(Clone, PartialEq)]
pub struct Sitting {
    lesson: Rc<Lesson>,
    /// `None` for somebody else's.
    name: Option<String>,
    next: Option<Named>,
    /// The introduction is 0, and the task comes after the notes.
    page: usize,
    on_turn: Callback<usize>,
    /// Whether the verdict is to be predicted first.
    predicts: bool,
    guess: Option<Ending>,
    on_guess: Callback<Ending>,
}

pub struct Schooling {
    pub sitting: Option<Sitting>,
    /// Also true while such a lesson loads, so that the verdict never flashes by.
    pub hides_verdict: bool,
}

/// A value that lasts for one visit.
#[hook]
fn use_in_visit<T: Copy + 'static>(visit: &str) -> (Option<T>, Callback<T>) {
    let state = use_state(|| None::<(String, T)>);
    let value = state.as_ref().filter(|(known, _)| known == visit).map(|(_, value)| *value);
    let visit = visit.to_owned();
    (value, Callback::from(move |value| state.set(Some((visit.clone(), value)))))
}

#[hook]
pub fn use_lesson(store: &Store) -> Schooling {
    let lessons = use_state(|| None::<Rc<[Named]>>);
    let (guess, on_guess) = use_in_visit(&store.visit);
    let (turned_to, turn) = use_in_visit(&store.visit);
    // A draft that was stored without its lesson still has it in its address.
    let whose = store.draft.lesson.clone().or_else(|| parameter("lesson").map(InLesson::Ours));
    let (is_ours, setter) = (matches!(whose, Some(InLesson::Ours(_))), lessons.setter());
    use_effect_with(is_ours, |&is_wanted| {
        if is_wanted {
            spawn_local(async move { setter.set(Some(all().await.into())) });
        }
    });

    let found = match whose {
        Some(InLesson::Ours(name)) => lessons.as_deref().and_then(|lessons| {
            let position = lessons.iter().position(|(known, _)| *known == name)?;
            Some((lessons[position].1.clone(), Some(name), lessons.get(position + 1).cloned()))
        }),
        Some(InLesson::Theirs(lesson)) => Some((lesson, None, None)),
        _ => None,
    };
    // Edits that arrive without a page were made for the task.
    let first_page = use_memo((store.visit.clone(), found.is_some()), |(visit, _)| {
        let is_edited = |(lesson, ..): &(Rc<Lesson>, _, _)| !store.draft.changes_to(&lesson.case).is_empty();
        lesson_page(visit).unwrap_or(if found.as_ref().is_some_and(is_edited) { usize::MAX } else { 0 })
    });
    let page = turned_to.unwrap_or(*first_page);
    let predicts = is_ours && parameter("predict").is_some();
    let sitting = found.map(|(lesson, name, next)| {
        let visit = store.visit.clone();
        let on_turn = turn.reform(move |page| {
            remember_lesson_page(&visit, page);
            page
        });
        Sitting { page: page.min(lesson.notes.len() + 1), lesson, name, next, on_turn, predicts, guess, on_guess }
    });
    // Someone who has edited the lesson or turned its page has seen its verdict, before a reload if not since.
    let is_asked = predicts && guess.is_none() && !store.is_own && page == 0 && turned_to.is_none();
    Schooling { hides_verdict: is_asked && (sitting.is_some() || lessons.is_none()), sitting }
}
