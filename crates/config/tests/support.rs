//! Short ways to evaluate text.

use morphscope_config::{Context, Evaluation, File, evaluate, parse};
use morphscope_cty::Value;
use morphscope_syntax::{Source, SourceId};

pub fn files(sources: &[(&str, &str)]) -> Vec<File> {
    (0..).zip(sources).map(|(id, &(name, text))| parse(&Source::new(SourceId(id), name, text))).collect()
}

pub fn run(sources: &[(&str, &str)]) -> Evaluation {
    evaluate(&files(sources), &Context::default())
}

/// A resource whose manifest is this expression.
pub fn resource(manifest: &str) -> String {
    format!("resource \"kubernetes_manifest\" \"test\" {{\n  manifest = {manifest}\n}}\n")
}

/// The planned manifest of the first instance, which has to be free of errors.
#[track_caller]
pub fn manifest(evaluation: &Evaluation) -> &Value {
    assert_eq!(evaluation.problems, []);
    assert_eq!(evaluation.instances[0].planned.errors, []);
    &evaluation.instances[0].planned.manifest
}

/// The member at a path such as `spec.ports.0`.
#[track_caller]
pub fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split_terminator('.').fold(value, |value, step| match step.parse::<usize>() {
        Ok(index) => &value.as_seq().unwrap()[index],
        Err(_) => value.get(step).unwrap(),
    })
}

/// A `terraform_data` named `later`, whose output is unknown until it is created.
pub fn later(input: &str) -> String {
    format!("resource \"terraform_data\" \"later\" {{\n  input = {input}\n}}\n")
}

pub fn addresses(evaluation: &Evaluation) -> Vec<&str> {
    evaluation.instances.iter().map(|instance| instance.address.as_str()).collect()
}
