//! A kind without a schema cannot have unknowns in its manifest.

use morphscope_cty::Path;
use morphscope_trace::words::{code, place};

use crate::Owner;
use crate::causes::unknowns::TWO_STEPS;
use crate::causes::{Case, Cause, Leaf};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let step = case.step(&Path::root(), &["no-schema"])?;
    let path = case.unknown_at(&leaf.path)?;
    let title = format!("{} is unknown, and the CRD of {} declares no fields", place(&path), code(case.kind()));
    let cause = Cause::new("unknown-without-schema", Owner::Provider, &path, title)
        .explained(
            "Without a schema, the provider tries the manifest in a dry run, and for that replaces each unknown by null. \
             It then plans that altered manifest, and Terraform refuses a plan that differs from the configuration.",
        )
        .reported_as(1718)
        .at_step(Some(step))
        .starting_from_unknown(case, &path)
        .advising(TWO_STEPS.to_owned())
        .advising("A CRD that declares its fields does not have this problem.".to_owned());
    Some(cause)
}
