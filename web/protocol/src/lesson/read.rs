//! A lesson's Markdown: headings, `> Key: value` fields, paragraphs and fenced files, and nothing else.

use std::fmt;
use std::str::FromStr;

use super::{Anchor, Goal, Lesson, LessonNote, Solution};
use crate::{Document, Draft, Pane, Verdict};

/// What is wrong with a lesson, and under which heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonError {
    heading: String,
    cause: String,
}

impl fmt::Display for LessonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Under “{}”: {}.", self.heading, self.cause)
    }
}

impl std::error::Error for LessonError {}

#[derive(Default)]
struct Section<'a> {
    heading: &'a str,
    fields: Vec<(&'a str, &'a str)>,
    paragraphs: Vec<String>,
    /// Each fence's words and its text.
    fences: Vec<(Vec<&'a str>, String)>,
}

impl FromStr for Lesson {
    type Err = LessonError;

    fn from_str(text: &str) -> Result<Lesson, LessonError> {
        let [head, notes @ .., task, solution] = &sections(text)[..] else {
            return Err(Section::default().error("a lesson needs a title, a task and a solution"));
        };
        let documents = head.fences.iter().map(|(words, text)| match words[..] {
            [_, pane, name] => Ok(Document::new(head.pane(pane)?, name, text.as_str())),
            _ => Err(head.error("a file's fence needs a language, a pane and a name")),
        });
        Ok(Lesson {
            title: head.heading.to_owned(),
            group: head.field("Group")?.to_owned(),
            verdict: head.verdict()?,
            cause: head.field("Cause")?.trim_matches('`').to_owned(),
            introduction: head.paragraphs.clone(),
            draft: Draft { documents: documents.collect::<Result<_, _>>()?, ..Draft::default() },
            notes: notes.iter().map(Section::note).collect::<Result<_, _>>()?,
            task: task.paragraphs.clone(),
            goals: task.fields.iter().map(|(key, value)| task.goal(key, value)).collect::<Result<_, _>>()?,
            solution: solution.solution()?,
        })
    }
}

fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        if line.starts_with('#') {
            sections.push(Section { heading: line.trim_start_matches('#').trim(), ..Section::default() });
            continue;
        }
        let Some(section) = sections.last_mut().filter(|_| !line.is_empty()) else { continue };
        if let Some(field) = line.strip_prefix("> ") {
            section.fields.push(field.split_once(": ").unwrap_or((field, "")));
        } else if let Some(words) = line.strip_prefix("```") {
            let body = lines.by_ref().take_while(|line| *line != "```").flat_map(|line| [line, "\n"]);
            section.fences.push((words.split_whitespace().collect(), body.collect()));
        } else {
            let rest = std::iter::from_fn(|| lines.next_if(|line| !line.is_empty()));
            section.paragraphs.push([line].into_iter().chain(rest).collect::<Vec<_>>().join(" "));
        }
    }
    sections
}

/// The pieces of a field that stand between backticks.
fn quoted(value: &str) -> Vec<String> {
    value.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

impl Section<'_> {
    fn error(&self, cause: impl Into<String>) -> LessonError {
        LessonError { heading: self.heading.to_owned(), cause: cause.into() }
    }

    fn field(&self, wanted: &str) -> Result<&str, LessonError> {
        let found = self.fields.iter().find(|(key, _)| *key == wanted);
        found.map(|(_, value)| *value).ok_or_else(|| self.error(format!("`> {wanted}:` is missing")))
    }

    fn pane(&self, word: &str) -> Result<Pane, LessonError> {
        let pane = Pane::ALL.into_iter().find(|pane| format!("{pane:?}").eq_ignore_ascii_case(&word.replace('-', "")));
        pane.ok_or_else(|| self.error(format!("there is no pane `{word}`")))
    }

    fn verdict(&self) -> Result<Verdict, LessonError> {
        match self.field("Verdict")? {
            "provider panics" => Ok(Verdict::Panics),
            "plan fails" => Ok(Verdict::PlanFails),
            "apply fails" => Ok(Verdict::ApplyFails),
            "never settles" => Ok(Verdict::NeverSettles),
            "applies" => Ok(Verdict::Applies),
            other => Err(self.error(format!("there is no verdict `{other}`"))),
        }
    }

    fn note(&self) -> Result<LessonNote, LessonError> {
        let (key, value) = self.fields.first().copied().unwrap_or_default();
        let anchor = match (key, &quoted(value)[..]) {
            ("Step", [rule, path @ ..]) => Anchor::Step { rule: rule.clone(), path: path.first().cloned() },
            ("Text", [text]) => Anchor::Text(text.clone()),
            _ => return Err(self.error("a note needs `> Step:` or `> Text:`")),
        };
        Ok(LessonNote { title: self.heading.to_owned(), anchor, paragraphs: self.paragraphs.clone() })
    }

    fn goal(&self, key: &str, value: &str) -> Result<Goal, LessonError> {
        match (key, &quoted(value)[..]) {
            ("Applies", []) => Ok(Goal::Applies),
            ("Sends", [pointer, json]) => Ok(Goal::Sends { pointer: pointer.clone(), json: json.clone() }),
            ("Has", [text]) => Ok(Goal::Has(text.clone())),
            ("Lacks", [text]) => Ok(Goal::Lacks(text.clone())),
            _ => Err(self.error(format!("`> {key}: {value}` is not a goal"))),
        }
    }

    fn solution(&self) -> Result<Solution, LessonError> {
        match self.fences.first().map(|(words, diff)| (&words[..], diff)) {
            Some((["diff", file], diff)) => {
                Ok(Solution { paragraphs: self.paragraphs.clone(), file: (*file).to_owned(), diff: diff.clone() })
            }
            _ => Err(self.error("the solution needs a `diff` fence with a file's name")),
        }
    }
}
