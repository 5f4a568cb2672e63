//! References to what is not there.

use morphscope_config::{Context, Evaluation, Wanted, evaluate, split_assumption};
use morphscope_cty::{Type, Value};

use crate::support::{addresses, at, files, manifest, resource, run};

fn choosing(text: &str, reference: &str, choice: &str) -> Evaluation {
    let context = Context { assumptions: [(reference.to_owned(), choice.to_owned())].into(), ..Context::default() };
    evaluate(&files(&[("main.tf", text)]), &context)
}

#[test]
fn defaults_follow_the_use_and_can_be_written_back() {
    for (expression, reference, default) in [
        ("var.namespace", "var.namespace", "\"namespace\""),
        ("module.eks.arn", "module.eks.arn", "unknown(string, \"eks-arn\")"),
        ("aws_iam_role.app[0].arn", "aws_iam_role.app[0].arn", "unknown(string, \"role-app-0-arn\")"),
        ("data.aws_region.this.name", "data.aws_region.this.name", "\"aws-region-this-name\""),
        ("{ replicas = var.size }", "var.size", "1"),
        ("var.size + 1", "var.size", "1"),
        ("var.tls ? 1 : 2", "var.tls", "true"),
        ("merge(local.extra, {})", "local.extra", "{}"),
        ("concat(var.more, [])", "var.more", "[\"more-0\"]"),
        ("{ labels = local.common }", "local.common", "{ example = \"common-example\" }"),
        ("try(var.app.extra, [])", "var.app.extra", "[\"app-extra-0\"]"),
        ("each.value.host", "each.value.host", "\"each-value-host\""),
        ("file(\"${path.module}/run.sh\")", "file(\"run.sh\")", "\"file-run-sh\""),
    ] {
        let text = resource(&format!("[{expression}]"));
        let evaluation = run(&[("main.tf", &text)]);
        let listed: Vec<_> = evaluation.assumptions.iter().map(|it| (&*it.reference, &*it.default)).collect();
        assert_eq!(listed, [(reference, default)]);
        let chosen = choosing(&text, reference, default);
        assert_eq!(manifest(&chosen), manifest(&evaluation), "{expression}");
        assert_eq!(chosen.instances[0].applied.manifest, evaluation.instances[0].applied.manifest);
        assert_eq!((chosen.assumptions[0].chosen, &*chosen.assumptions[0].default), (true, default));
        for other in &evaluation.assumptions[0].alternatives {
            assert_eq!(choosing(&text, reference, other).invalid_assumptions, [], "{other}");
        }
    }
}

#[test]
fn a_default_never_causes_an_error() {
    for expression in [
        "[for rule in var.rules : { host = rule.host, port = rule.port + 1 }]",
        "{ for key, app in var.apps : key => app.image.tag if app.enabled }",
        "cidrsubnet(var.network, 8, 1)",
        "split(\"/\", var.path)[3]",
        "base64decode(data.x.y.z)",
        "aws_subnet.private[*].id",
        "yamldecode(file(\"absent.yaml\")).spec.template",
        "jsondecode(var.json)[\"a\"]",
        "lookup(var.sizes, terraform.workspace)",
        "var.a == \"x\" && regex(\"^\\\\d+$\", var.b) == \"1\" || regex(\"^\\\\d+$\", var.b) == \"1\"",
        "provider::aws::arn_parse(\"a\").region",
        "var.flag ? var.x : { a = 1 }",
        "[for row in split(\"\\n\", file(\"rows.txt\")) : split(\",\", row)[1]]",
    ] {
        let evaluation = run(&[("main.tf", &resource(&format!("[{expression}]")))]);
        manifest(&evaluation);
        let applied = &evaluation.instances[0].applied;
        assert!(applied.errors.is_empty() && applied.manifest.is_wholly_known(), "{expression}: {applied:?}");
        assert_ne!(evaluation.assumptions, []);
    }
}

#[test]
fn an_error_beside_a_default_is_still_an_error() {
    let evaluation = run(&[("main.tf", &resource("{ a = var.x, b = [][0] }"))]);
    assert_eq!(evaluation.instances[0].planned.errors[0].diagnostic.summary, "Invalid index");
}

