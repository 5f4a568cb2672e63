//! The Evaluate stage's events.

use morphscope_config::{Context, evaluate};

use crate::support::{files, later, resource, run};

/// Each event's rule, path and source text, without the closing one.
fn events(declarations: &str, manifest: &str) -> Vec<String> {
    let text = later("\"a\"") + declarations + &resource(manifest);
    let traced =
        evaluate(&files(&[("main.tf", &text)]), &Context { trace: true, ..Context::default() }).instances.remove(0);
    assert_eq!(traced.planned.manifest, run(&[("main.tf", &text)]).instances[0].planned.manifest);
    let events = traced.events.iter().filter(|event| event.rule != "manifest-evaluated");
    events.map(|event| format!("{} {} {}", event.rule, event.path, &text[event.source.unwrap().range()])).collect()
}

#[test]
fn an_unknown_is_followed_from_its_source_through_locals() {
    let locals = "locals {\n  arn = try(terraform_data.later.output, \"\")\n}\n";
    assert_eq!(
        events(locals, "{ a = { b = tostring(local.arn) } }"),
        [
            "unknown-until-apply a.b terraform_data.later.output",
            "unknown-loses-type a.b try(terraform_data.later.output, \"\")",
            "unknown-gains-type a.b tostring(local.arn)",
        ]
    );
}

#[test]
fn a_loss_of_type_is_found_behind_a_traversal() {
    assert_eq!(
        events("", "[yamldecode(module.x.text).a]"),
        ["assumed-value [0] module.x.text", "unknown-loses-type [0] yamldecode(module.x.text)"]
    );
}

#[test]
fn typed_collections_are_explained() {
    let variable = "variable \"l\" {\n  type = list(string)\n  default = [1]\n}\n";
    assert_eq!(
        events(variable, "{ a = true ? [\"x\"] : [], b = var.l, c = split(\",\", \"x\"), d = [1] }"),
        [
            "conditional-unifies a true ? [\"x\"] : []",
            "variable-converted b [1]",
            "typed-collection c split(\",\", \"x\")"
        ]
    );
}

#[test]
fn an_error_is_an_event() {
    assert_eq!(events("", "[[][0]]"), ["configuration-error  [][0]"]);
}
