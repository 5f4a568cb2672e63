//! Morph's complaints in the provider's words: one nested error in old releases, a chain of diagnostics in new ones.

use morphscope_cty::{Path, Step, Type, Value};
use morphscope_trace::{Diagnostic, Severity};

use super::{About, Complaint, Reason};
use crate::call::{Call, Outcome, Stop};
use crate::release::Change;
use crate::tftypes::{GoError, bare_type_text, path_summary, path_text, type_text};
use crate::validate::UNKNOWN_UNREADABLE;

/// Why a value is being morphed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Manifest,
    StoredObject,
    /// A computed field gets its configured value back for the request.
    ComputedField,
}

pub(super) fn print(call: &mut Call<'_>, complaints: &[Complaint], occasion: Occasion) -> Outcome<()> {
    let is_chain = call.has(Change::DiagnosticChains);
    let start = (is_chain && occasion == Occasion::Manifest).then(|| Step::Attr("object".into()));
    let skipped = call.path.steps().len();
    let path =
        |complaint: &Complaint| start.iter().chain(&complaint.path.steps()[skipped..]).cloned().collect::<Path>();
    if !is_chain {
        let nest = |inner: GoError, complaint: &Complaint| match &complaint.about {
            About::Undeclared => GoError::at(&path(complaint), "type is nil", call.behaviour),
            about => GoError::twice_at(&path(complaint), nested(about, &inner), call.behaviour),
        };
        let error = complaints.iter().fold(GoError::plain(""), nest);
        return Err(match occasion {
            Occasion::ComputedField => Stop::Error(error),
            _ => call.stop("Failed to morph manifest to OAPI type", error.text),
        });
    }
    let heading = match occasion {
        Occasion::Manifest => Some("Manifest configuration incompatible with resource schema"),
        Occasion::ComputedField => Some("Manifest configuration is incompatible with resource schema"),
        Occasion::StoredObject => None,
    };
    if let Some(heading) = heading {
        call.print(Diagnostic::error(heading, "Detailed descriptions of errors will follow below."));
    }
    for complaint in complaints {
        let diagnostic = chained(call, &complaint.about, &path(complaint));
        call.print(diagnostic);
    }
    Ok(())
}

fn nested(about: &About, inner: &GoError) -> String {
    match about {
        About::Undeclared => String::new(),
        About::Misfit(error) => error.text.clone(),
        About::Element(from, to) => match (from, to) {
            (Type::Map(_), Type::Map(_)) => format!("failed to morph object element into map element: {inner}"),
            (Type::Set(_), Type::Tuple(_)) => format!("failed to morph list element into tuple element: {inner}"),
            (Type::Set(_), _) => format!("failed to morph set element into {} element : {inner}", to.kind()),
            _ => format!("failed to morph {} element into {} element: {inner}", from.kind(), to.kind()),
        },
        About::Value { value, wanted, reason } => match (reason, value.ty()) {
            (Reason::Unknown, Type::Bool) => format!("failed to morph boolean value: {UNKNOWN_UNREADABLE}"),
            (Reason::Unknown, Type::Object(_)) => format!("failed to morph object value {UNKNOWN_UNREADABLE}"),
            (Reason::Unknown, ty) => format!("failed to morph {} value: {UNKNOWN_UNREADABLE}", ty.kind()),
            (Reason::Unparsable(cause), _) if *wanted == Type::Number => {
                format!("failed to morph string value to tftypes.Number: {cause}")
            }
            (Reason::Unparsable(cause), _) => format!("failed to morph string value: {cause}"),
            (Reason::Length, Type::Tuple(_)) => "failed to morph tuple value: incompatible tuples".to_owned(),
            (Reason::Length, _) => "failed to morph list into tuple (length mismatch)".to_owned(),
            (Reason::Incompatible, ty) => {
                format!("unsupported morph of {} value into type: {}", ty.kind(), type_text(wanted))
            }
        },
    }
}

