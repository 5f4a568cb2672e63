//! The inputs that say "another manager changed this", for those who have no cluster to take them from.

use morphscope_cluster::{Apply, DEFAULT_MANAGER, changed_by};
use morphscope_cty::{Path, Type};
use morphscope_report::{Input, Provenance, Role, Scenario, build};
use morphscope_schema::is_refusal;
use morphscope_trace::words::code;
use serde_json::Value as Json;

use crate::cache::Cache;
use crate::evidence::Evidence;
use crate::run::Run;

/// The live object of the chosen resource once `manager` has set `field` to `value`, or removed it if that is empty.
/// For a create, the configuration comes with it as the previous one. The error is a sentence.
pub fn changed_by_other(
    cache: &Cache,
    scenario: &Scenario,
    manager: &str,
    field: &str,
    value: &str,
) -> Result<Vec<Input>, String> {
    let evidence = Evidence::gather(cache, scenario, false);
    let resource = evidence.resources.first().filter(|_| scenario.sources(Role::Config).next().is_some());
    let run = Run::of(cache, &evidence, resource.ok_or("This needs the configuration.")?, evidence.version, false);
    let ((live, sent, own), target) =
        object_of(&run).zip(run.target.as_ref()).ok_or("The run fails before the cluster has an object to change.")?;

    let (path, no_field) =
        (Path::parse(field.trim()), || format!("The object can have no field {}.", code(field.trim())));
    let root = target.ty.as_ref().ok().filter(|_| target.is_structured()).unwrap_or(&Type::Dynamic);
    let ty = path.steps().iter().try_fold(root, |ty, step| match ty {
        Type::Dynamic => Some(ty),
        Type::Tuple(elements) => elements.first().filter(|_| step.name().is_none()),
        _ => ty.member(step),
    });
    let is_number = live.pointer(&path.to_json_pointer()).is_some_and(Json::is_number);
    let value = match (ty.ok_or_else(no_field)?, value.trim()) {
        (_, "") => Json::Null,
        (Type::String, text) if !is_number && !text.starts_with('"') => text.into(),
        (Type::String | Type::Dynamic, text) => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
        (ty, text) => serde_json::from_str(text).map_err(|_| format!("Write the value as a {} in JSON.", ty.kind()))?,
    };
    let new = Apply::new(&target.kind, &evidence.schemas, live);
    let apply = Apply { live: Some(live), previous: Some(sent), previous_manager: own, ..new };
    let changed = changed_by(&apply, manager.trim(), &path, value).ok_or_else(no_field)?;

    let config = scenario.inputs.iter().filter(|input| input.role == Role::Config && run.prior.is_none());
    let before = config.map(|input| Input::new(Role::Before, &input.name, input.text.clone()));
    let live = build!(Input {
        provenance: Provenance::Simulated,
        ..Input::new(Role::Live, "live.json", format!("{changed:#}\n"))
    });
    Ok([live].into_iter().chain(before).collect())
}

/// The object before an update, or else the one that a create makes. With it, Terraform's last request and its name.
fn object_of(run: &Run) -> Option<(&Json, &Json, &str)> {
    if let Some(prior) = &run.prior {
        return Some((&prior.live, &prior.sent, prior.manager()));
    }
    let own = run.final_plan.as_ref()?.arguments.settings.manager().unwrap_or(DEFAULT_MANAGER);
    Some((Some(&run.answer.as_ref()?.response).filter(|it| !is_refusal(it))?, run.request.as_ref()?, own))
}
