//! The manifest is not a Kubernetes object at all.

use morphscope_cty::Path;
use morphscope_provider::{Failure, Fault};

use crate::Owner;
use crate::causes::shape::is_under;
use crate::causes::{Case, Cause, Remedy};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let has_generated_name = case.written(&Path::attrs(["metadata", "generateName"])).is_some();
    let (explanation, function) = match &failure.fault {
        Fault::NotAnObject(value) if value.as_str().is_some() => {
            ("`manifest` takes an object. YAML text has to be decoded first.", Some("yamldecode"))
        }
        Fault::NotAnObject(_) => {
            ("`manifest` takes one object. Several need `for_each`, with one in each instance.", None)
        }
        Fault::BadName(_) if has_generated_name && is_under(&failure.path, &["metadata"]) => {
            ("The provider applies an object by its name, so it cannot use `generateName`.", None)
        }
        Fault::BadName(_) => {
            ("The provider applies an object by its name, which becomes part of the request's URL.", None)
        }
        Fault::MissingKey | Fault::KindUnreadable(_) => {
            ("Every manifest needs `apiVersion` and `kind` as strings, and `metadata`, all at its top level.", None)
        }
        _ => return None,
    };
    let cause =
        Cause::new("manifest-malformed", Owner::Configuration, &failure.path, failure.clause()).explained(explanation);
    Some(vec![cause.mended_by(function.map(|function| Remedy::call(&Path::root(), function)))])
}
