//! Any provider's typed resources, with the questions that causes ask of their errors and plans.
//!
//! The words of an error narrow its cause down. The plan and the configuration, where there are any, confirm it.

mod chain;
mod context;
pub mod deferral;
mod edits;
mod follow;
mod outline;
mod planned;
mod sources;
mod stand_in;
mod waiting;

use morphscope_cty::Path;
use morphscope_replay::TypedRun;
use morphscope_report::Certainty;
use morphscope_terraform::Address;
use morphscope_trace::words::code;
use morphscope_trace::{Event, Rule};

use crate::cause::Cause;
use crate::finding::Finding;
pub use chain::{Chain, FirstCause, Link};
pub use context::Context;
pub use edits::Edit;
pub use follow::is_unknown;
pub use planned::{PlannedChange, hidden_uses};
pub use stand_in::Proof;

/// A place in a resource, and all that is known around it.
pub struct TypedPlace<'a> {
    /// An error may not name its resource.
    pub address: Option<Address>,
    pub path: Path,
    pub context: &'a Context<'a>,
}

/// A typed resource that has been replayed. Its place is the root.
pub struct TypedCase<'a> {
    pub at: TypedPlace<'a>,
    pub run: &'a TypedRun,
}

impl TypedCase<'_> {
    pub fn at(&self, path: &Path) -> TypedPlace<'_> {
        TypedPlace { address: self.at.address.clone(), path: path.clone(), context: self.at.context }
    }

    /// The first step of a rule whose place holds one that the apply breaks, or lies in it.
    pub fn breaking_step(&self, rule: Rule) -> Option<(usize, &Event)> {
        let breach = self.run.breach()?;
        let is_related =
            |path: &Path| breach.found.iter().any(|it| it.path.starts_with(path) || path.starts_with(&it.path));
        self.run
            .events
            .iter()
            .enumerate()
            .find(|(_, it)| it.applied == rule && (is_related(&it.path) || breach.actions.is_some()))
    }
}

impl<'a> TypedPlace<'a> {
    /// The path as code, or what to call the whole.
    pub fn here(&self) -> String {
        if self.path.is_root() { "the resource".to_owned() } else { code(&self.path) }
    }

    pub fn written(&self) -> Option<outline::Written<'a>> {
        self.context.outline.written(self.address.as_ref()?, &self.path)
    }

    /// The chain that makes the place unknown, and the reference in which it ends.
    pub fn why_unknown(&self) -> Option<(Chain, outline::Reference)> {
        self.context.why_unknown_at(self.address.as_ref()?, &self.path)
    }

    /// An error's words alone make a finding no more than likely.
    pub fn finding(&self, cause: &'static Cause, title: impl Into<String>) -> Finding {
        let span = self.written().map(|written| written.expr.span);
        Finding::new(cause, &self.path, title).with_certainty(Certainty::Likely).written_at(span)
    }
}
