use morphscope_replay::Installation;
use morphscope_schema::{KindName, Kubernetes, Origin, built_in_kinds};

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "kind-not-installed",
    owner: Owner::Configuration,
    summary: "The cluster does not serve the manifest's kind or version while Terraform plans.",
    explanation: "The provider asks the cluster for the kind's schema while it plans. So the CRD has to be there \
        before the plan: one that the same run installs comes too late, and `depends_on` does not change that.",
    what_to_do: "Install the CRD first, with `-target` or in a configuration of its own. Check the `apiVersion` too.",
    issues: &[1782],
    examples: &[RunAndError("builtin-kind-not-installed")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InRun(|case| installed_too_late(case).into_iter().chain(no_longer_served(case)).collect()),
    InPlanError(&["no matches for ", "did not recognize GroupVersionKind", "cannot select exact GV"], in_words),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let (Fault::KindNotInstalled(name) | Fault::VersionNotServed(name)) = &failure.fault else { return None };
    let is_built_in = Kubernetes::maybe_serving(name).is_some() || built_in_kinds().any(|it| it.is_version_of(name));
    let release = case.evidence.schemas.kubernetes;
    let finding = Finding::new(&CAUSE, &failure.path, failure.clause());
    let finding = match &case.resource.installed_by {
        _ if is_built_in => {
            let title =
                format!("Kubernetes {release} does not serve {} as {}", code(&name.kind), code(&name.api_version));
            with_other_versions(case, name, Finding::new(&CAUSE, &failure.path, title))
                .shown_by(served_elsewhere(name, release))
                .advising_any(case.kubernetes_advice())
        }
        _ if matches!(failure.fault, Fault::VersionNotServed(_)) => with_other_versions(case, name, finding),
        Some(installation) => finding
            .reported_as(1782)
            .shown_by(format!("{} installs the CRD in this same run.", code(&installation.address)))
            .advising(two_runs(installation)),
        None if name.group().contains('.') => {
            finding.reported_as(1782).advising_any(singular(&name.kind)).advising(CAUSE.what_to_do)
        }
        None => finding
            .explained(format!(
                "No built-in kind of Kubernetes {release} has this name in this API group. One of the two is \
                 misspelt, or the kind has moved."
            ))
            .advising("`kubectl api-resources` lists every kind with its `apiVersion`."),
    };
    Some(vec![finding.reading(["apiVersion", "kind"].map(|name| Path::attrs([name])))])
}

