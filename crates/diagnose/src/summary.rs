//! A run's verdict in a sentence, and the evidence that it lacks.

use morphscope_cty::{Path, Value};
use morphscope_provider::{Fault, MAX_OBJECT_NODES};
use morphscope_replay::{Doubt, Ending, Run};
use morphscope_report::{Certainty, Missing, NextPlan, Outcome, Provenance, Role};
use morphscope_schema::{KindName, Kubernetes};
use morphscope_syntax::shell_word;
use morphscope_terraform::check::Check;
use morphscope_terraform::read::Plan;
use morphscope_trace::is_terraform_panic;
use morphscope_trace::words::{code, place};

use crate::finding::{Finding, Weight};

/// The verdict, in the words of the top finding.
pub fn headline_with(run: &Run, top: Option<&Finding>) -> String {
    match top {
        Some(top @ Finding { condition: Some(condition), title, .. }) => match top.weight {
            Weight::Fatal => format!("Fails if {condition}: {title}."),
            Weight::Unsettling => format!("Applies, but never settles if {condition}: {title}."),
            _ if run.outcome() == Outcome::Applied => headline(run, Some(&top.full_title())),
            _ => headline(run, None),
        },
        Some(top) if top.certainty == Certainty::Possible && run.outcome() == Outcome::Applied => {
            format!("Applies, unless {}.", top.title)
        }
        Some(top) if run.outcome() != Outcome::Undetermined => headline(run, Some(&top.title)),
        _ => headline(run, None),
    }
}

/// The verdict in a sentence. `cause` is a clause that says it better than the run alone can.
pub fn headline(run: &Run, cause: Option<&str>) -> String {
    let next = run.next.as_ref();
    let (opening, own) = match (&run.ending, next.map(|next| next.verdict)) {
        (Ending::Succeeded, Some(NextPlan::Changes)) => {
            ("Applies, but never settles", "every later plan shows changes".to_owned())
        }
        (Ending::Succeeded, Some(NextPlan::Failed)) => {
            ("Applies, but the next plan fails", next.map(|next| clause(&next.ending)).unwrap_or_default())
        }
        (Ending::Succeeded, _) if cause.is_some() => ("Applies, but", String::new()),
        (Ending::Succeeded, _) if run.request.is_none() => ("No changes", "the object is as configured".to_owned()),
        (Ending::Succeeded, _) => return "Applies cleanly, and the next plan shows no changes.".to_owned(),
        (Ending::Undecided(_), _) => ("Undetermined", clause(&run.ending)),
        (ending, _) => {
            let opening = match (run.reached_apply, run.printed.panic.as_deref().map(is_terraform_panic)) {
                (true, Some(true)) => "Terraform crashes during apply",
                (false, Some(true)) => "Terraform crashes while planning",
                (true, Some(false)) => "The provider panics during apply",
                (false, Some(false)) => "The provider panics while planning",
                (true, None) => "Apply fails",
                (false, None) => "Plan fails",
            };
            (opening, clause(ending))
        }
    };
    format!("{opening}{} {}.", if opening.ends_with("but") { "" } else { ":" }, cause.unwrap_or(&own))
}

fn clause(ending: &Ending) -> String {
    match ending {
        Ending::Succeeded => "nothing goes wrong".to_owned(),
        Ending::Unevaluable => "Terraform cannot evaluate the configuration".to_owned(),
        Ending::Unwritable => "the plan holds an infinite number, which Terraform cannot store".to_owned(),
        Ending::Provider(failure) => failure.clause(),
        Ending::Protected => "the object would be destroyed, and `prevent_destroy` forbids that".to_owned(),
        Ending::ConditionFailed => "a postcondition does not hold".to_owned(),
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
        Ending::Undecided(Doubt::UnrecordedKind(name)) => {
            format!(
                "Kubernetes serves {} by default in no recorded release, up to {}, and your cluster may serve it",
                code(name),
                Kubernetes::default()
            )
        }
        Ending::Undecided(Doubt::UnrecordedField(path, added)) => {
            let others = added.map_or("your cluster may have it".to_owned(), |release| format!("it came in {release}"));
            format!(
                "the recorded releases of Kubernetes, up to {}, have no {}, and {others}",
                Kubernetes::default(),
                place(path)
            )
        }
        Ending::Undecided(Doubt::FeatureMayBeOn(path)) => {
            format!("Kubernetes {} discards {}, and your later release may keep it", Kubernetes::default(), place(path))
        }
        Ending::Undecided(Doubt::BadSchema(_)) => "the schema cannot be read".to_owned(),
        Ending::Undecided(Doubt::NoManifest) => "the manifest itself is not among the inputs".to_owned(),
        Ending::Undecided(Doubt::OtherTerraform(required)) => format!(
            "it calls a function that Terraform 1.15 lacks, and `required_version` asks for {}, which is not modelled",
            code(required)
        ),
        Ending::Undecided(Doubt::NoFacts) => "the facts about this kind's API group are not loaded".to_owned(),
        Ending::Undecided(Doubt::Unread(unread)) => format!("{} cannot be read in full", unread.what),
        Ending::Undecided(Doubt::RuleNotEvaluated(check)) => {
            format!("the CRD's rule {} on {} cannot be evaluated here", check.quoted(), place(&check.path))
        }
        Ending::Undecided(Doubt::OwnerUnknown(path)) => {
            format!(
                "{} was set outside Terraform, and to change it is a conflict if another manager owns it",
                place(path)
            )
        }
        Ending::Undecided(Doubt::ImportUnseen) => {
            "it applies if the object to import is as the manifest has it, and that object was not given".to_owned()
        }
        Ending::Undecided(Doubt::Race(other)) => format!(
            "{} in the state has the same object, so to destroy one and create the other is a race, which a `moved` block avoids",
            code(other)
        ),
        Ending::Undecided(Doubt::Trigger(reference)) => {
            format!("the outcome depends on whether {} changes, which replaces the object", code(reference))
        }
        Ending::Undecided(Doubt::PlanErrored) => "the plan is errored, and cannot be applied".to_owned(),
        Ending::Undecided(Doubt::TooLarge) => {
            format!("the planned object has over {MAX_OBJECT_NODES} values, which is past the limit")
        }
    }
}

