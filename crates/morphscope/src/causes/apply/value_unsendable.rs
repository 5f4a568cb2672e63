//! A number cannot be written as JSON, by the provider or by Terraform.

use morphscope_cty::{Number, Path};
use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::{Case, Cause};

const ID: &str = "value-unsendable";

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::Unsendable(value) = &failure.fault else { return None };
    let (owner, explanation) = match value.as_number().is_some_and(Number::is_integer) {
        true => (
            Owner::Configuration,
            "Kubernetes holds a whole number in 64 bits, and this one needs more. Where the schema allows it, write it as a string.",
        ),
        false => (
            Owner::Provider,
            "This release sends a fraction only if a double holds it exactly, which is true of 0.5 and not of 0.1.",
        ),
    };
    let title =
        format!("{} is {}, which the provider cannot send", place(&failure.path), case.show(&failure.path, value));
    Some(vec![Cause::new(ID, owner, &failure.path, title).explained(explanation)])
}

pub fn infinite(case: &Case<'_>) -> Cause {
    let is_infinite = |text: &str| text.parse::<f64>().is_ok_and(f64::is_infinite);
    let mut places = case.places().into_iter();
    let found = places
        .find(|it| it.value.as_number().is_some_and(Number::is_infinite) || it.value.as_str().is_some_and(is_infinite));
    let path = found.map_or(Path::root(), |found| found.path);
    Cause::new(ID, Owner::Configuration, &path, format!("{} holds an infinite number, which no plan can store", place(&path)))
        .explained("Plans and states are JSON, which has no infinity. It comes from a division by zero, or from text such as `Inf`.")
}
