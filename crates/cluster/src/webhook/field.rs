//! How the table of operators names a field.

use std::fmt;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::pointer;

/// The last names of a path, joined by dots. The indices of lists are left out, and `*` stands for any one name.
#[derive(Debug, Deserialize)]
pub struct Field(String);

impl Field {
    pub(super) fn matches(&self, pointer: &str) -> bool {
        let mut names = names_from_last(pointer);
        self.0.rsplit('.').all(|wanted| names.next().is_some_and(|name| wanted == name || wanted == "*"))
    }

    /// Whether it matches with none of the path's names left over.
    pub(super) fn spells_out(&self, pointer: &str) -> bool {
        self.matches(pointer) && names_from_last(pointer).count() == self.0.split('.').count()
    }

    /// The pointers of the values that it names. For a list, those are the list and each of its elements.
    pub(super) fn find(&self, object: &Json) -> Vec<String> {
        let mut found = Vec::new();
        self.search(object, String::new(), &mut found);
        found
    }

    fn search(&self, value: &Json, at: String, found: &mut Vec<String>) {
        match value {
            Json::Null => return,
            Json::Object(members) => {
                members.iter().for_each(|(name, member)| self.search(member, pointer::child(&at, name), found))
            }
            Json::Array(items) => {
                items.iter().enumerate().for_each(|(index, item)| self.search(item, pointer::item(&at, index), found))
            }
            _ => {}
        }
        if self.matches(&at) {
            found.push(at);
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

fn names_from_last(pointer: &str) -> impl Iterator<Item = &str> {
    pointer.rsplit('/').filter(|step| !step.bytes().all(|byte| byte.is_ascii_digit()))
}
