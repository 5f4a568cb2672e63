use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "value-discarded",
    owner: Owner::Cluster,
    summary: "A value that is not empty is sent, and is not stored.",
    explanation: "The value is sent and not stored, so it has no effect. The server ignores it, as it does with a \
        feature that is switched off, or a webhook removes it. `kubectl` would not tell you. Terraform does, because \
        the result lacks what was planned.",
    what_to_do: "Remove it, or add it to `computed_fields`.",
    examples: &[RunAndError("report-claim-source-dropped")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    // An object that is discarded whole differs at each of its leaves.
    let (path, title) = match (leaf.list_change, leaf.change) {
        (Some(ListChange::Resized { from, to }), _) => (
            &leaf.path,
            format!("{} removes {} from {}", leaf.actor(case), count(from.abs_diff(to), "element"), place(&leaf.path)),
        ),
        _ if !leaf.is_gone() => return None,
        (_, Some(change)) if change.after.is_none() => {
            (&change.path, format!("{} discards {}", leaf.actor(case), place(&change.path)))
        }
        _ => (&leaf.path, format!("{} discards {}", leaf.actor(case), place(&leaf.path))),
    };
    let tolerate = case.compute(path).map(|remedy| {
        remedy.but(format!("That only ends the error: the cluster still discards what is written at {}.", place(path)))
    });
    let finding =
        leaf.finding(case, &CAUSE, title).at(path).fixed_by(group_without_version(case, path)).fixed_by(tolerate);
    Some(finding)
}

/// A reference whose `apiGroup` holds an `apiVersion` names nothing that the server knows.
fn group_without_version(case: &Case<'_>, reference: &Path) -> Option<Remedy> {
    let path = reference.child(Step::Attr("apiGroup".into()));
    let (group, _) = case.written(&path)?.as_str()?.split_once('/')?;
    let title = format!("write {} without a version: {}", place(&path), code(group));
    let remedy = Remedy::write(&path, Value::string(group), title);
    Some(remedy.but(format!("This changes what is deployed: {} now takes effect.", place(reference))))
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let here = error.here();
    let ParsedMessage::ElementVanished(step) = error.message_of(Check::Apply)? else {
        error.changed_value().filter(|changed| changed.is_gone())?;
        let advice = format!("It has no effect on this cluster. Remove it, or set {}.", computed_fields(&error.path));
        return Some(error.finding(&CAUSE, format!("the cluster discards {here}")).advising(advice));
    };
    let explanation = "The member was planned and is not in the cluster's answer. Either a webhook removed it, or it \
        was never sent: an entry of `computed_fields` that names a map's key has that effect.";
    let advice = match step {
        Step::Key(_) => "Name the whole map, not a key in it:",
        _ => "If that is as it should be, set",
    };
    let advice = format!("{advice} {}.", computed_fields(&error.path.parent().unwrap_or_default()));
    Some(error.finding(&CAUSE, format!("{here} does not come back")).explained(explanation).advising(advice))
}
