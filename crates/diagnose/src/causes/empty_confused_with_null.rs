use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "empty-confused-with-null",
    owner: Owner::Provider,
    summary: "An empty value comes back as null, or a null as empty.",
    explanation: "The API does not tell an empty value from one that is not set. Terraform does, so the provider has to \
        keep the one that was configured.",
    what_to_do: "Until the provider does, write what comes back: leave the argument out, or set it to the empty value.",
    examples: &[TypedMessage(Check::Apply, ".ids", r#"was cty.ListValEmpty(cty.String), but now null"#)],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InShownPlan(in_shown_plan), InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, check, difference, .. }: &TypedError<'_>) -> Option<Finding> {
    let difference = difference.as_ref().filter(|it| it.how == How::NullAndEmpty && *check == Check::Apply)?;
    let (here, [was, now]) = (difference.place(&at.here()), difference.sides());
    let (title, advice) = match difference.now.as_ref().is_none_or(Value::is_null) {
        true => (
            format!("the provider turns {was} in {here} into null"),
            "Leave the argument out where it would be empty, or set it to `null`.".to_owned(),
        ),
        false => (format!("{here} is not set, and the provider stores {now}"), format!("Set it to {now} yourself.")),
    };
    Some(at.finding(&CAUSE, title).advising(advice))
}

fn in_shown_plan(update: &ShownUpdate<'_>) -> Option<Finding> {
    let is_all =
        update.is_update() && !update.is_edited && update.changes.iter().all(|(_, it)| it.how == How::NullAndEmpty);
    let (path, difference) = update.changes.first().filter(|_| is_all)?;
    let finding = update.finding(
        &CAUSE,
        path,
        format!("{} is null at one time and empty at another, which mean the same", code(path.readable())),
    );
    Some(finding.advising(match update.is_drift() {
        true => "Nothing has changed in the object. Run `terraform apply -refresh-only` once, or use Terraform 1.2 or later, which hides this.".to_owned(),
        false => format!("Write it as the state has it: {}.", difference.sides()[0].replace("absent", "leave it out")),
    }))
}
