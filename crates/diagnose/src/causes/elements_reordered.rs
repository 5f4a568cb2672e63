use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "elements-reordered",
    owner: Owner::Provider,
    other_owner: Some((Owner::Configuration, "where the order changes between the plan and the apply")),
    summary: "A list comes back with the same elements in another order.",
    explanation: "The API does not keep the order of this list, and the provider stores it as it comes. It should make the \
        attribute a set, or keep the configured order.",
    what_to_do: "Until the provider does, write the elements in the order in which they come back. `sort()` helps if that \
        is alphabetical.",
    examples: &[TypedMessage(
        Check::Apply,
        ".ids",
        r#"was cty.ListVal([]cty.Value{cty.StringVal("a"), cty.StringVal("b")}), but now cty.ListVal([]cty.Value{cty.StringVal("b"), cty.StringVal("a")})"#,
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error), InShownPlan(in_shown_plan)];

fn in_typed_error(TypedError { at, check, difference, reported, .. }: &TypedError<'_>) -> Option<Finding> {
    let (path, here) = match difference.as_ref().filter(|it| it.how == How::Order) {
        Some(difference) => (at.path.clone(), difference.place(&at.here())),
        None => reported.reordered_list(&at.path).map(|it| (it.clone(), code(it)))?,
    };
    if *check == Check::FinalPlan {
        let explanation = "The value is computed again during apply, from something that has no fixed order, such as a data source's list.";
        let finding =
            at.finding(&CAUSE, format!("{here} has the same elements in another order during apply")).at(&path);
        return Some(
            finding
                .of_other_owner(true)
                .explained(explanation)
                .advising("Wrap the list in `sort()` where it is built."),
        );
    }
    Some(at.finding(&CAUSE, format!("{here} comes back with the same elements in another order")).at(&path))
}

fn in_shown_plan(update: &ShownUpdate<'_>) -> Option<Finding> {
    let (path, difference) =
        update.changes.iter().find(|(_, it)| it.how == How::Order).filter(|_| !update.is_edited)?;
    Some(update.finding(
        &CAUSE,
        path,
        format!("{} is stored with the same elements in another order", difference.place(&code(path))),
    ))
}
