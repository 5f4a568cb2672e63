//! What an error proves that the cluster did to a request, as a JSON Patch.

use morphscope_cty::{Path, Step, Value};
use morphscope_diagnose::Diagnosis;
use morphscope_terraform::check::Check;
use morphscope_terraform_output::{ParsedMessage, PrintedError};
use morphscope_trace::words::{code, list};
use serde_json::{Value as Json, json};

/// Stands for a value that an error proves to be there and does not show. No fix may write it.
pub const PLACEHOLDER: &str = "not-shown-by-the-error";

/// The patch, and a phrase that tells what it does. It acts only where the manifest still has what the error quotes.
pub(super) fn infer<'a>(
    resource: &Diagnosis,
    errors: impl Iterator<Item = &'a PrintedError>,
) -> Option<(String, String)> {
    let run = resource.run()?;
    let (request, planned) = (Value::from_json(run.request.as_ref()?), &run.plan.as_ref()?.proposal.object);
    let mut operations: Vec<(&str, Path, Option<Json>)> = Vec::new();
    for error in errors.filter(|error| error.check == Some(Check::Apply)) {
        let place = error.place_in(&request);
        let is_sent = request.at(&place).is_some();
        match &error.parsed {
            ParsedMessage::Changed { was, now: Some(now) } if is_planned(was.as_ref(), planned.at(&place)) => {
                match (is_sent, now.is_null()) {
                    (true, true) => operations.push(("remove", place, None)),
                    (true, false) => operations.push(("replace", place, Some(now.without_nulls().to_json()))),
                    (false, _) => {}
                }
            }
            ParsedMessage::ElementVanished(_) if is_sent => operations.push(("remove", place, None)),
            ParsedMessage::ElementAppeared(_) if !is_sent => {
                let parent = place.parent().and_then(|parent| request.at(&parent));
                operations.extend(parent.map(|parent| ("add", place, Some(like(parent.members().next())))));
            }
            ParsedMessage::WrongType { complaint, .. }
                if complaint.starts_with("attribute") && complaint.ends_with(" required") =>
            {
                let lost = complaint.split('"').skip(1).step_by(2).map(|name| place.child(Step::Attr(name.into())));
                operations.extend(lost.filter(|lost| request.at(lost).is_some()).map(|lost| ("remove", lost, None)));
            }
            _ => {}
        }
    }
    // Elements are removed from the end, so that their indices hold.
    operations.sort_by(|(op, a, _), (other, b, _)| {
        op.cmp(other).then_with(|| if *op == "remove" { b.cmp(a) } else { a.cmp(b) })
    });
    operations.dedup();
    let deeds = operations.iter().map(|(op, place, _)| format!("{op}s {}", code(place)));
    let what = format!("a cluster that {}, from the error", list(deeds));
    let operation = |(op, place, value): &(&str, Path, Option<Json>)| {
        let mut operation = json!({"op": op, "path": place.to_json_pointer()});
        if let Some(value) = value {
            operation["value"] = value.clone();
        }
        format!("  {operation}")
    };
    let lines: Vec<String> = operations.iter().map(operation).collect();
    (!lines.is_empty()).then(|| (format!("[\n{}\n]\n", lines.join(",\n")), what))
}

/// A dump that could not be read, or a place that `computed_fields` has since made unknown, rules nothing out.
fn is_planned(was: Option<&Value>, planned: Option<&Value>) -> bool {
    was.zip(planned).is_none_or(|(was, planned)| !planned.is_wholly_known() || was.to_json() == planned.to_json())
}

/// A new member that its collection's type will take.
fn like(sibling: Option<&Value>) -> Json {
    match sibling.map(Value::to_json) {
        Some(Json::Object(members)) => {
            let text = members
                .iter()
                .find(|(name, _)| *name == "name")
                .or_else(|| members.iter().find(|(_, member)| member.is_string()));
            let mut element = members.clone();
            element.extend(text.map(|(name, _)| (name.clone(), json!(PLACEHOLDER))));
            Json::Object(element)
        }
        _ => json!(PLACEHOLDER),
    }
}
