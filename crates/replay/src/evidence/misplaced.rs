//! Inputs that were given as the configuration and are something else. Any YAML or JSON object passes for a manifest,
//! so a plan or an error would otherwise be replayed, and blamed for having no `apiVersion`.

use std::collections::BTreeSet;

use morphscope_config::Evaluation;
use morphscope_report::Scenario;
use morphscope_syntax::{InputKind, Problem, sniff};

pub(super) fn set_aside(scenario: &Scenario, evaluation: &mut Evaluation) {
    let nameless = evaluation.instances.iter().filter(|instance| instance.planned.manifest.get("apiVersion").is_none());
    let suspects: BTreeSet<_> = nameless.map(|instance| instance.span.source).collect();
    for source in suspects.into_iter().filter_map(|id| scenario.source(id)) {
        use InputKind::{JsonPatch, Plan, ProviderSchema, Schema, State, TerraformOutput};
        let is_hcl = || morphscope_config::parse(&source).body().blocks.iter().any(|block| &*block.kind == "resource");
        let kind = sniff(&source.text).filter(|kind| match kind {
            TerraformOutput => !is_hcl(),
            _ => [JsonPatch, Plan, ProviderSchema, Schema, State].contains(kind),
        });
        if let Some(kind) = kind {
            let message = format!("This looks like {}, not a configuration or a manifest.", kind.description());
            evaluation.problems.push(Problem::new(source.span(0..0), message));
            evaluation.instances.retain(|instance| instance.span.source != source.id);
        }
    }
}
