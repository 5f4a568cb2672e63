use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "value-respelled",
    owner: Owner::Provider,
    summary: "A value comes back with the same meaning, spelt differently.",
    explanation: "The API stores this value in a form of its own. The provider should treat both forms as equal, and keep \
        the configured one.",
    what_to_do: "Until the provider does, write the value as it comes back.",
    examples: &[TypedMessage(Check::Apply, ".mode", r#"was cty.StringVal("fast"), but now cty.StringVal("FAST")"#)],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error), InShownPlan(in_shown_plan)];

fn in_typed_error(TypedError { at, check, difference, .. }: &TypedError<'_>) -> Option<Finding> {
    let (title, advice) = words(difference.as_ref().filter(|_| *check == Check::Apply)?, &at.here())?;
    Some(at.finding(&CAUSE, title).advising(advice))
}

fn in_shown_plan(update: &ShownUpdate<'_>) -> Option<Finding> {
    let mut changes = update.known_changes().filter(|_| !update.is_edited);
    changes.find_map(|(path, difference)| {
        // The plan goes from what is stored to what is configured.
        let stored = Difference { was: difference.now.clone(), now: difference.was.clone(), ..difference.clone() };
        let (title, advice) = words(&stored, &code(path))?;
        Some(update.finding(&CAUSE, path, title).advising(advice))
    })
}

fn words(difference: &Difference, whole: &str) -> Option<(String, String)> {
    let (here, [_, now]) = (difference.place(whole), difference.sides());
    let how = match difference.how {
        How::Layout(language) => {
            let function = code(format!("{}encode()", language.to_lowercase()));
            let title = format!(
                "{here} comes back as the same {language}, with its keys in another order or with other spacing"
            );
            return Some((
                title,
                format!("Write it with {function}, which sorts the keys and has one layout, as most APIs do."),
            ));
        }
        How::LineEnds => {
            let advice = r#"Save the text with LF line endings, or wrap it in `replace(TEXT, "\r\n", "\n")`."#;
            return Some((format!("{here} comes back with other line endings"), advice.to_owned()));
        }
        How::Quotes => {
            let advice =
                "Upgrade the provider, or report it: it probably calls `String()` where it needs `ValueString()`.";
            return Some((format!("the provider puts {here} in a second pair of quotes"), advice.to_owned()));
        }
        How::Precision => {
            let advice =
                format!("Upgrade the provider, or report it: it needs 64 bits there. Until then, write it as {now}.");
            return Some((format!("{here} is rounded to a 32-bit float on its way through the provider"), advice));
        }
        How::Case => "in another case",
        How::Ends => "with other white space or another ending",
        How::Notation => "as the same number in another notation",
        _ => return None,
    };
    Some((format!("{here} comes back {how}"), format!("Write it as {now}.")))
}
