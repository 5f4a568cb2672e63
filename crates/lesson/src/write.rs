//! Writing a lesson as the Markdown that `read` takes.

use std::fmt::{self, Formatter};

use crate::{Anchor, Answer, FORMAT, Lesson};

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let case = &self.case;
        writeln!(f, "# {}\n\n> Format: {FORMAT}", one_line(&self.title))?;
        if !self.group.is_empty() {
            writeln!(f, "> Group: {}", one_line(&self.group))?;
        }
        writeln!(f, "> Verdict: {}", self.verdict.words())?;
        let cause = Some(self.cause.clone()).filter(|cause| !cause.is_empty());
        let choices = [
            ("Cause", &cause),
            ("Provider", &case.release),
            ("Kubernetes", &case.kubernetes),
            ("Resource", &case.resource),
        ];
        for (key, value) in choices {
            value.iter().try_for_each(|value| writeln!(f, "> {key}: {}", quoted(value)))?;
        }
        for (reference, value) in &case.assumptions {
            writeln!(f, "> Assume: {} as {}", quoted(reference), quoted(value))?;
        }
        case.webhook_behaviours.iter().try_for_each(|behaviour| writeln!(f, "> Webhook: {}", quoted(behaviour)))?;
        if case.no_crd_installed {
            writeln!(f, "> No CRD installed")?;
        }
        prose(f, &self.introduction)?;
        case.files.iter().try_for_each(|file| fence(f, &format!("{} {}", file.pane, file.name), &file.text))?;
        for note in &self.notes {
            writeln!(f, "\n## {}\n", one_line(&note.title))?;
            match &note.anchor {
                Anchor::Step { rule, path: Some(path) } => writeln!(f, "> Step: {} at {}", quoted(rule), quoted(path)),
                Anchor::Step { rule, path: None } => writeln!(f, "> Step: {}", quoted(rule)),
                Anchor::Field(path) => writeln!(f, "> Field: {}", quoted(path)),
                Anchor::Text(text) => writeln!(f, "> Text: {}", quoted(text)),
            }?;
            prose(f, &note.text)?;
        }
        writeln!(f, "\n## Now fix it\n\n> Applies")?;
        for goal in &self.goals {
            let value = if goal.kind.has_value() { format!(" as {}", quoted(&goal.value)) } else { String::new() };
            writeln!(f, "> {}: {}{value}", goal.kind.words().0, quoted(&goal.subject))?;
        }
        prose(f, &self.task)?;
        answer(f, "Solution", &self.solution)?;
        self.wrong_answers.iter().try_for_each(|wrong| answer(f, "Wrong answer", wrong))
    }
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}

fn quoted(text: &str) -> String {
    format!("`{}`", one_line(text).replace('`', "&#96;"))
}

/// A backslash keeps a line of prose from being read as anything else.
fn prose(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    let is_special = |line: &str| ["#", ">", "```", "\\"].iter().any(|sign| line.starts_with(sign));
    if !text.trim().is_empty() {
        writeln!(f)?;
    }
    text.trim().lines().try_for_each(|line| writeln!(f, "{}{line}", if is_special(line) { "\\" } else { "" }))
}

fn fence(f: &mut Formatter<'_>, label: &str, text: &str) -> fmt::Result {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or_default();
    let (ticks, label) = ("`".repeat(3.max(longest + 1)), one_line(label));
    let language = match label.rsplit('.').next().unwrap_or_default() {
        "tf" | "tfvars" | "tofu" | "hcl" => "hcl",
        "yaml" | "yml" => "yaml",
        "json" => "json",
        _ => "text",
    };
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    writeln!(f, "\n{ticks}{language} {label}\n{text}{end}{ticks}")
}

fn answer(f: &mut Formatter<'_>, heading: &str, answer: &Answer) -> fmt::Result {
    writeln!(f, "\n### {heading}")?;
    prose(f, &answer.text)?;
    answer.files.iter().try_for_each(|(name, text)| fence(f, name, text))
}
