//! Types, paths and errors as `tftypes` prints them.

use std::fmt::{self, Write};

use morphscope_cty::{Path, Step, Type};

use crate::release::{Behaviour, Change};

/// For example `tftypes.Map[tftypes.String]`.
pub fn type_text(ty: &Type) -> String {
    TypeText(ty).to_string()
}

/// As [`type_text`], in the short form of the provider's own messages.
pub(crate) fn bare_type_text(ty: &Type) -> String {
    type_text(ty).replace("tftypes.", "")
}

struct TypeText<'a>(&'a Type);

impl fmt::Display for TypeText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |position: usize| if position == 0 { "" } else { ", " };
        f.write_str("tftypes.")?;
        match self.0 {
            Type::Dynamic => f.write_str("DynamicPseudoType"),
            Type::String => f.write_str("String"),
            Type::Number => f.write_str("Number"),
            Type::Bool => f.write_str("Bool"),
            Type::List(element) => write!(f, "List[{}]", TypeText(element)),
            Type::Set(element) => write!(f, "Set[{}]", TypeText(element)),
            Type::Map(element) => write!(f, "Map[{}]", TypeText(element)),
            Type::Tuple(elements) => {
                f.write_str("Tuple[")?;
                for (position, element) in elements.iter().enumerate() {
                    write!(f, "{}{}", comma(position), TypeText(element))?;
                }
                f.write_str("]")
            }
            Type::Object(attributes) => {
                f.write_str("Object[")?;
                for (position, (name, ty)) in attributes.iter().enumerate() {
                    write!(f, "{}\"{name}\":{}", comma(position), TypeText(ty))?;
                }
                f.write_str("]")
            }
        }
    }
}

/// For example `AttributeName("spec").ElementKeyInt(0)`.
pub fn path_text(path: &Path) -> String {
    path.steps().iter().map(step_text).collect::<Vec<_>>().join(".")
}

/// As [`path_text`], with the wildcards that stand for every element and every key.
pub(crate) fn type_path_text(path: &Path) -> String {
    let wildcard = |step: &Step| match step {
        Step::Attr(_) => step_text(step),
        Step::Key(_) => step_text(&Step::Key("#".into())),
        Step::Index(_) => "ElementKeyInt(-1)".to_owned(),
    };
    path.steps().iter().map(wildcard).collect::<Vec<_>>().join(".")
}

fn step_text(step: &Step) -> String {
    match step {
        Step::Attr(name) => format!("AttributeName(\"{name}\")"),
        Step::Key(key) => format!("ElementKeyString(\"{key}\")"),
        Step::Index(index) => format!("ElementKeyInt({index})"),
    }
}

/// The provider's short form, which does not quote keys: `object.data[settings]`.
pub(crate) fn path_summary(path: &Path) -> String {
    let mut text = String::new();
    for (position, step) in path.steps().iter().enumerate() {
        _ = match step {
            Step::Attr(name) => write!(text, "{}{name}", if position == 0 { "" } else { "." }),
            Step::Key(key) => write!(text, "[{key}]"),
            Step::Index(index) => write!(text, "[{index}]"),
        };
    }
    text
}

/// A Go error. One that already carries a path gets no second one, unless its text is quoted in a new error.
#[derive(Clone, Debug)]
pub(crate) struct GoError {
    pub text: String,
    has_path: bool,
}

impl GoError {
    pub fn plain(text: impl Into<String>) -> GoError {
        GoError { text: text.into(), has_path: false }
    }

    pub fn at(path: &Path, text: impl fmt::Display, behaviour: &Behaviour) -> GoError {
        let is_bare = path.is_root() && behaviour.has(Change::BareRootErrors);
        let text = if is_bare { text.to_string() } else { format!("{}: {text}", path_text(path)) };
        GoError { text, has_path: true }
    }

    /// The provider's own errors name their path a second time, in brackets.
    pub fn twice_at(path: &Path, text: impl fmt::Display, behaviour: &Behaviour) -> GoError {
        GoError::at(path, format_args!("[{}] {text}", path_text(path)), behaviour)
    }

    pub fn located(self, path: &Path, behaviour: &Behaviour) -> GoError {
        if self.has_path { self } else { GoError::at(path, self.text, behaviour) }
    }
}

impl fmt::Display for GoError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
