use morphscope_cluster::{Apply, Facts, FactsError, Patch, Rule, explain, simulate};
use serde_json::{Value, json};

use crate::support::{FACTS, Setting, rules};

fn pod(container: Value) -> Setting {
    Setting::built_in("v1", "Pod", json!({"containers": [container], "hostNetwork": false, "volumes": [{"name": "a"}]}))
}

#[test]
fn each_change_has_its_rule() {
    let resources = json!({"requests": {"cpu": "0.5"}});
    let answer =
        pod(json!({"name": "a", "image": "a", "args": [], "imagePullPolicy": "", "resources": resources})).answer();
    for expected in [
        "spec.containers[0].args empty-dropped",
        "spec.containers[0].imagePullPolicy zero-defaulted",
        "spec.containers[0].resources.requests[\"cpu\"] quantity-canonical",
        "spec.dnsPolicy defaulted",
        "spec.hostNetwork zero-dropped",
        "spec.securityContext empty-struct-added",
        "spec.volumes[1] element-injected",
    ] {
        assert!(rules(&answer).iter().any(|rule| rule == expected), "{expected} is not in {:?}", rules(&answer));
    }
    assert_eq!(answer.events().len(), answer.changes.len());
}

#[test]
fn an_injected_container_gets_defaults_and_the_token() {
    let patch = json!([{"op": "add", "path": "/spec/containers/-", "value": {"name": "proxy", "image": "proxy:1"}}]);
    let (setting, patch) = (pod(json!({"name": "a", "image": "a"})), Patch::from_json(&patch).unwrap());
    let answer = simulate(&Apply { webhook: Some(&patch), ..setting.apply() }, &FACTS).unwrap();
    let proxy = &answer.response["spec"]["containers"][1];
    assert_eq!(proxy["imagePullPolicy"], "IfNotPresent");
    assert_eq!(proxy["volumeMounts"][0]["name"], "kube-api-access-xxxxx");
    assert!(rules(&answer).contains(&"spec.containers[1] webhook-patch".to_owned()));
}

#[test]
fn an_observed_difference_is_explained_only_if_the_model_makes_it() {
    let setting = pod(json!({"name": "a", "image": "a"}));
    let mut observed = setting.answer().response;
    observed["spec"]["volumes"][1]["name"] = "kube-api-access-7fk2p".into();
    observed["spec"]["dnsPolicy"] = "Default".into();
    observed["spec"]["nodeName"] = "node".into();
    let answer = explain(&setting.apply(), &observed, &FACTS).unwrap();
    let unexplained: Vec<_> =
        answer.changes.iter().filter(|it| it.rule == Rule::Unexplained).map(|it| it.path.to_string()).collect();
    assert_eq!(unexplained, ["spec.dnsPolicy", "spec.nodeName"]);
    assert!(rules(&answer).contains(&"spec.volumes[1] element-injected".to_owned()));
}

#[test]
fn a_job_runs_once_unless_it_sets_parallelism() {
    let template = json!({"spec": {"restartPolicy": "Never", "containers": [{"name": "a", "image": "a"}]}});
    let completions = |spec| Setting::built_in("batch/v1", "Job", spec).answer().response["spec"]["completions"].take();
    assert_eq!(completions(json!({"template": template})), 1);
    assert_eq!(completions(json!({"template": template, "parallelism": 1})), Value::Null);
}

#[test]
fn a_refusal_is_a_step_at_its_field() {
    let answer = pod(json!({"name": "a"})).answer();
    assert_eq!(answer.response["message"], "Pod \"demo\" is invalid: spec.containers[0].image: Required value");
    assert_eq!(answer.events()[0].path.to_string(), "spec.containers[0].image");
}

#[test]
fn bad_facts_are_refused() {
    let facts = Facts::default();
    assert_eq!(facts.supply("nothing", "{}"), Err(FactsError::UnknownPart("nothing".into())));
    assert!(matches!(facts.supply("core", "<html>"), Err(FactsError::Unreadable { .. })));
    let later = json!({"format": 2, "unstored": [], "definitions": {}, "exceptions": {}});
    assert!(facts.supply("core", &later.to_string()).unwrap_err().to_string().contains("format 2"));
}
