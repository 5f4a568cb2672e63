//! Plan, apply, updates and the next plan.

use morphscope_config::{Context, Evaluation, evaluate};
use morphscope_cty::Value;

use crate::support::{files, later, manifest, resource, run};

fn update(before: &str, after: &str) -> Evaluation {
    let prior = Some(run(&[("main.tf", before)]).state);
    evaluate(&files(&[("main.tf", after)]), &Context { prior, ..Context::default() })
}

#[test]
fn terraform_data_is_unknown_while_its_input_is_new() {
    let with = |input| later(input) + &resource("[terraform_data.later.output]");
    let created = run(&[("main.tf", &with("1"))]);
    assert_eq!(manifest(&created).to_string(), "[(known after apply)]");
    assert_eq!(created.instances[0].applied.manifest.to_string(), "[1]");
    assert!(!created.instances[0].invented);
    assert_eq!(manifest(&update(&with("1"), &with("1"))).to_string(), "[1]");
    assert_eq!(manifest(&update(&with("1"), &with("2"))).to_string(), "[(known after apply)]");
    assert_eq!(manifest(&update(&with("1"), &with("1\n  triggers_replace = 1"))).to_string(), "[(known after apply)]");
}

#[test]
fn what_changes_on_every_run_is_unknown_again_afterwards() {
    let instance = run(&[("main.tf", &resource("[timestamp()]"))]).instances.remove(0);
    assert!(instance.applied.manifest.is_wholly_known() && instance.invented);
    assert_eq!(instance.afterwards.unwrap().manifest, instance.planned.manifest);

    let steady = run(&[("main.tf", &(later("1") + &resource("[terraform_data.later.id]")))]).instances.remove(0);
    assert!(steady.invented && steady.afterwards.is_none());
}

#[test]
fn an_error_can_wait_until_apply() {
    let evaluation = run(&[("main.tf", &(later("\"a\"") + &resource("[tonumber(terraform_data.later.output)]")))]);
    manifest(&evaluation);
    assert_eq!(evaluation.instances[0].applied.errors[0].diagnostic.summary, "Invalid function argument");
}

#[test]
fn an_update_reads_other_resources_from_the_state() {
    let role = Value::from_json(&serde_json::json!({ "name": "old", "arn": "arn:1" }));
    let prior = Some([("aws_iam_role.a".to_owned(), role.clone()), ("aws_iam_role.b".to_owned(), role)].into());
    let text = "resource \"aws_iam_role\" \"a\" { name = \"new\" }\n".to_owned()
        + &resource("[aws_iam_role.a.name, aws_iam_role.a.arn, aws_iam_role.b.arn]");
    let evaluation = evaluate(&files(&[("main.tf", &text)]), &Context { prior, ..Context::default() });
    assert_eq!(manifest(&evaluation).to_string(), r#"["new", "arn:1", "arn:1"]"#);
    assert_eq!(evaluation.assumptions, []);
}
