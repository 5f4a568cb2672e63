//! A list that the provider types as a tuple comes back with another length.

use morphscope_cty::{Path, Step, Type};
use morphscope_provider::free_form_field;
use morphscope_trace::words::{code, count, place, type_place};

use super::{element_added, token};
use crate::Owner;
use crate::causes::leaf::Upheaval;
use crate::causes::shape::joined;
use crate::causes::unknowns::TWO_STEPS;
use crate::causes::{Case, Cause, Leaf};

const ID: &str = "tuple-length-changed";

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let (path, here, actor) = (&leaf.path, place(&leaf.path), leaf.actor());
    let is_token = token::is_added_to(case, path);
    let (deed, remedy) = match leaf.upheaval {
        _ if !leaf.changes_type => return None,
        Some(Upheaval::Resized { .. }) if is_token => {
            (format!("admission adds the service account token to {here}"), None)
        }
        Some(Upheaval::Resized { from, to }) if to > from => {
            (format!("{actor} adds {} to {here}", count(to - from, "element")), element_added::append(case, path))
        }
        Some(Upheaval::Resized { from, to }) => {
            (format!("{actor} removes {} from {here}", count(from - to, "element")), None)
        }
        _ if !matches!(case.wanted(path), Some(Type::Tuple(_))) => return None,
        _ if leaf.is_gone() => (format!("{here} comes back unset"), None),
        _ => (
            format!("{actor} fills {here} with {}", count(leaf.actual.as_ref()?.members().count(), "element")),
            case.write_stored(path),
        ),
    };
    let cause_of_change = match is_token {
        true => "Kubernetes adds a volume with the service account's token to every Pod. ",
        false => "",
    };
    let listed = case.computed_entry(path).and_then(|(entry, _)| entry.as_str());
    let cause = leaf
        .cause(case, ID, Owner::Provider, format!("{deed}, and the provider has fixed that list's length"))
        .explained(format!(
            "{cause_of_change}{} A tuple's length is part of its type, so another length is another type, and Terraform refuses it without \
             comparing values. `computed_fields` cannot help: it makes the value unknown, and keeps its type.",
            why_tuple(case, path)
        ))
        .shown_by(listed.map(|entry| format!("{} is in `computed_fields` already, to no effect.", code(entry))))
        .reported_as(is_token.then_some(1738))
        .mended_by(token::remedies(case, path))
        .mended_by(remedy)
        .advising(case.typed_resource())
        .advising((!is_token).then(|| format!("The manifest has to give {here} as many elements as the cluster stores.")));
    Some(cause)
}

/// An unknown list is planned as the schema's tuple of one, whatever it turns out to hold.
pub fn of_unknown(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let planned =
        leaf.planned.as_ref().filter(|planned| !planned.is_known() && matches!(planned.ty(), Type::Tuple(_)))?;
    let length = leaf.actual.as_ref()?.as_seq()?.len();
    let is_other_length = !matches!(planned.ty(), Type::Tuple(elements) if elements.len() == length);
    let unknown = case.unknown_at(&leaf.path).filter(|_| is_other_length)?;
    let title =
        format!("{} is unknown and planned with one element, and turns out to have {length}", place(&leaf.path));
    let cause = Cause::new(ID, Owner::Provider, &leaf.path, title)
        .explained(format!("{} While the list is unknown, the provider plans a tuple of one, and a tuple's length is part of its type.", why_tuple(case, &leaf.path)))
        .starting_from_unknown(case, &unknown)
        .advising(TWO_STEPS.to_owned());
    Some(cause)
}

fn why_tuple(case: &Case<'_>, path: &Path) -> String {
    match case.wanted(path).filter(|ty| !ty.is_dynamic()).and_then(free_form_field) {
        Some(below) if below.steps() == [Step::Index(0)] => {
            "This list's items are free-form, so the provider types it as a tuple.".to_owned()
        }
        Some(below) => format!(
            "{} is free-form, so the provider types the list around it as a tuple.",
            type_place(&joined(path, &below))
        ),
        None => "This list is free-form content, so it keeps the type that it is written with: a tuple.".to_owned(),
    }
}
