//! The object is in the cluster, and not in Terraform's state.

use morphscope_provider::{Failure, Fault};

use crate::Owner;
use crate::causes::{Case, Cause};

pub fn detect(_: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::AlreadyExists = failure.fault else { return None };
    let cause = Cause::new("already-exists", Owner::Configuration, &failure.path, failure.clause())
        .explained("Unlike `kubectl apply`, the provider does not take over an object that something else has made.")
        .advising("Import it, with an id such as `apiVersion=v1,kind=Secret,namespace=default,name=sample`, or delete it first.".to_owned());
    Some(vec![cause])
}
