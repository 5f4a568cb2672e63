//! The provider has no type for a part of the schema.

use morphscope_provider::{Failure, Fault};

use crate::Owner;
use crate::causes::{Case, Cause};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::UnsupportedSchema = failure.fault else { return None };
    let cause = Cause::new("schema-unsupported", Owner::Provider, &failure.path, failure.clause())
        .explained(
            "The provider turns the kind's whole schema into a Terraform type before it looks at the manifest, and has \
             no type for this part. So no manifest of this kind can be planned, whatever it sets.",
        )
        .written_at(case.run.target.as_ref().and_then(|target| target.span_at(&failure.path)))
        .advising("Change that part of the CRD, or apply this kind with a tool that sends YAML as it is.".to_owned());
    Some(vec![cause])
}
