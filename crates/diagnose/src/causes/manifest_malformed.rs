use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "manifest-malformed",
    owner: Owner::Configuration,
    summary: "The manifest is not a Kubernetes object, or lacks its kind or its name.",
    explanation: "The provider needs `apiVersion`, `kind` and `metadata` at the top of `manifest`. A list of \
        objects, or a file's text, has none of them.",
    what_to_do: "Give one decoded object to each resource, with `for_each` over `manifest_decode_multi()` if there \
        are several.",
    examples: &[RunAndError("builtin-kind-missing")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InPlanError(
        &[
            "Attribute key missing from \"manifest\"",
            "attribute key is missing from manifest",
            "Manifest missing from resource",
            "Failed to extract \"manifest\" attribute",
        ],
        |error| error.finding(&CAUSE, "the manifest lacks `apiVersion`, `kind` or `metadata`"),
    ),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let has_generated_name = case.written(&Path::attrs(["metadata", "generateName"])).is_some();
    let (explanation, function) = match &failure.fault {
        Fault::NotAnObject(value) if value.as_str().is_some() => {
            ("`manifest` takes an object. YAML text has to be decoded first.", Some("yamldecode"))
        }
        Fault::NotAnObject(_) => {
            ("`manifest` takes one object. Several need `for_each`, with one in each instance.", None)
        }
        Fault::BadName(_) if has_generated_name && is_under(&failure.path, &["metadata"]) => {
            ("The provider applies an object by its name, so it cannot use `generateName`.", None)
        }
        Fault::BadName(_) => {
            ("The provider applies an object by its name, which becomes part of the request's URL.", None)
        }
        Fault::MissingKey | Fault::KindUnreadable(_) => {
            ("Every manifest needs `apiVersion` and `kind` as strings, and `metadata`, all at its top level.", None)
        }
        _ => return None,
    };
    let finding = Finding::new(&CAUSE, &failure.path, failure.clause()).explained(explanation);
    Some(vec![finding.fixed_by(function.map(|function| Remedy::call(&Path::root(), function)))])
}
