use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "typed-unknown",
    owner: Owner::Provider,
    summary: "An unknown has a type, and the provider tries to read it: \"unmarshaling unknown values is not \
        supported\".",
    explanation: "The provider lets an unknown pass if it has no type at all, or if it is exactly the string, number \
        or bool that the schema wants. Any other it tries to read, and an unknown cannot be read.",
    what_to_do: "Write the collection out, with only its leaves unknown, or apply what it comes from first, with \
        `-target`.",
    examples: &[RunAndError("unknown-list")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InFailure(in_failure), InWords(in_words)];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::TypedUnknown { value, wanted } = &failure.fault else { return None };
    let is_refused = |value: &Value, wanted: &Type| {
        let passes = value.ty().is_dynamic() || wanted.is_primitive() && value.ty() == wanted;
        !value.is_known() && !passes
    };
    let others = case.places().into_iter().filter_map(|it| {
        let wanted = it.wanted.filter(|wanted| is_refused(it.value, wanted))?;
        Some(finding(case, &it.path, it.value, wanted))
    });
    Some([finding(case, &failure.path, value, wanted)].into_iter().chain(others).collect())
}

fn finding(case: &Case<'_>, path: &Path, value: &Value, wanted: &Type) -> Finding {
    let (here, kind) = (place(path), value.ty().kind());
    let function = conversion(wanted).filter(|_| value.ty().is_primitive());
    let (title, remedy) = match function {
        Some(function) => (
            format!("{here} is an unknown {kind}, where the provider wants {}", a_type(wanted)),
            Remedy::call(path, function),
        ),
        None => {
            let title = format!("pass {here} through JSON, which leaves an unknown of no type");
            let remedy = Remedy::new(Approach::Convert, title, [Edit::wrap(path, "jsondecode(jsonencode(", "))")]);
            (format!("{here} is an unknown {kind}, which the provider cannot pass on"), remedy)
        }
    };
    Finding::new(&CAUSE, path, title)
        .fixed_by([remedy])
        .starting_from_unknown(case, path)
        .advising_any(function.is_none().then(|| TWO_STEPS.to_owned()))
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    (error.type_error == Some(TypeError::TypedUnknown)).then(|| {
        error.finding(&CAUSE, format!("{} is unknown while planning, and the provider tries to read it", error.here()))
    })
}
