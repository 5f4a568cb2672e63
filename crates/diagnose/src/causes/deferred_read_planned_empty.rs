use morphscope_terraform::{Address, Mode};

use super::prelude::*;
use crate::typed::{Chain, Proof};

pub static CAUSE: Cause = Cause {
    id: "deferred-read-planned-empty",
    owner: Owner::Terraform,
    summary: "A data source that is not read until apply is planned as partly empty, and the plan is built on that.",
    explanation: "When Terraform puts off reading a data source, it plans the computed attributes as unknown. But it \
        plans nested blocks as empty, and optional attributes as null. Those count as known, so a `dynamic` block makes \
        no blocks, and a `try` takes its fallback. During apply the data source is read, and the real values contradict \
        the plan. The resource's provider has done nothing wrong.",
    what_to_do: "If this configuration makes the object that is read, refer to its resource in place of the data \
        source. Otherwise let the data source be read while planning: a `depends_on` on it or on its module is the \
        usual reason why it is not.",
    examples: &[
        TypedRun("peers-from-deferred-endpoints"),
        TypedMessage(Check::FinalPlan, ".rule", "block count changed from 0 to 1"),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error), InPlan(in_plan)];

fn in_typed_error(TypedError { at, check, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    let (place, result) = match parsed {
        _ if *check != Check::FinalPlan => return None,
        ParsedMessage::ActionChanged { from, .. } if from.is_replace() => return None,
        ParsedMessage::BlockCountChanged { from, to } => (
            at.path.clone(),
            format!("So {} is planned with {}, and has {to} during apply.", at.here(), count(*from, "block")),
        ),
        // A change anywhere in the resource makes the SDK drop an empty map.
        _ if super::unknown_dynamic_block::loses_empty_map(parsed) => (Path::root(), planned_from_it(at)),
        _ => (at.path.clone(), planned_from_it(at)),
    };
    let is_count = matches!(parsed, ParsedMessage::BlockCountChanged { .. });
    let Some((chain, reference)) = at.address.as_ref().and_then(|address| at.context.stand_in_at(address, &place))
    else {
        // A `for_each` that is unknown does not give this error. One that is written without a data source is no case.
        let was_empty = matches!(parsed, ParsedMessage::BlockCountChanged { from: 0, .. });
        return (was_empty && at.written().is_none()).then(|| unproven(at, result, Certainty::Likely));
    };
    let certainty = match chain.stand_in.as_ref()?.proof {
        Proof::Plan if !place.is_root() => Certainty::Certain,
        Proof::None if !is_count => return None,
        _ => Certainty::Likely,
    };
    Some(finding(at, chain, &reference.text, result).with_certainty(certainty))
}

fn planned_from_it(at: &TypedPlace<'_>) -> String {
    format!("So {} is planned from that, and differently once the data source has been read.", at.here())
}

const RISK: &str = "Apply fails if the data source turns out to have something there.";

/// The run fails only if the data source turns out not to be empty, which no plan shows.
pub fn risk(at: &TypedPlace<'_>) -> Option<Finding> {
    let (chain, reference) = at.context.stand_in_at(at.address.as_ref()?, &at.path)?;
    chain.stand_in.as_ref().filter(|it| it.proof == Proof::Plan)?;
    Some(finding(at, chain, &reference.text, RISK.to_owned()).with_certainty(Certainty::Possible))
}

fn in_plan(planned: &PlannedChange<'_>) -> Vec<Finding> {
    let in_plan = planned.configuration().into_iter().flat_map(|it| &it.arguments).map(|it| &it.path);
    let places = std::collections::BTreeSet::from_iter(in_plan.chain(planned.written.iter().map(|it| &it.path)));
    let is_known = |path: &&Path| path.prefixes().all(|it| planned.after.at(&it).is_none_or(Value::is_known));
    let mut findings: Vec<Finding> =
        places.into_iter().filter(is_known).filter_map(|path| risk(&planned.at(path))).collect();
    if let Some(configuration) =
        planned.configuration().filter(|_| planned.written.is_empty() && planned.has_hidden_use)
    {
        let holes = hollow_blocks(configuration, &planned.after);
        findings.extend(holes.iter().map(|path| unproven(&planned.at(path), RISK.to_owned(), Certainty::Possible)));
    }
    findings
}

/// The empty lists of blocks in each written block that is planned with nothing else. Plan JSON leaves `dynamic`
/// blocks out of the configuration, and this is the hole that they leave.
fn hollow_blocks(configuration: &morphscope_terraform::read::ResourceConfig, after: &Value) -> Vec<Path> {
    let is_empty = |value: &Value| value.as_seq().is_some_and(<[_]>::is_empty);
    let members =
        |block: &Path| after.at(block).and_then(Value::as_map).filter(|members| members.values().all(is_empty));
    let holes = |block: &Path| {
        let names = members(block).into_iter().flat_map(|members| members.keys());
        names.map(|name| block.child(Step::Attr(name.clone()))).collect::<Vec<_>>()
    };
    configuration.blocks.iter().flat_map(holes).collect()
}

fn finding(at: &TypedPlace<'_>, chain: Chain, reference: &str, result: String) -> Finding {
    let read = Address::parse_prefix(reference).filter(|(it, _)| it.mode == Mode::Data);
    let source = read.map_or(code(reference), |(read, _)| code(read));
    let title = format!("{source} is not read until apply, and {} is planned as if it were empty", at.here());
    let stand_in = chain.stand_in.as_ref().map(|it| it.sentence()).unwrap_or_default();
    deferral::advise(
        at.finding(&CAUSE, title).advising(CAUSE.what_to_do),
        chain.then(stand_in).then(result),
        at.context,
    )
}

/// For a list of blocks whose `for_each` is not among the inputs.
fn unproven(at: &TypedPlace<'_>, result: String, certainty: Certainty) -> Finding {
    let title =
        format!("{} is planned from a data source that is not read until apply, and is empty until then", at.here());
    let guess = format!(
        "{} is probably a `dynamic` block over nested blocks of a data source, which are planned as known and empty.",
        at.here()
    );
    let finding = at.finding(&CAUSE, title).with_certainty(certainty).advising(CAUSE.what_to_do);
    deferral::advise(finding, deferral::trace(at).0.then(guess).then(result), at.context)
}
