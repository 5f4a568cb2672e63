//! Small questions about values, types and paths.

use morphscope_cty::{Data, Path, Step, Type, Value};
use serde_json::Value as Json;

/// A path without the difference between attributes and keys, which each stage draws by its own types.
pub(crate) fn loosely(path: &Path) -> Path {
    path.steps().iter().map(|step| step.name().map_or(step.clone(), |name| Step::Attr(name.clone()))).collect()
}

/// From the first step down to the path itself.
pub(super) fn prefixes(path: &Path) -> impl DoubleEndedIterator<Item = Path> + '_ {
    (1..=path.steps().len()).map(|length| path.steps()[..length].iter().cloned().collect())
}

pub(super) fn joined(path: &Path, below: &Path) -> Path {
    path.steps().iter().chain(below.steps()).cloned().collect()
}

/// Whether a path starts with these names.
pub(super) fn is_under(path: &Path, names: &[&str]) -> bool {
    path.steps().len() >= names.len()
        && names.iter().zip(path.steps()).all(|(name, step)| step.name().is_some_and(|it| &**it == *name))
}

pub(super) fn last_name(path: &Path) -> &str {
    path.last().and_then(Step::name).map_or("", |name| name)
}

/// `None` for a null, too.
pub(crate) fn json_at<'a>(json: &'a Json, path: &Path) -> Option<&'a Json> {
    let step = |json: &'a Json, step: &Step| match step {
        Step::Attr(name) | Step::Key(name) => json.get(&**name),
        Step::Index(index) => json.get(index),
    };
    path.steps().iter().try_fold(json, step).filter(|found| !found.is_null())
}

pub(crate) fn members(value: &Value) -> Vec<(Step, &Value)> {
    match value.data() {
        Data::Seq(elements) => elements.iter().enumerate().map(|(index, it)| (Step::Index(index), it)).collect(),
        Data::Map(entries) => entries.iter().map(|(name, it)| (Step::Attr(name.clone()), it)).collect(),
        _ => Vec::new(),
    }
}

/// The type that a schema gives a member. Inside free-form content all is dynamic.
pub(super) fn member_type<'a>(ty: &'a Type, step: &Step) -> Option<&'a Type> {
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
pub(super) fn is_empty(value: &Value) -> bool {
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
pub(super) fn has_collection(value: &Value) -> bool {
    value.ty().is_collection() && !value.is_null() || value.members().any(has_collection)
}

/// Whether a value holds a time or an id, which the cluster would make up differently the next time.
pub(super) fn looks_generated(json: &Json) -> bool {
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

/// The one candidate that a name is most likely a slip for.
pub(super) fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    let letters = |text: &str| text.to_ascii_lowercase().bytes().filter(|it| !b"_-".contains(it)).collect::<Vec<u8>>();
    let wrong = Some(letters(name)).filter(|letters| letters.len() <= LONGEST)?;
    let allowed = (wrong.len() / 4).min(2);
    let candidates = candidates.map(|candidate| (letters(candidate), candidate));
    let close = candidates.filter(|(letters, _)| letters.len().abs_diff(wrong.len()) <= allowed);
    let mut close: Vec<_> = close.map(|(letters, candidate)| (distance(&wrong, &letters), candidate)).collect();
    close.sort_unstable();
    match close[..] {
        [(best, _), (second, _), ..] if best == second => None,
        [(best, candidate), ..] if best <= allowed => Some(candidate),
        _ => None,
    }
}

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn one text into the other.
fn distance(one: &[u8], other: &[u8]) -> usize {
    let mut table: Vec<Vec<usize>> = (0..=one.len()).map(|row| (row..=row + other.len()).collect()).collect();
    for row in 1..=one.len() {
        for column in 1..=other.len() {
            let replaced = table[row - 1][column - 1] + usize::from(one[row - 1] != other[column - 1]);
            let mut least = replaced.min(table[row - 1][column] + 1).min(table[row][column - 1] + 1);
            if row > 1 && column > 1 && one[row - 1] == other[column - 2] && one[row - 2] == other[column - 1] {
                least = least.min(table[row - 2][column - 2] + 1);
            }
            table[row][column] = least;
        }
    }
    table[one.len()][other.len()]
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_slip_is_mended_only_when_one_name_is_close() {
        let names = ["containerPort", "name", "port", "path", "ports"];
        let mend = |name| nearest(name, names.into_iter());
        assert_eq!(mend("container_port"), Some("containerPort"));
        assert_eq!(mend("nmae"), Some("name"));
        assert_eq!(mend("host"), None);
        assert_eq!(mend("porth"), None);
    }
}
