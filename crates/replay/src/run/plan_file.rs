//! What becomes of a plan's numbers when Terraform writes it down.

use morphscope_cty::{Number, Value};
use morphscope_provider::Proposal;

/// The plan as it is read back for apply, if that differs. A double beyond 64 bits is saved by its shortest digits.
pub(super) fn altered_by_saving(proposal: &Proposal) -> Option<Proposal> {
    fn saved(value: &Value) -> Value {
        value.as_number().map_or_else(|| value.map_members(saved), |number| Value::number(number.through_msgpack()))
    }
    let is_altered = |number: &Number| number.is_integer() && number.through_msgpack() != *number;
    has_number(&proposal.manifest, &is_altered).then(|| Proposal {
        manifest: saved(&proposal.manifest),
        object: saved(&proposal.object),
        ..proposal.clone()
    })
}

/// JSON has no infinity, so such a plan cannot be written at all.
pub(super) fn is_unwritable(proposal: &Proposal) -> bool {
    has_number(&proposal.morphed, &Number::is_infinite)
}

fn has_number(value: &Value, test: &impl Fn(&Number) -> bool) -> bool {
    value.as_number().is_some_and(test) || value.members().any(|member| has_number(member, test))
}
