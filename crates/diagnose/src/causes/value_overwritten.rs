use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "value-overwritten",
    owner: Owner::Cluster,
    summary: "The cluster stores another value than the one that was sent.",
    explanation: "A webhook or the API server has its own value for this field. Terraform planned the configured \
        value, and gets another back.",
    what_to_do: "Add the field to `computed_fields`, or write the value that the cluster stores.",
    examples: &[RunAndError("report-computed-fields-removed-update")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let path = &leaf.path;
    let show = |value: &Option<Value>| value.as_ref().map_or("nothing".to_owned(), |value| case.show(path, value));
    let title = match case.is_secret(path) {
        true => format!("{} changes the secret value of {}", leaf.actor(case), place(path)),
        false => {
            format!(
                "{} changes {} from {} to {}",
                leaf.actor(case),
                place(path),
                show(&leaf.planned),
                show(&leaf.actual)
            )
        }
    };
    let give_in = case
        .write_stored(path)
        .map(|remedy| remedy.but("That gives up the value that you wrote, which the cluster never stored."));
    let tolerate = case.compute(path).map(|remedy| {
        let caveat = format!("The cluster still decides {}, and Terraform stops noticing changes there.", place(path));
        remedy.but(caveat)
    });
    let finding = leaf.finding(case, &CAUSE, title).fixed_by(tolerate).fixed_by(give_in);
    leaf.change.map(|_| finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    Some(error.changed_value()?.finding(&CAUSE, error))
}
