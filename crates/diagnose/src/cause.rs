//! What is always true of a cause, wherever it is found.

#![warn(missing_docs)]

use std::hash::{Hash, Hasher};

use morphscope_report::{Owner, Role};
use morphscope_terraform::check::Check;
use serde::Serialize;

/// An entry of the reference of causes. Its sentences set code in `backticks`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// Stable, such as `empty-value-dropped`. Findings name their cause by it.
    pub id: &'static str,
    /// Whose behaviour it is.
    pub owner: Owner,
    /// Whose it is instead, and a clause that says when.
    pub other_owner: Option<(Owner, &'static str)>,
    /// What happens, in a sentence.
    pub summary: &'static str,
    /// Why it happens. A finding says this unless it knows more.
    pub explanation: &'static str,
    /// A finding advises this if it was read from an error alone and knows no better.
    pub what_to_do: &'static str,
    /// The numbers of the issues in the Kubernetes provider's tracker that report it.
    pub issues: &'static [u32],
    #[serde(skip)]
    #[cfg_attr(not(test), expect(dead_code))]
    pub(crate) examples: &'static [Example],
}

/// An input that a test expects to give the cause.
#[derive(Debug)]
#[cfg_attr(not(test), expect(dead_code))]
pub enum Example {
    /// The replay of a case in `tests/cases`: `NAME`, or `NAME on RELEASE`.
    Run(&'static str),
    /// The error that the real tools printed for such a case, and nothing else.
    RecordedError(&'static str),
    /// Each of those two.
    RunAndError(&'static str),
    /// The replay of such a case with one more input.
    RunWith(&'static str, Role, &'static str),
    /// A manifest's error, by its summary and its detail.
    ErrorText(&'static str, &'static str),
    /// The replay of a case in `tests/typed`.
    TypedRun(&'static str),
    /// A typed resource's error, by its path and its message.
    TypedMessage(Check, &'static str, &'static str),
    /// A typed resource's error of another form, by its detail.
    TypedText(&'static str),
    /// A report with a typed resource's errors, or with a plan.
    Pasted(&'static str),
}

impl Cause {
    /// The defaults of the fields that a cause may leave out.
    pub(crate) const BLANK: Cause = Cause {
        id: "",
        owner: Owner::Provider,
        other_owner: None,
        summary: "",
        explanation: "",
        what_to_do: "",
        issues: &[],
        examples: &[],
    };

    /// Whose it is, as a phrase.
    pub fn owners(&self) -> String {
        let other = self.other_owner.map(|(owner, when)| format!(", or {} {when}", owner.description()));
        format!("{}{}", self.owner.description(), other.unwrap_or_default())
    }

    /// The addresses of [`Cause::issues`].
    pub fn upstream(&self) -> impl Iterator<Item = String> {
        self.issues.iter().copied().map(issue_address)
    }
}

pub fn issue_address(number: u32) -> String {
    format!("https://github.com/hashicorp/terraform-provider-kubernetes/issues/{number}")
}

impl PartialEq for Cause {
    fn eq(&self, other: &Cause) -> bool {
        self.id == other.id
    }
}

impl Eq for Cause {}

impl Hash for Cause {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}