#[test]
fn repetition_over_what_is_missing_has_one_instance() {
    for (argument, key) in [
        ("for_each = var.apps", "[\"example\"]"),
        ("count = var.env == \"prod\" ? 1 : 0", "[0]"),
        ("for_each = toset([aws_x.y.id])", "[\"example\"]"),
    ] {
        let evaluation = run(&[("main.tf", &resource(&format!("{{}}\n  {argument}")))]);
        assert_eq!(addresses(&evaluation), [format!("kubernetes_manifest.test{key}")]);
    }
}

#[test]
fn a_choice_can_be_known_typed_or_untyped() {
    let text = resource("[module.eks.arn]");
    for (choice, ty, planned, applied) in [
        ("arn:aws:iam::1:role/a", Type::String, "\"arn:aws:iam::1:role/a\"", "\"arn:aws:iam::1:role/a\""),
        ("2024-01-01", Type::String, "\"2024-01-01\"", "\"2024-01-01\""),
        ("3", Type::Number, "3", "3"),
        ("unknown", Type::Dynamic, "(known after apply)", "\"eks-arn\""),
        ("unknown(list(number), [\"1\"])", Type::list(Type::Number), "(known after apply)", "[1]"),
        ("[unknown(bool)]", Type::tuple([Type::Bool]), "[(known after apply)]", "[true]"),
    ] {
        let evaluation = choosing(&text, "module.eks.arn", choice);
        let value = at(manifest(&evaluation), "0");
        assert_eq!((value.ty(), &*value.to_string()), (&ty, planned));
        assert_eq!(at(&evaluation.instances[0].applied.manifest, "0").to_string(), applied);
    }
    assert_eq!(manifest(&choosing(&text, "module.eks", "{ arn = 1 }")).to_string(), "[1]");
    for invalid in ["[1", "unknown(text)", "unknown(number, \"a\")", "{ a = b }"] {
        assert_eq!(choosing(&text, "module.eks.arn", invalid).invalid_assumptions.len(), 1, "{invalid}");
    }
}

#[test]
fn a_declared_variable_keeps_its_type() {
    let text = "variable \"a\" {\n  type = object({ n = number, s = optional(string, \"s\") })\n}\n".to_owned()
        + &resource("[var.a]");
    assert_eq!(manifest(&run(&[("main.tf", &text)])).to_string(), "[{ n = 1, s = \"s\" }]");
    assert_eq!(manifest(&choosing(&text, "var.a", "{ n = \"5\" }")).to_string(), "[{ n = 5, s = \"s\" }]");
}

#[test]
fn supplied_values_are_not_assumptions_but_their_unknowns_are() {
    let role = Value::object([("name".into(), Value::string("app")), ("arn".into(), Value::dynamic())].into());
    let supplied = [("aws_iam_role.app[0]".to_owned(), role), ("var.zone".to_owned(), Value::string("a"))].into();
    let text = resource("[var.zone, aws_iam_role.app[*].name, aws_iam_role.app[0].arn]");
    let evaluation = evaluate(&files(&[("main.tf", &text)]), &Context { supplied, ..Context::default() });
    assert_eq!(manifest(&evaluation).to_string(), "[\"a\", [\"app\"], (known after apply)]");
    assert_eq!(evaluation.assumptions.iter().map(|it| &it.reference).collect::<Vec<_>>(), ["aws_iam_role.app[0].arn"]);
}

#[test]
fn a_schema_can_shape_a_default() {
    let files = files(&[("main.tf", &resource("{ size = var.x }"))]);
    let (path, reference) = evaluate(&files, &Context::default()).instances[0].assumed[0].clone();
    assert_eq!(path.to_string(), "size");
    let context = Context { expected: [(reference, Type::Number)].into(), ..Context::default() };
    assert_eq!(manifest(&evaluate(&files, &context)).to_string(), "{ size = 1 }");
}

#[test]
fn a_manifest_that_is_itself_missing_is_undetermined() {
    let evaluation = run(&[("main.tf", &resource("yamldecode(file(\"./k8s/app.yaml\"))"))]);
    assert!(evaluation.instances[0].undetermined.as_ref().unwrap().contains("app.yaml"));
    assert_eq!(evaluation.wanted, [Wanted::File("k8s/app.yaml".into())]);
}

#[test]
fn an_assumption_splits_outside_brackets() {
    assert_eq!(split_assumption("var.m[\"a=b\"] = x=y"), Some(("var.m[\"a=b\"]", "x=y")));
    assert_eq!(split_assumption("var.m"), None);
}
