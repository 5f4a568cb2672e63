//! Terraform's consistency errors about a manifest's `object`.

use morphscope_cty::{Data, Path, Step, Value};
use morphscope_terraform::check::Check;
use morphscope_terraform::output::{Claim, PrintedError};
use morphscope_trace::words::{code, list, place, short};

use super::{Reading, computed_fields};
use crate::Owner;

const TYPED_RESOURCE: &str = "For a built-in kind, the provider's typed resource, such as `kubernetes_pod_v1`, is not held \
                              to the plan in this way.";

pub(super) fn read(error: &PrintedError, path: &Path) -> Option<Reading> {
    let here = place(path);
    Some(match (error.check?, &error.claim) {
        (_, Claim::ActionChanged { .. }) => Reading::new(
            "action-changed",
            Owner::Provider,
            "the planned action changes once the unknowns are known",
            "The name, the namespace, the kind or a free-form field was unknown while planning. Its real value calls \
             for another action than the provider chose then.",
        )
        .advise("Apply again: the value is known by then."),
        (Check::FinalPlan, Claim::Changed { was: Some(was), now }) if !was.is_null() => Reading::new(
            "value-changed-before-apply",
            Owner::Configuration,
            format!("{here} is planned as {}, and is {} by the time of apply", short(was), shown(now)),
            "Either the value is read from a file that changed, or this is an update in which it was unknown while \
             planning and the provider planned the prior value in its place.",
        )
        .advise("Apply again: the value is known by then."),
        (Check::FinalPlan, _) => Reading::new(
            "unknown-planned-as-prior",
            Owner::Provider,
            format!("{here} is planned before its value is known, and differently once it is"),
            "On an update the provider cannot tell a newly set unknown from a field that is unset, and plans what the \
             object had before. During apply the real value appears.",
        )
        .advise("Apply again, or first apply what the value comes from, with `-target`."),
        (Check::ValidPlan, Claim::NotAsConfigured { planned: Some(planned), config: Some(config) }) => {
            altered(planned, config)?
        }
        (Check::ValidPlan, _) => return None,
        (_, Claim::Changed { was, now }) => changed(was.as_ref(), now.as_ref(), path),
        (_, Claim::WrongType { complaint, .. }) => wrong_type(complaint, path),
        (_, Claim::ElementAppeared(_)) => {
            let parent = path.parent().unwrap_or_default();
            let explanation = "The plan fixes every member of a list or a map that the manifest sets. A controller's label, \
                               an admission plugin or a webhook added one.";
            Reading::new("element-added", Owner::Cluster, format!("the cluster adds {here}"), explanation).advise(
                format!(
                    "Write the added member yourself if it is always the same. Otherwise set {}.",
                    computed_fields(&parent)
                ),
            )
        }
        (_, Claim::ElementVanished(step)) => {
            let parent = path.parent().unwrap_or_default();
            let explanation = "The member was planned and is not in the cluster's answer. Either a webhook removed it, or it \
                               was never sent: an entry of `computed_fields` that names a map's key has that effect.";
            let reading =
                Reading::new("value-discarded", Owner::Cluster, format!("{here} does not come back"), explanation);
            let advice = if matches!(step, Step::Key(_)) {
                "Name the whole map, not a key in it:"
            } else {
                "If that is as it should be, set"
            };
            reading.advise(format!("{advice} {}.", computed_fields(&parent)))
        }
        (_, Claim::Sensitive) => Reading::new(
            "unexplained",
            Owner::Cluster,
            "the cluster changes something, and a sensitive value makes Terraform hide what",
            "One sensitive value anywhere in the manifest hides every detail of this error. The difference is seldom \
             in the secret itself.",
        )
        .advise("Paste the manifest and the object from `kubectl get -o yaml`: Morphscope compares them leaf by leaf."),
        _ => return None,
    })
}

