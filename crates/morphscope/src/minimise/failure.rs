//! What "the same failure" means: the same outcome and messages, for the same cause, at no new place.

use std::collections::BTreeSet;
use std::fmt;

use crate::verdict::{Verdict, gist};
use crate::{Analyzer, InputProblem, Options, Outcome, Report, ResourceReport, Scenario};

/// Why there is nothing to minimise or to export.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreproducible {
    BadInput(Vec<InputProblem>),
    /// The inputs hold no `kubernetes_manifest` that can be replayed.
    NoManifest,
    /// The evidence does not decide. This is the headline that says why.
    Undetermined(String),
    /// Every resource applies and settles.
    NoFailure,
}

impl fmt::Display for Unreproducible {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unreproducible::BadInput(problems) => match problems.first() {
                Some(problem) => write!(f, "{} cannot be read. {}", problem.input, problem.message),
                None => f.write_str("An input cannot be read."),
            },
            Unreproducible::NoManifest => f.write_str("The inputs hold no `kubernetes_manifest` to reproduce."),
            Unreproducible::Undetermined(headline) => write!(f, "There is no verdict to reproduce. {headline}"),
            Unreproducible::NoFailure => f.write_str("Nothing fails here, so there is no failure to keep."),
        }
    }
}

impl std::error::Error for Unreproducible {}

#[derive(Clone)]
pub(crate) struct Failure {
    pub verdict: Verdict,
    /// Without their indices, which shift as elements go.
    places: BTreeSet<String>,
    cause: Option<String>,
}

impl Failure {
    pub fn of(run: &ResourceReport) -> Failure {
        let differences = run.differences.iter().chain(&run.next_plan_differences);
        Failure {
            verdict: Verdict::of(run),
            places: differences.map(|difference| gist(&difference.path)).collect(),
            cause: run.findings.first().filter(|_| Verdict::of(run).is_trouble()).map(|finding| finding.cause.clone()),
        }
    }

    /// The report of a scenario of one resource, if that fails in this way.
    pub fn shown_by(&self, analyzer: &Analyzer, scenario: &Scenario) -> Option<Report> {
        let matching = |options, same_cause: bool| {
            let report = analyzer.analyze_with(scenario, options);
            let other = Failure::of(report.resources.first().filter(|_| report.problems.is_empty())?);
            let is_same = other.verdict == self.verdict
                && other.places.is_subset(&self.places)
                && (!same_cause || other.cause == self.cause);
            is_same.then_some(report)
        };
        // Most candidates fail the cheaper test.
        matching(Options::verdict_only(), false).and_then(|_| matching(Options::causes_only(), true))
    }
}

impl Analyzer {
    /// The first resource that fails or never settles, or else the first that applies; and the scenario of it alone.
    pub(crate) fn single_out(&self, scenario: &Scenario) -> Result<(Scenario, ResourceReport), Unreproducible> {
        let report = self.analyze_with(scenario, Options::causes_only());
        if !report.problems.is_empty() {
            return Err(Unreproducible::BadInput(report.problems));
        }
        let rank = |run: &ResourceReport| {
            (!run.outcome.is_failure(), !Verdict::of(run).is_trouble(), run.outcome != Outcome::Applied)
        };
        let has_siblings = report.addresses.len() > 1;
        let replayed =
            report.resources.into_iter().filter(|run| run.values.manifest.is_some() || run.outcome.is_failure());
        let run = replayed.min_by_key(rank).ok_or(Unreproducible::NoManifest)?;
        if run.outcome == Outcome::Undetermined {
            return Err(Unreproducible::Undetermined(run.headline));
        }
        // The release is pinned, since the block that chose it may go.
        let release = Some(report.release.version);
        Ok((Scenario { resource: has_siblings.then(|| run.address.clone()), release, ..scenario.clone() }, run))
    }
}
