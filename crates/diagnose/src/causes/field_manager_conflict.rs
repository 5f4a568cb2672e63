use morphscope_cluster::Conflict;

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "field-manager-conflict",
    owner: Owner::Cluster,
    other_owner: Some((Owner::Configuration, "where the other manager is Terraform under its former name")),
    summary: "Another field manager owns a field that the manifest sets to another value.",
    explanation: "The provider uses server-side apply, and the API server remembers who set each field. Whoever \
        changes a value, such as `kubectl` or an autoscaler, becomes its owner. The server refuses an apply that \
        would change it back.",
    what_to_do: "Decide who is to own the field. To leave it to the other manager, add it to `computed_fields`.",
    examples: &[RunAndError("history-conflict-two-managers"), Run("history-manager-renamed-value-changed")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InRun(forced),
    InApplyError(
        &[
            "There was a field manager conflict",
            "conflict: conflict with ",
            "conflicts: conflict",
            "API Error: Conflict",
        ],
        in_words,
    ),
];

const TITLE: &str = "another field manager owns a field that the manifest sets";
const FORCE: &str = "`field_manager { force_conflicts = true }` takes the field by force. That overwrites what the \
    other manager set, on this apply and on every later one, and a controller will set it again.";

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let (Fault::Refused(message), answer) = (&failure.fault, case.run.answer.as_ref()) else { return None };
    let answer = answer.filter(|answer| answer.response["reason"] == "Conflict")?;
    if answer.conflicts.is_empty() {
        let finding = Finding::new(&CAUSE, &Path::root(), title_of(message))
            .shown_by(format!("The server says: {}", code(message)));
        return Some(vec![finding.advising(CAUSE.what_to_do).advising(FORCE)]);
    }
    Some(answer.conflicts.iter().map(|conflict| refused(case, conflict)).collect())
}

fn refused(case: &Case<'_>, conflict: &Conflict) -> Finding {
    let Conflict { manager, path, .. } = conflict;
    let (who, here, theirs) = (code(manager), place(path), Value::from_json(&conflict.theirs));
    let finding = Finding::new(&CAUSE, path, format!("{who} owns {here}, and the manifest sets another value"))
        .shown_by(both_values(case, conflict))
        .at_step(case.step(path, &[Rule::Conflict]));
    if case.former_manager() == Some(manager) {
        let advice = "Rename the manager in an apply that changes nothing else. Then change the value with \
            `force_conflicts = true` once, since both names own it.";
        let explanation = format!(
            "{who} is the name under which Terraform applied before. To the API server a new name is another manager, and the old one keeps its fields."
        );
        return finding.of_other_owner(true).explained(explanation).advising(advice);
    }
    // A value that the user has just changed is meant, and no fix may undo it.
    let prior = case.run.prior.as_ref().map(|prior| &prior.stored);
    let is_as_before = prior.is_some_and(|prior| prior.is_imported() || prior.manifest.at(path) == case.written(path));
    let adopt =
        Remedy::write(path, theirs.clone(), format!("write {here} as {who} has it: {}", case.show(path, &theirs)))
            .but(format!("The value that you wrote is given up. The conflict is back when {who} changes it again."));
    // A map that is written is planned whole, so one of its keys cannot be left to others.
    let is_attribute = matches!(path.parent().and_then(|parent| case.wanted(&parent)), Some(Type::Object(_)));
    let is_ignored =
        case.resource.lifecycle.ignored.iter().any(|(entry, _)| path.loose().starts_with(&entry.tail().loose()));
    finding
        .shown_by(is_ignored.then(|| "`ignore_changes` does not help: it holds back changes to the configuration, and not those in the cluster.".to_owned()))
        .fixed_by(case.compute(path).filter(|_| is_as_before))
        .fixed_by(Some(adopt).filter(|_| is_as_before && !case.is_secret(path)))
        .advising_any(is_attribute.then(|| format!("To leave {here} to {who} for good, take it out of the manifest.")))
        .advising(FORCE)
}

fn both_values(case: &Case<'_>, Conflict { manager, path, theirs, ours, .. }: &Conflict) -> String {
    let (theirs, ours) = (case.show_json(path, Some(theirs)), case.show_json(path, Some(ours)));
    format!("{} has set {} to {theirs}, and Terraform sends {ours}.", code(manager), place(path))
}

fn forced(case: &Case<'_>) -> Vec<Finding> {
    let stored = case.run.answer.iter().filter(|answer| !morphscope_schema::is_refusal(&answer.response));
    let finding = |conflict: &Conflict| {
        let (who, path) = (code(&conflict.manager), &conflict.path);
        Finding::new(&CAUSE, path, format!("`force_conflicts` takes {} from {who}", place(path)))
            .weighing(Weight::Remark)
            .explained(
                "With `force_conflicts`, Terraform overwrites what other managers have set, and owns it from then on.",
            )
            .shown_by(both_values(case, conflict))
            .at_step(case.step(path, &[Rule::ConflictForced]))
            .advising(format!(
                "If {who} is a controller, it will set the field again, and every plan will have a change."
            ))
    };
    stored
        .flat_map(|answer| &answer.conflicts)
        .filter(|it| case.former_manager() != Some(&it.manager))
        .map(finding)
        .collect()
}

fn in_words(error: &ManifestError<'_>) -> Finding {
    let manager = error.part(r#"conflicts? with "([^"]+)""#).unwrap_or_default();
    let leave = format!(
        "To leave the field to {}, take it out of the manifest.",
        if manager.is_empty() { "the other manager".to_owned() } else { code(&manager) }
    );
    let force = "To take it back, set `field_manager { force_conflicts = true }`, which needs provider 2.5.0 or later.";
    let finding = error.finding(&CAUSE, title_of(&error.part("(.*)").unwrap_or_default()));
    // A person's edit stays undone, and a controller's does not.
    match ["kubectl", "before-first-apply", "Terraform", "terraform-provider", "HashiCorp", "helm"]
        .iter()
        .any(|it| manager.starts_with(it))
    {
        true => finding.advising(force).advising(leave),
        false => finding.advising(leave).advising(FORCE),
    }
}

/// Names the first manager and field of the server's message, which the provider may have put in quotes.
fn title_of(message: &str) -> String {
    let message = message.replace("\\n", " ").replace('\\', "");
    let named = message.split_once(" with \"").and_then(|(_, rest)| {
        let (manager, rest) = rest.split_once('"')?;
        let field = rest.split_whitespace().find_map(|word| word.strip_prefix('.'))?.trim_end_matches('"');
        Some(format!("{} owns {}, and the manifest sets another value", code(manager), code(field)))
    });
    named.unwrap_or_else(|| TITLE.to_owned())
}
