//! What a schema shows when there is no manifest: the types of its kinds.

use morphscope_cty::{Type, Value};
use morphscope_provider::release::Behaviour;
use morphscope_provider::{Arguments, Provider, Target};
use morphscope_schema::KindName;
use morphscope_trace::words::{code, count};
use morphscope_trace::{Effect, Stage, Trace};

use crate::evidence::Evidence;
use crate::{Analyzer, InputProblem, Options, Report, ResourceReport, Scenario, StageReport, Values};

/// A cluster's `/openapi/v2` has hundreds of kinds, and nobody wants them all.
const KINDS_SHOWN: usize = 12;

impl Analyzer {
    pub(crate) fn show_types(&self, scenario: &Scenario, evidence: &Evidence, options: Options, report: &mut Report) {
        let inputs = evidence.schemas.inputs();
        let bare = inputs.iter().any(|input| input.bare().is_some()).then(|| KindName::new("example.com/v1", "Schema"));
        let names: Vec<KindName> = inputs.iter().flat_map(|input| input.kinds()).cloned().chain(bare).collect();
        report.addresses = names.iter().map(KindName::to_string).collect();
        let chosen = names.iter().find(|name| scenario.resource == Some(name.to_string()));
        if chosen.is_none() && names.len() > KINDS_SHOWN {
            report.notices.push(format!(
                "The schema has {}, of which the first {KINDS_SHOWN} are shown.",
                count(names.len(), "kind")
            ));
        }
        let behaviour = Behaviour::of(evidence.version);
        for name in chosen.map_or(&names[..], std::slice::from_ref).iter().take(KINDS_SHOWN) {
            match evidence.schemas.find(&name.api_version, &name.kind) {
                Ok(kind) => report.resources.extend(kind.map(|kind| {
                    type_report(
                        &Target::new(kind, &evidence.schemas, &behaviour, &self.types),
                        &behaviour,
                        options.trace,
                    )
                })),
                Err(problem) => report.problems.push(InputProblem::in_text(problem, scenario)),
            }
        }
    }
}

fn type_report(target: &Target, behaviour: &Behaviour, traced: bool) -> ResourceReport {
    let (name, mut trace) = (&target.kind.name, Trace::new(traced));
    let arguments = Arguments::new(Value::null(Type::Dynamic));
    let object_type = Provider { behaviour, arguments: &arguments }.explain_type(target, &mut trace).value;
    let effect = trace.events().iter().map(|event| event.effect).max();
    ResourceReport {
        address: name.to_string(),
        api_version: Some(name.api_version.clone()),
        kind: Some(name.kind.clone()),
        span: target.kind.span,
        headline: format!(
            "This is the type that the provider gives {}. Add a manifest to replay a run.",
            code(&name.kind)
        ),
        stages: Vec::from_iter(effect.map(|_| StageReport { stage: Stage::ResolveType, effect, first_step: Some(0) })),
        cause_step: trace.events().iter().position(|event| event.effect >= Effect::Warning),
        trace: trace.into_events(),
        values: Values { object_type, schema: Some((target.clone(), behaviour.version())), ..Values::default() },
        ..ResourceReport::default()
    }
}
