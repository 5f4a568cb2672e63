//! A schema outside any CRD. Only its file's name can tell its kind.

use morphscope_syntax::{Node, Resolved, SourceId, parse_json};

use crate::KindName;

/// What the path of a file says, in the layouts that kubeconform reads: `widget.json`, `widget_v1.json`,
/// `widget-example-v1.json` and `example.org/widget_v1.json`.
pub(crate) struct FileName {
    /// In lower case.
    pub kind: String,
    /// The first words of the group, where the name has them.
    group_words: Vec<String>,
    pub version: Option<String>,
    /// The folder, if that is named as a group is.
    pub group: Option<String>,
    pub is_in_folder: bool,
}

impl FileName {
    pub fn of(path: &str) -> FileName {
        let path = path.to_lowercase();
        let mut steps = path.rsplit('/');
        let file = steps.next().unwrap_or_default();
        let mut words: Vec<String> = words(file.rsplit_once('.').map_or(file, |(stem, _)| stem)).collect();
        let version = words.pop_if(|word| is_version(word));
        let kind = if words.is_empty() { String::new() } else { words.remove(0) };
        let folder = steps.next();
        let group = folder.filter(|folder| KindName::is_custom_group(folder)).map(str::to_owned);
        FileName { kind, group_words: words, version, group, is_in_folder: folder.is_some() }
    }

    pub fn names(&self, name: &KindName) -> bool {
        name.kind.eq_ignore_ascii_case(&self.kind)
            && self.version.as_ref().is_none_or(|version| version == name.version())
            && self.group.as_ref().is_none_or(|group| group == name.group())
            && words(name.group()).collect::<Vec<_>>().starts_with(&self.group_words)
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(['_', '-', '.']).map(str::to_owned)
}

fn is_version(word: &str) -> bool {
    word.strip_prefix('v').is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
}

/// The schema as its CRD had it. Converters for kubeconform add what no CRD may have, and the provider would type
/// that differently.
pub(crate) fn unconverted(schema: &Node) -> Node {
    if schema.entries().len() == 1 && schema.get("oneOf").is_some_and(is_string_or_integer) {
        let own = parse_json(SourceId::default(), r#"{"x-kubernetes-int-or-string": true}"#);
        return own.map_or_else(|_| schema.clone(), |own| own.placed_at(schema.span));
    }
    let is_false = |node: &Node| node.resolve() == Some(Resolved::Bool(false));
    schema.edit_entries(|keyword, value| match keyword {
        "additionalProperties" if is_false(value) && schema.get("properties").is_some() => None,
        // The converters take a field named `properties` for the keyword, and put their `false` among the fields.
        "properties" => Some(value.edit_entries(|_, field| (!is_false(field)).then(|| unconverted(field)))),
        "type" => Some(value.items().iter().find(|ty| ty.as_str() != Some("null")).unwrap_or(value).clone()),
        "items" | "additionalProperties" | "not" => Some(unconverted(value)),
        "allOf" | "anyOf" | "oneOf" => Some(value.edit_items(|alternative| Some(unconverted(alternative)))),
        _ => Some(value.clone()),
    })
}

fn is_string_or_integer(alternatives: &Node) -> bool {
    alternatives.items().iter().map(|it| it.get_str("type")).eq([Some("string"), Some("integer")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_for_a_kind_in_each_of_kubeconforms_layouts() {
        let names = |path: &str| FileName::of(path).names(&KindName::new("my-shop.example.org/v1beta1", "Widget"));
        let own = ["a/widget.json", "Widget_v1beta1.json", "widget-my-shop-v1beta1.json", "v1.2-strict/widget.yaml"];
        assert_eq!(own.map(names), [true; 4]);
        assert!(names("my-shop.example.org/widget_v1beta1.json"));
        let others = ["widget_v1.json", "widgets.json", "widget-other-v1beta1.json", "other.org/widget_v1beta1.json"];
        assert_eq!(others.map(names), [false; 4]);
    }
}
