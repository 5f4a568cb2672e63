use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "number-rounded",
    owner: Owner::Provider,
    summary: "A number has more digits than survive the way to the cluster and back.",
    explanation: "Terraform computes with about 150 digits, and the provider passes numbers on as 64-bit floats. The \
        rounded number no longer equals the planned one.",
    what_to_do: "Write the number with fewer digits or as a string, or upgrade the provider.",
    examples: &[Run("morph-repeating-decimal"), RecordedError("morph-big-integer on 2.11.0")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InInvalidPlan(in_difference), InFinalPlan(in_difference), InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let (planned, actual) = (leaf.planned.as_ref()?.as_number()?, leaf.actual.as_ref()?.as_number()?);
    if leaf.change.is_some() || planned.to_f64().0 != actual.to_f64().0 {
        return None;
    }
    let (path, rounded) = (&leaf.path, Value::number(Number::from_f64(actual.to_f64().0)));
    let write = Remedy::new(
        Approach::Write,
        format!("write {} as {}", place(path), case.show(path, &rounded)),
        [Edit::Set(path.clone(), rounded)],
    );
    let finding = Finding::new(&CAUSE, path, format!("{} has more digits than a double holds", place(path)))
        .fixed_by([write].into_iter().filter(|_| !planned.is_integer()))
        .fixed_by(case.compute(path));
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let (path, ..) = error.altered().filter(|(_, written, _)| written.as_number().is_some())?;
    Some(error.finding(&CAUSE, format!("the provider rounds {}", place(&path))))
}
