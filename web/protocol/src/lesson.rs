//! Following a lesson, and writing one.

use std::collections::BTreeMap;
use std::rc::Rc;

pub use morphscope_lesson::{Anchor, Answer, Case, Ending, Goal, GoalKind, Lesson, Mark, Note, TrialMarks};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Choices, Document, Draft, Pane, Place, Verdict};

/// The lesson that a draft belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InLesson {
    /// One of the site's own, by its name.
    Ours(String),
    /// Somebody else's, from a link or a file.
    Theirs(Rc<Lesson>),
    /// The user is its teacher.
    Writing(Rc<Lesson>),
}

/// For each of these anchors, where it is in the present analysis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindAnchors(pub Vec<Anchor>);
query!(FindAnchors, "find-anchors", Vec<Option<LessonTarget>>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LessonTarget {
    Step(usize),
    Field(String),
    Text(Place),
}

/// Judges the draft as an answer to this lesson.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkAnswer(pub Rc<Lesson>);
query!(MarkAnswer, "mark-answer", Marked, SLOW);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marked {
    pub trials: Vec<TrialMarks>,
    /// Whether nothing but the configuration and the provider's release has been changed.
    pub keeps_the_rest: bool,
    /// The lesson's solution, as a unified diff.
    pub solution: String,
}

/// A lesson with the draft for its case, without its secrets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BeginLesson;
query!(BeginLesson, "begin-lesson", Result<Lesson, String>, SLOW);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestLesson {
    pub lesson: Rc<Lesson>,
    /// The address of this site.
    pub base: String,
}
query!(TestLesson, "test-lesson", Tested, SLOW);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tested {
    pub faults: Vec<String>,
    /// The link, or its length if that is too great to pass on.
    pub link: Result<String, usize>,
}

impl From<Ending> for Verdict {
    fn from(ending: Ending) -> Verdict {
        match ending {
            Ending::Applies => Verdict::Applies,
            Ending::NeverSettles => Verdict::NeverSettles,
            Ending::PlanFails => Verdict::PlanFails,
            Ending::ApplyFails => Verdict::ApplyFails,
            Ending::Panics => Verdict::Panics,
        }
    }
}

/// A lesson names panes and behaviours as their JSON does.
fn named<T: DeserializeOwned>(word: &str) -> Option<T> {
    serde_json::from_value(word.into()).ok()
}

impl Draft {
    /// A lesson's case as it starts.
    pub fn of_case(case: &Case, lesson: InLesson) -> Draft {
        let choices = Choices {
            release: case.release.clone(),
            kubernetes: case.kubernetes.clone(),
            resource: case.resource.clone(),
            assumptions: case.assumptions.clone(),
            webhook_behaviours: case.webhook_behaviours.iter().filter_map(|word| named(word)).collect(),
            no_crd_installed: case.no_crd_installed,
        };
        let mut draft = Draft { choices, lesson: Some(lesson), ..Draft::default() };
        for file in &case.files {
            draft.put(Document::new(named(&file.pane).unwrap_or_default(), &*file.name, &*file.text));
        }
        draft
    }

    /// The files of the configuration that differ from a case's. One that was removed is empty.
    pub fn changes_to(&self, case: &Case) -> BTreeMap<String, String> {
        let names = case.files.iter().map(|file| &file.name).filter(|name| case.text_of(name).is_some());
        let mut files = BTreeMap::from_iter(names.map(|name| (name.clone(), String::new())));
        files.extend(self.in_pane(Pane::Manifest).map(|document| (document.name.clone(), document.text.to_string())));
        files.retain(|name, text| case.text_of(name).unwrap_or_default().trim() != text.trim());
        files
    }

    /// A student is left to find the fix.
    pub fn hides_fixes(&self) -> bool {
        matches!(self.lesson, Some(InLesson::Ours(_) | InLesson::Theirs(_)))
    }
}
