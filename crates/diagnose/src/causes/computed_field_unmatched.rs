use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "computed-field-unmatched",
    owner: Owner::Configuration,
    summary: "An entry of `computed_fields` names nothing, and is ignored.",
    explanation: "An entry has to be the exact path of something in the planned object, without `object.` in front \
        and with every index. A map's key does not match after a dot, and in free-form content only what the \
        manifest sets is there. The provider ignores any other entry without a word.",
    what_to_do: "Write the entry as the exact path, such as `spec.ports[0].nodePort`.",
    examples: &[Run("fix-computed-prefixed")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InRun(in_run)];

fn in_run(case: &Case<'_>) -> Vec<Finding> {
    let finding = |entry: &Value| {
        let text = entry.as_str()?;
        let path = parse_computed_field(text).ok()?;
        let step = case.step(&path, &[Rule::ComputedUnmatched]).filter(|&step| case.run.events[step].path == path)?;
        let finding = Finding::new(&CAUSE, &path, format!("{} in `computed_fields` matches nothing", code(text)))
            .weighing(Weight::Silent);
        Some(finding.written_at(entry.origin()).at_step(Some(step)).fixed_by(case.respell(text)))
    };
    case.computed_entries().unwrap_or_default().iter().filter_map(finding).collect()
}
