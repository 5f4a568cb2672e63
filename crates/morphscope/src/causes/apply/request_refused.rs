//! The API server refuses the object.

use morphscope_cty::{Path, Value};
use morphscope_provider::{Failure, Fault};
use morphscope_trace::Stage;
use morphscope_trace::words::{code, list, place};

use crate::Owner;
use crate::causes::{Case, Cause, Edit, Remedy};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::Refused(message) = &failure.fault else { return None };
    let status = case.run.answer.as_ref().map(|answer| &answer.response);
    let (owner, explanation, advice) = match status.and_then(|status| status["code"].as_u64()) {
        Some(409) => (
            Owner::Cluster,
            "Another field manager owns a field that the manifest sets to another value.",
            Some("Leave that field to its owner, or take it over with `field_manager { force_conflicts = true }`."),
        ),
        Some(401 | 403) => {
            (Owner::Cluster, "The cluster's permissions, quotas or admission rules forbid the request.", None)
        }
        Some(404) => (
            Owner::Configuration,
            "Something that the object needs, such as its namespace, is not in the cluster.",
            None,
        ),
        _ if failure.stage < Stage::Request => (
            Owner::Configuration,
            "This kind has no schema, so the provider tries the object in a dry run while planning.",
            None,
        ),
        _ => (
            Owner::Configuration,
            "The provider checks only types. Required fields, allowed values and other rules are the API server's, which checks them at apply.",
            None,
        ),
    };
    let fields: Vec<(usize, &Path)> =
        case.events("refused").map(|(step, event)| (step, &event.path)).filter(|(_, path)| !path.is_root()).collect();
    let cause = |step: Option<usize>, path: &Path| {
        let title = if path.is_root() { failure.clause() } else { format!("the API server refuses {}", place(path)) };
        Cause::new("request-refused", owner, path, title)
            .explained(format!("{explanation} The server says: {}", code(message)))
            .at_step(step)
            .mended_by(allowed_spelling(case, path))
            .advising(advice.map(str::to_owned))
            .advising(
                allowed_values(case, path)
                    .map(|values| format!("{} takes {}.", place(path), list(values.iter().map(code)))),
            )
    };
    Some(if fields.is_empty() {
        vec![cause(None, &failure.path)]
    } else {
        fields.iter().map(|(step, path)| cause(Some(*step), path)).collect()
    })
}

fn allowed_values<'a>(case: &Case<'a>, path: &Path) -> Option<&'a [serde_json::Value]> {
    let schema = case.run.target.as_ref()?.schema_at(path)?;
    Some(schema.validation.as_ref()?.allowed.as_slice()).filter(|allowed| !allowed.is_empty())
}

/// The allowed value that differs from the written one only in case.
fn allowed_spelling(case: &Case<'_>, path: &Path) -> Option<Remedy> {
    let written = case.written(path)?.as_str()?;
    let allowed = allowed_values(case, path)?.iter().filter_map(|allowed| allowed.as_str());
    let [meant] = allowed.filter(|allowed| allowed.eq_ignore_ascii_case(written)).collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Remedy::new(
        "write",
        format!("write {} as {}", place(path), code(meant)),
        [Edit::Set(path.clone(), Value::string(meant))],
    ))
}
