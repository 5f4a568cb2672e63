//! An unknown has a type, and the provider tries to read it in order to convert it.

use morphscope_cty::{Path, Type, Value};
use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::{a_type, place};

use crate::Owner;
use crate::causes::unknowns::{TWO_STEPS, conversion};
use crate::causes::{Case, Cause, Edit, Remedy};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::TypedUnknown { value, wanted } = &failure.fault else { return None };
    let is_refused = |value: &Value, wanted: &Type| {
        let passes = value.ty().is_dynamic() || wanted.is_primitive() && value.ty() == wanted;
        !value.is_known() && !passes
    };
    let others = case.places().into_iter().filter_map(|it| {
        let wanted = it.wanted.filter(|wanted| is_refused(it.value, wanted))?;
        Some(cause(case, &it.path, it.value, wanted))
    });
    Some([cause(case, &failure.path, value, wanted)].into_iter().chain(others).collect())
}

fn cause(case: &Case<'_>, path: &Path, value: &Value, wanted: &Type) -> Cause {
    let (here, kind) = (place(path), value.ty().kind());
    let function = conversion(wanted).filter(|_| value.ty().is_primitive());
    let (title, remedy) = match function {
        Some(function) => (
            format!("{here} is an unknown {kind}, where the provider wants {}", a_type(wanted)),
            Remedy::call(path, function),
        ),
        None => {
            let title = format!("pass {here} through JSON, which leaves an unknown of no type");
            let remedy = Remedy::new("convert", title, [Edit::wrap(path, "jsondecode(jsonencode(", "))")]);
            (format!("{here} is an unknown {kind}, which the provider cannot pass on"), remedy)
        }
    };
    Cause::new("typed-unknown", Owner::Provider, path, title)
        .explained(
            "The provider lets an unknown pass if it has no type at all, or if it is exactly the string, number or bool \
             that the schema wants. Any other it tries to read, and an unknown cannot be read.",
        )
        .mended_by([remedy])
        .starting_from_unknown(case, path)
        .advising(function.is_none().then(|| TWO_STEPS.to_owned()))
}
