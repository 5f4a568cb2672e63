//! The words of Terraform 1.15, all in this one place.

use std::fmt::Write;

use morphscope_cty::{Path, Step, Value, go_quote};
use morphscope_trace::Diagnostic;

use super::mismatch::{self, MAX_VARIANTS};
use super::{Inconsistency, Kind};
use crate::Action;

const BLAME: &str = "This is a bug in the provider, which should be reported in the provider's own issue tracker.";

/// The resource instance that was checked.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub address: &'a str,
    /// The provider's source address, such as `registry.terraform.io/hashicorp/kubernetes`.
    pub provider: &'a str,
}

/// The moment at which Terraform checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// A plan against the configuration.
    ValidPlan,
    /// The plan made during apply against the saved one.
    FinalPlan,
    /// What apply returned against the final plan.
    Apply,
}

impl Check {
    pub fn summary(self) -> &'static str {
        match self {
            Check::ValidPlan => "Provider produced invalid plan",
            Check::FinalPlan => "Provider produced inconsistent final plan",
            Check::Apply => "Provider produced inconsistent result after apply",
        }
    }

    /// One error for each inconsistency.
    pub fn diagnostics(self, subject: Subject<'_>, found: &[Inconsistency]) -> Vec<Diagnostic> {
        found.iter().map(|one| self.diagnostic(subject, &path_text(&one.path), &one.message())).collect()
    }

    /// The other lists of diagnostics that Go's map order can give in place of [`Check::diagnostics`].
    pub fn alternatives(self, subject: Subject<'_>, found: &[Inconsistency]) -> Vec<Vec<Diagnostic>> {
        let mut alternatives = Vec::new();
        for (position, one) in found.iter().enumerate().filter(|(_, one)| matches!(one.kind, Kind::WrongType { .. })) {
            for message in one.messages().iter().skip(1).take(MAX_VARIANTS - alternatives.len()) {
                let mut diagnostics = self.diagnostics(subject, found);
                diagnostics[position] = self.diagnostic(subject, &path_text(&one.path), message);
                alternatives.push(diagnostics);
            }
        }
        alternatives
    }

    /// The error for a path, as [`path_text`] gives it, and a message.
    pub fn diagnostic(self, Subject { address, provider }: Subject<'_>, path: &str, message: &str) -> Diagnostic {
        let error = if path.is_empty() { message.to_owned() } else { format!("{path}: {message}") };
        let sentence = match self {
            Check::ValidPlan => {
                format!("Provider {} planned an invalid value for {address}{path}: {message}", go_quote(provider))
            }
            Check::FinalPlan => {
                format!(
                    "{}, provider {} produced an invalid new value for {error}",
                    expanding(address),
                    go_quote(provider)
                )
            }
            Check::Apply => {
                let configuration = go_quote(&format!("provider[{}]", go_quote(provider)));
                format!(
                    "When applying changes to {address}, provider {configuration} produced an unexpected new value: {error}"
                )
            }
        };
        Diagnostic::error(self.summary(), format!("{sentence}.\n\n{BLAME}"))
    }
}

/// The error for a final plan whose action is not the planned one, if Terraform minds the change.
pub fn changed_action(subject: Subject<'_>, planned: Action, actual: Action) -> Option<Diagnostic> {
    let opening = expanding(subject.address);
    let change = format!("from {planned} to {actual}");
    match (planned, actual) {
        _ if planned == actual => None,
        // Once its unknowns are known, an update may turn out to change nothing.
        (Action::Update, Action::NoOp) | (Action::ForgetThenCreate, Action::Create) => None,
        (Action::CreateThenDelete, Action::DeleteThenCreate) | (Action::DeleteThenCreate, Action::CreateThenDelete) => {
            let blame = "This is a bug in Terraform and should be reported.";
            let detail = format!("{opening}, the planned action changed {change}.\n\n{blame}");
            Some(Diagnostic::error("Terraform produced inconsistent final plan", detail))
        }
        _ => {
            let provider = go_quote(subject.provider);
            let detail = format!("{opening}, provider {provider} changed the planned action {change}.\n\n{BLAME}");
            Some(Diagnostic::error(Check::FinalPlan.summary(), detail))
        }
    }
}

fn expanding(address: &str) -> String {
    format!("When expanding the plan for {address} to include new values learned so far during apply")
}

/// A path as Terraform prints it: `.spec[0].labels["app"]`, and nothing for the root.
pub fn path_text(path: &Path) -> String {
    let mut text = String::new();
    for step in path.steps() {
        _ = match step {
            Step::Attr(name) => write!(text, ".{name}"),
            step => write!(text, "[{}]", key_text(step)),
        };
    }
    text
}

fn key_text(step: &Step) -> String {
    match step {
        Step::Attr(name) | Step::Key(name) => go_quote(name),
        Step::Index(index) => index.to_string(),
    }
}

impl Inconsistency {
    /// What Terraform prints after the path, without the full stop.
    pub fn message(&self) -> String {
        let shown = |value: &Value| if value.is_null() { "null".to_owned() } else { value.go_string() };
        let root = if self.path.steps().is_empty() { "Root object " } else { "" };
        match &self.kind {
            Kind::WrongType { .. } => self.messages().swap_remove(0),
            Kind::Changed { planned, actual } => format!("was {}, but now {}", shown(planned), shown(actual)),
            Kind::BecameUnknown => "was known, but now unknown".to_owned(),
            Kind::ElementVanished(step) => format!("element {} has vanished", key_text(step)),
            Kind::ElementAppeared(step) => format!("new element {} has appeared", key_text(step)),
            Kind::PlannedElementUnmatched(element) => {
                format!("planned set element {} does not correlate with any element in actual", element.go_string())
            }
            Kind::ActualElementUnmatched(element) => {
                format!("actual set element {} does not correlate with any element in plan", element.go_string())
            }
            Kind::SetGrew { planned, actual } => format!("length changed from {planned} to {actual}"),
            Kind::Sensitive => "inconsistent values for sensitive attribute".to_owned(),
            Kind::ObjectAppeared => format!("{root}was absent, but now present"),
            Kind::ObjectVanished => format!("{root}was present, but now absent"),
            Kind::BlockCount { planned, actual } => format!("block count changed from {planned} to {actual}"),
            Kind::BlockSetGrew { planned, actual } => format!("block set length changed from {planned} to {actual}"),
            Kind::BlockKeyVanished(key) => format!("block key {} has vanished", go_quote(key)),
            Kind::BlockKeyAppeared(key) => format!("new block key {} has appeared", go_quote(key)),
            Kind::NotComputed { planned } => {
                format!("planned value {} for a non-computed attribute", planned.go_string())
            }
            Kind::NotAsConfigured { planned, config, prior } => {
                let prior = prior.as_ref().map(|prior| format!(" nor prior value {}", prior.go_string()));
                let (planned, config) = (planned.go_string(), config.go_string());
                format!("planned value {planned} does not match config value {config}{}", prior.unwrap_or_default())
            }
        }
    }

    /// Every message that Go's map order can give, [`Inconsistency::message`] first.
    pub fn messages(&self) -> Vec<String> {
        match &self.kind {
            Kind::WrongType { planned, actual } => (mismatch::messages(actual, planned).iter())
                .map(|message| format!("wrong final value type: {message}"))
                .collect(),
            _ => vec![self.message()],
        }
    }
}
