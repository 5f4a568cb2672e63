//! A run as the report tells it.

use morphscope_cty::Value;
use morphscope_provider::release::Version;
use morphscope_provider::{Fault, MAX_OBJECT_NODES, kind_name};
use morphscope_schema::KindName;
use morphscope_syntax::shell_word;
use morphscope_terraform::check::Check;
use morphscope_trace::words::{code, place};
use morphscope_trace::{Effect, Stage, is_terraform_panic};

use super::{Breach, Doubt, Ending, Run, value_differences};
use crate::evidence::Resource;
use crate::{Action, ClusterChange, Missing, NextPlan, Planned, Provenance, ResourceReport, Role, StageReport, Values};

impl Run {
    /// Everything but the findings.
    pub fn report(&self, resource: &Resource, version: Version) -> ResourceReport {
        let manifest = resource.manifest();
        let name = manifest.and_then(|manifest| kind_name(manifest).ok());
        let planned = self.plan.as_ref().map(|plan| &plan.proposal.object);
        let plan_differences = resource.pasted_plan.as_ref().zip(planned).map(|(pasted, ours)| {
            value_differences(pasted, ours, manifest, |here, pasted, ours| {
                format!("{here} is {pasted} in the pasted plan, and {ours} in this replay.")
            })
        });
        let next_differences = self.next.as_ref().and_then(|next| next.objects.as_ref()).map(|[stored, planned]| {
            value_differences(planned, stored, manifest, |here, planned, stored| {
                format!("{here} goes from {stored} to {planned} in every plan.")
            })
        });
        let mut report = ResourceReport {
            address: resource.address.clone(),
            api_version: name.as_ref().map(|name| name.api_version.clone()),
            kind: name.map(|name| name.kind),
            span: resource.span,
            outcome: self.outcome(),
            headline: self.headline(None),
            diagnostics: self.printed.diagnostics.clone(),
            panic: self.printed.panic.clone(),
            alternatives: self.alternatives.clone(),
            planned: self
                .plan
                .as_ref()
                .map(|plan| Planned { actions: actions(plan.action), object: plan.proposal.object.clone() }),
            request: self.request.clone(),
            differences: self.breach().map(|breach| breach.report(manifest)).unwrap_or_default(),
            plan_differences: plan_differences.unwrap_or_default(),
            next_plan: self.next.as_ref().map(|next| next.verdict),
            next_plan_differences: next_differences.unwrap_or_default(),
            notices: resource.notices.iter().chain(&self.notices).cloned().collect(),
            missing: self.missing(manifest),
            values: self.values(resource, version),
            ..ResourceReport::default()
        };
        if let Some(answer) = &self.answer {
            (report.response, report.response_provenance) = (Some(answer.response.clone()), Some(answer.provenance));
            report.cluster_changes = answer.changes.iter().map(cluster_change).collect();
        }
        report
    }

    pub fn breach(&self) -> Option<&Breach> {
        match &self.ending {
            Ending::Inconsistent(breach) => Some(breach),
            _ => None,
        }
    }

    /// The verdict in a sentence. `cause` is a clause that says it better than the run alone can.
    pub fn headline(&self, cause: Option<&str>) -> String {
        let next = self.next.as_ref();
        let (opening, own) = match (&self.ending, next.map(|next| next.verdict)) {
            (Ending::Succeeded, Some(NextPlan::Changes)) => {
                ("Applies, but never settles", "every later plan shows changes".to_owned())
            }
            (Ending::Succeeded, Some(NextPlan::Failed)) => {
                ("Applies, but the next plan fails", next.map(|next| self.clause(&next.ending)).unwrap_or_default())
            }
            (Ending::Succeeded, _) if cause.is_some() => ("Applies, but", String::new()),
            (Ending::Succeeded, _) if self.request.is_none() => {
                ("No changes", "the object is as configured".to_owned())
            }
            (Ending::Succeeded, _) => return "Applies cleanly, and the next plan shows no changes.".to_owned(),
            (Ending::Undecided(_), _) => ("Undetermined", self.clause(&self.ending)),
            (ending, _) => {
                let opening = match (self.reached_apply, self.printed.panic.as_deref().map(is_terraform_panic)) {
                    (true, Some(true)) => "Terraform crashes during apply",
                    (false, Some(true)) => "Terraform crashes while planning",
                    (true, Some(false)) => "The provider panics during apply",
                    (false, Some(false)) => "The provider panics while planning",
                    (true, None) => "Apply fails",
                    (false, None) => "Plan fails",
                };
                (opening, self.clause(ending))
            }
        };
        format!("{opening}{} {}.", if opening.ends_with("but") { "" } else { ":" }, cause.unwrap_or(&own))
    }

