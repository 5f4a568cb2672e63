use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-dynamic-block",
    owner: Owner::Configuration,
    summary: "The number of blocks that a `dynamic` block makes is another at apply than in the plan.",
    explanation: "Terraform cannot tell how many blocks a `dynamic` block makes until its `for_each` is known. A \
        provider on the legacy SDK has no way to plan an unknown number of blocks, so it plans none, or one. During \
        apply the real number appears, and Terraform rejects the change. The message blames the provider, but the \
        fix is in the configuration: make the `for_each` known while planning.",
    what_to_do: deferral::MAKE_KNOWN,
    examples: &[TypedMessage(Check::FinalPlan, ".rule", "block count changed from 0 to 1")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error), InPlan(in_plan)];

fn in_typed_error(TypedError { at, check, parsed }: &TypedError<'_>) -> Option<Finding> {
    let counts = match parsed {
        _ if *check != Check::FinalPlan => return None,
        ParsedMessage::BlockCountChanged { from, to } => Some((*from, *to)),
        // A set of blocks fails element by element.
        _ if parsed.is_of_set() => {
            at.written().filter(|written| written.is_dynamic && written.path == at.path).and(at.why_unknown())?;
            None
        }
        _ => return None,
    };
    Some(finding(at, counts, Certainty::Likely))
}

fn in_plan(planned: &PlannedChange<'_>) -> Vec<Finding> {
    if let Some(configuration) =
        planned.configuration().filter(|_| planned.written.is_empty() && planned.has_hidden_use)
    {
        let paths = hollow_blocks(configuration, &planned.after);
        return paths.iter().map(|path| finding(&planned.at(path), None, Certainty::Possible)).collect();
    }
    let is_empty = |path: &Path| planned.after.at(path).and_then(Value::as_seq).is_some_and(<[_]>::is_empty);
    let places = planned.written.iter().filter(|it| it.is_dynamic && is_empty(&it.path)).map(|it| planned.at(&it.path));
    places.filter(|at| at.why_unknown().is_some()).map(|at| finding(&at, None, Certainty::Likely)).collect()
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

/// `counts` are the blocks that were planned and that there turned out to be, where an error has told them.
fn finding(at: &TypedPlace<'_>, counts: Option<(usize, usize)>, certainty: Certainty) -> Finding {
    let name = at.path.last().and_then(Step::name).map_or("…", |name| name);
    let block = code(format!("dynamic \"{name}\""));
    let span = at.written().filter(|it| it.is_dynamic).map(|written| written.expr.span);
    let (chain, reference) = deferral::trace(at);
    let is_proven = chain.is_shown && reference.is_some() && counts.is_some();
    let for_each = match span.map(|span| code(clipped(at.context.outline.text(span), 120))) {
        Some(text) => format!("The `for_each` of {block} is {text}, so it is unknown."),
        None => format!("{} is probably the block {block}, whose `for_each` is then unknown.", at.here()),
    };
    let planned = match counts {
        Some((from, to)) => {
            format!("The provider plans {} for it, and the plan made during apply has {to}.", count(from, "block"))
        }
        None => "The provider plans a fixed number of blocks for it, and apply fails if there turn out to be others."
            .to_owned(),
    };
    let title =
        format!("the `for_each` of {block} is unknown while planning, so the wrong number of blocks is planned");
    let finding = at.finding(&CAUSE, title).written_at(span).with_certainty(if is_proven {
        Certainty::Certain
    } else {
        certainty
    });
    deferral::advise(finding, chain.then(for_each).then(planned), at.context)
}
