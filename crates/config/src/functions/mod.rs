//! Terraform's function library.
//!
//! Each module has a table of [`Definition`]s. A signature says what the function copes with itself; the caller
//! (`eval::call`) deals with the rest, as go-cty does: it refuses a null, answers an unknown with an unknown of the
//! result's type, and carries a sensitive mark over to the result.

mod charsets;
mod collections;
mod conversion;
mod crypto;
mod dates;
mod encoding;
mod files;
mod format;
mod kubernetes;
mod maps;
mod network;
mod numbers;
mod patterns;
mod sets;
mod signature;
mod strings;
mod yaml;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use morphscope_cty::{ConvertError, Number, Type, Value};
use morphscope_syntax::Span;

pub use crypto::placeholder_uuid;
pub use files::glob_matches;
pub use signature::Function;
pub use yaml::can_be_plain;

use crate::eval::{Evaluator, Scope};
use crate::hcl::ast::Call;
use crate::limits;

/// A signature, in the notation of [`signature`], and its implementation.
type Definition = (&'static str, Body);

#[derive(Clone, Copy)]
enum Body {
    Pure(fn(&[Value]) -> Outcome),
    /// It needs the files, the phase or the place of the call.
    Contextual(fn(&mut Evaluator<'_>, &[Value], &Site<'_>) -> Outcome),
}

pub struct Site<'a> {
    pub call: &'a Call,
    pub span: Span,
    pub scope: &'a Scope,
}

/// Causes are in Terraform's words, without a full stop.
pub enum Failure {
    Argument(usize, String),
    Call(String),
    /// The result would be past [`limits::VALUE_SIZE`].
    TooLarge,
}

type Outcome = Result<Value, Failure>;

impl From<ConvertError> for Failure {
    fn from(error: ConvertError) -> Failure {
        Failure::Call(error.message)
    }
}

static LIBRARY: LazyLock<BTreeMap<&str, Function>> = LazyLock::new(|| {
    let tables = [
        charsets::FUNCTIONS,
        collections::FUNCTIONS,
        conversion::FUNCTIONS,
        crypto::FUNCTIONS,
        dates::FUNCTIONS,
        encoding::FUNCTIONS,
        files::FUNCTIONS,
        format::FUNCTIONS,
        kubernetes::FUNCTIONS,
        maps::FUNCTIONS,
        network::FUNCTIONS,
        numbers::FUNCTIONS,
        patterns::FUNCTIONS,
        sets::FUNCTIONS,
        strings::FUNCTIONS,
    ];
    tables.into_iter().flatten().filter_map(|&(signature, body)| Function::read(signature, body)).collect()
});

/// The functions that Terraform lacks.
pub const OF_OPENTOFU: [&str; 3] = ["base64gunzip", "cidrcontains", "urldecode"];

pub fn find(name: &str) -> Option<&'static Function> {
    LIBRARY.get(name)
}

/// A function whose name is within two edits of this one.
pub fn nearest(name: &str) -> Option<&'static str> {
    LIBRARY
        .keys()
        .copied()
        .filter(|other| !OF_OPENTOFU.contains(other))
        .find(|other| other.len().abs_diff(name.len()) < 3 && strsim::levenshtein(name, other) < 3)
}

fn fail<T>(cause: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Call(cause.into()))
}

fn refuse<T>(argument: usize, cause: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Argument(argument, cause.into()))
}

// The accessors below are for arguments that the signature has made known and of the right type.

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn number(value: &Value) -> Number {
    value.as_number().cloned().unwrap_or_else(|| 0.into())
}

fn elements(value: &Value) -> &[Value] {
    value.as_seq().unwrap_or_default()
}

fn integer(value: &Value) -> Result<i64, Failure> {
    let whole = value.as_number().and_then(Number::to_i64);
    whole.map_or_else(|| fail(format!("value must be a whole number, between {} and {}", i64::MIN, i64::MAX)), Ok)
}

fn string(text: impl AsRef<str>) -> Outcome {
    Ok(Value::string(text.as_ref()))
}

fn strings<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> Outcome {
    let elements: Vec<_> =
        texts.into_iter().take(limits::VALUE_SIZE).map(|text| Value::string(text.as_ref())).collect();
    Ok(Value::list(Type::String, elements))
}

/// Refuses a string before it is built.
fn room_for(bytes: usize) -> Result<(), Failure> {
    if bytes > limits::STRING_BYTES { Err(Failure::TooLarge) } else { Ok(()) }
}

impl Failure {
    fn prefixed(self, prefix: &str) -> Failure {
        match self {
            Failure::Call(cause) => Failure::Call(format!("{prefix}{cause}")),
            other => other,
        }
    }

    /// Puts the failure down to one argument.
    fn at(self, argument: usize) -> Failure {
        match self {
            Failure::Call(cause) => Failure::Argument(argument, cause),
            other => other,
        }
    }
}