    fn clause(&self, ending: &Ending) -> String {
        match ending {
            Ending::Succeeded => "nothing goes wrong".to_owned(),
            Ending::Unevaluable => "Terraform cannot evaluate the configuration".to_owned(),
            Ending::Unwritable => "the plan holds an infinite number, which Terraform cannot store".to_owned(),
            Ending::Provider(failure) => failure.clause(),
            Ending::ActionChanged { planned, actual } => {
                format!("the action changes from {planned} to {actual} once the unknowns are known")
            }
            Ending::Inconsistent(breach) => {
                let first = breach.retyped.first().or(breach.differences.first().map(|difference| &difference.path));
                let here = place(&first.cloned().unwrap_or_default());
                match breach.check {
                    Check::ValidPlan => format!("the provider alters {here} in the manifest itself"),
                    Check::FinalPlan => format!("{here} is planned differently once the unknowns are known"),
                    Check::Apply => format!("{here} comes back different from the plan"),
                }
            }
            Ending::Undecided(Doubt::NoSchema(name)) => format!("the schema of {} is needed", code(&name.kind)),
            Ending::Undecided(Doubt::BadSchema(_)) => "the schema cannot be read".to_owned(),
            Ending::Undecided(Doubt::NoManifest) => "the manifest itself is not among the inputs".to_owned(),
            Ending::Undecided(Doubt::NoFacts) => "the facts about this kind's API group are not loaded".to_owned(),
            Ending::Undecided(Doubt::Unread(unread)) => format!("{} cannot be read in full", unread.what),
            Ending::Undecided(Doubt::TooLarge) => {
                format!("the planned object has over {MAX_OBJECT_NODES} values, which is past the limit")
            }
        }
    }

    fn missing(&self, manifest: Option<&Value>) -> Vec<Missing> {
        let missing = |role, what: String, command| vec![Missing { role, what, command }];
        let is_simulated = self.answer.as_ref().is_some_and(|answer| answer.provenance == Provenance::Simulated);
        let has_object =
            !matches!(&self.ending, Ending::Provider(failure) if matches!(failure.fault, Fault::Refused(_)));
        match (&self.ending, &self.target, manifest) {
            (Ending::Undecided(Doubt::NoSchema(name)), ..) => {
                let what = format!("The CRD of {} decides the type of every field.", code(&name.kind));
                missing(
                    Role::Schema,
                    what,
                    format!("kubectl get crd {} -o yaml", resource_word(name, &name.guessed_plural())),
                )
            }
            (_, Some(target), Some(manifest)) if is_simulated && has_object => {
                let metadata = |key| {
                    manifest.get("metadata").and_then(|metadata| metadata.get(key)).filter(|value| !value.is_null())
                };
                let word = |value: &Value, blank| {
                    shell_word(value.as_str().filter(|text| !text.starts_with('-')).unwrap_or(blank))
                };
                let name = metadata("name").map_or("NAME".to_owned(), |name| word(name, "NAME"));
                let namespace = metadata("namespace").map(|namespace| format!(" -n {}", word(namespace, "NAMESPACE")));
                let kind = resource_word(&target.kind.name, &target.kind.plural);
                let what =
                    "The real object would show what your cluster's webhooks do, which a simulation cannot know.";
                missing(
                    Role::Response,
                    what.to_owned(),
                    format!("kubectl get {kind} {name}{} -o yaml", namespace.unwrap_or_default()),
                )
            }
            _ => Vec::new(),
        }
    }

    fn values(&self, resource: &Resource, version: Version) -> Values {
        Values {
            manifest: resource.manifest().cloned(),
            schema: self.target.clone().map(|target| (target, version)),
            given_response: resource.response.as_ref().map(|response| response.node.clone()),
            morphed: self.plan.as_ref().map(|plan| plan.proposal.morphed.clone()),
            object_type: self.target.as_ref().and_then(|target| target.ty.clone().ok()),
            prior: self.prior.as_ref().map(|prior| prior.stored.object.clone()),
            planned: self.plan.as_ref().map(|plan| plan.proposal.object.clone()),
            final_plan: self.final_plan.as_ref().map(|plan| plan.proposal.object.clone()),
            applied: self.applied.clone(),
        }
    }

    /// The rail of stages. A stage that passed without an event still counts as reached.
    pub fn stages(&self) -> Vec<StageReport> {
        let last = self.events.last().map(|event| event.stage);
        let stages = Stage::ALL
            .iter()
            .filter(|stage| **stage != Stage::Refresh || self.events.iter().any(|event| event.stage == Stage::Refresh));
        let report = |&stage: &Stage| {
            let first_step = self.events.iter().position(|event| event.stage == stage);
            let effect = self.events.iter().filter(|event| event.stage == stage).map(|event| event.effect).max();
            let is_passed = Some(stage) < last && (stage <= Stage::Plan || self.request.is_some());
            StageReport { stage, effect: effect.or(is_passed.then_some(Effect::Kept)), first_step }
        };
        stages.map(report).collect()
    }
}

/// How `kubectl` names a kind without doubt: `deployments.apps`.
fn resource_word(name: &KindName, plural: &str) -> String {
    shell_word(format!("{plural}.{}", name.group()).trim_matches(['.', '-']))
}

fn actions(action: morphscope_terraform::Action) -> Vec<Action> {
    match action {
        morphscope_terraform::Action::NoOp => vec![Action::NoOp],
        morphscope_terraform::Action::Create => vec![Action::Create],
        morphscope_terraform::Action::Update => vec![Action::Update],
        _ => vec![Action::Delete, Action::Create],
    }
}

fn cluster_change(change: &morphscope_cluster::Change) -> ClusterChange {
    ClusterChange {
        path: change.path.to_string(),
        rule: change.rule.id().to_owned(),
        reason: change.reason.clone(),
        before: change.before.clone(),
        after: change.after.clone(),
    }
}
