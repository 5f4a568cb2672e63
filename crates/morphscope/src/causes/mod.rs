//! Why a run fails, never settles, or passes with a loss.
//!
//! A run's ending is taken apart into symptoms: the provider's failure, or each [`Leaf`] at which two values part.
//! Every cause has a file, and looks at one symptom at a time. They are asked in order, and the first that knows a
//! symptom names it. Causes read structured endings, values and rule ids, and never the text of a message.

mod apply;
mod case;
mod cause;
mod computed;
mod findings;
mod leaf;
mod nulls;
mod plan;
mod releases;
mod remedy;
mod result;
mod shape;
mod silent;
mod unknowns;

use std::collections::HashSet;

pub(crate) use case::Case;
pub(crate) use cause::{Cause, Weight};
pub(crate) use findings::{findings, headline};
use leaf::Leaf;
use morphscope_cty::Path;
use morphscope_provider::Failure;
use morphscope_terraform::check::Check;
pub(crate) use remedy::{Edit, Remedy};
pub(crate) use shape::{json_at, loosely, members};

use crate::Owner;
use crate::run::{Breach, Ending};

/// A cause of a provider's failure. The provider stops at the first place, and a cause gives all that are alike.
type OfFailure = fn(&Case<'_>, &Failure) -> Option<Vec<Cause>>;
type OfLeaf = fn(&Case<'_>, &Leaf<'_>) -> Option<Cause>;

/// Every cause in a traced run, the most important first.
pub(crate) fn diagnose(case: &Case<'_>) -> Vec<Cause> {
    let mut causes = of_ending(case, &case.run.ending);
    if let Some(next) = &case.run.next {
        causes.extend(of_ending(case, &next.ending).into_iter().map(|cause| cause.weighing(Weight::Unsettling)));
    }
    causes.extend(silent::detect(case));
    let mut seen = HashSet::new();
    causes.retain(|cause| seen.insert((cause.id, loosely(&cause.path))));
    causes.sort_by_key(|cause| cause.weight);
    causes
}

fn of_ending(case: &Case<'_>, ending: &Ending) -> Vec<Cause> {
    let causes = match ending {
        Ending::Succeeded | Ending::Undecided(_) => return Vec::new(),
        Ending::Unevaluable => vec![plan::configuration_error::detect(case)],
        Ending::Unwritable => vec![apply::value_unsendable::infinite(case)],
        Ending::ActionChanged { planned, actual } => vec![plan::action_changed::detect(case, *planned, *actual)],
        Ending::Provider(failure) => plan::OF_FAILURE
            .iter()
            .chain(apply::OF_FAILURE)
            .find_map(|detect| detect(case, failure))
            .unwrap_or_default(),
        Ending::Inconsistent(breach) => of_breach(case, breach),
    };
    if causes.is_empty() { vec![unexplained(case)] } else { causes }
}

fn of_breach(case: &Case<'_>, breach: &Breach) -> Vec<Cause> {
    let detectors = match breach.check {
        Check::ValidPlan => plan::OF_INVALID_PLAN,
        Check::FinalPlan => plan::OF_FINAL_PLAN,
        Check::Apply => result::OF_RESULT,
    };
    let mut leaves = Leaf::all(case, breach);
    // Terraform prints only a change of type when there is one, so that is what the reporter asks about.
    leaves.sort_by_key(|leaf| !leaf.changes_type);
    leaves.iter().filter_map(|leaf| detectors.iter().find_map(|detect| detect(case, leaf))).collect()
}

fn unexplained(case: &Case<'_>) -> Cause {
    Cause::new("unexplained", Owner::Provider, &Path::root(), "the run ends in a way that no known cause describes")
        .explained(
            "Morphscope reproduces this failure, and has no name for it. The trace shows the step at which it arises.",
        )
        .shown_by(case.run.headline(None))
}