pub fn missing(run: &Run, manifest: Option<&Value>) -> Vec<Missing> {
    let is_simulated = run.answer.as_ref().is_some_and(|answer| answer.provenance == Provenance::Simulated);
    let has_object = !matches!(&run.ending, Ending::Provider(failure) if matches!(failure.fault, Fault::Refused(_)));
    match (&run.ending, &run.target, manifest) {
        (Ending::Undecided(Doubt::NoSchema(name)), ..) => {
            let what = format!("The CRD of {} decides the type of every field.", code(&name.kind));
            let kind = resource_word(name, &name.guessed_plural());
            vec![Missing::new(Role::Schema, what, format!("kubectl get crd {kind} -o yaml"))]
        }
        (Ending::Undecided(Doubt::UnrecordedKind(_) | Doubt::UnrecordedField(..)), ..) => {
            let what = "Your cluster's own description of its kinds decides the type of every field.";
            vec![Missing::new(Role::Schema, what, "kubectl get --raw /openapi/v2")]
        }
        (Ending::Undecided(Doubt::RuleNotEvaluated(_)), ..) => {
            let what = "The API server's answer would show whether the rule holds. A dry run changes nothing.";
            vec![Missing::new(
                Role::Response,
                what,
                "kubectl apply --server-side --field-manager=Terraform --dry-run=server -o yaml -f MANIFEST.yaml",
            )]
        }
        (Ending::Undecided(Doubt::OwnerUnknown(_) | Doubt::ImportUnseen), Some(target), Some(manifest)) => {
            let what = "The live object shows what it holds, and its `managedFields` show who owns that.";
            vec![Missing::new(Role::Live, what, object_command(&target.kind.name, &target.kind.plural, manifest))]
        }
        (Ending::Undecided(Doubt::Trigger(_)), ..) => {
            vec![Missing::new(Role::Plan, "The plan shows whether the object is replaced.", Plan::COMMAND)]
        }
        (_, Some(target), Some(manifest)) if is_simulated && has_object => {
            let what = "The real object would show what your cluster's webhooks do, which a simulation cannot know.";
            vec![Missing::new(Role::Response, what, object_command(&target.kind.name, &target.kind.plural, manifest))]
        }
        _ => Vec::new(),
    }
}

/// How `kubectl` names a kind without doubt: `deployments.apps`.
pub fn resource_word(name: &KindName, plural: &str) -> String {
    shell_word(format!("{plural}.{}", name.group()).trim_matches(['.', '-']))
}

/// The command that prints a manifest's object.
pub fn object_command(kind: &KindName, plural: &str, manifest: &Value) -> String {
    let word = |key, blank| {
        let path = Path::attrs(["metadata", key]);
        let value = manifest.at(&path).filter(|value| !value.is_null())?;
        let given = value.as_str().filter(|text| !text.starts_with('-') && manifest.made_up_along(&path).is_none());
        Some(shell_word(given.unwrap_or(blank)))
    };
    let (kind, name) = (resource_word(kind, plural), word("name", "NAME").unwrap_or("NAME".to_owned()));
    let object = match word("namespace", "") {
        None => name,
        Some(namespace) if namespace == "''" => format!("--all-namespaces --field-selector metadata.name={name}"),
        Some(namespace) => format!("{name} -n {namespace}"),
    };
    format!("kubectl get {kind} {object} -o yaml --show-managed-fields")
}
