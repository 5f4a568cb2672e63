//! A cluster-wide kind is given a namespace.

use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::code;

use crate::Owner;
use crate::causes::{Case, Cause, Edit, Remedy};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::NamespaceForbidden = failure.fault else { return None };
    let title = format!("the kind {} is cluster-wide, and the manifest gives it a namespace", code(case.kind()));
    let cause = Cause::new("namespace-forbidden", Owner::Configuration, &failure.path, title)
        .explained("`kubectl` ignores a namespace on such a kind, so YAML often carries one. The provider refuses it.")
        .mended_by([Remedy::new("remove", "remove `metadata.namespace`", [Edit::Drop(failure.path.clone())])]);
    Some(vec![cause])
}
