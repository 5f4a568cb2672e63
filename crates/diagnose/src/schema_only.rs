//! What a schema shows when there is no manifest: the types of its kinds.

use morphscope_cty::{Type, Value};
use morphscope_provider::release::Behaviour;
use morphscope_provider::{Arguments, Provider, Target};
use morphscope_replay::{Cache, Evidence};
use morphscope_report::{InputProblem, Options, Scenario};
use morphscope_schema::KindName;
use morphscope_trace::words::{code, count};
use morphscope_trace::{Effect, Trace};

use crate::analysis::{Analysis, Basis, Diagnosis};

/// A cluster's `/openapi/v2` has hundreds of kinds, and nobody wants them all.
const KINDS_SHOWN: usize = 12;

pub fn show_types(cache: &Cache, scenario: &Scenario, evidence: &Evidence, options: Options, analysis: &mut Analysis) {
    let inputs = evidence.schemas.inputs();
    let bare = inputs.iter().any(|input| input.bare().is_some()).then(|| KindName::new("example.com/v1", "Schema"));
    let names: Vec<KindName> = inputs.iter().flat_map(|input| input.kinds()).cloned().chain(bare).collect();
    analysis.addresses = names.iter().map(KindName::to_string).collect();
    let chosen = names.iter().find(|name| scenario.resource == Some(name.to_string()));
    if chosen.is_none() && names.len() > KINDS_SHOWN {
        analysis.notices.push(format!(
            "The schema has {}, of which the first {KINDS_SHOWN} are shown.",
            count(names.len(), "kind")
        ));
    }
    let behaviour = Behaviour::of(evidence.version);
    for name in chosen.map_or(&names[..], std::slice::from_ref).iter().take(KINDS_SHOWN) {
        match evidence.schemas.find(&name.api_version, &name.kind) {
            Ok(kind) => analysis.resources.extend(kind.map(|kind| {
                diagnosis(&Target::new(kind, &evidence.schemas, &behaviour, &cache.types), &behaviour, options.trace)
            })),
            Err(problem) => analysis.problems.push(InputProblem::in_text(problem, scenario)),
        }
    }
}

fn diagnosis(target: &Target, behaviour: &Behaviour, traced: bool) -> Diagnosis {
    let (name, mut trace) = (&target.kind.name, Trace::new(traced));
    let arguments = Arguments::new(Value::null(Type::Dynamic));
    let object_type = Provider { behaviour, arguments: &arguments }.explain_type(target, &mut trace).value;
    Diagnosis {
        headline: format!(
            "This is the type that the provider gives {}. Add a manifest to replay a run.",
            code(&name.kind)
        ),
        cause_step: trace.events().iter().position(|event| event.effect >= Effect::Warning),
        basis: Basis::Schema(target.clone().into(), behaviour.version(), object_type, trace.into_events()),
        ..Diagnosis::new(name.to_string(), target.kind.span)
    }
}
