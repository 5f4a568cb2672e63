use morphscope_replay::Holder;
use morphscope_syntax::{Span, is_native_name};

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "already-exists",
    owner: Owner::Configuration,
    summary: "The object is in the cluster, and not in Terraform's state.",
    explanation: "Unlike `kubectl apply`, the provider does not take over an object that something else has made.",
    what_to_do: "Import it, with an id such as `apiVersion=v1,kind=Secret,namespace=default,name=sample`, or delete \
        it first.",
    examples: &[
        Run("history-removed-then-created"),
        ErrorText("Cannot create resource that already exists", r#"resource "default/a" already exists"#),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InApplyError(&["Cannot create resource that already exists"], in_words),
    InClusterError(&["\" already exists"], in_words),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::AlreadyExists = failure.fault else { return None };
    let resource = case.resource;
    let finding = |title: String| Finding::new(&CAUSE, &failure.path, title);
    Some(vec![match (&resource.past.holder, &case.run.prior) {
        (Some(Holder { address, .. }), _) if resource.past.forgotten.is_empty() => {
            finding(format!("{} has made the same object already", code(address)))
                .explained("Terraform tells resources apart by their addresses, and the cluster tells objects apart by kind, namespace and name.")
                .advising("Give this object another name, or keep only one of the two resources.")
        }
        (None, Some(_)) => {
            let remedy = |span| {
                Remedy::new(Approach::Write, "turn `create_before_destroy` off", [Edit::Rewrite(Path::root(), span, "false".into())])
                    .but("The object is gone for a moment, between the destroy and the create.")
            };
            finding("`create_before_destroy` makes the new object while the old one still has its name".to_owned())
                .explained("Two objects of one kind cannot have the same name. So a replacement can create first only if the name changes too.")
                .written_at(resource.lifecycle.creates_first)
                .fixed_by(resource.lifecycle.creates_first.map(remedy))
                .advising("Or put a version or a hash into `metadata.name`, so that each replacement has a new name.")
        }
        _ => finding(failure.clause()).fixed_by(import_block(case)).advising(CAUSE.what_to_do),
    }])
}

fn in_words(error: &ManifestError<'_>) -> Finding {
    let (reported, named) = (error.reported, error.part(r#""([^"]+)" already exists"#));
    let of_typed = || {
        let (address, name) = (reported.address.as_ref().filter(|_| !reported.is_manifest)?, named.as_ref()?);
        let written = reported.context.outline.written(address, &Path::attrs(["metadata", "namespace"]));
        let is_cluster_wide =
            error.part(r#"(^| )(namespaces|cluster\w+|storageclasses|priorityclasses)[ .]"#).is_some();
        let id = if is_cluster_wide { name.clone() } else { format!("{}/{name}", written?.expr.as_str()?) };
        reported.command("import", &[&id])
    };
    let import = reported.import_command(None, named.as_deref()).or_else(of_typed);
    let of_typed = (!reported.is_manifest)
        .then_some("Import it with `terraform import`, by its namespace and name, or delete it first.");
    let advice = import.map(|it| format!("Import it with {it}, or delete it first.")).or(of_typed.map(str::to_owned));
    error.finding(&CAUSE, "the object is in the cluster already, and not in Terraform's state").advising_any(advice)
}

/// The id by which the manifest's object is imported.
pub fn import_id(case: &Case<'_>) -> Option<String> {
    let part = |path: &str| {
        let value =
            case.written(&Path::attrs(path.split('.'))).filter(|it| it.made_up().is_none() && !it.is_sensitive());
        Some(format!("{}={}", path.trim_start_matches("metadata."), value?.as_str()?))
    };
    let parts =
        [Some(part("apiVersion")?), Some(part("kind")?), part("metadata.namespace"), Some(part("metadata.name")?)];
    Some(Vec::from_iter(parts.into_iter().flatten()).join(","))
}

fn import_block(case: &Case<'_>) -> Option<Remedy> {
    let (resource, block) = (case.resource, case.resource.span?);
    let is_in_root = !resource.is_unnamed && !resource.address.starts_with("module.");
    case.scenario.input(block.source).filter(|file| is_in_root && is_native_name(&file.name))?;
    let text = format!("import {{\n  to = {}\n  id = {}\n}}\n\n", resource.address, hcl_quote(&import_id(case)?));
    let edit = Edit::Rewrite(Path::root(), Span { end: block.start, ..block }, text);
    let caveat = "Terraform takes the object over, and deletes it when this resource is destroyed. The block works only in a root module.";
    Some(Remedy::new(Approach::Move, "import the object", [edit]).but(caveat))
}
