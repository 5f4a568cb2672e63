use morphscope_cluster::{canonical_duration, canonical_quantity};

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "value-normalised",
    owner: Owner::Cluster,
    other_owner: Some((Owner::Provider, "where it sends a string of digits as an integer")),
    summary: "A value comes back in another spelling: `1000m` as `1`, or `1h` as `1h0m0s`.",
    explanation: "The cluster stores quantities, durations and some other values in one canonical spelling. It means \
        the same, but Terraform compares the text that it planned with the text that comes back.",
    what_to_do: "Write the value as it comes back, or add it to `computed_fields`.",
    issues: &[1572],
    examples: &[RunAndError("builtin-resourcequota")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let (path, planned, actual) =
        (&leaf.path, leaf.planned.as_ref()?, leaf.actual.as_ref().filter(|_| !leaf.is_gone())?);
    let (here, was, now) = (place(path), case.show(path, planned), case.show(path, actual));
    let Some(change) = leaf.change else {
        let step = case.step(path, &[Rule::SentAsInteger])?;
        let title = format!("the provider sends {was} at {here} as a number, which comes back as {now}");
        let explanation = "This field takes an integer or a string. The provider sends any string of digits as an \
            integer, so a leading zero or a sign is lost.";
        let finding = Finding::new(&CAUSE, path, title).of_other_owner(true).explained(explanation).at_step(Some(step));
        let write = case
            .write_stored(path)
            .map(|remedy| remedy.but("That is what is sent already. The string itself cannot be sent."));
        return Some(finding.fixed_by(write));
    };
    let is_respelt =
        planned.as_str().zip(actual.as_str()).is_some_and(|(was, now)| was.trim().eq_ignore_ascii_case(now));
    let is_known = matches!(
        WebhookBehaviour::resembling(change),
        Some(WebhookBehaviour::NormaliseQuantities | WebhookBehaviour::NormaliseDurations)
    );
    let rules = [
        Rule::QuantityCanonical,
        Rule::ValueCanonical,
        Rule::WebhookNormalisesQuantity,
        Rule::WebhookNormalisesDuration,
    ];
    (is_known || is_respelt || leaf.has_rule(&rules)).then_some(())?;
    let finding = leaf
        .finding(case, &CAUSE, format!("{} rewrites {was} as {now} at {here}", leaf.actor(case)))
        .fixed_by(case.write_stored(path))
        .fixed_by(case.compute(path));
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let changed = error.changed_value()?;
    let texts = [changed.was?.as_str()?, changed.now?.as_str()?];
    let is_same =
        |canonical: fn(&str) -> Option<String>| canonical(texts[0]).is_some_and(|it| Some(it) == canonical(texts[1]));
    let is_quantity = is_same(canonical_quantity);
    let finding = changed.finding(&CAUSE, error).reported_as(is_quantity.then_some(1572));
    (is_quantity || is_same(canonical_duration)).then_some(finding)
}