/// What Go prints where the provider formats an error that is nil.
const NIL: &str = "%!s(<nil>)";

fn chained(call: &Call<'_>, about: &About, path: &Path) -> Diagnostic {
    let place = path_summary(path);
    let (summary, detail) = match about {
        About::Undeclared => {
            let severity = if call.has(Change::UndeclaredWarns) { Severity::Warning } else { Severity::Unknown };
            let detail = format!("Unable to find schema type for attribute:\n{place}");
            return Diagnostic { severity, summary: "Attribute not found in schema".to_owned(), detail };
        }
        About::Misfit(error) => (
            "Provider encountered an error when trying to determine the Terraform type information for the configured \
             manifest"
                .to_owned(),
            error.text.clone(),
        ),
        About::Element(Type::List(_), Type::List(_)) => {
            ("Invalid List value element".to_owned(), format!("Error at attribute:\n{place}"))
        }
        About::Element(from, to) => {
            let summary = format!("Failed to transform {} element into {} element type", name(from), name(to));
            match from {
                Type::List(_) => (summary, with_cause(NIL, &place)),
                _ => (summary, format!("Error (see above) at attribute:\n{place}")),
            }
        }
        About::Value { value, wanted, reason } => match (reason, value.ty()) {
            (Reason::Unknown, ty) => unknown(ty, path),
            (Reason::Unparsable(cause), _) => {
                let wanted = if *wanted == Type::Number { "Number" } else { "Boolean" };
                (format!("String value doesn't parse as {wanted}"), with_cause(cause, &place))
            }
            (Reason::Length, ty) => {
                let summary = format!("Failed to transform {} value into Tuple of different length", name(ty));
                let is_list = matches!(ty, Type::List(_));
                (summary, if is_list { with_cause(NIL, &place) } else { format!("Error at attribute:\n{place}") })
            }
            (Reason::Incompatible, _) => incompatible(call, value, &bare_type_text(wanted), &place),
        },
    };
    Diagnostic::error(summary, detail)
}

fn unknown(ty: &Type, path: &Path) -> (String, String) {
    let extract = || format!("Failed to extract value of {} attribute", name(ty));
    match ty {
        Type::Bool => {
            let detail = format!("Error: {UNKNOWN_UNREADABLE}\nat attribute:\n{}", path_summary(path));
            ("Invalid Boolean value".to_owned(), detail)
        }
        Type::Number => ("Invalid Number value".to_owned(), with_cause(UNKNOWN_UNREADABLE, &path_text(path))),
        Type::Object(_) => (extract(), with_cause(UNKNOWN_UNREADABLE, &path_text(path))),
        _ => (extract(), with_cause(UNKNOWN_UNREADABLE, &path_summary(path))),
    }
}

fn incompatible(call: &Call<'_>, value: &Value, wanted: &str, place: &str) -> (String, String) {
    let ty = value.ty();
    let kind = name(ty);
    let lead = if ty.is_mapping() || matches!(ty, Type::Set(_)) { "...at attribute:" } else { " ...at attribute" };
    if ty.is_primitive() {
        let action =
            if *ty == Type::String { "transform String value".to_owned() } else { format!("convert {kind} values") };
        let detail = format!("Cannot {action} into type {wanted}\n{lead}\n{place}");
        return ("Value incompatible with expected type".to_owned(), detail);
    }
    let found = if call.has(Change::ActualTypeNamed) { bare_type_text(ty) } else { format!("{kind}[]") };
    let summary = match ty {
        Type::Object(_) => "Failed to transform Object into unsupported type".to_owned(),
        _ => format!("Cannot transform {kind} value into unsupported type"),
    };
    (summary, format!("Required type {wanted}, but got {found}\n{lead}\n{place}"))
}

fn with_cause(cause: &str, place: &str) -> String {
    format!("Error: {cause}\n...at attribute:\n{place}")
}

fn name(ty: &Type) -> String {
    morphscope_trace::words::capital(ty.kind())
}
