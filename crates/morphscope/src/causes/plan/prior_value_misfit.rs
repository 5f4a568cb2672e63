//! On an update, a value that is copied from the state does not fit the newly planned type.

use morphscope_cty::{Path, Type, Value};
use morphscope_provider::{Failure, Fault};
use morphscope_trace::Stage;
use morphscope_trace::words::{place, sentence};

use crate::Owner;
use crate::causes::shape::{joined, json_at, looks_generated};
use crate::causes::{Case, Cause, Edit, Remedy};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    if case.run.prior.is_none() && case.run.next.is_none() && failure.stage != Stage::Refresh {
        return None;
    }
    let (path, title, explanation) = match &failure.fault {
        Fault::AbsentFromPrior => (
            failure.path.clone(),
            failure.clause(),
            "On an update, the provider plans each unset field with its value from the state. This release fails when \
             the state has no such place, as in a new element of a list.",
        ),
        Fault::Misfit(misfit) if failure.stage == Stage::Plan => {
            let path = misfit.innermost().map_or(failure.path.clone(), |(below, ..)| joined(&failure.path, &below));
            let title = format!("the value of {} in the state does not fit the type that is planned now", place(&path));
            let explanation = "On an update, the provider plans each unset or computed field with its value from the state. \
                Where a list holds free-form content, its length and its content are part of its type, and the \
                copied value no longer fits the rest of the plan.";
            (path, title, explanation)
        }
        _ if failure.stage == Stage::Refresh => (
            failure.path.clone(),
            format!("the stored object no longer fits the schema at {}", place(&failure.path)),
            "Before each plan, the provider converts the object in the state and in the cluster to the schema's type. \
             The manifest is not at fault: the schema or the stored object is.",
        ),
        _ => return None,
    };
    let cause = Cause::new("prior-value-misfit", Owner::Provider, &path, title)
        .explained(explanation)
        .shown_by(sentence(&failure.clause()))
        .mended_by(set_list(case, &path))
        .advising(
            "Only an update fails so. Remove the resource from the state and create or import the object afresh."
                .to_owned(),
        );
    Some(vec![cause])
}

/// A list that the manifest sets is not copied from the state. One that the user has removed is set to be empty.
fn set_list(case: &Case<'_>, path: &Path) -> Option<Remedy> {
    let prior = case
        .run
        .prior
        .as_ref()
        .filter(|_| case.written(path).is_none() && case.wanted(path).is_some_and(Type::is_sequence))?;
    let (value, how) = match prior.stored.manifest.at(path) {
        Some(_) => (Value::tuple(Vec::new()), "as `[]` instead of leaving it out"),
        None => (
            Value::from_json(json_at(&prior.live, path).filter(|live| !looks_generated(live))?),
            "as the cluster has it",
        ),
    };
    Some(Remedy::new("write", format!("write {} {how}", place(path)), [Edit::Set(path.clone(), value)]))
}
