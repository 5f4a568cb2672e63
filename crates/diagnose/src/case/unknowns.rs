//! What the causes that start from an unknown have in common.

use morphscope_cty::{Path, Type};
use morphscope_trace::words::code;
use morphscope_trace::{Rule, Stage};

use crate::case::Case;
use crate::finding::Finding;
use crate::remedy::{Approach, Edit, Remedy};

pub const TWO_STEPS: &str = "Make the value known while planning: apply what it depends on first, with `-target` \
    or in a configuration of its own.";

/// The function that gives a value a primitive type.
pub fn conversion(ty: &Type) -> Option<&'static str> {
    match ty {
        Type::String => Some("tostring"),
        Type::Number => Some("tonumber"),
        Type::Bool => Some("tobool"),
        _ => None,
    }
}

impl Finding {
    /// Adds why the value at a path is unknown, and how to make it known.
    pub fn starting_from_unknown(mut self, case: &Case<'_>, path: &Path) -> Finding {
        let events = case.steps_at(path).iter().map(|&step| &case.run.events[step]);
        let chain: Vec<_> =
            events.filter(|event| event.stage == Stage::Evaluate && event.applied != Rule::ManifestEvaluated).collect();
        self.evidence.splice(..0, chain.iter().map(|event| event.sentence.clone()));
        // The output of a `terraform_data` is a copy of its input, which may be known already.
        let sources =
            chain.iter().filter(|event| event.applied == Rule::UnknownUntilApply).filter_map(|event| event.source);
        let inputs: Vec<_> = sources
            .filter_map(|span| {
                let text = case.scenario.input(span.source)?.text.get(span.range())?;
                let (resource, rest) = text.strip_prefix("terraform_data.")?.split_once(".output")?;
                Some((span, format!("terraform_data.{resource}.input{rest}")))
            })
            .collect();
        let remedy = inputs.first().map(|(_, input)| {
            let edits = inputs.iter().map(|(span, input)| Edit::Rewrite(path.clone(), *span, input.clone()));
            Remedy::new(Approach::KnownEarlier, format!("use {}, which is known while planning", code(input)), edits)
        });
        self.fixed_by(remedy)
    }
}
