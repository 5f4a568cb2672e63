//! Reading a lesson's Markdown: headings, `> Key: value` fields, paragraphs and fences, and nothing else.
//!
//! A lesson that is still being written can be read too. Its test tells what it lacks.

use std::fmt;
use std::str::FromStr;

use crate::{Anchor, Answer, Case, Ending, FORMAT, File, Goal, GoalKind, Lesson, MANIFEST, Note};

pub const MOST_BYTES: usize = 16 << 20;
/// Each goal or wrong answer can cost a replay, and a lesson may come from a stranger.
const MOST_OF_EACH: usize = 50;
const PANES: [&str; 11] = [
    MANIFEST,
    "schema",
    "plan",
    "response",
    "error",
    "state",
    "before",
    "live",
    "webhook",
    "second-plan",
    "provider-schema",
];
const BEHAVIOURS: [&str; 5] =
    ["omit-empty", "omit-zero", "empty-structs", "normalise-durations", "normalise-quantities"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonError {
    line: usize,
    cause: String,
}

impl fmt::Display for LessonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}: {}.", self.line, self.cause)
    }
}

impl std::error::Error for LessonError {}

fn fault<T>(line: usize, cause: impl Into<String>) -> Result<T, LessonError> {
    Err(LessonError { line, cause: cause.into() })
}

#[derive(Default)]
struct Section<'a> {
    line: usize,
    level: usize,
    heading: &'a str,
    fields: Vec<Field<'a>>,
    prose: String,
    fences: Vec<Fence<'a>>,
}

struct Field<'a> {
    line: usize,
    key: &'a str,
    value: &'a str,
}

struct Fence<'a> {
    line: usize,
    language: &'a str,
    /// What follows the language.
    label: &'a str,
    text: String,
}

impl Lesson {
    /// Whether a text is meant as a lesson, be it sound or not.
    pub fn recognises(text: &str) -> bool {
        let mut start = text.trim_start_matches('\u{feff}').trim_start().lines().take(12);
        start.next().is_some_and(|line| line.starts_with("# "))
            && start.any(|line| line.starts_with("> Verdict: ") || line.starts_with("> Format: "))
    }
}

impl FromStr for Lesson {
    type Err = LessonError;

    fn from_str(text: &str) -> Result<Lesson, LessonError> {
        if text.len() > MOST_BYTES {
            return fault(1, format!("a lesson may have {} MB at most", MOST_BYTES >> 20));
        }
        // The files in a lesson may have other line endings than the lesson, so its own first line decides.
        let is_from_windows = text.split('\n').next().is_some_and(|line| line.ends_with('\r'));
        let text = if is_from_windows { text.replace("\r\n", "\n") } else { text.to_owned() };
        let sections = sections(text.trim_start_matches('\u{feff}'))?;
        // A later format may give everything else another shape.
        let version = sections.iter().take(1).flat_map(|head| &head.fields).find(|field| field.key == "Format");
        if let Some(Field { line, value, .. }) = version.filter(|field| field.value.parse() != Ok(FORMAT)) {
            return fault(
                *line,
                format!("this lesson has format {value}, which needs a newer Morphscope than this one"),
            );
        }
        let (told, answers) = sections.split_at(sections.iter().position(|it| it.level > 2).unwrap_or(sections.len()));
        let ([head, notes @ .., task], [solution, wrong @ ..]) = (told, answers) else {
            return fault(1, "a lesson needs a `#` title, a `##` task and a `### Solution`");
        };
        if task.fields.len().max(wrong.len()).max(notes.len()) > MOST_OF_EACH {
            return fault(task.line, format!("a lesson may have {MOST_OF_EACH} notes, goals and wrong answers each"));
        }
        let mut lesson = Lesson { title: head.heading.to_owned(), ..Lesson::default() };
        head.fields.iter().try_for_each(|field| field.set(&mut lesson))?;
        lesson.case.files = head.fences.iter().map(Fence::file).collect::<Result<_, _>>()?;
        Ok(Lesson {
            introduction: head.text(),
            notes: notes.iter().map(Section::note).collect::<Result<_, _>>()?,
            task: task.text(),
            goals: task.fields.iter().filter(|it| it.key != "Applies").map(Field::goal).collect::<Result<_, _>>()?,
            solution: solution.answer(&lesson.case)?,
            wrong_answers: wrong.iter().map(|section| section.answer(&lesson.case)).collect::<Result<_, _>>()?,
            ..lesson
        })
    }
}

fn sections(text: &str) -> Result<Vec<Section<'_>>, LessonError> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    let mut lines = (1..).zip(text.split('\n'));
    while let Some((line, text)) = lines.next() {
        let leading = |sign: char| text.len() - text.trim_start_matches(sign).len();
        if let level @ 1.. = leading('#') {
            sections.push(Section { line, level, heading: text[level..].trim(), ..Section::default() });
            continue;
        }
        let Some(section) = sections.last_mut() else { continue };
        if let Some(field) = text.strip_prefix('>') {
            let (key, value) = field.split_once(':').unwrap_or((field, ""));
            section.fields.push(Field { line, key: key.trim(), value: value.trim() });
        } else if let ticks @ 3.. = leading('`') {
            let (language, label) = text[ticks..].trim().split_once(' ').unwrap_or((text[ticks..].trim(), ""));
            let mut body = String::new();
            loop {
                match lines.next() {
                    Some((_, inside)) if inside.trim_end() == &text[..ticks] => break,
                    Some((_, inside)) => body.extend([inside, "\n"]),
                    None => return fault(line, "this fence is never closed"),
                }
            }
            section.fences.push(Fence { line, language, label: label.trim(), text: body });
        } else {
            section.prose.extend([text.strip_prefix('\\').unwrap_or(text), "\n"]);
        }
    }
    Ok(sections)
}

