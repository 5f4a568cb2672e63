use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "value-changed-before-apply",
    owner: Owner::Configuration,
    other_owner: Some((Owner::Provider, "where a replay shows that it planned a value that depends on an unknown")),
    summary: "A value that was known while planning is another by the time of apply.",
    explanation: "Terraform evaluates the configuration again during apply, so anything that it reads from outside \
        can have changed: a file behind `file()` or a hash function, a path, a provider's settings. Otherwise the \
        provider has planned a value that it could not know yet, or that depends on the time or on chance.",
    what_to_do: "If it comes from a file that this run writes, refer to an attribute of the resource that writes the \
        file, so that it is unknown until then. If plan and apply run on different machines, carry the files over \
        with the plan.",
    examples: &[
        Run("edge-unknown-computed-fields"),
        RecordedError("release-huge-integer on 2.30.0"),
        TypedMessage(Check::FinalPlan, ".hash", r#"was cty.StringVal("a"), but now cty.StringVal("b")"#),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InFinalPlan(in_difference), InWords(in_words), InTypedError(in_typed_error)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let show = |value: &Option<Value>| value.as_ref().map_or("absent".to_owned(), |value| case.show(&leaf.path, value));
    let is_unknown = |value: &Option<Value>| value.as_ref().is_some_and(|value| !value.is_known());
    let (here, was, now) = (place(&leaf.path), show(&leaf.planned), show(&leaf.actual));
    let title = match (is_unknown(&leaf.planned), is_unknown(&leaf.actual)) {
        (true, _) => format!("{here} is planned with one type, and has another once it is known"),
        (false, true) => format!("{here} is planned as {was}, and becomes unknown at apply"),
        (false, false) => format!("{here} is planned as {was}, and as {now} once the unknowns are known"),
    };
    let explanation = "Terraform plans again at apply, with the values that were unknown. The new plan must keep all \
        that the first one promised, and the provider promised something here that depended on an unknown.";
    let finding = Finding::new(&CAUSE, &leaf.path, title)
        .of_other_owner(true)
        .explained(explanation)
        .advising("Applying a second time usually succeeds, as the values are known by then.")
        .advising(TWO_STEPS);
    let manifest = case.resource.manifest()?;
    let holder =
        leaf.path.prefixes().rev().find(|prefix| manifest.at(prefix).is_some_and(|value| !value.is_wholly_known()));
    Some(match holder {
        Some(holder) => finding.starting_from_unknown(case, &holder),
        None => finding,
    })
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let ParsedMessage::Changed { was: Some(was), now } = error.message_of(Check::FinalPlan)? else { return None };
    let title =
        format!("{} is planned as {}, and is {} by the time of apply", error.here(), short(was), shown(now.as_ref()));
    Some(error.finding(&CAUSE, title).advising("Apply again: the value is known by then."))
}

fn in_typed_error(TypedError { at, check, parsed }: &TypedError<'_>) -> Option<Finding> {
    let here = at.here();
    let change = match parsed {
        _ if *check != Check::FinalPlan || **parsed == ParsedMessage::Other => return None,
        ParsedMessage::Changed { was, now } => {
            format!("{here} was planned as {}, and at apply it is {}.", shown(was.as_ref()), shown(now.as_ref()))
        }
        _ => format!("{here} was known in the plan, and at apply it is different."),
    };
    let names: Vec<String> = at.path.steps().iter().filter_map(Step::name).map(|name| name.to_lowercase()).collect();
    let is_named = |word: &&str| names.iter().any(|name| name.contains(word));
    let is_of_a_file = ["hash", "sha", "md5", "etag", "content", "filename"].iter().any(is_named);
    let finding = at
        .finding(&CAUSE, format!("{here} changes between the plan and the apply"))
        .explained(format!("{change} {}", CAUSE.explanation))
        .with_certainty(if is_of_a_file { Certainty::Likely } else { Certainty::Possible })
        .advising(CAUSE.what_to_do)
        .advising("If the configuration gives the same value both times, report it to the provider with both plans.");
    Some(finding)
}
