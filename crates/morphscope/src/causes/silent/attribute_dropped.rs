//! An attribute that the schema lacks stands inside a list or a map, where the provider loses its own warning.

use morphscope_cty::Path;
use morphscope_provider::release::Change as Release;
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::plan::attribute_undeclared::{hint, remedy};
use crate::causes::{Case, Cause, Weight};

pub fn cause(case: &Case<'_>, path: &Path, step: usize) -> Cause {
    let title = format!("the provider silently drops {}{}", place(path), hint(case, path));
    Cause::new("attribute-dropped", Owner::Configuration, path, title)
        .weighing(Weight::Silent)
        .explained(
            "The schema has no such attribute. Elsewhere that stops the plan, but inside a list or a map the provider \
             throws its own warning away. The value never reaches the cluster, and nothing says so.",
        )
        .on_releases(format!(
            "silent from {}, and before that inside typed lists",
            Release::CollectionsDropWarnings.since()
        ))
        .at_step(Some(step))
        .mended_by(remedy(case, path))
}
