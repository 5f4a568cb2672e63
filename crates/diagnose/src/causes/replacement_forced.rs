use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "replacement-forced",
    owner: Owner::Configuration,
    other_owner: Some((Owner::Provider, "where a manifest has free-form content")),
    summary: "A change to one argument makes Terraform destroy and create the object.",
    explanation: "The provider cannot update this argument in place. A value that is unknown while planning counts as a \
        change, even if it turns out to be the same.",
    what_to_do: "If the change is not meant, write the value that the state has, or add the argument to `ignore_changes`.",
    examples: &[Pasted(
        "  # a_b.c must be replaced\n-/+ resource \"a_b\" \"c\" {\n  ~ zone = \"x\" -> \"y\" # forces replacement\n}\n",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InShownPlan(in_shown_plan)];

fn in_shown_plan(update: &ShownUpdate<'_>) -> Option<Finding> {
    let forced = update.change.forced_at.first().filter(|_| !update.is_update())?;
    if update.reported.is_manifest {
        return Some(of_manifest(update, &forced.tail()));
    }
    let is_under = |path: &Path| {
        Path::from_iter(path.steps().iter().filter(|it| it.name().is_some()).cloned())
            .loose()
            .starts_with(&forced.loose())
    };
    let (path, difference) =
        update.changes.iter().find(|(path, _)| is_under(path) || forced.loose().starts_with(&path.loose()))?;
    let (at, here, [was, now]) = (update.at(path), code(path), difference.sides());
    let finding = |title| update.finding(&CAUSE, path, title);
    Some(match &difference.now {
        Some(now) if !now.is_wholly_known() => {
            let from =
                at.sources().upstream.first().map(|it| format!(" comes from {} and", code(it))).unwrap_or_default();
            let mut finding = deferral::advise(
                finding(format!("{here}{from} is unknown while planning, which forces a replacement")),
                deferral::trace(&at).0,
                at.context,
            );
            finding.advice.pop();
            finding
        }
        Some(now) if !now.is_null() => {
            finding(format!("{here} changes from {was} to {}, which forces a replacement", short(now)))
        }
        _ => {
            finding(format!("{here} is {was} in the state and {now} in the configuration, which forces a replacement"))
                .advising(format!(
                    "If something else has set it, write it in the configuration, or add {}.",
                    update.ignoring(path)
                ))
        }
    })
}

fn of_manifest(update: &ShownUpdate<'_>, path: &Path) -> Finding {
    let finding = |title: String| update.finding(&CAUSE, path, title);
    if ["apiVersion", "kind", "metadata.name", "metadata.namespace"].contains(&&*path.to_string()) {
        let advice = "To keep the object when only its `apiVersion` changes, remove the resource from the state and import it in the new version.";
        return finding(format!("{} changes, which makes it another object to the provider", code(path)))
            .explained("The provider identifies an object by its `apiVersion`, kind, namespace and name.")
            .advising(if *path == Path::attrs(["apiVersion"]) {
                advice
            } else {
                "Keep the old value, and make sure that it is known while planning."
            });
    }
    let (title, explanation, advice) = match path.is_root() {
        true => (
            "this kind has no schema, so the provider replaces the object on any change".to_owned(),
            "Without a schema the provider types the object as it is written, and cannot plan an update.",
            "Give the CRD a schema, or use `kubectl_manifest`.",
        ),
        false => (
            format!("{} is free-form content, and the provider replaces the object when that changes", code(path)),
            "The CRD marks this field with `x-kubernetes-preserve-unknown-fields`. From 2.11.0 until 2.33.0, the provider replaced the object on a change in such a field.",
            "On those releases, use `kubectl_manifest` for this object.",
        ),
    };
    finding(title).of_other_owner(true).explained(explanation).advising(advice)
}
