//! The type that the provider gives a field, and why.

use morphscope_cty::{Path, Type, Value};
use morphscope_provider::TypeReason;
use morphscope_provider::release::Behaviour;
use morphscope_report::{ResourceReport, Role};
use morphscope_syntax::Span;
use morphscope_terraform::{Member, Nesting};
use morphscope_trace::words::{code, place};

use crate::path::spelled;

/// A field that the manifest sets, with the type that the provider gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypedField {
    /// As HCL would write it.
    pub path: String,
    /// Whether it is an element of a list, and so has no name.
    pub is_element: bool,
    /// Where its value is written.
    pub span: Option<Span>,
    /// Where its own schema is written.
    pub schema: Option<Span>,
    /// Such as `list(object)` or `tuple[2]`. `None` without a schema, and for a field that the schema does not allow.
    pub ty: Option<String>,
    /// Why, with code in `backticks`.
    pub reason: String,
}

/// What a schema makes of a place.
pub enum Typing<'a> {
    Declared(&'a Type, TypeReason),
    /// It lies in the free-form field at this path, or the kind has no usable schema.
    Free(Path),
    /// The type at this path has no such member.
    Undeclared(Path),
    NoSchema,
    /// The run ends before there is a type.
    NotReached,
}

impl<'a> Typing<'a> {
    pub fn of(report: &'a ResourceReport, path: &Path) -> Typing<'a> {
        let Some((target, version)) = &report.values.schema else {
            let lacks_schema = report.missing.iter().any(|missing| missing.role == Role::Schema);
            return if lacks_schema { Typing::NoSchema } else { Typing::NotReached };
        };
        let Ok(mut ty) = target.ty.as_ref() else { return Typing::NotReached };
        for (depth, step) in path.steps().iter().enumerate() {
            let parent = || path.steps()[..depth].iter().cloned().collect();
            ty = match ty.member(step) {
                Some(member) => member,
                None if ty.is_dynamic() => return Typing::Free(parent()),
                None => return Typing::Undeclared(parent()),
            };
        }
        Typing::Declared(ty, target.reason_for(path, ty, &Behaviour::of(*version)))
    }

    /// A tuple is as long as what is written, and a free-form value keeps its own type.
    pub fn name(&self, written: Option<&Value>) -> Option<String> {
        match (self, written.and_then(Value::as_seq)) {
            (Typing::Declared(Type::Tuple(_), _), Some(items)) => Some(format!("tuple[{}]", items.len())),
            (Typing::Declared(Type::Tuple(_), _), None) => Some("tuple".to_owned()),
            (Typing::Declared(ty, _), _) => Some(ty.short_name()),
            (Typing::Free(_), _) => Some(written.map_or(&Type::Dynamic, Value::ty).short_name()),
            (Typing::Undeclared(_) | Typing::NoSchema | Typing::NotReached, _) => None,
        }
    }

    pub fn sentence(&self, path: &Path) -> String {
        match self {
            Typing::Declared(_, reason) => reason.sentence.clone(),
            Typing::Free(root) if root.is_root() => {
                "The provider finds no usable schema, so each value keeps the type that it is written with.".to_owned()
            }
            Typing::Free(field) => {
                format!("It lies in {}, which is free-form, so it keeps the type that it is written with.", code(field))
            }
            Typing::Undeclared(parent) => format!("The type of {} has no place for {}.", place(parent), code(path)),
            Typing::NoSchema => "Its type comes from the CRD, which is not among the inputs.".to_owned(),
            Typing::NotReached => "The run ends before the provider has a type for this kind.".to_owned(),
        }
    }
}

/// Whether a member of a typed resource's arguments stands in its text.
pub fn is_written(value: &Value) -> bool {
    value.origin().is_some()
}

/// Such as `optional, computed, forces replacement`.
pub fn member_in_words(member: Member<'_>) -> String {
    let (first, default) = match member {
        Member::Blocks(it) if it.nesting == Nesting::Single || it.max_items == Some(1) => ("one block", None),
        Member::Blocks(_) => ("blocks", None),
        Member::Attribute(it) if it.required => ("required", None),
        Member::Attribute(it) if it.optional => ("optional", it.default.as_ref()),
        Member::Attribute(_) => ("read-only", None),
    };
    let flags =
        [(true, first), (member.is_computed(), "computed"), (member.forces_replacement(), "forces replacement")];
    let words = flags.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned());
    Vec::from_iter(words.chain(default.map(|value| format!("default {value}")))).join(", ")
}

/// Where the schema of this very place is written.
pub fn schema_span(report: &ResourceReport, path: &Path) -> Option<Span> {
    let (target, _) = report.values.schema.as_ref()?;
    target.schema_at(path).and(target.span_at(path))
}

pub fn add_typed_fields(
    report: &ResourceReport,
    at: &Path,
    value: &Value,
    ty: Option<&Type>,
    most: usize,
    fields: &mut Vec<TypedField>,
) {
    for (step, member) in value.children() {
        if fields.len() >= most {
            return;
        }
        let path = at.child(spelled(&step, ty));
        let described = match report.values.resource_type.as_ref().map(|it| it.schema().at(&path)) {
            None => {
                let typing = Typing::of(report, &path);
                Some((typing.name(Some(member)), typing.sentence(&path)))
            }
            Some(Some(found @ Member::Attribute(_))) if is_written(member) => {
                Some((Some(member.ty().short_name()), format!("In its provider's schema: {}.", member_in_words(found))))
            }
            Some(_) => None,
        };
        fields.extend(described.map(|(ty, reason)| TypedField {
            path: path.to_string(),
            is_element: step.name().is_none(),
            span: member.origin(),
            schema: schema_span(report, &path),
            ty,
            reason,
        }));
        add_typed_fields(report, &path, member, ty.and_then(|ty| ty.member(&step)), most, fields);
    }
}
