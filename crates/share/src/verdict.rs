//! How a run ends, without the particulars. Two scenarios with equal verdicts show the same thing.

use std::collections::BTreeSet;

use morphscope_diagnose::Diagnosis;
use morphscope_report::{NextPlan, Outcome};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome,
    next_plan: Option<NextPlan>,
    /// The [`gist`] of the panic and of each error.
    messages: BTreeSet<String>,
}

impl Verdict {
    pub fn of(run: &Diagnosis) -> Verdict {
        Verdict::reworded(run, str::to_owned)
    }

    /// With its messages as `reword` gives them.
    pub fn reworded(run: &Diagnosis, reword: impl Fn(&str) -> String) -> Verdict {
        let errors = run.printed.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let texts = errors.map(|error| format!("{}: {}", error.summary, error.detail)).chain(run.printed.panic.clone());
        let messages = texts.map(|text| gist(&reword(&text).replace(&reword(&run.address), "")));
        Verdict { outcome: run.outcome, next_plan: run.next_plan(), messages: messages.collect() }
    }

    /// It fails, or it never settles.
    pub fn is_trouble(&self) -> bool {
        self.outcome.is_failure() || matches!(self.next_plan, Some(NextPlan::Changes | NextPlan::Failed))
    }
}

/// A message without its numbers, and with only the kind of each value or type that it dumps.
fn gist(message: &str) -> String {
    let mut gist = String::new();
    let mut rest = message;
    while let Some(letter) = rest.chars().next() {
        if rest.starts_with("cty.") || rest.starts_with("tftypes.") {
            let arguments = rest.trim_start_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '.');
            gist.push_str(&rest[..rest.len() - arguments.len()]);
            rest = after_brackets(arguments);
        } else {
            gist.extend(Some(letter).filter(|letter| !letter.is_ascii_digit()));
            rest = &rest[letter.len_utf8()..];
        }
    }
    gist
}

/// Skips the bracketed groups that a text starts with.
fn after_brackets(text: &str) -> &str {
    let (mut depth, mut quoted, mut escaped) = (0_usize, false, false);
    for (offset, letter) in text.char_indices() {
        match letter {
            '(' | '[' | '{' | '<' if !quoted => depth += 1,
            _ if depth == 0 => return &text[offset..],
            '"' if !escaped => quoted = !quoted,
            ')' | ']' | '}' | '>' if !quoted => depth -= 1,
            _ => {}
        }
        escaped = letter == '\\' && !escaped;
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::gist;

    #[test]
    fn a_gist_keeps_the_path_and_the_kinds_of_values() {
        let message = r#".object.ports[12]: was cty.ListVal([]cty.Value{cty.StringVal("a)\"")}), but now null."#;
        assert_eq!(gist(message), ".object.ports[]: was cty.ListVal, but now null.");
        let panic = r#"can't use tftypes.Object["a":tftypes.String]<"a":tftypes.String<"x">> as tftypes.String"#;
        assert_eq!(gist(panic), "can't use tftypes.Object as tftypes.String");
    }
}
