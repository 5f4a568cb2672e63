//! Why a call to the provider failed, apart from how any release words it.

use morphscope_cty::{Path, Step, Type, Value};
use morphscope_schema::KindName;
use morphscope_syntax::Span;
use morphscope_trace::words::{a_type, place, short};
use morphscope_trace::{Rule, Stage};

use crate::Misfit;

/// The first thing that went wrong in a call.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub stage: Stage,
    /// The place in the object.
    pub path: Path,
    /// Where it is written, or else its nearest ancestor.
    pub span: Option<Span>,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The manifest is not an object or a map.
    NotAnObject(Value),
    /// The path is `apiVersion`, `kind` or `metadata`.
    MissingKey,
    StatusGiven,
    /// An entry of `computed_fields` that does not parse.
    BadComputedField(String),
    /// A clause about `wait` or `timeouts`.
    BadSetting(String),
    /// A clause about an `import` block.
    BadImport(&'static str),
    /// The manifest, its `apiVersion` or its `kind` is unknown or not text.
    KindUnreadable(Value),
    KindNotInstalled(KindName),
    VersionNotServed(KindName),
    NamespaceMissing,
    NamespaceForbidden,
    /// The provider has no type for the schema at the path.
    UnsupportedSchema,
    /// An unknown that has a type meets anything but that same primitive.
    TypedUnknown {
        value: Value,
        wanted: Type,
    },
    /// No value of this kind converts to the wanted type.
    Incompatible {
        value: Value,
        wanted: Type,
    },
    /// A string that does not spell a number or a boolean.
    Unparsable {
        value: Value,
        wanted: Type,
    },
    /// A sequence meets a tuple of another length.
    TupleLength {
        value: Value,
        wanted: Type,
    },
    /// The schema has no such attribute.
    Undeclared,
    /// The path is the member's.
    Misfit(Misfit),
    /// The path is that of a first element which is, or holds, a free-form `[]`.
    EmptyTuple,
    /// An earlier sibling left its own tuple type in the schema's place, and this value does not fit that.
    SiblingPinnedType {
        value: Value,
        pinned: Type,
    },
    /// The prior object has no such path.
    AbsentFromPrior,
    /// A set, or a number that JSON cannot carry.
    Unsendable(Value),
    BadName(String),
    AlreadyExists,
    /// The server's message.
    Refused(String),
    /// A value of the response that does not convert to the wanted type.
    Unreadable {
        value: Value,
        wanted: Type,
    },
}

impl Fault {
    /// The rule of its trace event.
    pub fn rule(&self) -> Rule {
        match self {
            Fault::NotAnObject(_) => Rule::NotAnObject,
            Fault::MissingKey => Rule::MissingKey,
            Fault::StatusGiven => Rule::StatusGiven,
            Fault::BadComputedField(_) => Rule::BadComputedField,
            Fault::BadSetting(_) => Rule::BadSetting,
            Fault::BadImport(_) => Rule::ImportFailed,
            Fault::KindUnreadable(_) => Rule::KindUnreadable,
            Fault::KindNotInstalled(_) => Rule::KindNotInstalled,
            Fault::VersionNotServed(_) => Rule::VersionNotServed,
            Fault::NamespaceMissing => Rule::NamespaceMissing,
            Fault::NamespaceForbidden => Rule::NamespaceForbidden,
            Fault::UnsupportedSchema => Rule::UnsupportedSchema,
            Fault::TypedUnknown { .. } => Rule::TypedUnknown,
            Fault::Incompatible { .. } => Rule::Incompatible,
            Fault::Unparsable { .. } => Rule::Unparsable,
            Fault::TupleLength { .. } => Rule::TupleLength,
            Fault::Undeclared => Rule::Undeclared,
            Fault::Misfit(Misfit::Member { .. }) => Rule::MemberMisfit,
            Fault::Misfit(Misfit::Mixed { .. }) => Rule::MixedElements,
            Fault::Misfit(Misfit::Missing { .. }) => Rule::AttributeMissing,
            Fault::EmptyTuple => Rule::EmptyTuple,
            Fault::SiblingPinnedType { .. } => Rule::SiblingPinnedType,
            Fault::AbsentFromPrior => Rule::AbsentFromPrior,
            Fault::Unsendable(_) => Rule::Unsendable,
            Fault::BadName(_) => Rule::BadName,
            Fault::AlreadyExists => Rule::AlreadyExists,
            Fault::Refused(_) => Rule::Refused,
            Fault::Unreadable { .. } => Rule::Unreadable,
        }
    }

