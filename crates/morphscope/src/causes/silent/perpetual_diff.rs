//! Every plan shows changes, for another reason than a null.

use morphscope_cty::{Path, Value};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::prefixes;
use crate::causes::{Case, Cause};

const ID: &str = "perpetual-diff";
const ALWAYS_NEW: &str = "Functions such as `timestamp()`, `uuid()` and `bcrypt()` give a new value in every run, so there is always something to apply.";
const KEEP_IT: &str =
    "Keep the value in a resource that changes only when it should, such as `terraform_data` with `ignore_changes`.";

pub fn at(case: &Case<'_>, path: &Path, stored: Option<&Value>, planned: Option<&Value>) -> Cause {
    let later = case.resource.afterwards.as_ref().map(|arguments| &arguments.manifest);
    let renewed = prefixes(path)
        .find(|prefix| later.and_then(|manifest| manifest.at(prefix)).is_some_and(|value| !value.is_known()));
    let cause = match renewed {
        Some(path) => {
            Cause::new(ID, Owner::Configuration, &path, format!("{} is computed anew in every plan", place(&path)))
                .explained(ALWAYS_NEW)
                .advising(KEEP_IT.to_owned())
        }
        None if later.and_then(|manifest| manifest.at(path)).is_some_and(|value| !value.is_wholly_known()) => {
            Cause::new(
                ID,
                Owner::Configuration,
                path,
                format!("a part of {} is computed anew in every plan", place(path)),
            )
            .explained(ALWAYS_NEW)
            .advising(KEEP_IT.to_owned())
        }
        None => {
            let show = |value: Option<&Value>| value.map_or("nothing".to_owned(), |value| case.show(path, value));
            Cause::new(ID, Owner::Provider, path, format!("{} goes from {} to {} in every plan", place(path), show(stored), show(planned)))
                .explained("What the provider plans here is not what it stores after the apply, so the next plan finds the same difference again.")
                .mended_by(case.compute(path))
        }
    };
    cause.at_step(case.step(path, &[ID]))
}

/// No value of the object differs, so the difference is in the manifest or in a type.
pub fn outside_object(case: &Case<'_>) -> Cause {
    let cause = match case.resource.afterwards {
        Some(_) => Cause::new(ID, Owner::Configuration, &Path::root(), "a part of the manifest is computed anew in every plan")
            .explained(ALWAYS_NEW)
            .advising(KEEP_IT.to_owned()),
        None => Cause::new(ID, Owner::Provider, &Path::root(), "the planned object has the stored values, but not their types")
            .explained("The provider types the object in one way when it plans, and in another when it reads it back. Terraform takes that for a change."),
    };
    cause.at_step(case.step(&Path::root(), &[ID]))
}
