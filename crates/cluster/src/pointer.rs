//! JSON pointers, by which every rule names its place, and lenient readers for what is there.

use serde_json::Value as Json;

pub fn child(pointer: &str, key: &str) -> String {
    if key.contains(['~', '/']) {
        format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"))
    } else {
        format!("{pointer}/{key}")
    }
}

pub fn item(pointer: &str, index: usize) -> String {
    format!("{pointer}/{index}")
}

pub fn steps(pointer: &str) -> impl Iterator<Item = String> + '_ {
    pointer.split('/').skip(1).map(unescape)
}

/// The parent's pointer and the last step. `None` at the root.
pub fn split(pointer: &str) -> Option<(&str, String)> {
    pointer.rsplit_once('/').map(|(parent, last)| (parent, unescape(last)))
}

fn unescape(step: &str) -> String {
    step.replace("~1", "/").replace("~0", "~")
}

/// Reads as Go would: what is absent or of another type is the zero value.
pub trait Lenient {
    fn at(&self, pointer: &str) -> &Json;
    fn text(&self) -> &str;
    fn integer(&self) -> i64;
    fn items(&self) -> &[Json];
    fn members(&self) -> impl Iterator<Item = (&String, &Json)>;
    fn is_set(&self) -> bool;
    /// `""`, `[]` or `{}`.
    fn is_hollow(&self) -> bool;
    /// `0` or `false`.
    fn is_zero(&self) -> bool;
    /// The pointers that are set and that match a pattern, in which `*` stands for every element of a list.
    fn matching(&self, pattern: &str) -> Vec<String>;
}

impl Lenient for Json {
    fn at(&self, pointer: &str) -> &Json {
        self.pointer(pointer).unwrap_or(&Json::Null)
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn integer(&self) -> i64 {
        self.as_i64().unwrap_or_default()
    }

    fn items(&self) -> &[Json] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn members(&self) -> impl Iterator<Item = (&String, &Json)> {
        self.as_object().into_iter().flatten()
    }

    fn is_set(&self) -> bool {
        !self.is_null()
    }

    fn is_hollow(&self) -> bool {
        match self {
            Json::String(text) => text.is_empty(),
            Json::Array(items) => items.is_empty(),
            Json::Object(members) => members.is_empty(),
            _ => false,
        }
    }

    fn is_zero(&self) -> bool {
        *self == false || self.as_f64() == Some(0.0)
    }

    fn matching(&self, pattern: &str) -> Vec<String> {
        match pattern.split_once("/*") {
            Some((list, rest)) => {
                let indices = 0..self.at(list).items().len();
                indices.flat_map(|index| self.matching(&format!("{list}/{index}{rest}"))).collect()
            }
            None if self.at(pattern).is_set() => vec![pattern.to_owned()],
            None => Vec::new(),
        }
    }
}

/// Equality that ignores how a number is spelt, and whether a member is null or absent.
pub fn same(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(x), Json::Number(y)) => match (x.as_i64(), y.as_i64()) {
            (Some(x), Some(y)) => x == y,
            _ => x == y || x.as_f64().is_some_and(|x| Some(x) == y.as_f64()),
        },
        (Json::Array(x), Json::Array(y)) => x.len() == y.len() && x.iter().zip(y).all(|(x, y)| same(x, y)),
        (Json::Object(x), Json::Object(y)) => {
            x.iter().all(|(key, x)| same(x, &b[key])) && y.iter().all(|(key, y)| y.is_null() || x.contains_key(key))
        }
        _ => a == b,
    }
}