/// The error dumps the whole manifest twice, and leaves it to the reader to find the difference.
fn altered(planned: &Value, config: &Value) -> Option<Reading> {
    let (path, written) = first_difference(config, planned)?;
    let here = place(&path);
    let reading = if written.as_number().is_some() {
        let explanation = "The provider hands the manifest back to Terraform, and a number that is too long for a double \
                           does not survive the trip.";
        Reading::new("number-rounded", Owner::Provider, format!("the provider rounds {here}"), explanation)
            .advise("Write the number as a string, or upgrade the provider.")
    } else if !written.is_known() {
        let explanation = "The kind has no schema, so the provider asks the cluster for a dry run while planning, and turns \
                           every unknown into null to do so.";
        let title = format!("{here} is unknown while planning, and this kind has no schema");
        Reading::new("unknown-without-schema", Owner::Provider, title, explanation)
            .advise("First apply what the value comes from, with `-target`, or give the CRD a schema.")
    } else {
        let explanation = format!(
            "The two dumps first differ at {here}, which is configured as {} and planned as {}. The provider must hand \
             the manifest back as it is.",
            short(written),
            shown(&planned.at(&path).cloned())
        );
        Reading::new(
            "invalid-plan",
            Owner::Provider,
            format!("the provider alters {here} in the manifest itself"),
            explanation,
        )
        .advise("Report it to the provider, with this error.")
    };
    Some(reading)
}

fn first_difference<'a>(value: &'a Value, other: &Value) -> Option<(Path, &'a Value)> {
    let names = value.as_map().into_iter().flat_map(|members| members.keys().cloned().map(Step::Attr));
    let below = names.chain((0..).map(Step::Index)).zip(value.members()).find_map(|(step, member)| {
        let (path, leaf) = first_difference(member, other.step(&step)?)?;
        Some(([step].into_iter().chain(path.steps().iter().cloned()).collect(), leaf))
    });
    below.or_else(|| (value != other).then(|| (Path::root(), value)))
}

fn shown(value: &Option<Value>) -> String {
    value.as_ref().map_or("another value".to_owned(), short)
}

fn is_empty(value: &Value) -> bool {
    match value.data() {
        Data::String(text) => text.is_empty(),
        Data::Bool(flag) => !flag,
        Data::Number(number) => number.is_zero(),
        Data::Seq(_) | Data::Map(_) => value.members().next().is_none(),
        Data::Null | Data::Unknown => false,
    }
}

