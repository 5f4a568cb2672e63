//! What "the same failure" means: the same outcome and messages, for the same cause, at no new place.

use std::collections::BTreeSet;
use std::fmt;

use morphscope_cty::Path;
use morphscope_diagnose::{Analysis, Cause, Diagnosis, analyse_as_assumed};
use morphscope_replay::{Cache, Run};
use morphscope_report::{InputProblem, Options, Outcome, Scenario, build};

use morphscope_trace::words::code;

use crate::verdict::Verdict;

/// Why there is nothing to minimise or to export.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreproducible {
    /// These inputs cannot be read.
    BadInput(Vec<InputProblem>),
    /// The inputs hold no resource that can be replayed.
    NoManifest,
    /// The evidence does not decide. This is the headline that says why.
    Undetermined(String),
    /// The failure needs this resource or module, which a reproduction cannot bring.
    NeedsOther(String),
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
            Unreproducible::NoManifest => {
                f.write_str("The inputs hold no `kubernetes_manifest` or typed resource to reproduce.")
            }
            Unreproducible::Undetermined(headline) => write!(f, "There is no verdict to reproduce. {headline}"),
            Unreproducible::NeedsOther(name) => {
                write!(
                    f,
                    "The run needs {}. A reproduction holds only the Kubernetes provider's resources.",
                    code(name)
                )
            }
            Unreproducible::NoFailure => f.write_str("Nothing fails here, so there is no failure to keep."),
        }
    }
}

impl std::error::Error for Unreproducible {}

#[derive(Clone)]
pub struct Failure {
    pub verdict: Verdict,
    /// Without their indices, which shift as elements go.
    places: BTreeSet<Path>,
    cause: Option<&'static Cause>,
}

impl Failure {
    pub fn of(run: &Diagnosis) -> Failure {
        let mut places = BTreeSet::new();
        let mut note =
            |path: &Path| _ = places.insert(path.steps().iter().filter(|it| it.name().is_some()).cloned().collect());
        run.run()
            .and_then(Run::breach)
            .into_iter()
            .flat_map(|breach| &breach.differences)
            .for_each(|it| note(&it.path));
        if let Some([stored, planned]) = run.run().and_then(|run| run.next.as_ref()?.objects.as_ref()) {
            stored.each_difference(planned, &mut |path, _, _| note(path));
        }
        if let Some(typed) = run.typed_run() {
            typed.breach().iter().flat_map(|breach| &breach.found).for_each(|it| note(&it.path));
            typed.next.iter().flat_map(|next| next.changed_places()).for_each(|path| note(&path));
        }
        Failure {
            verdict: Verdict::of(run),
            places,
            cause: run.findings.first().filter(|_| Verdict::of(run).is_trouble()).map(|finding| finding.cause),
        }
    }

    /// The analysis of a scenario of one resource, if that fails in this way.
    pub fn shown_by(&self, cache: &Cache, scenario: &Scenario) -> Option<Analysis> {
        let matching = |options, same_cause: bool| {
            let analysis = analyse_as_assumed(cache, scenario, options);
            let other = Failure::of(analysis.resources.first().filter(|_| analysis.problems.is_empty())?);
            let is_same = other.verdict == self.verdict
                && other.places.is_subset(&self.places)
                && (!same_cause || other.cause == self.cause);
            is_same.then_some(analysis)
        };
        // Most candidates fail the cheaper test.
        matching(Options::verdict_only(), false).and_then(|_| matching(Options::causes_only(), true))
    }
}

/// The first resource that fails or never settles, or else the first that applies; and the scenario of it alone.
pub fn single_out(cache: &Cache, scenario: &Scenario) -> Result<(Scenario, Diagnosis), Unreproducible> {
    let analysis = analyse_as_assumed(cache, scenario, Options::causes_only());
    if !analysis.problems.is_empty() {
        return Err(Unreproducible::BadInput(analysis.problems));
    }
    let rank =
        |run: &Diagnosis| (!run.outcome.is_failure(), !Verdict::of(run).is_trouble(), run.outcome != Outcome::Applied);
    let has_siblings = analysis.addresses.len() > 1;
    let replayed = analysis.resources.into_iter().filter(|run| run.arguments().is_some() || run.outcome.is_failure());
    let run = replayed.min_by_key(rank).ok_or(Unreproducible::NoManifest)?;
    if run.outcome == Outcome::Undetermined {
        return Err(Unreproducible::Undetermined(run.headline));
    }
    // The release is pinned, since the block that chose it may go.
    let release = Some(analysis.release.version);
    Ok((build!(Scenario { resource: has_siblings.then(|| run.address.clone()), release, ..scenario.clone() }), run))
}
