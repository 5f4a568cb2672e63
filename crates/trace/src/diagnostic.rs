//! A message as Terraform or the provider prints it.

#![warn(missing_docs)]

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    /// One release of the provider sends a severity that Terraform has no name for.
    Unknown,
}

/// Upstream's words only. What Morphscope has to say goes in events and findings.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub summary: String,
    pub detail: String,
}

impl Diagnostic {
    pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Error, summary: summary.into(), detail: detail.into() }
    }

    pub fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, summary: summary.into(), detail: detail.into() }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Whether a panic is Terraform's own. Its message then names `cty` types, which the provider does not use.
pub fn is_terraform_panic(message: &str) -> bool {
    message.contains(" element types (cty.")
}

/// One way in which a run's diagnostics can be printed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Printed {
    pub diagnostics: Vec<Diagnostic>,
    /// The panic message: the provider's, unless [`is_terraform_panic`].
    pub panic: Option<String>,
}

impl Printed {
    pub fn new(diagnostics: Vec<Diagnostic>, panic: Option<String>) -> Printed {
        Printed { diagnostics, panic }
    }

    pub fn is_failure(&self) -> bool {
        self.panic.is_some() || self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Whether both say the same, in whatever order.
    pub fn same_words(&self, other: &Printed) -> bool {
        fn sorted(printed: &Printed) -> Vec<&Diagnostic> {
            let mut diagnostics: Vec<_> = printed.diagnostics.iter().collect();
            diagnostics.sort();
            diagnostics
        }
        self.panic == other.panic && sorted(self) == sorted(other)
    }
}
