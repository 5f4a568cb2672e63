//! A lesson: a case, notes on its steps, and a task. `docs/lessons.md` specifies its Markdown.
//!
//! The page links this crate, so it holds none of the analysis. `morphscope-judge` replays what it describes.

mod goal;
mod read;
mod write;

use std::collections::BTreeMap;

pub use goal::{Goal, GoalKind, Mark, Trial, TrialMarks};
pub use read::{LessonError, MOST_BYTES};
use serde::{Deserialize, Serialize};

/// The version of the Markdown.
const FORMAT: u32 = 1;
/// The pane that holds the configuration, which is all that a student edits.
pub const MANIFEST: &str = "manifest";

/// Its prose is paragraphs with blank lines between them, and code in `backticks`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lesson {
    pub title: String,
    pub group: String,
    /// What the case does as it stands, and the id of the finding that says why, if there is one.
    pub verdict: Ending,
    pub cause: String,
    /// It does not give the verdict away.
    pub introduction: String,
    pub case: Case,
    pub notes: Vec<Note>,
    pub task: String,
    pub goals: Vec<Goal>,
    pub solution: Answer,
    pub wrong_answers: Vec<Answer>,
}

/// A scenario, in the words of the Markdown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    pub files: Vec<File>,
    pub release: Option<String>,
    pub kubernetes: Option<String>,
    pub resource: Option<String>,
    pub assumptions: BTreeMap<String, String>,
    pub webhook_behaviours: Vec<String>,
    pub no_crd_installed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub pane: String,
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Applies,
    NeverSettles,
    PlanFails,
    ApplyFails,
    Panics,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub title: String,
    pub anchor: Anchor,
    pub text: String,
}

/// What a note is about. It is looked for in each new trace, since a step's number changes with the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anchor {
    /// The first step with this rule, at this path if there is one.
    Step {
        rule: String,
        path: Option<String>,
    },
    Field(String),
    /// A piece of an input.
    Text(String),
}

/// The solution, or an answer that the goals must refuse.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// Why it works, or why it is wrong.
    pub text: String,
    /// The new text of each file of the configuration that it changes, by name.
    pub files: BTreeMap<String, String>,
}

impl Ending {
    pub const ALL: [Ending; 5] =
        [Ending::Applies, Ending::NeverSettles, Ending::PlanFails, Ending::ApplyFails, Ending::Panics];

    pub fn words(self) -> &'static str {
        match self {
            Ending::Applies => "applies",
            Ending::NeverSettles => "never settles",
            Ending::PlanFails => "plan fails",
            Ending::ApplyFails => "apply fails",
            Ending::Panics => "provider panics",
        }
    }
}

impl Case {
    /// The text of a file of the configuration.
    pub fn text_of(&self, name: &str) -> Option<&str> {
        self.files.iter().find(|file| file.pane == MANIFEST && file.name == name).map(|file| &*file.text)
    }

    #[must_use]
    pub fn with(&self, answer: &Answer) -> Case {
        let mut case = self.clone();
        for (name, text) in &answer.files {
            match case.files.iter_mut().find(|file| file.pane == MANIFEST && file.name == *name) {
                Some(file) => file.text.clone_from(text),
                None => case.files.push(File { pane: MANIFEST.to_owned(), name: name.clone(), text: text.clone() }),
            }
        }
        case
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LESSON: &str =
        "# Title\n> Verdict: applies\n\n```hcl manifest main.tf\na = 1\nb = 1\n```\n## Task\n### Solution\n";

    #[test]
    fn any_text_survives_being_written_and_read() {
        let awkward = "# no heading\n> Verdict: no field\n\n```\n\\# <script>`é`".to_owned();
        let file = File { pane: "second-plan".into(), name: "a b.json".into(), text: "````\n# x\r\n".into() };
        let answer = Answer { text: awkward.clone(), files: [("main.tf".into(), String::new())].into() };
        let goal = |kind| Goal { kind, subject: "a[\"b` as `\"]".into(), value: "`\"`".into() };
        let anchors = [Anchor::Field("a.b".into()), Anchor::Step { rule: "drift".into(), path: None }];
        let mut lesson: Lesson = LESSON.parse().unwrap();
        lesson.case.files.push(file);
        lesson.case.assumptions.insert("var.a".into(), "unknown(string)".into());
        (lesson.case.release, lesson.case.no_crd_installed) = (Some("~> 2.25".into()), true);
        lesson.notes = anchors.map(|anchor| Note { title: "Solution".into(), anchor, text: awkward.clone() }).into();
        lesson.goals = [GoalKind::With, GoalKind::Sends].map(goal).into();
        (lesson.introduction, lesson.solution, lesson.wrong_answers) = (awkward, answer.clone(), vec![answer]);
        assert_eq!(lesson.to_string().parse(), Ok(lesson));
        assert_eq!(Lesson::default().to_string().parse(), Ok(Lesson::default()));
    }

    #[test]
    fn a_file_as_windows_saves_it_is_the_same_lesson() {
        let text = format!("{LESSON}```diff main.tf\n-b = 1\n+b = 2\n```\n");
        let lesson: Lesson = text.parse().unwrap();
        assert_eq!(lesson.solution.files["main.tf"], "a = 1\nb = 2\n");
        assert_eq!(format!("\u{feff}{}", text.replace('\n', "\r\n")).parse(), Ok(lesson));
    }

    #[test]
    fn a_fault_is_told_with_its_line() {
        let error = |text: String| text.parse::<Lesson>().unwrap_err().to_string();
        assert!(error(LESSON.replace("applies", "explodes")).starts_with("Line 2: there is no verdict `explodes`"));
        assert!(error(LESSON.replace("Verdict: applies", "Format: 2")).contains("needs a newer Morphscope"));
        assert!(error(LESSON.replace("## Task", "## Task\n> Has: `a`")).starts_with("Line 9: `Has` is no goal"));
        assert!(
            error(format!("{LESSON}```diff main.tf\n-c = 1\n```\n")).starts_with("Line 10: this diff fits 0 places")
        );
        assert!(error(format!("{LESSON}```hcl main.tf\n")).starts_with("Line 10: this fence is never closed"));
    }
}
