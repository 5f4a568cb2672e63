//! A guided reproduction, and how far the student's draft has come with it. `docs/lessons.md` has the file format.

mod read;

pub use read::LessonError;
use serde::{Deserialize, Serialize};

use crate::{Draft, Place, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub title: String,
    pub group: String,
    /// What the draft does as it stands, and the id of the finding that says why.
    pub verdict: Verdict,
    pub cause: String,
    /// Paragraphs that do not give the verdict away.
    pub introduction: Vec<String>,
    pub draft: Draft,
    pub notes: Vec<LessonNote>,
    pub task: Vec<String>,
    pub goals: Vec<Goal>,
    pub solution: Solution,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonNote {
    pub title: String,
    pub anchor: Anchor,
    pub paragraphs: Vec<String>,
}

/// What a note is about. It is looked for in each new trace, since a step's number changes with the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anchor {
    /// The first step with this rule, at this path if there is one.
    Step { rule: String, path: Option<String> },
    /// A piece of an input, for a resource that has no trace.
    Text(String),
}

/// Something that has to hold for the lesson to count as fixed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// The run applies, and the next plan is empty.
    Applies,
    /// The request has this JSON at this pointer.
    Sends {
        pointer: String,
        json: String,
    },
    /// The configuration has this text outside its comments.
    Has(String),
    Lacks(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    pub paragraphs: Vec<String>,
    /// The file of the manifest pane that `diff` edits.
    pub file: String,
    /// Lines that start with a space, `-` or `+`.
    pub diff: String,
}

impl Goal {
    pub fn sentence(&self) -> String {
        match self {
            Goal::Applies => "It applies, and the next plan is empty".to_owned(),
            Goal::Sends { pointer, json } => {
                format!(
                    "`{}` is sent as `{json}`",
                    pointer.trim_start_matches('/').replace('/', ".").replace("~1", "/")
                )
            }
            Goal::Has(text) => format!("The configuration has `{text}`"),
            Goal::Lacks(text) => format!("The configuration has no `{text}`"),
        }
    }
}

/// Finds a lesson's anchors in the present analysis, and checks its goals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FollowLesson {
    pub anchors: Vec<Anchor>,
    pub goals: Vec<Goal>,
}
query!(FollowLesson, "follow-lesson", Progress);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// For each anchor, where it is now.
    pub targets: Vec<Option<LessonTarget>>,
    /// For each goal.
    pub met: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LessonTarget {
    Step(usize),
    Text(Place),
}

impl Lesson {
    pub fn query(&self) -> FollowLesson {
        FollowLesson { anchors: self.notes.iter().map(|note| note.anchor.clone()).collect(), goals: self.goals.clone() }
    }
}
