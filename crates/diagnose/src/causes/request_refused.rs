use std::collections::HashMap;

use morphscope_cluster::{RuleCheck, RuleFailure};

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "request-refused",
    owner: Owner::Configuration,
    other_owner: Some((Owner::Cluster, "where a permission or a quota is the reason")),
    summary: "The API server refuses the object.",
    explanation: "The provider checks only types. Required fields, allowed values and other rules are the API \
        server's, which checks them at apply.",
    what_to_do: "`kubectl apply --server-side --dry-run=server` gives the same refusal without Terraform.",
    examples: &[RunAndError("schema-enum-refused")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InPlanError(&["Dry-run failed for non-structured", "update dry-run for "], |error| {
        in_words(error).explained(DRY_RUN)
    }),
    InApplyError(&["API response status: Failure", "Kubernetes API Error: "], in_words),
    InClusterError(
        &[
            "\" is invalid: ",
            ": Invalid value: ",
            ": Unsupported value: ",
            ": Duplicate value: ",
            "exceeded quota: ",
            "equest is too large",
            "Request entity too large",
        ],
        in_words,
    ),
];

const TITLE: &str = "the API server refuses the object";
const DRY_RUN: &str = "This kind has no schema, so the provider tries the object in a dry run while planning.";

fn in_words(error: &ManifestError<'_>) -> Finding {
    if let Some(finding) = super::namespace_absent::in_words(error) {
        return finding;
    }
    if error.says("for '/") && error.says("could not find the requested resource") {
        return error.finding(
            &super::namespace_missing::CAUSE,
            "the manifest gives no namespace, or its CRD is not installed yet",
        );
    }
    let reason = error
        .part(r"(?:is invalid|is forbidden|unsuccessful|Failure):? \[?(.+)")
        .or_else(|| error.part("(.+: .+ value: .+)"))
        .map(|it| format!(": {}", code(clipped(it.trim(), 200))));
    let is_quota = error.says("exceeded quota");
    let advice = match () {
        _ if is_quota => "Ask for less, or raise the namespace's ResourceQuota.",
        _ if error.says("Invalid value: \"null\"") => {
            "Leave the key out where it is null, as with `merge()` of an object that has it or is empty."
        }
        _ if error.says("too large") || error.says("Too long") => {
            "Make the object smaller. A Secret or a ConfigMap holds 1 MiB, and all annotations 256 KiB."
        }
        _ => {
            "Correct the field that the message names. `kubectl apply --server-side --dry-run=server` gives the same refusal without Terraform."
        }
    };
    error.finding(&CAUSE, format!("{TITLE}{}", reason.unwrap_or_default())).of_other_owner(is_quota).advising(advice)
}

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::Refused(message) = &failure.fault else { return None };
    let status = case.run.answer.as_ref().map(|answer| &answer.response);
    let status = status.and_then(|status| status["code"].as_u64());
    let explanation = match status {
        Some(401 | 403) => "The cluster's permissions, quotas or admission rules forbid the request.",
        Some(404) => "Something that the object needs, such as its namespace, is not in the cluster.",
        _ if failure.stage < Stage::Request => DRY_RUN,
        _ => CAUSE.explanation,
    };
    let checks = case.run.answer.iter().flat_map(|answer| &answer.checks);
    let mut rules: HashMap<_, _> =
        checks.rev().filter_map(|it| Some(((&it.failure()?.path, it.rule.span), it))).collect();
    let finding = |step: Option<usize>, path: &Path| {
        let title = if path.is_root() { failure.clause() } else { format!("the API server refuses {}", place(path)) };
        Finding::new(&CAUSE, path, title)
            .reading(compared_with(path, message))
            .of_other_owner(matches!(status, Some(401 | 403)))
            .explained(format!("{explanation} The server says: {}", code(message)))
            .at_step(step)
            .fixed_by(allowed_spelling(case, path))
            .advising_any(
                allowed_values(case, path)
                    .map(|values| format!("{} takes {}.", place(path), list(values.iter().map(code)))),
            )
    };
    let mut findings = Vec::new();
    for (step, event) in case.events(Rule::Refused) {
        match rules.remove(&(&event.path, event.schema)).and_then(|check| Some((check, check.failure()?))) {
            Some((check, failure)) => findings.push(broken_rule(case, check, failure).at_step(Some(step))),
            None if event.path.is_root() => {}
            None => findings.push(finding(Some(step), &event.path)),
        }
    }
    Some(if findings.is_empty() { vec![finding(None, &failure.path)] } else { findings })
}

