//! An assumption taken apart into the two things that its form on the page asks for.

use std::fmt;

/// It displays as it is written for `--assume`: `"known"`, `unknown(string)` or `unknown(string, "at apply")`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumed {
    /// The type that it has while it is unknown. `None` for a value that is known from the start.
    pub unknown_type: Option<String>,
    /// An HCL expression. An unknown need not have one.
    pub value: String,
}

impl Assumed {
    pub fn parse(text: &str) -> Assumed {
        let text = text.trim();
        let unknown =
            |ty: &str, value: &str| Assumed { unknown_type: Some(ty.trim().into()), value: value.trim().into() };
        match text.strip_prefix("unknown(").and_then(|rest| rest.strip_suffix(')')) {
            None if text == "unknown" => unknown("any", ""),
            None => Assumed { unknown_type: None, value: text.into() },
            Some("") => unknown("any", ""),
            Some(arguments) => match end_of_type(arguments) {
                Some(comma) => unknown(&arguments[..comma], &arguments[comma + 1..]),
                None => unknown(arguments, ""),
            },
        }
    }
}

/// The first comma that no parenthesis encloses.
fn end_of_type(arguments: &str) -> Option<usize> {
    let mut depth = 0;
    arguments.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        byte == b',' && depth == 0
    })
}

impl fmt::Display for Assumed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.unknown_type, self.value.as_str()) {
            (None, "") => f.write_str("\"\""),
            (None, value) => f.write_str(value),
            (Some(ty), "") => write!(f, "unknown({ty})"),
            (Some(ty), value) => write!(f, "unknown({ty}, {value})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_taken_apart_and_put_together() {
        for (text, ty, value) in [
            ("[1, 2]", None, "[1, 2]"),
            ("unknown(any)", Some("any"), ""),
            ("unknown(string, \"a, b)\")", Some("string"), "\"a, b)\""),
            ("unknown(object({a = string, b = bool}), {})", Some("object({a = string, b = bool})"), "{}"),
        ] {
            let assumed = Assumed::parse(text);
            assert_eq!((assumed.unknown_type.as_deref(), assumed.value.as_str()), (ty, value));
            assert_eq!(assumed.to_string(), text);
        }
    }
}