    /// The value at fault and the type that it should have had, as far as there are such.
    pub fn subjects(&self) -> (Option<&Value>, Option<&Type>) {
        match self {
            Fault::NotAnObject(value) | Fault::KindUnreadable(value) | Fault::Unsendable(value) => (Some(value), None),
            Fault::TypedUnknown { value, wanted }
            | Fault::Incompatible { value, wanted }
            | Fault::Unparsable { value, wanted }
            | Fault::TupleLength { value, wanted }
            | Fault::Unreadable { value, wanted }
            | Fault::SiblingPinnedType { value, pinned: wanted }
            | Fault::Misfit(Misfit::Member { member: value, wanted, .. })
            | Fault::Misfit(Misfit::Mixed { member: value, first: wanted, .. }) => (Some(value), Some(wanted)),
            _ => (None, None),
        }
    }
}

impl Failure {
    /// What went wrong in plain words: a clause without a full stop, with code in backticks.
    pub fn clause(&self) -> String {
        let here = place(&self.path);
        match &self.fault {
            Fault::NotAnObject(value) => format!("the manifest is {}, not an object", a_type(value.ty())),
            Fault::MissingKey => format!("the manifest has no {here}"),
            Fault::StatusGiven => "the manifest sets `status`, which the provider forbids".to_owned(),
            Fault::BadSetting(clause) => clause.clone(),
            Fault::BadImport(clause) => (*clause).to_owned(),
            Fault::BadComputedField(entry) => {
                format!("{} in `computed_fields` is not a plain path", short(&Value::string(entry.as_str())))
            }
            Fault::KindUnreadable(value) if value.is_known() => {
                format!("{here} is {}, which names no kind", short(value))
            }
            Fault::KindUnreadable(_) => format!("{here} is unknown while planning, so no schema can be looked up"),
            Fault::KindNotInstalled(name) => format!("the cluster has no kind `{name}` while planning"),
            Fault::VersionNotServed(name) => {
                format!("the cluster does not serve `{}` as `{}`", name.kind, name.api_version)
            }
            Fault::NamespaceMissing => "this kind is namespaced, and the provider finds no namespace".to_owned(),
            Fault::NamespaceForbidden => "this kind is cluster-wide, and the manifest gives a namespace".to_owned(),
            Fault::UnsupportedSchema => format!("the provider has no type for the schema of {here}"),
            Fault::TypedUnknown { value, wanted } => format!(
                "{here} is an unknown {}, and the provider must read it to make it {}",
                value.ty().kind(),
                a_type(wanted)
            ),
            Fault::Incompatible { value, wanted } => {
                format!("{here} is {}, where the schema wants {}", a_type(value.ty()), a_type(wanted))
            }
            Fault::Unparsable { value, wanted } => {
                format!("{here} is {}, which is not {}", short(value), a_type(wanted))
            }
            Fault::TupleLength { value, wanted } => format!(
                "{here} is a {} of {}, and the provider's type for it is {}",
                value.ty().kind(),
                value.members().count(),
                a_type(wanted)
            ),
            Fault::Undeclared => format!("the schema has no attribute {here}"),
            Fault::Misfit(misfit) => self.misfit_clause(misfit),
            Fault::EmptyTuple => format!("the type of {here} is built from a free-form `[]`, and so equals no type"),
            Fault::SiblingPinnedType { value, pinned } => format!(
                "{here} is {}, but an earlier element has fixed its type as {}",
                a_type(value.ty()),
                a_type(pinned)
            ),
            Fault::AbsentFromPrior => format!("{here} is unset and new, so the prior object has no value to copy"),
            Fault::Unsendable(value) if value.as_number().is_some() => {
                format!("{here} is {}, which the provider cannot write as JSON", short(value))
            }
            Fault::Unsendable(_) => format!("{here} is a set inside free-form content, which cannot be sent"),
            Fault::BadName(name) if name.is_empty() => "the object has no `metadata.name`".to_owned(),
            Fault::BadName(_) => "`metadata.name` cannot be part of a URL".to_owned(),
            Fault::AlreadyExists => "the object is in the cluster already, and not in Terraform's state".to_owned(),
            Fault::Refused(_) => "the API server refuses the object".to_owned(),
            Fault::Unreadable { value, wanted } => {
                format!(
                    "the cluster answers {} for {here}, which the provider cannot read as {}",
                    short(value),
                    a_type(wanted)
                )
            }
        }
    }

    fn misfit_clause(&self, misfit: &Misfit) -> String {
        let here = place(&self.path);
        let Some((below, found, wanted)) = misfit.innermost() else {
            return format!("a map is given for an object, and it lacks {here}");
        };
        let inner = place(&self.path.steps().iter().chain(below.steps()).cloned().collect());
        let parent = if matches!(self.path.last(), Some(Step::Index(_))) { "list" } else { "map" };
        match misfit {
            Misfit::Mixed { .. } => format!("{here} has another type than the first element of its {parent}"),
            Misfit::Member { member, .. }
                if found.is_dynamic() && member.at(&below).is_some_and(|at| !at.is_known()) =>
            {
                format!("{inner} is an unknown of no type, where {} is wanted", a_type(wanted))
            }
            _ => format!("{inner} is {}, where the enclosing type has {}", a_type(found), a_type(wanted)),
        }
    }
}
