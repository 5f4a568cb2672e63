use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "attribute-dropped",
    owner: Owner::Configuration,
    summary: "A misspelt attribute inside a list or a map is lost, and nothing says so.",
    explanation: "The schema has no such attribute. Elsewhere that stops the plan, but inside a list or a map the \
        provider throws its own warning away. The value never reaches the cluster, and nothing says so.",
    what_to_do: "Correct its name, or move it to the level at which the schema has it.",
    examples: &[Run("morph-misspelt-in-list")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InRun(in_run)];

fn in_run(case: &Case<'_>) -> Vec<Finding> {
    case.events(Rule::UndeclaredDropped).map(|(step, event)| finding(case, &event.path, step)).collect()
}

pub fn finding(case: &Case<'_>, path: &Path, step: usize) -> Finding {
    let title = format!("the provider silently drops {}{}", place(path), super::attribute_undeclared::hint(case, path));
    Finding::new(&CAUSE, path, title)
        .weighing(Weight::Silent)
        .on_releases(format!(
            "silent from {}, and before that inside typed lists",
            Release::CollectionsDropWarnings.since()
        ))
        .at_step(Some(step))
        .fixed_by(super::attribute_undeclared::remedy(case, path))
}