fn in_words(error: &ManifestError<'_>) -> Finding {
    if error.says("cannot select exact GV") {
        let explanation = "The provider needs this exact version, and the cluster has the kind only in others.";
        let advice = "Write the `apiVersion` that `kubectl api-resources` shows for the kind.";
        return error
            .finding(&CAUSE, "the cluster does not serve this kind in the manifest's `apiVersion`")
            .explained(explanation)
            .advising(advice);
    }
    let is_nameless = error.part(r#"for kind "([^"]+)""#).is_none();
    if is_nameless && error.reported.mentions("ignore_changes") && error.reported.mentions("import") {
        let explanation = "An import leaves `manifest` null in the state. With `ignore_changes`, Terraform plans with that null, so the provider finds no kind. No CRD is missing.";
        let finding = error
            .finding(&CAUSE, "`ignore_changes` keeps the `manifest` of an imported object empty")
            .explained(explanation);
        return finding
            .advising("Remove `manifest` from `ignore_changes` for the import and the first apply. Then put it back.");
    }
    let kind = error.named(r#"(?:for kind "|Resource=|Kind=)([\w ]*\w)"#, "this kind");
    let finding = error.finding(&CAUSE, format!("the cluster does not have {kind} while Terraform plans"));
    let finding = finding.advising_any(singular(kind.trim_matches('`'))).advising(CAUSE.what_to_do);
    match error.reported.provider() {
        None | Some("kubernetes") => {
            finding.reported_as(1782).advising("Or use `kubectl_manifest`, which needs no schema while planning.")
        }
        _ => error
            .finding(&CAUSE, format!("the cluster does not have {kind} in this API version"))
            .explained("Its CRD is not installed yet, or this release of Kubernetes no longer serves the version.")
            .advising(match error.reported.mentions("experiment") || error.reported.mentions("rendering") {
                true => "With the `manifest` experiment, the chart is rendered against the cluster while planning. Turn it off, or install the CRD in an earlier run.",
                false => "Install the CRD first and wait for it with `depends_on`. For a built-in kind, use a chart or an `apiVersion` that is new enough for this cluster.",
            }),
    }
}

/// A few kinds are plurals, so this is only a question.
fn singular(kind: &str) -> Option<String> {
    let stem = kind.strip_suffix("ies").map(|it| format!("{it}y")).or(kind.strip_suffix('s').map(str::to_owned));
    let meant = stem.filter(|it| !it.ends_with(['s', 'u', 'i']) && !it.starts_with("K8s"))?;
    Some(format!("A kind is written in the singular. Did you mean {}?", code(meant)))
}

fn with_other_versions(case: &Case<'_>, name: &KindName, finding: Finding) -> Finding {
    let served = case.evidence.schemas.served_versions(&name.api_version, &name.kind);
    let served: Vec<&str> = served.iter().map(|name| &*name.api_version).collect();
    let remedies = served.iter().map(|version| {
        let edit = Edit::Set(Path::attrs(["apiVersion"]), Value::string(*version));
        Remedy::new(Approach::Write, format!("use {}", code(version)), [edit])
            .but("A field can mean something else in another version.")
    });
    let others =
        if served.is_empty() { "in no other".to_owned() } else { format!("as {}", list(served.iter().map(code))) };
    finding
        .explained(format!("The provider needs this exact version, and the kind is served {others}."))
        .fixed_by(remedies)
}

fn served_elsewhere(name: &KindName, release: Kubernetes) -> Option<String> {
    let releases = Kubernetes::serving(name).or_else(|| Kubernetes::maybe_serving(name))?;
    Some(match release < *releases.start() {
        true => format!("It came in Kubernetes {}.", releases.start()),
        false => format!("The last release of Kubernetes to serve it is {}.", releases.end()),
    })
}

/// Nothing says whether an earlier run has installed the CRD.
fn installed_too_late(case: &Case<'_>) -> Option<Finding> {
    let installation = case.resource.installed_by.as_ref().filter(|_| case.run.target.is_some())?;
    let title = format!(
        "this is the first run: the first plan fails, as {} has not installed the CRD of {} yet",
        code(&installation.address),
        code(case.kind())
    );
    Some(warning("kind", title).reported_as(1782).advising(two_runs(installation)))
}

fn two_runs(installation: &Installation) -> String {
    let target = morphscope_syntax::shell_word(&format!("-target={}", installation.address));
    format!(
        "On a new cluster, run {} first. Or move the CRD to a configuration of its own.",
        code(format!("terraform apply {target}"))
    )
}

fn no_longer_served(case: &Case<'_>) -> Option<Finding> {
    let kind = &case.run.target.as_ref()?.kind;
    let is_seen = case.resource.real_objects().next().is_some() || case.run.outcome().is_failure();
    (matches!(kind.origin, Origin::Catalogue { is_served: false, .. }) && !is_seen).then(|| {
        let title = format!(
            "your CRD is as new as the catalogue's copy, which no longer serves {}",
            code(&kind.name.api_version)
        );
        warning("apiVersion", title)
            .explained("The provider needs this exact version. The operator's newer releases have turned it off.")
            .advising("`kubectl api-resources` shows the version that your cluster prefers.")
    })
}

fn warning(key: &str, title: String) -> Finding {
    Finding::new(&CAUSE, &Path::attrs([key]), title).weighing(Weight::Remark).with_certainty(Certainty::Possible)
}
