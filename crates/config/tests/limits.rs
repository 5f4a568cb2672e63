//! Input that would never finish, or not fit in memory, is refused by name.

use crate::support::{manifest, resource, run};

#[track_caller]
fn refusal(text: &str) -> String {
    let evaluation = run(&[("main.tf", text)]);
    assert!(evaluation.instances.is_empty());
    evaluation.problems[0].message.clone()
}

/// Locals that each apply a step to the one before, which the step calls `x`.
fn chain(first: &str, step: &str, length: usize) -> String {
    let steps: String =
        (0..length).map(|n| format!("l{} = {}\n", n + 1, step.replace('x', &format!("local.l{n}")))).collect();
    format!("locals {{\nl0 = {first}\n{steps}}}\n{}", resource(&format!("local.l{length}")))
}

#[test]
fn cycles_are_named() {
    let locals = "locals {\n  a = local.b\n  b = [local.a]\n}\n".to_owned() + &resource("local.a");
    assert_eq!(refusal(&locals), "These locals form a cycle: local.a → local.b → local.a.");
    assert!(refusal(&resource("kubernetes_manifest.test.manifest")).starts_with("These references form a cycle"));
    assert!(refusal("module \"again\" { source = \"./\" }\n").starts_with("These modules form a cycle"));
}

#[test]
fn growth_is_bounded() {
    for text in
        [chain("1", "[x, x]", 40), chain("\"a\"", "\"${x}${x}\"", 40), resource("format(\"%999999999999s\", 1)")]
    {
        assert!(refusal(&text).starts_with("This value is past the limit"));
    }
    assert!(
        refusal(&resource("setproduct(range(1000), range(1000), range(1000))"))
            .starts_with("This value is past the limit")
    );
    assert!(refusal(&resource("{}\n  count = 1e9")).contains("instances"));
}

#[test]
fn steps_are_bounded() {
    let loops = "[for a in local.r : length([for b in local.r : length([for c in local.r : c])])]";
    assert!(refusal(&("locals { r = range(1000) }\n".to_owned() + &resource(loops))).contains("steps"));
}

#[test]
fn nesting_is_bounded_without_overflowing_the_stack() {
    assert!(refusal(&resource(&format!("{}{}", "{ a = [".repeat(50_000), "] }".repeat(50_000)))).contains("64 levels"));
    assert!(
        refusal(&resource(&"1 + ".repeat(50_000).chars().chain(['1']).collect::<String>())).contains("128 operators")
    );
    for step in ["x", "upper(x)", "try(x, 1)", "true ? x : 1", "\"a${x}\"", "[for v in [1] : x][0]"] {
        assert!(refusal(&chain("1", step, 1_000)).contains("levels deep"), "{step}");
    }
    let recursive =
        [("main.tf", &*resource("templatefile(\"t.tpl\", {})")), ("t.tpl", "${templatefile(\"t.tpl\", {})}")];
    assert!(run(&recursive).problems[0].message.contains("levels deep"));
}

#[test]
fn large_but_ordinary_input_passes() {
    assert_eq!(manifest(&run(&[("main.tf", &chain("1", "x + 1", 60))])).to_string(), "61");
    let entries: String = (0..20_000).map(|n| format!("k{n} = {n}\n")).collect();
    let text =
        format!("locals {{\n  m = {{\n{entries}}}\n}}\n") + &resource("[for k in keys(local.m) : lookup(local.m, k)]");
    assert_eq!(manifest(&run(&[("main.tf", &text)])).members().count(), 20_000);
}
