//! Requests with a real server's answers, written by `cargo xtask lab --model 400 --seed 1 --keep`.

use morphscope_cluster::{Answer, Apply, Rule, explain, simulate};
use morphscope_cty::Step;
use serde_json::Value;

use crate::support::{FACTS, Setting};

#[test]
fn the_model_answers_as_the_real_server_did() {
    let table = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/answers.jsonl")).unwrap();
    let rows: Vec<Value> = table.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(rows.len() > 300, "the table has shrunk to {} rows", rows.len());
    for (line, row) in (1..).zip(&rows) {
        let setting = Setting::new(row["request"].clone(), row.get("crd").filter(|crd| !crd.is_null()));
        let apply =
            Apply { live: row["before"].get("response"), previous: row["before"].get("request"), ..setting.apply() };
        let (ours, real) = (simulate(&apply, &FACTS).unwrap(), &row["answer"]);
        if real.is_string() {
            assert_eq!(ours.response["message"], *real, "line {line}");
        } else {
            assert_eq!(as_read(&ours, real), *real, "line {line}");
            let changes = [ours.changes, explain(&apply, real, &FACTS).unwrap().changes].concat();
            assert_eq!(changes.iter().find(|change| change.rule == Rule::Unexplained), None, "line {line}");
        }
    }
}

/// Our response as the provider reads it, with the real values in place of placeholders.
fn as_read(ours: &Answer, real: &Value) -> Value {
    let mut object = ours.response.clone();
    for change in ours.changes.iter().filter(|change| change.has_placeholder()) {
        let step = |step: &Step| match step {
            Step::Index(index) => format!("/{index}"),
            Step::Attr(name) | Step::Key(name) => format!("/{}", name.replace('/', "~1")),
        };
        let pointer: String = change.path.steps().iter().map(step).collect();
        *object.pointer_mut(&pointer).unwrap() = real.pointer(&pointer).cloned().unwrap_or_default();
    }
    object.as_object_mut().unwrap().remove("status");
    let unread = ["uid", "creationTimestamp", "resourceVersion", "generation"];
    object["metadata"].as_object_mut().unwrap().retain(|key, _| !unread.contains(&key.as_str()));
    drop_nulls(&mut object);
    object
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}
