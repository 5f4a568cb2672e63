use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "value-not-sent",
    owner: Owner::Provider,
    summary: "An object with nothing set in it is planned, and never sent.",
    explanation: "The provider fills every object with unknowns for what is unset, and later removes the objects \
        that hold nothing else. It fails to see that the manifest has this one, so the result lacks what was \
        planned.",
    what_to_do: "Remove the empty object, or set one of its attributes.",
    examples: &[Run("edge-empty-in-map")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    leaf.is_gone().then_some(())?;
    let is_unsent =
        |path: &_| case.written(path).is_some_and(|written| !written.is_null()) && case.sent(path).is_none();
    let path = leaf.path.prefixes().rev().find(is_unsent).filter(|_| case.sent(&leaf.path).is_none())?;
    let mut dropped =
        case.events(Rule::UndeclaredDropped).filter(|(_, event)| event.path.loose().starts_with(&path.loose()));
    if let Some((step, event)) = dropped.next() {
        let finding = super::attribute_dropped::finding(case, &event.path, step).weighing(Weight::Fatal);
        return Some(
            finding
                .shown_by(format!("Nothing is left of {}, so it is not sent, and the result lacks it.", place(&path))),
        );
    }
    let here = place(&path);
    let remove = case.written(&path).filter(|written| is_empty(written)).map(|_| {
        Remedy::remove(&path, format!("the empty {here}"))
            .but("The cluster never got it. If it means something, set one of its attributes instead.")
    });
    let finding = Finding::new(&CAUSE, &path, format!("the provider plans {here}, and leaves it out of the request"))
        .at_step(case.step(&path, &[Rule::EmptyObjectNotSent, Rule::ConfiguredValueNotSent]))
        .fixed_by(remove);
    Some(finding)
}
