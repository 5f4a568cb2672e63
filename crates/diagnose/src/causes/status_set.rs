use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "status-set",
    owner: Owner::Configuration,
    summary: "The manifest has a `status`.",
    explanation: "Generated and exported YAML often carries a `status`. `kubectl` lets it pass, and the provider \
        refuses even an empty one.",
    what_to_do: "Remove `status`. For decoded YAML: `{ for key, value in VALUE : key => value if key != \"status\" \
        }`.",
    examples: &[RunAndError("fix-yaml-export")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InPlanError(&["Forbidden attribute key in \"manifest\"", "attribute key is not allowed in manifest"], |error| {
        error.finding(&CAUSE, "the manifest sets `status`, which the provider forbids")
    }),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::StatusGiven = failure.fault else { return None };
    let caveat = case.written(&failure.path).filter(|status| !is_empty(status));
    let caveat = caveat.map(|_| "The status is not sent: only the object's controller writes it.".to_owned());
    let filter = Edit::wrap(&Default::default(), "{ for key, value in ", r#" : key => value if key != "status" }"#);
    let remedies =
        [("remove `status`", Edit::Drop(failure.path.clone())), ("filter `status` out of the manifest", filter)];
    let remedies =
        remedies.map(|(title, edit)| Remedy { caveat: caveat.clone(), ..Remedy::new(Approach::Remove, title, [edit]) });
    let finding = Finding::new(&CAUSE, &failure.path, failure.clause());
    Some(vec![finding.fixed_by(remedies)])
}
