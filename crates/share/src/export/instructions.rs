//! What an export says: its README, the error to expect, and the blocks that pin the tools.

use morphscope_cty::{Step, Value};
use morphscope_report::{NextPlan, Outcome, ResourceReport, Role, Scenario};
use morphscope_syntax::shell_word;
use morphscope_trace::{Severity, is_terraform_panic};

use crate::standalone::{BEFORE, CRD, EXPECTED, PATCH};

/// The release of Terraform whose wording the expected error has.
const TERRAFORM: &str = "1.15.5";

pub(super) fn pins(release: &str) -> String {
    // `kubernetes_manifest` was an experiment until 2.5.
    let experiment =
        if release.starts_with("2.4.") { "\n  experiments {\n    manifest_resource = true\n  }\n" } else { "" };
    format!(
        r#"terraform {{
  # The expected text is that of Terraform {TERRAFORM}.
  required_version = ">= 1.8.0"

  required_providers {{
    kubernetes = {{
      source  = "hashicorp/kubernetes"
      version = "{release}"
    }}
  }}
}}

# The cluster is the one in $KUBE_CONFIG_PATH.
provider "kubernetes" {{{experiment}}}

"#
    )
}

pub(super) fn expected(run: &ResourceReport) -> String {
    let diagnostics = run.diagnostics.iter().map(|diagnostic| {
        let severity = if diagnostic.severity == Severity::Warning { "Warning" } else { "Error" };
        format!("{severity}: {}\n\n{}\n", diagnostic.summary, diagnostic.detail.trim_end())
    });
    let panic = run.panic.iter().map(|panic| format!("panic: {panic}\n"));
    let changes = run.next_plan_differences.iter().map(|difference| format!("{}\n", difference.sentence));
    let parts: Vec<String> = diagnostics.chain(panic).chain(changes).collect();
    if parts.is_empty() { format!("{}\n", run.headline) } else { parts.join("\n") }
}

/// Nothing of the user's is quoted but a namespace, in a command: the rest is in the other files.
pub(super) fn readme(scenario: &Scenario, run: &ResourceReport, release: &str, notices: &[String]) -> String {
    let has = |role| scenario.sources(role).next().is_some();
    let outcome = match (run.outcome, run.next_plan) {
        _ if run.panic.as_deref().is_some_and(is_terraform_panic) => "Terraform crashes",
        _ if run.panic.is_some() => "the provider panics",
        (Outcome::PlanFailed, _) => "the plan fails",
        (Outcome::ApplyFailed, _) => "the apply fails",
        (_, Some(NextPlan::Changes)) => "the apply succeeds, and every later plan shows changes",
        (_, Some(NextPlan::Failed)) => "the apply succeeds, and the next plan fails",
        _ => "the apply succeeds",
    };
    let mut commands = vec![r#"export KUBE_CONFIG_PATH="${KUBECONFIG:-$HOME/.kube/config}""#.to_owned()];
    let metadata = run.values.manifest.as_ref().and_then(|manifest| manifest.get("metadata"));
    let namespace = metadata.and_then(|metadata| metadata.step(&Step::Index(0)).unwrap_or(metadata).get("namespace"));
    let is_label =
        |name: &&str| !name.starts_with('-') && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let namespace = namespace
        .and_then(Value::as_str)
        .filter(is_label)
        .filter(|name| !["", "default"].contains(name) && !name.starts_with("kube-"));
    commands.extend(namespace.map(|name| format!("kubectl create namespace {}", shell_word(name))));
    if has(Role::Schema) {
        commands.push(format!("kubectl create -f {CRD}"));
        commands.push(format!("kubectl wait --for condition=established -f {CRD}"));
    }
    if has(Role::Before) {
        commands.push(format!("terraform -chdir={BEFORE} init"));
        commands.push(format!("terraform -chdir={BEFORE} apply"));
        commands.push(format!("mv {BEFORE}/terraform.tfstate ."));
    }
    commands.extend(["terraform init", "terraform apply"].map(String::from));
    commands.extend((run.outcome == Outcome::Applied).then(|| "terraform plan".to_owned()));

    let variants =
        if run.alternatives.is_empty() { "" } else { " The wording can vary from run to run, with Go's map order." };
    let webhook = has(Role::Webhook).then(|| {
        format!(
            "## It needs a webhook\n\nA bare API server does not show this. The cluster must have a mutating admission \
             webhook that applies the JSON Patch in `{PATCH}` to the object, such as the operator's own. An operation \
             other than `add` is skipped where its path is absent.\n\n"
        )
    });
    let notes: String = notices.iter().map(|notice| format!("- {notice}\n")).collect();
    format!(
        "# Reproduction\n\nWith hashicorp/kubernetes {release}, {outcome}. `{EXPECTED}` has what Morphscope expects \
         Terraform to show.{variants}\n\n{}## Run it\n\nRead `main.tf` first, and use a cluster that you can throw away, \
         such as one from `kind create cluster`. Built-in kinds are those of Kubernetes {}.\n\n```sh\n{}\n```\n{}{notes}",
        webhook.unwrap_or_default(),
        scenario.kubernetes.as_deref().unwrap_or(morphscope_schema::kubernetes_version()),
        commands.join("\n"),
        if notes.is_empty() { "" } else { "\n## Notes\n\n" },
    )
}