impl Field<'_> {
    /// The pieces that stand between backticks. One that holds a backtick has it as `&#96;`.
    fn quoted(&self) -> Vec<String> {
        self.value.split('`').skip(1).step_by(2).map(|piece| piece.replace("&#96;", "`")).collect()
    }

    fn set(&self, lesson: &mut Lesson) -> Result<(), LessonError> {
        let (case, word) = (&mut lesson.case, self.value.trim_matches('`').to_owned());
        match (self.key, &self.quoted()[..]) {
            ("Format", _) => {}
            ("Group", _) => self.value.clone_into(&mut lesson.group),
            ("Cause", _) => lesson.cause = word,
            ("Verdict", _) => match Ending::ALL.into_iter().find(|ending| ending.words() == word) {
                Some(ending) => lesson.verdict = ending,
                None => {
                    let all = Ending::ALL.map(Ending::words).join(", ");
                    return fault(self.line, format!("there is no verdict `{word}`. Write one of: {all}"));
                }
            },
            ("Provider", _) => case.release = Some(word),
            ("Kubernetes", _) => case.kubernetes = Some(word),
            ("Resource", [address]) => case.resource = Some(address.clone()),
            ("Assume", [reference, value]) => _ = case.assumptions.insert(reference.clone(), value.clone()),
            ("Webhook", _) if BEHAVIOURS.contains(&&*word) => case.webhook_behaviours.push(word),
            ("No CRD installed", _) => case.no_crd_installed = true,
            (key, _) => return fault(self.line, format!("`{key}` with this value is no field of a lesson")),
        }
        Ok(())
    }

    fn goal(&self) -> Result<Goal, LessonError> {
        let Some(kind) = GoalKind::ALL.into_iter().find(|kind| kind.words().0 == self.key) else {
            let all = GoalKind::ALL.map(|kind| kind.words().0).join(", ");
            return fault(self.line, format!("`{}` is no goal. Write one of: {all}", self.key));
        };
        match (&self.quoted()[..], kind.has_value()) {
            ([subject, value], true) => Ok(Goal { kind, subject: subject.clone(), value: value.clone() }),
            ([subject], false) => Ok(Goal { kind, subject: subject.clone(), value: String::new() }),
            (_, true) => fault(self.line, "this goal needs a path and a value, each in backticks"),
            (_, false) => fault(self.line, "this goal needs a path in backticks"),
        }
    }
}

impl Fence<'_> {
    fn file(&self) -> Result<File, LessonError> {
        match self.label.split_once(' ') {
            Some((pane, name)) if PANES.contains(&pane) => {
                Ok(File { pane: pane.to_owned(), name: name.to_owned(), text: self.text.clone() })
            }
            _ => fault(self.line, "a file's fence needs a language, a pane and a name, as in `hcl manifest main.tf`"),
        }
    }

    /// A diff is one stretch of lines that start with a space, `-` or `+`. Any other fence is the whole new text.
    fn applied_to(&self, old: &str) -> Result<String, LessonError> {
        if self.language != "diff" {
            return Ok(self.text.clone());
        }
        let without = |sign: char| {
            let lines = self.text.split_inclusive('\n').filter(|line| !line.starts_with(sign));
            String::from_iter(lines.map(|line| line.strip_prefix([' ', '-', '+']).unwrap_or(line)))
        };
        match old.matches(&without('+')).count() {
            1 => Ok(old.replace(&without('+'), &without('-'))),
            places => fault(self.line, format!("this diff fits {places} places in `{}`, and must fit one", self.label)),
        }
    }
}

impl Section<'_> {
    fn text(&self) -> String {
        let paragraphs = self.prose.split("\n\n").map(|paragraph| paragraph.trim_matches('\n'));
        Vec::from_iter(paragraphs.filter(|paragraph| !paragraph.is_empty())).join("\n\n")
    }

    fn note(&self) -> Result<Note, LessonError> {
        let first = self.fields.first().map(|field| (field.key, field.quoted())).unwrap_or_default();
        let anchor = match (first.0, &first.1[..]) {
            ("Step", [rule, path @ ..]) => Anchor::Step { rule: rule.clone(), path: path.first().cloned() },
            ("Field", [path]) => Anchor::Field(path.clone()),
            ("Text", [text]) => Anchor::Text(text.clone()),
            _ => return fault(self.line, "a note needs `> Step:`, `> Field:` or `> Text:`"),
        };
        Ok(Note { title: self.heading.to_owned(), anchor, text: self.text() })
    }

    fn answer(&self, case: &Case) -> Result<Answer, LessonError> {
        let mut answer = Answer { text: self.text(), ..Answer::default() };
        for fence in &self.fences {
            if fence.label.is_empty() {
                return fault(fence.line, "an answer's fence needs a file's name, as in `diff main.tf`");
            }
            let old = answer.files.get(fence.label).map(String::as_str).or(case.text_of(fence.label));
            let new = fence.applied_to(old.unwrap_or_default())?;
            answer.files.insert(fence.label.to_owned(), new);
        }
        Ok(answer)
    }
}
