//! Phrases for the sentences of events and findings. Code is set in backticks.

use std::fmt::{self, Display, Write};

use morphscope_cty::{Path, Step, Type, Value};

/// A path as code, or "the object" for the root.
pub fn place(path: &Path) -> String {
    if path.is_root() { "the object".to_owned() } else { code(path) }
}

/// As [`place`], for a path in a type: `spec.volumes[*].name`.
pub fn type_place(path: &Path) -> String {
    let is_wild = |step: &Step| !matches!(step, Step::Attr(_));
    let wild: Path =
        path.steps().iter().map(|step| if is_wild(step) { Step::Key("*".into()) } else { step.clone() }).collect();
    place(&wild).replace("[\"*\"]", "[*]")
}

/// Text as code. A backtick in it would end the code early, so it is shown as an apostrophe.
pub fn code(text: impl Display) -> String {
    format!("`{}`", text.to_string().replace('`', "'"))
}

/// A value as code, cut short if it is long.
pub fn short(value: &Value) -> String {
    code(clipped(value, 60))
}

/// At most so many characters and an ellipsis. The rest is not even formatted.
pub fn clipped(text: impl Display, limit: usize) -> String {
    struct Clip(String, usize);
    impl Write for Clip {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            piece.chars().try_for_each(|c| {
                self.1 = self.1.checked_sub(1).ok_or(fmt::Error)?;
                self.0.write_char(c)
            })
        }
    }
    let mut clip = Clip(String::new(), limit);
    if write!(clip, "{text}").is_err() {
        clip.0.push('…');
    }
    clip.0
}

/// A type with its article: "a list of strings", "an object", "a tuple of 2".
pub fn a_type(ty: &Type) -> String {
    match (ty, ty.element()) {
        (Type::Dynamic, _) => "a value of any type".to_owned(),
        (Type::Object(_), _) => "an object".to_owned(),
        (Type::Tuple(elements), _) => format!("a tuple of {}", elements.len()),
        (_, Some(element)) if !element.is_dynamic() => format!("a {} of {}s", ty.kind(), element.kind()),
        _ => format!("a {}", ty.kind()),
    }
}

/// "1 attribute", "2 attributes".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a, b and c". A long list ends in "and 7 more".
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 4;
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > SHOWN + 1 {
        let more = format!("{} more", items.len() - SHOWN);
        items.splice(SHOWN.., [more]);
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}

pub fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A clause as a sentence.
pub fn sentence(clause: &str) -> String {
    capital(clause) + "."
}

/// A choice as `--assume` takes it, worded to follow its reference.
pub fn choice_in_words(choice: &str) -> String {
    match choice.strip_prefix("unknown") {
        Some(rest) if rest.is_empty() || rest.starts_with("(any") => {
            "is not known until apply, and has no type".to_owned()
        }
        Some(rest) if rest.starts_with('(') => "is not known until apply".to_owned(),
        _ => format!("is {}", code(choice.replace("unknown(string)", "(known after apply)"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_things_are_cut_short() {
        assert_eq!(clipped("ééé", 3), "ééé");
        assert_eq!(clipped("éééé", 3), "ééé…");
        let letters = |text: &str| list(text.chars().map(String::from));
        assert_eq!(letters("a"), "a");
        assert_eq!(letters("abcde"), "a, b, c, d and e");
        assert_eq!(letters("abcdef"), "a, b, c, d and 2 more");
    }

    #[test]
    fn a_backtick_in_a_value_does_not_end_its_code() {
        assert_eq!(short(&Value::string("a`b")), "`\"a'b\"`");
    }
}
