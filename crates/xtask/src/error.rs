//! Why a task stopped.

use std::fmt;
use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    Usage(String),
    /// A tool is absent, and there is no way to install it from here.
    Missing {
        tool: &'static str,
        advice: &'static str,
    },
    Start {
        command: String,
        cause: io::Error,
    },
    Failed {
        command: String,
        status: ExitStatus,
    },
    Read {
        path: PathBuf,
        cause: io::Error,
    },
    Write {
        path: PathBuf,
        cause: io::Error,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message) => f.write_str(message),
            Self::Missing { tool, advice } => write!(f, "{tool} is missing. {advice}"),
            Self::Start { command, cause } => write!(f, "could not start `{command}`: {cause}"),
            Self::Failed { command, status } => write!(f, "`{command}` failed ({status})"),
            Self::Read { path, cause } => write!(f, "could not read {}: {cause}", path.display()),
            Self::Write { path, cause } => write!(f, "could not write {}: {cause}", path.display()),
        }
    }
}

impl std::error::Error for Error {}
