use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-planned-as-prior",
    owner: Owner::Provider,
    summary: "On an update, a value that is unknown while planning is planned with its old value from the state.",
    explanation: "On an update, the provider cannot tell a configured unknown from a field that is not set, and \
        plans the value that the state has. At apply the real value appears, and contradicts the plan. \
        `kubernetes_manifest` does this to any field that the previous manifest did not set. The legacy SDK does it \
        to a set that is optional and computed.",
    what_to_do: "Apply again, or first apply what the value comes from, with `-target`.",
    examples: &[
        RunAndError("update-unknown-in-new-field"),
        TypedMessage(Check::FinalPlan, ".ids", "length changed from 1 to 2"),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFinalPlan(in_difference),
    InWords(in_words),
    InTypedRun(in_typed_run),
    InTypedError(in_typed_error),
    InPlan(in_plan),
];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let (path, step) = leaf
        .path
        .prefixes()
        .find_map(|path| case.step(&path, &[Rule::UnknownPlannedAsPrior]).map(|step| (path, step)))?;
    let title = format!("{} is new and unknown, so the provider plans its old value instead", place(&path));
    let finding = Finding::new(&CAUSE, &path, title)
        .shown_by(leaf.planned.as_ref().zip(leaf.actual.as_ref()).map(|(planned, actual)| {
            format!(
                "{} is planned as {}, and turns out to be {}.",
                place(&leaf.path),
                case.show(&leaf.path, planned),
                case.show(&leaf.path, actual)
            )
        }))
        .at_step(Some(step))
        .starting_from_unknown(case, &path)
        .fixed_by(case.compute_parents(&path))
        .advising("Applying a second time succeeds, as the value is known by then.")
        .advising(TWO_STEPS);
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let is_of_a_value =
        matches!(error.message_of(Check::FinalPlan)?, ParsedMessage::Changed { was: Some(was), .. } if !was.is_null());
    let title = format!("{} is planned before its value is known, and differently once it is", error.here());
    (!is_of_a_value).then(|| error.finding(&CAUSE, title))
}

fn in_typed_run(case: &TypedCase<'_>) -> Option<Finding> {
    let (step, event) = case.breaking_step(Rule::UnknownPlannedAsPrior)?;
    Some(typed_finding(&case.at(&event.path)).at_step(Some(step)))
}

fn in_typed_error(TypedError { at, check, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    let is_unknown = at.why_unknown().is_some_and(|(chain, _)| chain.is_shown);
    let is_prior = keeps_prior(at);
    let certainty = match (check, parsed) {
        (Check::ValidPlan, ParsedMessage::NotAsConfigured { config: Some(config), .. }) if !config.is_known() => {
            // The newer SDK does no such thing by itself, so here the provider's own code has.
            let mut finding = typed_finding(at);
            finding.title =
                format!("{} is configured with an unknown, and the provider plans a known value for it", at.here());
            // Nothing has been applied, so another run fares no better.
            finding.advice.pop();
            return Some(finding);
        }
        (Check::FinalPlan, _) if is_prior == Some(false) => return None,
        (Check::FinalPlan, ParsedMessage::Changed { was: Some(was), .. }) if was.is_null() => return None,
        (Check::FinalPlan, _) if is_unknown && is_prior.is_some() => Certainty::Certain,
        (Check::FinalPlan, _) if parsed.is_of_set() && deferral::trace(at).0.links.is_empty() => Certainty::Possible,
        (Check::FinalPlan, _) if parsed.is_of_set() => Certainty::Likely,
        _ => return None,
    };
    Some(typed_finding(at).with_certainty(certainty))
}

fn in_plan(planned: &PlannedChange<'_>) -> Vec<Finding> {
    let in_plan = planned.configuration().into_iter().flat_map(|it| &it.arguments).map(|it| &it.path);
    let in_text = planned.written.iter().filter(|it| it.content.is_none()).map(|it| &it.path);
    let arguments = std::collections::BTreeSet::from_iter(in_plan.chain(in_text));
    let finding = |path: &Path| {
        planned.after.at(path).filter(|after| after.is_wholly_known() && planned.before.at(path) == Some(after))?;
        let is_computed = planned.schema.and_then(|schema| is_computed(schema, path));
        // `ignore_changes`, or a condition that does not take the unknown, gives the same plan and no failure.
        let certainty = if is_computed.is_some() { Certainty::Likely } else { Certainty::Possible };
        let at = Some(planned.at(path)).filter(|at| is_computed != Some(false) && at.why_unknown().is_some())?;
        Some(typed_finding(&at).with_certainty(certainty))
    };
    arguments
        .into_iter()
        .filter(|_| planned.change.action == morphscope_terraform::Action::Update)
        .filter_map(finding)
        .collect()
}

fn is_computed(schema: &morphscope_terraform::Block, path: &Path) -> Option<bool> {
    let names: Vec<_> = path.steps().iter().filter_map(Step::name).collect();
    let (name, parents) = names.split_last()?;
    let block = parents.iter().try_fold(schema, |block, name| Some(&block.blocks.get(*name)?.block))?;
    Some(block.attributes.get(*name)?.computed)
}

/// Whether the plan keeps what the state has there. A plan that was shown to people hides just such attributes.
fn keeps_prior(TypedPlace { address, path, context }: &TypedPlace<'_>) -> Option<bool> {
    let change = context.change(address.as_ref()?)?;
    let (before, after) = (change.before().ok()?, change.after().ok()?);
    let is_empty = |value: &Value| value.is_null() || value.depth() == 0 && !value.ty().is_primitive();
    Some(!before.is_null() && before.at(path) == after.at(path) && !after.at(path).is_some_and(is_empty))
}

fn typed_finding(at: &TypedPlace<'_>) -> Finding {
    let (here, (chain, reference)) = (at.here(), deferral::trace(at));
    let unknown = match reference {
        Some(reference) => format!("{here} is set from {}, so it is unknown.", code(reference)),
        None => format!("{here} is probably set from something that is unknown while planning."),
    };
    let before = at.address.as_ref().and_then(|address| at.context.change(address)?.before().ok());
    let prior =
        before.and_then(|before| Some(format!(", {},", short(before.at(&at.path).filter(|it| !it.is_null())?))));
    let planned =
        format!("The provider plans its prior value{} as if nothing had been set.", prior.unwrap_or_default());
    let title = format!("{here} is unknown while planning, and the provider plans its old value instead");
    deferral::advise(at.finding(&CAUSE, title), chain.then(unknown).then(planned), at.context)
}
