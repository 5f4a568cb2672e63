use super::already_exists::import_id;
use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "import-failed",
    owner: Owner::Configuration,
    summary: "The provider cannot find the object that an import names.",
    explanation: "An import reads the object while planning. Its `id` gives the `apiVersion`, the `kind`, the `name` \
        and any `namespace`, as `key=value` with commas between.",
    what_to_do: "Write the id as `apiVersion=v1,kind=Secret,namespace=default,name=sample`. If there is no such object, \
        remove the `import` block, and Terraform creates it.",
    examples: &[RunAndError("history-import-bad-id"), RunAndError("history-import-missing")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InPlanError(&["Failed to parse import ID", "Failed to get namespacing requirement"], |error| {
        error.finding(&CAUSE, "the provider finds no kind in the `id` of the import")
    }),
    InPlanError(&["Failed to get resource {Object:"], |error| {
        error.finding(&CAUSE, "the provider cannot read the object to import")
    }),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::BadImport(_) = failure.fault else { return None };
    let import = case.resource.past.import.as_ref()?;
    let own_id = import_id(case).filter(|id| import.id.as_ref() != Some(id));
    let advice =
        own_id.map_or(CAUSE.what_to_do.to_owned(), |id| format!("The id of this manifest's object is {}.", code(id)));
    Some(vec![Finding::new(&CAUSE, &failure.path, failure.clause()).written_at(import.span).advising(advice)])
}
