use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "computed-value-not-sent",
    owner: Owner::Provider,
    summary: "An entry of `computed_fields` goes into a map, and the provider loses the configured value.",
    explanation: "A computed field is planned as unknown, and gets its configured value back just before the \
        request. The provider looks that value up in the manifest as written, where a path through a map finds \
        nothing. So the value is never sent. The map as a whole can be computed.",
    what_to_do: "Name the whole map in `computed_fields`, and not a key in it.",
    examples: &[Run("computed-label-key")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InRun(in_run)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let below = leaf.path.loose();
    let mut lost =
        case.events(Rule::ConfiguredValueNotSent).filter(|(_, event)| event.path.loose().starts_with(&below));
    let (step, event) = lost.next().filter(|_| leaf.is_gone())?;
    finding(case, &event.path, step)
}

fn in_run(case: &Case<'_>) -> Vec<Finding> {
    let lost = case.events(Rule::ConfiguredValueNotSent).filter_map(|(step, event)| finding(case, &event.path, step));
    lost.map(|finding| finding.weighing(Weight::Silent)).collect()
}

fn finding(case: &Case<'_>, path: &Path, step: usize) -> Option<Finding> {
    let (entry, _) = case.computed_entry(path)?;
    let text = entry.as_str()?;
    let title = format!("{} in `computed_fields` makes the provider leave that value out of the request", code(text));
    let finding =
        Finding::new(&CAUSE, path, title).written_at(entry.origin()).at_step(Some(step)).fixed_by(case.respell(text));
    Some(finding)
}
