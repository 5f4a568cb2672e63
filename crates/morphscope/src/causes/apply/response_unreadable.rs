//! The cluster's answer has a value that the provider cannot put into its type.

use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::{a_type, place};

use crate::Owner;
use crate::causes::{Case, Cause};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::Unreadable { value, wanted } = &failure.fault else { return None };
    let (path, shown) = (&failure.path, case.show(&failure.path, value));
    let title = format!(
        "the cluster answers {shown} for {}, which the provider cannot read as {}",
        place(path),
        a_type(wanted)
    );
    let cause = Cause::new("response-unreadable", Owner::Provider, path, title)
        .explained(
            "The object was stored. The provider then converts the answer to the type that it derived from the schema, \
             and that type is narrower than what the schema allows. `computed_fields` cannot help, as it leaves types alone.",
        )
        .shown_by(case.change_at(path).map(|change| change.reason.clone()))
        .advising(format!("Set {} to {} in the manifest, so that the cluster stores one.", place(path), a_type(wanted)));
    Some(vec![cause])
}