fn changed(was: Option<&Value>, now: Option<&Value>, path: &Path) -> Reading {
    let here = place(path);
    let [planned, answered] = [was, now].map(|value| shown(&value.cloned()));
    let is_gone = now.is_some_and(Value::is_null);
    let write_it = format!("Write {here} as {answered}.");
    let or_computed = format!("Or let the cluster decide, with {}.", computed_fields(path));
    if was.is_some_and(Value::is_null) {
        let explanation = "On an update the provider plans every unset field with its prior value, even a null. This field's \
                           parent is new or has moved, and the cluster now fills in a default there.";
        Reading::new(
            "unset-planned-as-prior",
            Owner::Provider,
            format!("{here} is planned as null on an update, and the cluster sets it"),
            explanation,
        )
        .advise(write_it)
    } else if is_gone && was.is_some_and(is_empty) {
        let explanation = format!(
            "{here} is written as {planned}. The API server, or an operator's webhook, leaves empty values out, so it \
             comes back as null, which to Terraform is another value."
        );
        Reading::new(
            "empty-value-dropped",
            Owner::Cluster,
            format!("the cluster drops the empty value of {here}"),
            explanation,
        )
        .advise(format!("Remove {here} from the manifest. Where it is computed, make it `null` when it is empty."))
    } else if is_gone && path.steps().first().and_then(Step::name).is_some_and(|name| &**name == "stringData") {
        let explanation =
            "`stringData` is only for writing. The API server moves its content into `data`, and never returns it.";
        Reading::new("string-data", Owner::Cluster, "`stringData` never comes back", explanation)
            .advise("Write the same keys under `data`, each through `base64encode()`.")
    } else if is_gone {
        let explanation = "The field was sent and is not in the answer. The server ignores it, as it does with a feature that \
                           is switched off, or a webhook removed it.";
        Reading::new("value-discarded", Owner::Cluster, format!("the cluster discards {here}"), explanation)
            .advise(format!("It has no effect on this cluster. Remove it, or set {}.", computed_fields(path)))
    } else if was.is_some_and(is_empty) {
        let explanation = "The cluster takes an empty value for an unset one, and fills in its default.";
        Reading::new(
            "empty-value-defaulted",
            Owner::Cluster,
            format!("the cluster replaces the empty {here} with {answered}"),
            explanation,
        )
        .advise(format!("Remove {here} from the manifest, or write it as {answered}."))
    } else {
        let is_measure = |value: Option<&Value>| {
            value
                .and_then(Value::as_str)
                .is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit() || c == '.') && text.len() < 16)
        };
        let has_unit = |value: Option<&Value>| {
            value.and_then(Value::as_str).is_some_and(|text| text.ends_with(char::is_alphabetic))
        };
        let (cause, explanation) = if is_measure(was) && is_measure(now) && [was, now].into_iter().any(has_unit) {
            (
                "value-normalised",
                "The cluster stores quantities and durations in one canonical form, and Terraform compares the text.",
            )
        } else {
            ("value-overwritten", "A webhook or the API server has its own value for this field.")
        };
        Reading::new(
            cause,
            Owner::Cluster,
            format!("the cluster changes {here} from {planned} to {answered}"),
            explanation,
        )
        .advise(write_it)
        .advise(or_computed)
    }
}

fn wrong_type(complaint: &str, path: &Path) -> Reading {
    let here = place(path);
    let not_computed = "`computed_fields` does not help: it leaves the value open, and the type stays fixed.";
    if complaint == "tuple required" {
        let explanation = format!(
            "The elements of {here} hold a free-form field somewhere, so the provider gives it a tuple type, of which \
             the length is a part. The cluster added or removed an element."
        );
        let is_of_a_pod = path.to_string() == "spec.volumes";
        let advice = if is_of_a_pod {
            "Admission adds the service account's token as a volume. If the Pod needs no token, set \
             `automountServiceAccountToken = false`. A Pod in a Deployment or a Job is not affected."
        } else {
            "Write the list with the elements that the cluster ends up with."
        };
        return Reading::new(
            "tuple-length-changed",
            Owner::Provider,
            format!("the cluster changes the length of {here}, which is typed as a tuple"),
            explanation,
        )
        .advise(advice)
        .advise(not_computed)
        .advise(TYPED_RESOURCE);
    }
    let lost: Vec<String> = complaint.split('"').skip(1).step_by(2).map(code).collect();
    if complaint.starts_with("attribute") && !lost.is_empty() {
        let lost = list(lost);
        let explanation = format!(
            "{here} is free-form, so its type is made of the keys that the manifest writes. {lost} did not come back: \
             the schema prunes it, its value is null, or a webhook removed it."
        );
        return Reading::new(
            "field-pruned",
            Owner::Cluster,
            format!("{lost} is missing from {here} in the cluster's answer"),
            explanation,
        )
        .advise(format!("Check the spelling of {lost} against the CRD, and remove it if its value is null or empty."));
    }
    let explanation = "Somewhere in the object is a free-form field, or the kind has no schema at all. Such content takes \
                       its type from what the manifest writes, and the cluster answered with more keys or with values of \
                       another type. Terraform does not say where.";
    Reading::new("free-form-changed", Owner::Cluster, "the cluster changes free-form content, whose type is fixed by the plan", explanation)
        .advise("Compare the manifest with `kubectl get -o yaml`, and write what the cluster added. Or paste both here, to have it named.")
        .advise("A `tolist()`, a `tomap()` or a typed variable in free-form content has the same effect. Make it a literal again with a `for` expression.")
}
