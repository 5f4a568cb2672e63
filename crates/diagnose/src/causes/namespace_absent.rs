use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "namespace-absent",
    owner: Owner::Configuration,
    summary: "The object's namespace does not exist.",
    explanation: "The namespace is not in the cluster when the object is sent. Terraform orders two resources only if one \
        refers to the other. A kind without a schema is sent in a dry run already while planning.",
    what_to_do: "Create the namespace first, and take its name from its resource. For a dry run, create it in an earlier \
        run.",
    examples: &[ErrorText("API response status: Failure", "namespaces \"shop\" not found")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(in_words)];

pub fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let name = error.part(r#"namespaces "([^"]+)" not found"#)?;
    Some(error.finding(&CAUSE, format!("the namespace {} does not exist yet", code(name))))
}
