use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "value-changed-before-apply",
    owner: Owner::Configuration,
    other_owner: Some((Owner::Provider, "where it computes the value itself")),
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

fn in_typed_error(TypedError { at, check, parsed, difference, .. }: &TypedError<'_>) -> Option<Finding> {
    if *check != Check::FinalPlan || **parsed == ParsedMessage::Other {
        return None;
    }
    let here = difference.as_ref().map_or(at.here(), |it| it.place(&at.here()));
    if at.is_written() == Some(false) {
        let explanation = "The configuration does not set this attribute. The provider computes it, and has planned as final a result that depends on an unknown, on the time or on chance.";
        let finding =
            at.finding(&CAUSE, format!("the provider computes {here} once for the plan, and differently during apply"));
        return Some(
            finding
                .of_other_owner(true)
                .explained(explanation)
                .advising("Apply again, and report it to the provider, which should plan it as unknown."),
        );
    }
    let names: Vec<String> = at.path.steps().iter().filter_map(Step::name).map(|name| name.to_lowercase()).collect();
    let is_named = |word: &&str| names.iter().any(|name| name.contains(word));
    Some(match ["code_hash", "source_hash", "sha256", "md5", "etag", "content", "filename"].iter().any(is_named) {
        true => at
            .finding(&CAUSE, format!("{here} is computed from a file that changes between the plan and the apply"))
            .explained(super::file_changed_during_run::CAUSE.explanation),
        false => at
            .finding(&CAUSE, format!("{here} changes between the plan and the apply"))
            .with_certainty(Certainty::Possible)
            .advising("Look at what it is made from: a data source, a file or another resource that changes in the same run. A second apply usually succeeds.")
            .advising("If you do not set it, the provider has kept its old value while an argument was unknown. Report that to it."),
    })
}
