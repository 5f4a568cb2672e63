//! A message as Terraform or the provider prints it.

#![warn(missing_docs)]

use serde::{Deserialize, Serialize};

/// How grave a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// It ends the run.
    Error,
    /// The run goes on.
    Warning,
    /// One release of the provider sends a severity that Terraform has no name for.
    Unknown,
}

/// Upstream's words only. What Morphscope has to say goes in events and findings.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Diagnostic {
    /// Whether it ends the run.
    pub severity: Severity,
    /// What follows `Error:` or `Warning:`.
    pub summary: String,
    /// The paragraphs below that, not wrapped.
    pub detail: String,
}

impl Diagnostic {
    /// A diagnostic that ends the run.
    pub fn error(summary: impl Into<String>, detail: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Error, summary: summary.into(), detail: detail.into() }
    }

    /// A diagnostic that does not.
    pub fn warning(summary: impl Into<String>, detail: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, summary: summary.into(), detail: detail.into() }
    }

    /// Whether it ends the run.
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
    /// In the order in which they are printed.
    pub diagnostics: Vec<Diagnostic>,
    /// The panic message: the provider's, unless [`is_terraform_panic`].
    pub panic: Option<String>,
}

impl Printed {
    /// The diagnostics, and the panic that follows them.
    pub fn new(diagnostics: Vec<Diagnostic>, panic: Option<String>) -> Printed {
        Printed { diagnostics, panic }
    }

    /// Whether there is a panic or an error.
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
