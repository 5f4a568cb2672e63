//! A namespaced kind is given no namespace.

use morphscope_cty::{Path, Type, Value};
use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::code;

use crate::Owner;
use crate::causes::{Case, Cause, Edit, Remedy};

const ID: &str = "namespace-missing";

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::NamespaceMissing = failure.fault else { return None };
    let is_set = case.written(&failure.path).is_some_and(|value| !value.is_null() && value.as_str() != Some(""));
    let mut holders = [Path::root(), Path::attrs(["metadata"])].into_iter();
    let map = holders.find(|path| case.written(path).is_some_and(|value| matches!(value.ty(), Type::Map(_))));
    let cause = match map.filter(|_| is_set) {
        Some(map) => Cause::new(ID, Owner::Provider, &failure.path, "the provider does not find the namespace in a typed map")
            .explained("The namespace is there. But the provider looks for an attribute of an object, and this is the key of a map.")
            .mended_by(super::typed_collection_rejected::as_literal(case, &map)),
        None => {
            let remedy = Remedy::new("write", "set `metadata.namespace`", [Edit::Set(failure.path.clone(), Value::string("default"))]);
            Cause::new(ID, Owner::Configuration, &failure.path, format!("the kind {} needs a namespace, and the manifest has none", code(case.kind())))
                .explained("`kubectl` falls back on the namespace of its context. The provider has no such default.")
                .mended_by([remedy.but("The object goes into `default`: write the namespace that you meant.")])
        }
    };
    Some(vec![cause])
}
