//! The result of explaining a scenario. Its JSON form is what `morphscope explain --format json` prints.

use std::ops::Range;

use morphscope_report::{Finding, Missing, Provenance, Report, Role, Scenario};
use morphscope_syntax::SourceId;
use morphscope_terraform_output::dump::{self, Content};
use morphscope_trace::{Severity, Subject};
use serde::{Deserialize, Serialize};

/// A report, weighed against the errors in a pasted text.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The verdict in one plain sentence, with code in `backticks`.
    pub headline: String,
    /// The errors and panics in the pasted text, in order and each once.
    pub errors: Vec<PastedError>,
    /// The findings of all resources. The cause of the first pasted error leads.
    pub findings: Vec<Finding>,
    /// What would settle the questions that are left about the leading resource.
    pub missing: Vec<Missing>,
    /// What the pasted text holds, and what was inferred from it.
    pub found: Vec<Found>,
    /// A resource that is known only from an error is among its resources too.
    pub report: Report,
    /// What was analysed, and what spans refer to: the given inputs in their places, then those that were split out
    /// or inferred. It can be edited and explained again.
    #[serde(skip)]
    pub scenario: Scenario,
}

impl Explanation {
    /// As [`Report::exit_status`], except that a run whose error was pasted has failed, whatever else is known.
    pub fn exit_status(&self) -> u8 {
        if self.errors.iter().any(|error| error.severity == Severity::Error) { 1 } else { self.report.exit_status() }
    }
}

/// An error as Terraform printed it, with its wrapping undone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PastedError {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// `panic` for a provider's panic.
    pub summary: String,
    /// The resource that it names.
    pub address: Option<String>,
    /// Such as `registry.terraform.io/hashicorp/kubernetes`.
    pub provider: Option<String>,
    /// Such as `.object.spec.env`. Empty for the whole resource.
    pub path: Option<String>,
    /// What follows the path, or the whole detail, without its full stop.
    pub message: String,
    /// Where it starts in the pasted text, from 1.
    pub line: usize,
    /// How it compares with the replay.
    pub replay: Replay,
    /// What the replay prints instead, where that is [`Replay::Different`].
    pub ours: Option<String>,
    /// The address of the replayed resource that it was compared with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compared_with: Option<String>,
}

/// How a pasted error compares with Morphscope's own run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Replay {
    /// The replay prints the same path and message.
    Same,
    /// The replay fails in other words.
    Different,
    /// The replay does not fail.
    Clean,
    /// There is too little to replay.
    NotRun,
}

/// One thing that was read from a pasted text, or inferred from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Found {
    /// A phrase, with code in `backticks`.
    pub what: String,
    /// `None` for a version, an assumption, and what was left out.
    pub role: Option<Role>,
    /// The input of [`Explanation::scenario`] that holds it.
    pub input: Option<SourceId>,
    /// Its first and last line in the pasted text, from 1.
    pub lines: Option<[usize; 2]>,
    /// Whether it was read or inferred.
    pub provenance: Provenance,
}

impl Found {
    pub(crate) fn remark(what: String, line: Option<usize>, provenance: Provenance) -> Found {
        Found { what, role: None, input: None, lines: line.map(|line| [line; 2]), provenance }
    }
}

/// A `cty` or `tftypes` dump in a message.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dump {
    /// In bytes.
    pub range: Range<usize>,
    /// A value or a type.
    pub subject: Subject,
    /// False if it was cut off or shortened. What is missing of it is unknown.
    pub complete: bool,
}

/// Every dump in a message, in order.
pub fn dumps(message: &str) -> Vec<Dump> {
    let convert = |dump::Dump { range, content, complete }| match content {
        Content::Value(value) => Dump { range, subject: value.into(), complete },
        Content::Type(ty) => Dump { range, subject: ty.into(), complete },
    };
    dump::Dump::find_all(message).into_iter().map(convert).collect()
}
