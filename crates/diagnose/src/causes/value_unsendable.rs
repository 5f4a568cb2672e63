use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "value-unsendable",
    owner: Owner::Configuration,
    other_owner: Some((Owner::Provider, "where an old release refuses a fraction")),
    summary: "A number cannot be written as JSON, by the provider or by Terraform.",
    explanation: "Kubernetes holds a whole number in 64 bits, and has no infinity.",
    what_to_do: "Where the schema allows it, write the number as a string.",
    examples: &[Run("release-fraction on 2.10.0")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InFailure(in_failure), InEnding(in_ending)];

fn in_failure(case: &Case<'_>, Failure { fault, path, .. }: &Failure) -> Option<Vec<Finding>> {
    let Fault::Unsendable(value) = fault else { return None };
    let title = format!("{} is {}, which the provider cannot send", place(path), case.show(path, value));
    let finding = Finding::new(&CAUSE, path, title);
    if value.as_number().is_some_and(Number::is_integer) {
        return Some(vec![finding.advising(CAUSE.what_to_do)]);
    }
    let explanation = "This release sends a fraction only if a double holds it exactly, as it does 0.5 and not 0.1.";
    Some(vec![finding.of_other_owner(true).explained(explanation)])
}

fn in_ending(case: &Case<'_>, ending: &Ending) -> Option<Finding> {
    let Ending::Unwritable = ending else { return None };
    let is_infinite = |text: &str| text.parse::<f64>().is_ok_and(f64::is_infinite);
    let mut places = case.places().into_iter();
    let found = places
        .find(|it| it.value.as_number().is_some_and(Number::is_infinite) || it.value.as_str().is_some_and(is_infinite));
    let path = found.map_or(Path::root(), |found| found.path);
    let title = format!("{} holds an infinite number, which no plan can store", place(&path));
    let explanation = "Plans and states are JSON, which has no infinity. It comes from a division by zero, or from \
        text such as `Inf`.";
    Some(Finding::new(&CAUSE, &path, title).explained(explanation))
}
