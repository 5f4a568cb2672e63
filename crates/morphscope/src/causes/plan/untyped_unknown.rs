//! An unknown of no type stands where the provider checks types.

use morphscope_cty::{Path, Type, Value};
use morphscope_provider::release::Change as Release;
use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::{a_type, place};

use crate::Owner;
use crate::causes::shape::{joined, loosely, prefixes};
use crate::causes::unknowns::{TWO_STEPS, conversion};
use crate::causes::{Case, Cause, Remedy};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::Misfit(misfit) = &failure.fault else { return None };
    let (below, found, wanted) =
        misfit.innermost().filter(|(_, found, wanted)| found.is_dynamic() || wanted.is_dynamic())?;
    let is_untyped = |value: &Value| !value.is_known() && value.ty().is_dynamic();
    let is_checked = |path: &Path| {
        let mut holders = prefixes(path).rev().skip(1);
        !case.has(Release::UnknownsTakeSchemaType)
            || holders.any(|holder| case.wanted(&holder).is_some_and(Type::is_collection))
    };
    let mut places = case.places();
    places.retain(|it| {
        is_untyped(it.value) && it.wanted.is_some_and(|wanted| !wanted.is_dynamic()) && is_checked(&it.path)
    });
    let first = joined(&failure.path, &below);
    let own = case
        .written(&first)
        .filter(|value| is_untyped(value))
        .map(|_| cause(case, &first, if found.is_dynamic() { wanted } else { found }));
    // Inside a list's type there is no telling which element is at fault.
    if own.is_none() && !places.iter().any(|it| it.path.starts_with(&loosely(&failure.path))) {
        return None;
    }
    Some(own.into_iter().chain(places.iter().filter_map(|it| Some(cause(case, &it.path, it.wanted?)))).collect())
}

fn cause(case: &Case<'_>, path: &Path, wanted: &Type) -> Cause {
    let function = conversion(wanted);
    let title = format!("{} is an unknown of no type, where the provider needs {}", place(path), a_type(wanted));
    let cure = function
        .map(|function| format!(" `{function}()` gives it the type, and leaves the value as it is."))
        .unwrap_or_default();
    Cause::new("untyped-unknown", Owner::Provider, path, title)
        .explained(format!(
            "This value is not known until apply, and Terraform cannot even tell its type: that happens after `try()`, \
             `yamldecode()` or a `for` over an unknown. The provider passes it on without giving it the schema's type, \
             and then fails its own check of the types around it.{cure}"
        ))
        .reported_as(1610)
        .at_step(case.step(path, &["unknown-loses-type"]).or_else(|| case.step(path, &["untyped-unknown-passed"])))
        .mended_by(function.map(|function| Remedy::call(path, function)))
        .starting_from_unknown(case, path)
        .advising(function.is_none().then(|| TWO_STEPS.to_owned()))
}
