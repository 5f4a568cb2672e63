//! Why a command could not do its work.

use std::fmt::Display;
use std::io;
use std::path::Path;

use morphscope::InputProblem;

pub const FAILS: u8 = 1;
pub const BAD_INPUT: u8 = 2;
pub const UNDECIDED: u8 = 3;

#[derive(Clone, Debug)]
pub struct Error {
    /// The file or the option at fault.
    pub input: Option<String>,
    pub message: String,
    pub hint: Option<String>,
    pub status: u8,
}

impl Error {
    pub fn new(message: impl Display) -> Error {
        Error { input: None, message: message.to_string(), hint: None, status: BAD_INPUT }
    }

    pub fn about(input: impl Display, message: impl Display) -> Error {
        Error { input: Some(input.to_string()), ..Error::new(message) }
    }

    /// `doing` completes "Cannot …".
    pub fn io(path: &Path, doing: &str, error: &io::Error) -> Error {
        let described = error.to_string();
        let cause = described.split(" (os error").next().unwrap_or_default().to_lowercase();
        Error::about(path.display(), format!("Cannot {doing}: {cause}."))
    }

    pub fn to_problem(&self) -> InputProblem {
        let mut problem = InputProblem::in_option(self.input.as_deref().unwrap_or_default(), &self.message);
        problem.hint.clone_from(&self.hint);
        problem
    }

    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Error {
        Error { hint: Some(hint.into()), ..self }
    }
}
