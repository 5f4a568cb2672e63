use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "computed-field-invalid",
    owner: Owner::Configuration,
    summary: "An entry of `computed_fields` is not a plain path, or names the kind.",
    explanation: "Each entry names one place, as in `spec.ports[0].nodePort`: attributes after dots, and indices in \
        brackets. There are no wildcards, so every element needs an entry of its own, or the list gets one as a \
        whole.",
    what_to_do: "Write an entry for each index, or name the whole list.",
    examples: &[RunAndError("computed-wildcard")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InFailure(of_computed_kind),
    InPlanError(&["[computed_fields] cannot parse"], |error| {
        error.finding(&CAUSE, "an entry of `computed_fields` is not a plain path")
    }),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::BadComputedField(entry) = &failure.fault else { return None };
    let flaw =
        if entry.contains('*') { "has a wildcard, which the provider does not take" } else { "is not a plain path" };
    let title = format!(
        "{} in `computed_fields` {flaw}",
        if entry.is_empty() { "an empty entry".to_owned() } else { code(entry) }
    );
    // The entries have no place in the object to tell them apart, so one remedy fixes them all.
    let entries = case.computed_entries().unwrap_or_default().iter().filter_map(|entry| entry.as_str());
    let remedies: Option<Vec<_>> =
        entries.filter(|entry| parse_computed_field(entry).is_err()).map(|entry| case.respell(entry)).collect();
    let remedy = remedies.into_iter().flatten().reduce(|mut all, more| {
        all.title = format!("{}, and {}", all.title, more.title);
        all.edits.extend(more.edits);
        all
    });
    let finding = Finding::new(&CAUSE, &failure.path, title);
    Some(vec![finding.written_at(failure.span).fixed_by(remedy)])
}

fn of_computed_kind(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let (Fault::KindUnreadable(value) | Fault::NotAnObject(value)) = &failure.fault else { return None };
    let (entry, _) = case.computed_entry(&failure.path).filter(|_| !value.is_known() && case.run.reached_apply)?;
    let here = place(&failure.path);
    let remedy = entry.as_str().map(|entry| {
        Remedy::new(
            Approach::Remove,
            format!("take {here} out of `computed_fields`"),
            [Edit::Uncompute(entry.to_owned())],
        )
    });
    let title = format!("`computed_fields` makes {here} unknown, and the provider needs it to apply");
    let finding = Finding::new(&CAUSE, &failure.path, title)
        .explained("The provider reads the kind from the planned object, where a computed field is unknown.");
    Some(vec![finding.written_at(entry.origin()).fixed_by(remedy)])
}
