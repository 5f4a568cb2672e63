//! The evidence that would let a pasted error be replayed, with the commands that print it.

use morphscope_diagnose::recognise::Symptom;
use morphscope_diagnose::{Context, Diagnosis, object_command, resource_word, second_plan};
use morphscope_report::{Missing, Role};
use morphscope_terraform::Address;
use morphscope_terraform::check::Check;
use morphscope_terraform::read::{Plan, State};
use morphscope_terraform_output::{ParsedMessage, PrintedError, TypeError};

use crate::matching::is_about_manifest;

pub fn crd(resource: &Diagnosis) -> Missing {
    let name = resource.kind().map_or("PLURAL.GROUP".to_owned(), |kind| resource_word(&kind, &kind.guessed_plural()));
    Missing::new(Role::Schema, "The CRD decides the type of every field.", format!("kubectl get crd {name} -o yaml"))
}

pub fn plan() -> Missing {
    Missing::new(
        Role::Plan,
        "The plan that was applied shows what was unknown, and what refers to what.",
        Plan::COMMAND,
    )
}

pub fn for_errors(errors: &[&PrintedError], resource: &Diagnosis, context: &Context<'_>) -> Vec<Missing> {
    if errors.iter().all(|error| error.message.is_empty()) {
        let what = "The sentence below the summary names the attribute and both of its values.";
        return vec![Missing::new(Role::Error, what, "terraform apply -no-color 2>&1 | tee apply.log")];
    }
    if errors.iter().copied().any(is_about_manifest) {
        return for_manifest(errors, resource);
    }
    let has_references =
        Address::parse(&resource.address).is_some_and(|it| context.planned_configuration(&it).is_some());
    match errors.iter().find_map(|error| error.check) {
        Some(Check::FinalPlan) if has_references => vec![second_plan()],
        Some(Check::FinalPlan) => vec![plan(), second_plan()],
        _ => {
            let what = "A log shows what the provider sent and what its API answered.";
            vec![Missing::new(Role::Error, what, "TF_LOG=DEBUG TF_LOG_PATH=terraform.log terraform apply")]
        }
    }
}

fn for_manifest(errors: &[&PrintedError], resource: &Diagnosis) -> Vec<Missing> {
    let mut all = Vec::new();
    let is_at_apply = errors.iter().any(|error| error.check == Some(Check::Apply));
    let is_conflict = errors.iter().any(|error| Symptom::of(error).is_some_and(Symptom::is_conflict));
    match resource.kind().zip(resource.manifest()) {
        Some((kind, manifest)) if is_at_apply => {
            let what = "The object as the cluster stored it shows exactly what was changed.";
            all.push(Missing::new(Role::Response, what, object_command(&kind, &kind.guessed_plural(), manifest)));
        }
        Some((kind, manifest)) if is_conflict => {
            let what = "The live object shows who owns each field, and what they have set.";
            all.push(Missing::new(Role::Live, what, object_command(&kind, &kind.guessed_plural(), manifest)));
        }
        Some(_) => {}
        None => {
            let what = "A trace holds the manifest, the CRD and the cluster's answer. It holds secrets \
                too: paste it only here.";
            let command = "TF_LOG=TRACE TF_LOG_PATH=terraform.log terraform apply";
            all.extend(is_at_apply.then(|| Missing::new(Role::Error, what, command)));
            let what = "The resource's configuration is needed to replay the run and to find a fix.";
            all.push(Missing::new(Role::Config, what, "grep -rl --include='*.tf' kubernetes_manifest . | xargs cat"));
        }
    }
    let is_of_an_update = |error: &&PrintedError| {
        matches!(&error.parsed, ParsedMessage::Changed { was: Some(was), .. } if was.is_null())
            || error.type_error() == Some(TypeError::PriorMisfit)
    };
    if is_conflict || errors.iter().any(is_of_an_update) {
        let what = "This error comes from an update, which starts from the prior state.";
        all.push(Missing::new(Role::State, what, State::COMMAND));
    }
    all
}
