//! The evidence that would let a pasted error be replayed, with the commands that print it.

use morphscope_diagnose::recognise::Symptom;
use morphscope_diagnose::{Diagnosis, Reported, object_command, resource_word, second_plan};
use morphscope_report::{Missing, Role};
use morphscope_syntax::shell_word;
use morphscope_terraform::Address;
use morphscope_terraform::check::Check;
use morphscope_terraform::read::{Plan, State};
use morphscope_terraform_output::{ParsedMessage, PrintedError, TypeError};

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

pub fn error() -> Missing {
    let what =
        "The whole output, with the plan and any error, names the resource, the attribute and both of its values.";
    Missing::new(Role::Error, what, "terraform apply -no-color 2>&1 | tee apply.log")
}

pub fn configuration(resource: Option<&Address>) -> Missing {
    let what = "The resource's whole block, with the local values and data sources that it uses, shows where the value comes from.";
    let pattern = resource
        .filter(|it| !it.name.is_empty())
        .map_or("^resource ".to_owned(), |it| format!("\"{}\" \"{}\"", it.type_name, it.name));
    Missing::new(Role::Config, what, format!("grep -rl --include='*.tf' {} . | xargs cat", shell_word(&pattern)))
}

/// Nothing, where the words of an error tell all that a replay would.
pub fn for_errors(reported: &Reported<'_>, resource: &Diagnosis) -> Vec<Missing> {
    let (errors, context) = (&reported.errors, reported.context);
    let is_pasted = reported.address.as_ref().is_some_and(|it| context.outline.resource(it).is_some());
    let configuration = Vec::from_iter((!is_pasted).then(|| configuration(reported.address.as_ref())));
    if errors.iter().all(|error| error.check.is_some() && error.message.is_empty()) {
        return vec![error()];
    }
    let is_replayable = |it: &&PrintedError| {
        it.check.is_some()
            || it.is_panic()
            || it.type_error().is_some()
            || Symptom::of(it).is_some_and(Symptom::is_conflict)
    };
    if !errors.iter().any(is_replayable) {
        return if resource.findings.is_empty() { configuration } else { Vec::new() };
    }
    if reported.is_manifest {
        return for_manifest(errors, resource);
    }
    let has_references = reported.address.as_ref().is_some_and(|it| context.planned_configuration(it).is_some());
    let what = "A log shows what the provider sent and what its API answered.";
    let log = Missing::new(Role::Error, what, "TF_LOG=DEBUG TF_LOG_PATH=terraform.log terraform apply");
    match errors.iter().find_map(|error| error.check) {
        Some(Check::FinalPlan) if has_references => vec![second_plan()],
        Some(Check::FinalPlan) => [configuration, vec![plan(), second_plan()]].concat(),
        _ => [configuration, vec![log]].concat(),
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
            all.push(configuration(Address::parse(&resource.address).as_ref()));
            let what = "A trace holds the manifest, the CRD and the cluster's answer. It holds secrets too: paste it only here.";
            let command = "TF_LOG=TRACE TF_LOG_PATH=terraform.log terraform apply";
            all.extend(is_at_apply.then(|| Missing::new(Role::Error, what, command)));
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