/// A CEL rule of the CRD. Only what the rule has read can make this depend on a made-up value.
fn broken_rule(case: &Case<'_>, check: &RuleCheck, failure: &RuleFailure) -> Finding {
    let rule = check.rule.message.as_deref().map_or_else(|| check.quoted(), |it| code(clipped(it.trim(), 100)));
    let subject = place(&failure.path);
    let title = match &failure.error {
        Some(_) => format!("the API server cannot evaluate the CRD's rule {rule} on {subject}"),
        None => format!("{subject} breaks the CRD's rule {rule}"),
    };
    // A field that was not sent may have got a default.
    let reads = failure.reads.iter().filter_map(|path| match case.sent(path) {
        Some(sent) if sent.is_object() || sent.is_array() => None,
        Some(sent) => Some(format!("{} is {}", place(path), case.show_json(path, Some(sent)))),
        None => Some(format!("{} is not in the manifest", place(path))),
    });
    let reads = Some(list(reads)).filter(|reads| !reads.is_empty());
    let missing_key = failure.error.as_deref().and_then(|error| error.strip_prefix("no such key: "));
    Finding::new(&CAUSE, &failure.path, title)
        .reading(failure.reads.iter().cloned())
        .explained(format!(
            "The CRD has the rule {} on {}, which the API server checks at apply. The server says: {}",
            check.quoted(),
            place(&check.path),
            code(&failure.message)
        ))
        .shown_by(reads.map(|reads| sentence(&reads)))
        .advising_any(missing_key.map(|key| format!("Set {}. The rule reads it without testing whether it is set.", code(key))))
        .advising_any(failure.is_transition.then(|| {
            let replace = code(format!("terraform apply -replace={}", case.resource.address));
            format!("The rule compares with the stored object. Keep the old value, or delete and create the object with {replace}.")
        }))
}

/// The refused field, and the others that the server may have held it against.
fn compared_with(path: &Path, message: &str) -> Vec<Path> {
    let holder =
        |name: &str| path.ancestors().find(|it| it.last().and_then(Step::name).is_some_and(|it| &**it == name));
    let others = [
        ("selector", holder("spec").map(|spec| spec.join(&Path::attrs(["selector"])))),
        ("Not found", holder("spec").map(|spec| spec.join(&Path::attrs(["volumes"])))),
        ("limit", holder("resources")),
        (
            "Duplicate value",
            path.ancestors().find(|it| it.last().is_some_and(|step| step.name().is_none())).and_then(|it| it.parent()),
        ),
    ];
    let others = others.into_iter().filter(|(word, _)| message.contains(word)).filter_map(|(_, other)| other);
    others.chain([path.clone()]).collect()
}

fn allowed_values<'a>(case: &Case<'a>, path: &Path) -> Option<&'a [serde_json::Value]> {
    let schema = case.run.target.as_ref()?.schema_at(path)?;
    Some(schema.validation.as_ref()?.allowed.as_slice()).filter(|allowed| !allowed.is_empty())
}

/// The allowed value that differs from the written one only in case.
fn allowed_spelling(case: &Case<'_>, path: &Path) -> Option<Remedy> {
    let written = case.written(path)?.as_str()?;
    let allowed = allowed_values(case, path)?.iter().filter_map(|allowed| allowed.as_str());
    let [meant] = allowed.filter(|allowed| allowed.eq_ignore_ascii_case(written)).collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Remedy::write(path, Value::string(meant), format!("write {} as {}", place(path), code(meant))))
}
