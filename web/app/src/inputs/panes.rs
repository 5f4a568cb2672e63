//! What each pane is called, and what it is for.

use morphscope_protocol::Pane;

pub struct About {
    pub title: &'static str,
    pub purpose: &'static str,
    /// Prints what belongs here.
    pub command: Option<&'static str>,
}

/// These have a tab even while they are empty.
pub const MAIN_PANES: [Pane; 4] = [Pane::Manifest, Pane::Schema, Pane::Plan, Pane::Response];

pub fn about(pane: Pane) -> About {
    let about = |title, purpose, command| About { title, purpose, command };
    match pane {
        Pane::Manifest => about(
            "Manifest",
            "Paste a `.tf` file, a bare HCL object, YAML or JSON, or drop a module's folder. \
             References to things that are not here are fine.",
            None,
        ),
        Pane::Schema => about(
            "Schema",
            "Paste the CRD of a custom resource, or a cluster's `/openapi/v2`. Built-in kinds need nothing.",
            Some("kubectl get crd NAME -o yaml"),
        ),
        Pane::Plan => about(
            "Plan",
            "Optional. A plan supplies the manifest and its unknowns, or fills in the manifest's references.",
            Some("terraform plan -out=tfplan && terraform show -json tfplan"),
        ),
        Pane::Response => about(
            "Response",
            "Optional. The object as the cluster returned it, or its refusal. Without one, the cluster is simulated.",
            Some("kubectl get KIND NAME -o yaml --show-managed-fields"),
        ),
        Pane::Error => {
            about("Error", "What Terraform printed. It is used as evidence, and compared with the replay.", None)
        }
        Pane::State => {
            about("State", "The state before the run, which makes the run an update.", Some("terraform show -json"))
        }
        Pane::Before => about(
            "Before",
            "The configuration that was applied before, which makes the run an update. No state is needed.",
            Some("git show HEAD:./main.tf"),
        ),
        Pane::Live => about(
            "Live",
            "The object in the cluster before an update or an import. It shows drift, and who owns each field.",
            Some("kubectl get KIND NAME -o yaml --show-managed-fields"),
        ),
        Pane::Webhook => about(
            "Webhook",
            "A JSON Patch that an admission webhook applies, such as `[{\"op\": \"remove\", \"path\": \"/spec/env\"}]`.",
            None,
        ),
        Pane::SecondPlan => about(
            "Later plan",
            "A later plan or state of any provider's resources, to be checked against the plan by Terraform's rules.",
            Some("terraform plan -out=tfplan && terraform show -json tfplan"),
        ),
        Pane::ProviderSchema => about(
            "Provider schema",
            "Optional. It tells blocks from attributes and sets from lists when two plans are compared.",
            Some("terraform providers schema -json"),
        ),
    }
}
