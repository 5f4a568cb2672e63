//! CEL rules. The tables in `cel/` hold what a Kubernetes 1.34.3 API server answered.

use morphscope_cluster::{Answer, Apply, RuleResult, explain, simulate};
use serde_json::{Map, Value, json};

use crate::support::{FACTS, Setting};

fn rows(table: &str) -> Vec<Value> {
    table.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The answer for the `spec` of `cel/widget.json`, with these rules on it.
fn with_rules(rules: Vec<Value>) -> Answer {
    let fields: Map<String, Value> = serde_json::from_str(include_str!("cel/widget.json")).unwrap();
    let column =
        |name| fields.iter().filter_map(|(key, it)| Some((key.clone(), it.get(name)?.clone()))).collect::<Value>();
    let spec = json!({"type": "object", "properties": column("schema"), "x-kubernetes-validations": rules});
    Setting::with_schema(json!({"type": "object", "properties": {"spec": spec}}), column("value")).answer()
}

/// Each expression stands in a rule that always fails, and whose message prints its value. A row with `gap` is one
/// that the model must leave open.
#[test]
fn expressions_give_the_servers_values_and_errors() {
    let rows = rows(include_str!("cel/expressions.jsonl"));
    let rule = |row: &Value| {
        let text = row["expression"].as_str().unwrap();
        json!({"rule": format!("[{text}].size() == 0"), "messageExpression": format!("'=%s.'.format([{text}])")})
    };
    let checks = with_rules(rows.iter().map(rule).collect()).checks;
    assert_eq!(checks.len(), rows.len());
    let mut misses = Vec::new();
    for (row, check) in rows.iter().zip(&checks) {
        let agrees = match (&check.result, row["value"].as_str()) {
            (result, _) if row["gap"] == true => matches!(result, RuleResult::NotEvaluated(_)),
            (RuleResult::Failed(ours), Some(value)) => ours.message == format!("Invalid value: \"object\": ={value}."),
            (RuleResult::Failed(ours), None) => ours.error.as_deref() == row["error"].as_str(),
            _ => false,
        };
        if !agrees {
            let ours = check.failure().map(|it| it.error.clone().unwrap_or(it.message.clone()));
            misses.push(format!("{row}\n    {}", ours.unwrap_or(format!("{:?}", check.result))));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

/// A row with `old` is an update of an object that was stored before the CRD had its rules.
#[test]
fn objects_are_refused_in_the_servers_words() {
    let mut misses = Vec::new();
    for row in rows(include_str!("cel/objects.jsonl")) {
        let setting = Setting::with_schema(row["schema"].clone(), row["spec"].clone());
        let old = row.get("old").map(|spec| Setting::with_schema(row["schema"].clone(), spec.clone()).request);
        let answer =
            simulate(&Apply { live: old.as_ref(), previous: old.as_ref(), ..setting.apply() }, &FACTS).unwrap();
        let refusal = answer.response["message"].as_str().map(|it| it.split_once(" is invalid: ").unwrap().1);
        if refusal != row["refusal"].as_str() || !answer.notices.is_empty() {
            misses.push(format!("{}: {refusal:?} {:?}", row["about"], answer.notices));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

fn result(rule: &str) -> RuleResult {
    with_rules(vec![json!({"rule": rule})]).checks.remove(0).result
}

fn why_not(rule: &str) -> String {
    let RuleResult::NotEvaluated(why) = result(rule) else { panic!("{rule:.80} was evaluated") };
    why
}

const PASSED: RuleResult = RuleResult::Passed { elsewhere: 0 };

/// Kubernetes 1.34 runs these, but accepts no new CRD that has them. So they are not in the table.
#[test]
fn the_newer_list_functions_are_evaluated() {
    for rule in [
        "self.l.sort() == [1, 2, 3] && self.l.sortBy(x, -x) == [3, 2, 1] && self.l.reverse() == [2, 1, 3]",
        "self.ls.distinct() == ['b', 'a'] && self.l.slice(1, 2) == [1] && lists.range(2) == [0, 1]",
        "[[[1]], [[2], [3]]].flatten() == [[1], [2], [3]] && [[[1]], [[2]]].flatten(2) == [1, 2]",
    ] {
        assert_eq!(result(rule), PASSED, "{rule}");
    }
}

#[test]
fn a_rule_that_cannot_be_evaluated_is_named() {
    assert_eq!(why_not("self.s.isNovel()"), "the function `isNovel` is not known");
    assert_eq!(why_not("self.s.split(1, 2, 3) == []"), "the function `split` is not known");
    assert_eq!(why_not("request.dryRun"), "the name `request` is not known");
    assert_eq!(why_not("has(self.undeclared)"), "the schema has no field `undeclared` there");
    assert!(why_not("self.s ==").starts_with("it cannot be parsed"));
    for ill_typed in ["self.i == 'a'", "self.s > 1", "self.i"] {
        assert!(why_not(ill_typed).starts_with("it does not fit the schema's types"), "{ill_typed}");
    }
    let answer = with_rules(vec![json!({"rule": "self.s.isNovel()"})]);
    assert!(!answer.is_refusal());
    assert_eq!(
        answer.notices,
        ["The rule `self.s.isNovel()` on `spec` was not evaluated: the function `isNovel` is not known."]
    );
}

#[test]
fn a_gap_matters_only_if_it_could_decide() {
    let open = "self.t.getHours('Asia/Tokyo') > 0";
    assert_eq!(result(&format!("{open} || self.b")), PASSED);
    assert!(matches!(result(&format!("{open} && !self.b")), RuleResult::Failed(_)));
    assert!(why_not(&format!("self.unset == 'a' || {open}")).contains("Asia/Tokyo"));

    let answer =
        with_rules(vec![json!({"rule": "false", "message": "no", "messageExpression": format!("string({open})")})]);
    assert!(answer.response["message"].as_str().unwrap().ends_with(": no"));
    assert!(answer.notices[0].contains("`messageExpression` was not evaluated"));
}

#[test]
fn no_rule_exhausts_the_stack_the_memory_or_the_time() {
    let nested = |open: &str, close: &str, depth| format!("{}1{} == 1", open.repeat(depth), close.repeat(depth));
    for depth in [150, 300, 1200, 4990, 100_000] {
        for (open, close) in
            [("[", "]"), ("(1+", ")"), ("int(", ")"), ("", "+1"), ("", ".a"), ("", "[0]"), ("true?1:", "")]
        {
            why_not(&nested(open, close, depth));
        }
        assert!(!matches!(result(&nested("(", ")", depth)), RuleResult::Failed(_)));
        assert!(!matches!(result(&nested("--", "", depth)), RuleResult::Failed(_)));
    }
    let deep_value = format!("[1]{}", format!(".map(x, {}x{})", "[".repeat(30), "]".repeat(30)).repeat(6));
    assert_eq!(result(&format!("[{deep_value}].all(x, x == x && '%s'.format([x]) != '')")), PASSED);
    assert_eq!(why_not(&format!("{deep_value} == {deep_value}")), "it has more than 200 lists, maps and loops");
    assert_eq!(result(&format!("0{} == 110", " + 1".repeat(110))), PASSED);
    for costly in [
        format!("[self.s]{} == []", ".map(x, x + x)".repeat(60)),
        format!("[self.l]{} == []", ".map(x, x + x)".repeat(60)),
        format!("[self.s]{} == []", ".map(x, x.replace('', x))".repeat(9)),
        format!("[[1]{}].all(x, x == x)", ".map(x, [x, x])".repeat(60)),
        format!("{}true{} || true", "self.l.all(x, ".repeat(30), ")".repeat(30)),
        "lists.range(self.big) == []".to_owned(),
        "lists.range(5000).map(x, 'aaaaaaaaaa').join().matches('(a{99}){99}b')".to_owned(),
    ] {
        assert_eq!(why_not(&costly), "it may be past the server's limit on cost", "{costly}");
    }
}

#[test]
fn each_rule_is_a_step_and_a_long_list_has_few() {
    let rules = json!([{"rule": "self > 0"}, {"rule": "self == oldSelf"}]);
    let field = json!({"type": "array", "items": {"type": "integer", "x-kubernetes-validations": rules}});
    let events =
        Setting::widget(json!({"a": field}), json!({"a": (0..100).rev().collect::<Vec<_>>()})).answer().events();
    let steps = |rule| events.iter().filter(|event| event.rule == rule).collect::<Vec<_>>();
    assert_eq!(steps("cel-skipped").len(), 5);
    assert_eq!(
        steps("cel-passed")[4].sentence,
        "The rule `self > 0` on `spec.a[4]` holds, as it does in 94 more places."
    );
    let [refused] = steps("refused")[..] else { panic!("{events:?}") };
    assert_eq!((refused.path.to_string(), refused.schema), ("spec.a[99]".into(), steps("cel-passed")[0].schema));
    assert!(refused.schema.is_some() && refused.schema != steps("cel-skipped")[0].schema);
}

#[test]
fn a_real_response_outranks_the_rules() {
    let field = json!({"type": "integer", "x-kubernetes-validations": [{"rule": "self < 0"}, {"rule": "novel(self)"}]});
    let setting = Setting::widget(json!({"a": field}), json!({"a": 1}));
    assert_eq!(explain(&setting.apply(), &setting.request, &FACTS).unwrap().checks, []);
    let refused = explain(&setting.apply(), &setting.answer().response, &FACTS).unwrap();
    assert_eq!(refused.checks.iter().map(|check| &*check.rule.rule).collect::<Vec<_>>(), ["self < 0"]);
}

#[test]
fn the_old_object_has_its_defaults() {
    let field = json!({"type": "object", "default": {}, "properties": {"x": {"type": "integer"}}});
    let rules = json!([{"rule": "has(oldSelf.inner)"}]);
    let holder = json!({"type": "object", "properties": {"inner": field}, "x-kubernetes-validations": rules});
    let setting = Setting::widget(json!({"a": holder}), json!({"a": {}}));
    let answer = simulate(&Apply { live: Some(&setting.request), ..setting.apply() }, &FACTS).unwrap();
    assert_eq!(answer.checks[0].result, PASSED);
}
