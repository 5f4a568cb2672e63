use morphscope_replay::Doubt;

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
        let step = case.step(&path, &[Rule::ComputedUnmatched]).filter(|&step| case.run.events[step].path == path);
        if step.is_none() && !matches_under_no_schema(case, &path) {
            return None;
        }
        let finding = Finding::new(&CAUSE, &path, format!("{} in `computed_fields` matches nothing", code(text)))
            .weighing(Weight::Silent);
        Some(
            finding
                .written_at(entry.origin())
                .at_step(step)
                .fixed_by(case.respell(text))
                .advising_any(step.is_none().then(|| CAUSE.what_to_do.to_owned())),
        )
    };
    case.computed_entries().unwrap_or_default().iter().filter_map(finding).collect()
}

/// What can be told without the kind's schema: the path is at odds with the manifest, or with any object's `metadata`.
fn matches_under_no_schema(case: &Case<'_>, path: &Path) -> bool {
    let is_at_odds = |place: Path| {
        let holder =
            place.parent().and_then(|parent| case.written(&parent)).filter(|it| it.is_known() && !it.is_null());
        holder.is_some_and(|holder| match (holder.data(), place.last()) {
            (Data::Seq(items), Some(Step::Index(index))) => *index >= items.len(),
            (Data::Map(_), step) => step.and_then(Step::name).is_none(),
            _ => true,
        })
    };
    let is_named_wrongly = match path.steps() {
        [Step::Attr(first), ..] if ["object", "manifest"].contains(&&**first) => {
            case.written(&Path::attrs([&**first])).is_none()
        }
        [Step::Attr(first), Step::Attr(name), below @ ..] if &**first == "metadata" => {
            let field = case.evidence.schemas.object_meta().property(name).cloned();
            field.is_none_or(|field| field.values().is_some() && matches!(below, [Step::Attr(_), ..]))
        }
        _ => false,
    };
    matches!(case.run.ending, Ending::Undecided(Doubt::NoSchema(_)))
        && (is_named_wrongly || path.prefixes().any(is_at_odds))
}
