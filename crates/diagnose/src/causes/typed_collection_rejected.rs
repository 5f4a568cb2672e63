use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "typed-collection-rejected",
    owner: Owner::Provider,
    summary: "A typed list, set or map is refused where a literal with the same content would pass.",
    explanation: "The provider fits a tuple or an object to the schema's type, and does not do the same for a list, a \
        set or a map. A typed list does not fit a list whose items hold a free-form field. A typed map does not fit an \
        object, as it would need every attribute. A set in free-form content cannot be sent.",
    what_to_do: "Wrap a list as `[for item in VALUE : item]`, and a map as `{ for key, value in VALUE : key => value \
        }`.",
    examples: &[RunAndError("morph-list-for-tuple")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InFailure(in_failure), InWords(in_words)];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let path = match &failure.fault {
        Fault::TupleLength { value, .. } if value.ty().is_collection() => failure.path.clone(),
        Fault::Misfit(Misfit::Missing { .. }) => failure.path.parent()?,
        Fault::Incompatible { value, wanted } if value.ty().is_collection() && is_alike(value.ty(), wanted) => {
            failure.path.clone()
        }
        Fault::Unsendable(value) if matches!(value.ty(), Type::Set(_)) => failure.path.clone(),
        _ => return None,
    };
    let kind = case.written(&path).map_or("collection", |value| value.ty().kind());
    let title = format!("{} is a typed {kind}, which the provider takes only as a literal", place(&path));
    let finding = Finding::new(&CAUSE, &path, title)
        .explained(format!("{} {WHERE_FROM}", CAUSE.explanation))
        .shown_by(sentence(&failure.clause()))
        .at_step(case.step(&path, &[Rule::VariableConverted, Rule::ConditionalUnifies, Rule::TypedCollection]))
        .fixed_by(as_literal(case, &path));
    Some(vec![finding])
}

fn is_alike(one: &Type, other: &Type) -> bool {
    one.is_sequence() && other.is_sequence() || one.is_mapping() && other.is_mapping()
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let title = match error.type_error.as_ref()? {
        TypeError::TupleLength => {
            format!("{} is a typed list, and the provider's type for it is a tuple of one", error.here())
        }
        TypeError::MapForObject => {
            return Some(error.finding(&CAUSE, "a typed map is given where the schema has an object"));
        }
        _ => return None,
    };
    let advice = "If the manifest has a literal there, the list is the one in the state, from before an upgrade of the CRD or the provider. \
        Remove the resource from the state and import it again.";
    Some(error.finding(&CAUSE, title).advising(CAUSE.what_to_do).advising(advice))
}
