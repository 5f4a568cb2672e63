//! What the analysis stood on, and what it lacked.

use std::fmt;

use morphscope_syntax::{Problem, Span};
use serde::{Deserialize, Serialize};

use crate::outcome::Outcome;
use crate::scenario::{Provenance, Role, Scenario};

/// The release of the provider, or of Kubernetes, that was replayed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChosenRelease {
    /// Such as `3.1.0`.
    pub version: String,
    /// Why this one, as a phrase: "the newest that `~> 2.25` allows".
    pub reason: String,
    /// `Observed` if an input or the user chose it, and else `Assumed`.
    pub provenance: Provenance,
}

/// Input that could not be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InputProblem {
    /// The file's name, or the option at fault.
    pub input: String,
    /// `None` for an option.
    pub span: Option<Span>,
    /// From 1.
    pub line: Option<usize>,
    /// From 1.
    pub column: Option<usize>,
    /// What is wrong, as a sentence.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// The role that this text would fit, when it was given in the wrong one.
    pub belongs_in: Option<Role>,
}

impl InputProblem {
    /// A problem with a choice, which has no place in a text.
    #[doc(hidden)]
    pub fn in_option(option: &str, message: impl Into<String>) -> InputProblem {
        let (input, message) = (option.to_owned(), message.into());
        InputProblem { input, span: None, line: None, column: None, message, hint: None, belongs_in: None }
    }

    #[doc(hidden)]
    pub fn in_text(problem: Problem, scenario: &Scenario) -> InputProblem {
        let source = scenario.source(problem.span.source);
        let place = source.as_ref().map(|source| source.line_column(problem.span.start as usize));
        InputProblem {
            span: Some(problem.span),
            line: place.map(|(line, _)| line),
            column: place.map(|(_, column)| column),
            hint: problem.hint,
            ..InputProblem::in_option(source.as_ref().map_or("", |source| &source.name), problem.message)
        }
    }
}

/// As `main.tf:3:7: message`.
impl fmt::Display for InputProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.input)?;
        [self.line, self.column].into_iter().flatten().try_for_each(|number| write!(f, ":{number}"))?;
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for InputProblem {}

/// Evidence that would settle an open question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Missing {
    /// Where its output belongs.
    pub role: Role,
    /// What is missing and why it matters, as a sentence.
    pub what: String,
    /// A shell command that prints it, with the user's text quoted.
    pub command: String,
}

impl Missing {
    #[doc(hidden)]
    pub fn new(role: Role, what: impl Into<String>, command: impl Into<String>) -> Missing {
        Missing { role, what: what.into(), command: command.into() }
    }
}

/// A reference that the configuration does not define, and what was taken for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assumption {
    /// Its key in [`Scenario::assumptions`], such as `module.eks.arn`.
    pub reference: String,
    /// Where the configuration uses it.
    pub span: Option<Span>,
    /// What is in force, written as for `--assume`.
    pub value: String,
    /// What is taken when the user does not choose.
    pub default: String,
    /// Whether the user chose the value, an error proves it, or it is the default.
    pub provenance: Provenance,
    /// Other choices that change a verdict. Empty when no verdict depends on this reference.
    pub otherwise: Vec<AssumptionOutcome>,
}

/// The verdict under another assumption.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AssumptionOutcome {
    /// The other choice, written as for `--assume`.
    pub value: String,
    /// The resource whose verdict changes.
    pub address: String,
    /// Its outcome with the other choice.
    pub outcome: Outcome,
    /// That verdict in a sentence.
    pub headline: String,
}
