//! What kind of value a missing reference must be, judged by its use or by its name.

use morphscope_cty::{Name, Type};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A string, or anything that converts to one.
    Text,
    Number,
    Bool,
    /// A list of one element.
    Sequence,
    /// A map of one element.
    Map,
    /// A sequence, unless it is a map already.
    Collection,
    /// An empty object, since any attribute that was made up would be one that the schema lacks.
    Object,
    Typed(Type),
}

pub const WORKSPACE: &str = "terraform.workspace";

const NUMBERS: [&str; 12] = [
    "count",
    "replicas",
    "port",
    "seconds",
    "weight",
    "percent",
    "percentage",
    "priority",
    "threshold",
    "retries",
    "index",
    "days",
];
const FLAGS: [&str; 9] = ["enable", "enabled", "disable", "disabled", "create", "is", "use", "allow", "suspend"];
const MAPS: [&str; 5] = ["labels", "annotations", "tags", "limits", "requests"];
const OBJECTS: [&str; 6] = ["spec", "metadata", "resources", "affinity", "values", "manifest"];
const LISTS: [&str; 20] = [
    "ids",
    "arns",
    "names",
    "hosts",
    "hostnames",
    "domains",
    "zones",
    "azs",
    "subnets",
    "cidrs",
    "groups",
    "args",
    "command",
    "tolerations",
    "rules",
    "ports",
    "namespaces",
    "addresses",
    "volumes",
    "list",
];

impl Shape {
    pub fn ty(&self) -> Type {
        match self {
            Shape::Text => Type::String,
            Shape::Number => Type::Number,
            Shape::Bool => Type::Bool,
            Shape::Sequence | Shape::Collection => Type::list(Type::Dynamic),
            Shape::Map => Type::map(Type::Dynamic),
            Shape::Object => Type::object::<Name>([]),
            Shape::Typed(ty) => ty.clone(),
        }
    }

    /// Whether a stand-in of another shape will do where this one is called for.
    pub fn accepts(&self, other: &Shape) -> bool {
        let ty = other.ty();
        match self {
            Shape::Text => ty.is_primitive(),
            Shape::Sequence => ty.is_sequence(),
            Shape::Map | Shape::Object => ty.is_mapping(),
            Shape::Collection => !ty.is_primitive(),
            _ => self.ty() == ty,
        }
    }

    /// The general shape of the values of a type.
    pub fn like(ty: &Type) -> Shape {
        match ty {
            Type::String => Shape::Text,
            Type::Map(_) => Shape::Map,
            Type::Object(_) => Shape::Object,
            _ if ty.is_sequence() => Shape::Sequence,
            _ => Shape::Typed(ty.clone()),
        }
    }

    /// The least that fits a schema's type, whose objects have hundreds of optional attributes.
    pub fn for_schema(ty: &Type) -> Shape {
        fn least(ty: &Type) -> Type {
            match ty {
                Type::Object(_) => Shape::Object.ty(),
                Type::Map(element) => Type::map(least(element)),
                Type::List(element) | Type::Set(element) => Type::list(least(element)),
                Type::Tuple(elements) => Type::tuple(elements.iter().map(least)),
                _ => ty.clone(),
            }
        }
        Shape::Typed(least(ty))
    }

    /// What the last name of a reference suggests: `max_replicas` is a number and `matchLabels` a map.
    pub fn from_name(reference: &str) -> Option<Shape> {
        let name = reference.rsplit('.').next().filter(|name| !name.ends_with([']', ')']))?;
        let words = words(name);
        let (first, last) = (words.first()?.as_str(), words.last()?.as_str());
        let by_last =
            [(&NUMBERS[..], Shape::Number), (&MAPS, Shape::Map), (&OBJECTS, Shape::Object), (&LISTS, Shape::Sequence)];
        match last {
            _ if FLAGS.contains(&first) || FLAGS.contains(&last) => Some(Shape::Bool),
            "name" | "namespace" | "value" | "image" => Some(Shape::Text),
            _ => by_last.into_iter().find(|(names, _)| names.contains(&last)).map(|(_, shape)| shape),
        }
    }
}

/// The words of a name in snake case or camel case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_ascii_uppercase() && spaced.ends_with(|before: char| before.is_ascii_lowercase()) {
            spaced.push(' ');
        }
        spaced.push(if c.is_ascii_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_ascii_lowercase).collect()
}

/// A string that recalls its reference and is valid as the name of any Kubernetes object.
pub fn placeholder_text(reference: &str) -> String {
    const MOST_WORDS: usize = 4;
    const LONGEST: usize = 40;
    if reference == WORKSPACE {
        return "default".to_owned();
    }
    let mut words = words(reference);
    words.retain(|word| !matches!(word.as_str(), "var" | "local" | "module" | "data"));
    if words.iter().any(|word| word.starts_with("cidr")) {
        return "10.0.0.0/16".to_owned();
    }
    let text = words[words.len().saturating_sub(MOST_WORDS)..].join("-");
    let text = text[..text.len().min(LONGEST)].trim_end_matches('-').trim_start_matches(|c: char| !c.is_alphabetic());
    if text.is_empty() { "value" } else { text }.to_owned()
}
