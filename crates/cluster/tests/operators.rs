use std::collections::BTreeSet;

use morphscope_cluster::{Apply, Installed, OperatorWebhook, SeenChange, simulate};
use morphscope_cty::Path;
use morphscope_schema::KindName;
use serde_json::{Value, json};

use crate::support::{FACTS, Setting, rules};

fn rows(api_version: &str, kind: &str) -> Vec<&'static OperatorWebhook> {
    OperatorWebhook::of(&KindName { api_version: api_version.to_owned(), kind: kind.to_owned() })
}

/// The changes that a row of these fields makes to a Widget.
fn changes(fields: Value, properties: Value, spec: Value) -> Vec<String> {
    let mut row =
        json!({"operator": "", "first": "", "last": "", "apis": [], "installed": "by-default", "sources": []});
    row.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let (row, setting) = (serde_json::from_value(row).unwrap(), Setting::widget(properties, spec));
    rules(&simulate(&Apply { operator: Some(&row), ..setting.apply() }, &FACTS).unwrap())
}

/// A last release without a patch number stands for all of its patches.
fn release(text: &str, patch: u32) -> Vec<u32> {
    let numbers: Vec<u32> = text.split('.').map(|number| number.parse().unwrap()).collect();
    assert!(matches!(numbers.len(), 2 | 3), "{text}");
    numbers.into_iter().chain([patch]).take(3).collect()
}

#[test]
fn every_row_is_well_formed_and_cites_a_tag() {
    for row in OperatorWebhook::all() {
        assert!(release(&row.first, 0) <= release(&row.last, u32::MAX), "{row:?}");
        assert!(!row.apis.is_empty() && row.apis.iter().all(|api| api.contains('.')), "{row:?}");
        assert!(row.installed != Installed::Never || !row.has_effects(), "{row:?}");
        assert!(row.omits_empty || row.keeps_empty.is_empty(), "{row:?}");
        assert!(row.additions.iter().all(|it| it.adds.is_array() || it.adds.is_object()), "{row:?}");
        assert!(row.note.as_ref().is_none_or(|note| note.ends_with('.')) && !row.sources.is_empty(), "{row:?}");
        for source in &row.sources {
            let steps: Vec<&str> = source.strip_prefix("https://github.com/").unwrap().split('/').collect();
            let [_, _, "blob" | "tree", tag, _, ..] = steps[..] else { panic!("{source}") };
            assert_eq!(tag.matches('.').count(), 2, "{source}");
        }
    }
    assert!(BTreeSet::from_iter(OperatorWebhook::all().iter().map(|row| &row.operator)).len() >= 15);
}

#[test]
fn the_rows_of_a_kind_are_one_operators_and_follow_each_other() {
    for row in OperatorWebhook::all() {
        for api in &row.apis {
            let api_version = if api.contains('/') { api.clone() } else { format!("{api}/v1") };
            for kind in row.kinds.iter().map(String::as_str).chain(row.kinds.is_empty().then_some("Other")) {
                let found = rows(&api_version, kind);
                assert!(found.iter().any(|it| std::ptr::eq(*it, row)), "{row:?}");
                for pair in found.windows(2) {
                    let (last, first) = (release(&pair[0].last, u32::MAX), release(&pair[1].first, 0));
                    assert!(pair[0].operator == pair[1].operator && last < first, "{pair:?}");
                    assert!(last[0] < first[0] || first[1] - last[1] <= 1, "a report would span the gap: {pair:?}");
                }
            }
        }
    }
}

#[test]
fn the_api_version_and_the_kind_choose_the_rows() {
    let effects = |api_version, kind| Vec::from_iter(rows(api_version, kind).iter().map(|row| row.has_effects()));
    assert_eq!(effects("karpenter.sh/v1alpha5", "Provisioner"), [true]);
    assert_eq!(effects("karpenter.k8s.aws/v1beta1", "EC2NodeClass"), [true]);
    assert_eq!(effects("karpenter.k8s.aws/v1", "EC2NodeClass"), [false]);
    assert_eq!(effects("monitoring.coreos.com/v1", "PrometheusRule"), [true]);
    assert_eq!(effects("monitoring.coreos.com/v1", "ServiceMonitor"), [false]);
    assert!(rows("argoproj.io/v1alpha1", "Workflow").is_empty());
}

#[test]
fn named_fields_outrank_the_hints_of_the_schema() {
    let (text, flag) = (json!({"type": "string"}), json!({"type": "boolean"}));
    let properties =
        json!({"class": text, "group": text, "byValue": flag, "byPointer": flag, "timeout": text, "all": text});
    let spec = json!({"class": "", "group": "", "byValue": false, "byPointer": false, "timeout": "1h", "all": "1h"});
    let row =
        json!({"omits_empty": true, "keeps_empty": ["class"], "omits_zero": ["spec.byValue"], "durations": ["all"]});
    let expected =
        ["spec.all webhook-normalises-duration", "spec.byValue webhook-omits-zero", "spec.group webhook-omits-empty"];
    assert_eq!(changes(row, properties, spec), expected);
}

#[test]
fn a_webhook_with_nothing_to_default_respells_nothing() {
    let limits = json!({"type": "object", "additionalProperties": {"x-kubernetes-int-or-string": true}});
    let properties = json!({"image": {"type": "string"}, "limits": limits});
    let run = |spec| changes(json!({"only_if_unset": "spec.image", "quantities": true}), properties.clone(), spec);
    assert_eq!(run(json!({"limits": {"cpu": "1000m"}})), ["spec.limits[\"cpu\"] webhook-normalises-quantity"]);
    assert_eq!(run(json!({"limits": {"cpu": "1000m"}, "image": "a"})), [""; 0]);
}

#[test]
fn an_addition_needs_its_holder_and_can_be_ruled_out() {
    let items = json!({"type": "object", "properties": {"name": {"type": "string"}}});
    let properties = json!({"l": {"type": "array", "items": items}, "off": {"type": "boolean"}});
    let addition =
        json!({"to": "spec.l", "adds": [{"name": "own"}], "unless": ["own"], "unless_true": "off", "in_front": true});
    let run = |spec| changes(json!({"additions": [addition]}), properties.clone(), spec);
    assert_eq!(run(json!({"l": [{"name": "a"}], "off": false})), ["spec.l[0] webhook-patch"]);
    for spec in [json!({}), json!({"l": [{"name": "own"}]}), json!({"l": [{"name": "a"}], "off": true})] {
        assert_eq!(run(spec), [""; 0]);
    }
}

#[test]
fn a_seen_change_is_matched_to_the_releases_that_make_it() {
    let makers = |path, before: Option<Value>, after: Option<Value>| {
        let seen = SeenChange { path: &Path::parse(path), before: before.as_ref(), after: after.as_ref() };
        Vec::from_iter(rows("postgresql.cnpg.io/v1", "Cluster").iter().map(|row| row.makes(seen)))
    };
    assert_eq!(makers("spec.managed.roles[0].login", Some(false.into()), None), [true, false]);
    assert_eq!(makers("spec.enableSuperuserAccess", Some(false.into()), None), [false, false]);
    assert_eq!(makers("spec.postgresql.parameters[\"wal_level\"]", None, Some("logical".into())), [true, true]);
    assert_eq!(makers("spec.imageName", Some("a".into()), Some("b".into())), [false, false]);
}
