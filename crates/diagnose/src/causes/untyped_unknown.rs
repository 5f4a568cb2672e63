use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "untyped-unknown",
    owner: Owner::Provider,
    summary: "An unknown of no type is in a typed list or map: \"can't use tftypes.DynamicPseudoType\".",
    explanation: "This value is not known until apply, and Terraform cannot even tell its type. That happens after \
        `try()`, `yamldecode()` or a `for` over an unknown, often inside a module's output. The provider passes it \
        on without giving it the schema's type, and then fails its own check of the types around it.",
    what_to_do: "Wrap the expression in `tostring()`, `tonumber()` or `tobool()`. Write an object or a list out, \
        with only its leaves unknown, and wrap each of those.",
    issues: &[1610],
    examples: &[RunAndError("classic-unknown-annotation")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InFailure(in_failure), InWords(in_words)];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::Misfit(misfit) = &failure.fault else { return None };
    let (below, found, wanted) =
        misfit.innermost().filter(|(_, found, wanted)| found.is_dynamic() || wanted.is_dynamic())?;
    let is_untyped = |value: &Value| !value.is_known() && value.ty().is_dynamic();
    let is_checked = |path: &Path| {
        let mut holders = path.prefixes().rev().skip(1);
        !case.has(Release::UnknownsTakeSchemaType)
            || holders.any(|holder| case.wanted(&holder).is_some_and(Type::is_collection))
    };
    let mut places = case.places();
    places.retain(|it| {
        is_untyped(it.value) && it.wanted.is_some_and(|wanted| !wanted.is_dynamic()) && is_checked(&it.path)
    });
    let first = failure.path.join(&below);
    let own = case
        .written(&first)
        .filter(|value| is_untyped(value))
        .map(|_| finding(case, &first, if found.is_dynamic() { wanted } else { found }));
    // Inside a list's type there is no telling which element is at fault.
    if own.is_none() && !places.iter().any(|it| it.path.starts_with(&failure.path.loose())) {
        return None;
    }
    Some(own.into_iter().chain(places.iter().filter_map(|it| Some(finding(case, &it.path, it.wanted?)))).collect())
}

fn finding(case: &Case<'_>, path: &Path, wanted: &Type) -> Finding {
    let function = conversion(wanted);
    let title = format!("{} is an unknown of no type, where the provider needs {}", place(path), a_type(wanted));
    let cure = function
        .map(|function| format!(" `{function}()` gives it the type, and leaves the value as it is."))
        .unwrap_or_default();
    Finding::new(&CAUSE, path, title)
        .explained(format!("{}{cure}", CAUSE.explanation))
        .reported_as(1610)
        .at_step(case.step(path, &[Rule::UnknownLosesType]).or_else(|| case.step(path, &[Rule::UntypedUnknownPassed])))
        .fixed_by(function.map(|function| Remedy::call(path, function)))
        .starting_from_unknown(case, path)
        .advising_any(function.is_none().then(|| TWO_STEPS.to_owned()))
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let Some(TypeError::UntypedUnknown { member, wanted }) = &error.type_error else { return None };
    let what = match member {
        Some(Step::Attr(name) | Step::Key(name)) => code(name),
        Some(Step::Index(index)) => format!("element {index} of a list"),
        None => "a value".to_owned(),
    };
    let advice =
        conversion(wanted).map(|it| format!("Wrap the expression in `{it}()`, which gives the unknown a type."));
    let finding = error.finding(&CAUSE, format!("{what} is an unknown of no type"));
    Some(finding.on_releases("panics up to 2.18.1; an error from 2.19.0").advising_any(advice))
}
