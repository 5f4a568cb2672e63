//! HCL and its evaluation alone, which is many times quicker than a whole analysis and so goes deeper.

use morphscope::Role;
use morphscope_config::{Context, File, evaluate, parse};

use crate::archive::{self, part};
use crate::material;
use crate::report::check_span;

pub fn check(bytes: &[u8]) {
    let scenario = archive::scenario(bytes);
    let files: Vec<File> = scenario.sources(Role::Config).map(|source| parse(&source)).collect();
    let context = Context { assumptions: scenario.assumptions.clone(), trace: true, ..Context::default() };
    let evaluation = evaluate(&files, &context);

    let mut spans: Vec<_> = evaluation.problems.iter().map(|problem| problem.span).collect();
    spans.extend(evaluation.assumptions.iter().map(|assumption| assumption.span));
    for instance in &evaluation.instances {
        spans.push(instance.span);
        spans.extend(instance.events.iter().filter_map(|event| event.source));
        for arguments in [&instance.planned, &instance.applied] {
            spans.extend(arguments.errors.iter().map(|error| error.span));
            assert!(!arguments.manifest.to_string().is_empty());
        }
    }
    spans.into_iter().for_each(|span| check_span(&scenario, span));
}

pub fn seeds() -> Vec<String> {
    let assumed = "manifest = { a = var.x[0].name, b = \"${module.m.id}-b\", c = [for it in var.x : it] }";
    let assumptions = ["unknown", "unknown(list(object({name = string})), [{name = \"a\"}])", "[{name = 1}]"];
    let assuming = assumptions.map(|value| format!("{assumed}{}", part("assume var.x", value)));
    material::cases().map(|case| case.configuration()).chain(assuming).chain(expressions()).collect()
}

/// The recorded table of expressions has every function. Assumptions stand in for its prelude, which is long.
fn expressions() -> Vec<String> {
    const UNKNOWNS: [(&str, &str); 6] = [
        ("local.s", "unknown(string)"),
        ("local.n", "unknown(number)"),
        ("local.b", "unknown(bool)"),
        ("local.list", "unknown(list(string))"),
        ("local.map", "unknown(map(string))"),
        ("local.any", "unknown"),
    ];
    let seed = |expression: &str| {
        let used = UNKNOWNS.iter().filter(|(reference, _)| expression.contains(reference));
        let assumptions: String = used.map(|(reference, value)| part(&format!("assume {reference}"), value)).collect();
        format!("manifest = {expression}{assumptions}")
    };
    let texts: Vec<String> = material::texts("../crates/config/tests/expressions").collect();
    let lines = texts.iter().flat_map(|text| text.lines());
    lines.filter_map(|line| line.strip_prefix("> ").or(line.strip_prefix("~ "))).map(seed).collect()
}
