use morphscope_schema::{KindName, Kubernetes, built_in_kinds};

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "state-version-gone",
    owner: Owner::Provider,
    summary: "The state holds an object in an API version, or of a kind, that the cluster no longer serves.",
    explanation: "The provider looks up the `apiVersion` in the state before it reads the manifest, and stops there. So \
        editing the manifest is not enough.",
    what_to_do: "Remove the resource from the state with `terraform state rm`. Then write a version that is served, and \
        import the object in it.",
    examples: &[ErrorText("Plugin error", "failed to determine resource GVK: cannot select exact GV from REST mapper")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InPlanError(&["failed to determine resource GVK"], in_words)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let reported = error.reported;
    let removal = reported.command("state rm", &[]).unwrap_or("`terraform state rm` on it".to_owned());
    if error.says("no matches for kind") {
        let title = format!(
            "the state holds an object of {}, and the cluster no longer has its CRD",
            error.named(r#"for kind "([^"]+)""#, "a kind")
        );
        return error.finding(&CAUSE, title).explained("The provider looks the kind up before it can read or destroy the object. Deleting a CRD deletes its objects too.").advising(format!("Run {removal}, or install the CRD again."));
    }
    let old = reported.manifest.and_then(|it| morphscope_provider::kind_name(it).ok());
    let is_successor = |it: &&KindName| {
        old.as_ref().is_some_and(|old| it.is_version_of(old))
            && Kubernetes::serving(it).is_some_and(|it| it.contains(&Kubernetes::default()))
    };
    let served = built_in_kinds().filter(is_successor).min_by_key(|it| it.version().len()).map(|it| &*it.api_version);
    let import = served.and_then(|version| reported.import_command(Some(version), None));
    let version = served.map_or("one that the cluster serves".to_owned(), code);
    let import = import.map_or("import the object in that version".to_owned(), |it| format!("run {it}"));
    error
        .finding(&CAUSE, "the state holds the object in an API version that the cluster no longer serves")
        .advising(format!("Run {removal}, set `apiVersion` to {version}, and {import}."))
}
