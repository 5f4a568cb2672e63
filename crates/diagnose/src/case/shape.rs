//! Small questions about values, types and paths.

use morphscope_cty::{Data, Path, Step, Type, Value};
use serde_json::Value as Json;

/// Whether a path starts with these names.
pub fn is_under(path: &Path, names: &[&str]) -> bool {
    path.steps().len() >= names.len()
        && names.iter().zip(path.steps()).all(|(name, step)| step.name().is_some_and(|it| &**it == *name))
}

pub fn last_name(path: &Path) -> &str {
    path.last().and_then(Step::name).map_or("", |name| name)
}

/// `None` for a null, too.
pub fn json_at<'a>(json: &'a Json, path: &Path) -> Option<&'a Json> {
    let step = |json: &'a Json, step: &Step| match step {
        Step::Attr(name) | Step::Key(name) => json.get(&**name),
        Step::Index(index) => json.get(index),
    };
    path.steps().iter().try_fold(json, step).filter(|found| !found.is_null())
}

/// The type that a schema gives a member. Inside free-form content all is dynamic.
pub fn member_type<'a>(ty: &'a Type, step: &Step) -> Option<&'a Type> {
    match (ty, step) {
        (Type::Dynamic, _) => Some(ty),
        (Type::Object(attributes), _) => attributes.get(step.name()?),
        (Type::Tuple(elements), Step::Index(_)) => elements.first(),
        (Type::List(element) | Type::Set(element), Step::Index(_)) => Some(element),
        (Type::Map(element), Step::Attr(_) | Step::Key(_)) => Some(element),
        _ => None,
    }
}

/// What Go's `omitempty` leaves out, or an object that holds nothing else.
pub fn is_empty(value: &Value) -> bool {
    match value.data() {
        Data::Null => true,
        Data::Unknown => false,
        Data::Bool(flag) => !flag,
        Data::Number(number) => number.is_zero(),
        Data::String(text) => text.is_empty(),
        Data::Seq(elements) => elements.is_empty(),
        Data::Map(members) => members.values().all(is_empty),
    }
}

/// Whether a list, a set or a map stands anywhere in a value, as opposed to tuples and objects.
pub fn has_collection(value: &Value) -> bool {
    value.ty().is_collection() && !value.is_null() || value.members().any(has_collection)
}

/// Whether a value holds a time or an id, which the cluster would make up differently the next time.
pub fn looks_generated(json: &Json) -> bool {
    let has_marks =
        |text: &str, marks: &[(usize, u8)]| marks.iter().all(|(at, mark)| text.as_bytes().get(*at) == Some(mark));
    match json {
        Json::String(text) => {
            has_marks(text, &[(4, b'-'), (7, b'-'), (10, b'T'), (13, b':')])
                || text.len() == 36 && has_marks(text, &[(8, b'-'), (13, b'-'), (18, b'-'), (23, b'-')])
        }
        Json::Array(items) => items.iter().any(looks_generated),
        Json::Object(members) => members.values().any(looks_generated),
        _ => false,
    }
}

/// The one candidate that a name is most likely a typo of.
pub fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let letters = |text: &str| text.to_ascii_lowercase().replace(['_', '-'], "");
    let wrong = Some(letters(name)).filter(|letters| letters.len() <= LONGEST)?;
    let allowed = (wrong.len() / 4).min(2);
    let candidates = candidates.map(|candidate| (letters(candidate), candidate));
    let close = candidates.filter(|(letters, _)| letters.len().abs_diff(wrong.len()) <= allowed);
    let mut close: Vec<_> =
        close.map(|(letters, candidate)| (strsim::osa_distance(&wrong, &letters), candidate)).collect();
    close.sort_unstable();
    match close[..] {
        [(best, _), (second, _), ..] if best == second => None,
        [(best, candidate), ..] if best <= allowed => Some(candidate),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_typo_is_corrected_only_when_one_name_is_close() {
        let names = ["containerPort", "name", "port", "path", "ports"];
        let correct = |name| nearest(name, names.into_iter());
        assert_eq!(correct("container_port"), Some("containerPort"));
        assert_eq!(correct("nmae"), Some("name"));
        assert_eq!(correct("host"), None);
        assert_eq!(correct("porth"), None);
    }
}
