//! Values: a type and its data, shared, with a note of where they were written.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use morphscope_syntax::Span;

use crate::{MadeUp, Name, Number, Path, Refinement, Step, Type, set};

/// A Terraform value. Cloning is O(1). Equality is that of type and data (cty's `RawEquals`); it ignores origins,
/// marks and refinements.
#[derive(Clone)]
pub struct Value {
    node: Arc<Node>,
    origin: Option<Span>,
    sensitive: bool,
    made_up: MadeUp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Data {
    Null,
    Unknown,
    Bool(bool),
    Number(Number),
    String(Arc<str>),
    /// A list, a set or a tuple.
    Seq(Vec<Value>),
    /// A map or an object.
    Map(BTreeMap<Name, Value>),
}

struct Node {
    ty: Type,
    data: Data,
    refinement: Option<Box<Refinement>>,
    // Facts about the whole tree, kept here so that asking is O(1) at every level of a walk.
    wholly_known: bool,
    sensitive_member: bool,
    made_up_members: MadeUp,
    depth: u16,
    size: u32,
}

impl Data {
    fn members(&self) -> impl Iterator<Item = &Value> {
        let (seq, map) = match self {
            Data::Seq(elements) => (Some(elements), None),
            Data::Map(entries) => (None, Some(entries)),
            _ => (None, None),
        };
        seq.into_iter().flatten().chain(map.into_iter().flat_map(BTreeMap::values))
    }
}

impl Node {
    fn new(ty: Type, data: Data) -> Node {
        let mut wholly_known = !matches!(data, Data::Unknown);
        let (mut sensitive_member, mut made_up_members, mut depth) = (false, MadeUp::NONE, 0);
        let mut size = match &data {
            Data::String(text) => u32::try_from(1 + text.len() / 32).unwrap_or(u32::MAX),
            _ => 1,
        };
        for member in data.members() {
            wholly_known &= member.node.wholly_known;
            sensitive_member |= member.contains_sensitive();
            made_up_members = made_up_members.and(member.made_up_within());
            depth = member.node.depth.saturating_add(1).max(depth);
            size = size.saturating_add(member.node.size);
        }
        Node { ty, data, refinement: None, wholly_known, sensitive_member, made_up_members, depth, size }
    }
}

impl Value {
    /// Pairs a type with data, unchecked: the provider declares types that are looser than its members' own.
    pub fn new(ty: Type, data: Data) -> Value {
        Value { node: Arc::new(Node::new(ty, data)), origin: None, sensitive: false, made_up: MadeUp::NONE }
    }

    pub fn null(ty: Type) -> Value {
        Value::new(ty, Data::Null)
    }

    pub fn unknown(ty: Type) -> Value {
        Value::new(ty, Data::Unknown)
    }

    /// An unknown of no type: `cty.DynamicVal`.
    pub fn dynamic() -> Value {
        Value::unknown(Type::Dynamic)
    }

    /// An unknown about which something is already known. One of no type cannot be refined, and one that the
    /// refinement pins down becomes known: a list of exactly two elements is a known list of two unknowns.
    pub fn refined(ty: Type, refinement: Refinement) -> Value {
        if let Some(known) = refinement.settle(&ty) {
            return known;
        }
        let mut node = Node::new(ty, Data::Unknown);
        node.refinement = (!node.ty.is_dynamic() && refinement != Refinement::NONE).then(|| Box::new(refinement));
        Value { node: Arc::new(node), origin: None, sensitive: false, made_up: MadeUp::NONE }
    }

    pub fn string(text: impl Into<Arc<str>>) -> Value {
        Value::new(Type::String, Data::String(text.into()))
    }

    pub fn number(number: impl Into<Number>) -> Value {
        Value::new(Type::Number, Data::Number(number.into()))
    }

    pub fn bool(value: bool) -> Value {
        Value::new(Type::Bool, Data::Bool(value))
    }

    pub fn tuple(elements: Vec<Value>) -> Value {
        Value::new(Type::tuple(elements.iter().map(|element| element.ty().clone())), Data::Seq(elements))
    }

    pub fn object(attributes: BTreeMap<Name, Value>) -> Value {
        let ty = Type::object(attributes.iter().map(|(name, value)| (name.clone(), value.ty().clone())));
        Value::new(ty, Data::Map(attributes))
    }

    pub fn list(element_type: Type, elements: Vec<Value>) -> Value {
        Value::new(Type::list(element_type), Data::Seq(elements))
    }

    pub fn map(element_type: Type, entries: BTreeMap<Name, Value>) -> Value {
        Value::new(Type::map(element_type), Data::Map(entries))
    }

    /// A set in cty's order, without duplicates. A sensitive element makes the whole set sensitive.
    pub fn set(element_type: Type, elements: Vec<Value>) -> Value {
        let sensitive = elements.iter().any(Value::contains_sensitive);
        let elements = set::normalise(elements.iter().map(Value::without_sensitive).collect());
        Value::new(Type::set(element_type), Data::Seq(elements)).with_sensitive(sensitive)
    }

    pub fn ty(&self) -> &Type {
        &self.node.ty
    }

    pub fn data(&self) -> &Data {
        &self.node.data
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data(), Data::Null)
    }

    /// Whether this value itself is known. Its members may not be.
    pub fn is_known(&self) -> bool {
        !matches!(self.data(), Data::Unknown)
    }

    pub fn is_wholly_known(&self) -> bool {
        self.node.wholly_known
    }

    /// Null, unknown, or an object that is made of nothing but those.
    pub fn is_unset(&self) -> bool {
        let attributes = self.as_map().filter(|entries| !entries.is_empty() && self.ty().attributes().is_some());
        self.is_null() || !self.is_known() || attributes.is_some_and(|entries| entries.values().all(Value::is_unset))
    }

    /// What is known about an unknown. It is empty for every other value.
    pub fn refinement(&self) -> &Refinement {
        self.node.refinement.as_deref().unwrap_or(const { &Refinement::NONE })
    }

    pub fn as_str(&self) -> Option<&str> {
        match self.data() {
            Data::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.data() {
            Data::Bool(value) => Some(*value),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<&Number> {
        match self.data() {
            Data::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_seq(&self) -> Option<&[Value]> {
        match self.data() {
            Data::Seq(elements) => Some(elements),
            _ => None,
        }
    }

    pub fn as_map(&self) -> Option<&BTreeMap<Name, Value>> {
        match self.data() {
            Data::Map(entries) => Some(entries),
            _ => None,
        }
    }

    /// The elements or attribute values, in order; none for anything else.
    pub fn members(&self) -> impl Iterator<Item = &Value> {
        self.data().members()
    }

    /// An object's attribute or a map's element.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.as_map()?.get(name)
    }

    /// The member one step down. `Attr` and `Key` both serve for objects and for maps.
    pub fn step(&self, step: &Step) -> Option<&Value> {
        match step {
            Step::Attr(name) | Step::Key(name) => self.get(name),
            Step::Index(index) => self.as_seq()?.get(*index),
        }
    }

    /// The value at a path, followed as [`Value::step`] does.
    pub fn at(&self, path: &Path) -> Option<&Value> {
        path.steps().iter().try_fold(self, Value::step)
    }

    /// The value at a path, marked sensitive if anything that holds it is.
    pub fn shown_at(&self, path: &Path) -> Option<Value> {
        let is_hidden = path.ancestors().any(|place| self.at(&place).is_some_and(Value::is_sensitive));
        Some(self.at(path)?.clone().sensitive_if(is_hidden))
    }

    /// This value with another at a place, or without the member that is there. What holds the place must exist.
    #[must_use]
    pub fn with_at(&self, path: &[Step], new: Option<Value>) -> Value {
        let [step, rest @ ..] = path else { return new.unwrap_or_else(|| self.clone()) };
        let member = if rest.is_empty() { new } else { self.step(step).map(|it| it.with_at(rest, new)) };
        let mut data = self.data().clone();
        match (&mut data, step, member) {
            (Data::Seq(elements), Step::Index(index), Some(member)) if *index < elements.len() => {
                elements[*index] = member
            }
            (Data::Map(members), Step::Attr(name) | Step::Key(name), Some(member)) => {
                _ = members.insert(name.clone(), member)
            }
            (Data::Map(members), Step::Key(name), None) => _ = members.remove(name),
            _ => {}
        }
        // Mapping the members gives an object or a tuple the types that they have now.
        Value::new(self.ty().clone(), data).map_members(Value::clone).in_place_of(self)
    }

    /// The same kind of value, with each member replaced. An object's or a tuple's type follows its new members.
    #[must_use]
    pub fn map_members(&self, mut replace: impl FnMut(&Value) -> Value) -> Value {
        let rebuilt = match (self.ty(), self.data()) {
            (Type::Tuple(_), Data::Seq(elements)) => Value::tuple(elements.iter().map(replace).collect()),
            (ty, Data::Seq(elements)) => Value::new(ty.clone(), Data::Seq(elements.iter().map(replace).collect())),
            (ty, Data::Map(entries)) => {
                let entries = entries.iter().map(|(name, value)| (name.clone(), replace(value))).collect();
                match ty {
                    Type::Object(_) => Value::object(entries),
                    _ => Value::new(ty.clone(), Data::Map(entries)),
                }
            }
            _ => return self.clone(),
        };
        Value { node: rebuilt.node, ..*self }
    }

    /// Whether both share their type and data, which proves them equal in O(1).
    pub fn ptr_eq(&self, other: &Value) -> bool {
        Arc::ptr_eq(&self.node, &other.node)
    }

    /// A key that this value shares with its clones, and with no other value while one of them lives.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.node).addr()
    }

    /// The levels of nesting: 0 for a value without members.
    pub fn depth(&self) -> usize {
        self.node.depth.into()
    }

    /// The cost of a full walk: one for each node, however often it is shared, and for each 32 bytes of a string.
    pub fn size(&self) -> usize {
        self.node.size as usize
    }

    /// The expression or YAML node that made this value.
    pub fn origin(&self) -> Option<Span> {
        self.origin
    }

    #[must_use]
    pub fn with_origin(self, origin: Option<Span>) -> Value {
        Value { origin, ..self }
    }

    /// Whether this value itself is marked sensitive. The mark covers its members.
    pub fn is_sensitive(&self) -> bool {
        self.sensitive
    }

    pub fn contains_sensitive(&self) -> bool {
        self.sensitive || self.node.sensitive_member
    }

    #[must_use]
    pub fn with_sensitive(self, sensitive: bool) -> Value {
        Value { sensitive, ..self }
    }

    /// Adds the sensitive mark if asked to, and never removes it.
    #[must_use]
    pub fn sensitive_if(self, sensitive: bool) -> Value {
        Value { sensitive: self.sensitive || sensitive, ..self }
    }

    /// What this value as a whole depends on: its content, its shape, or that it was chosen. The mark covers its members.
    pub fn made_up(&self) -> MadeUp {
        self.made_up
    }

    /// What it or any of its members depends on.
    pub fn made_up_within(&self) -> MadeUp {
        self.made_up.and(self.node.made_up_members)
    }

    /// What the value at a path and all that hold it depend on, the innermost first.
    pub fn made_up_along(&self, path: &Path) -> MadeUp {
        path.ancestors().filter_map(|place| self.at(&place)).fold(MadeUp::NONE, |all, value| all.and(value.made_up))
    }

    /// This value with no such mark at any depth.
    #[must_use]
    pub fn taken_as_given(&self) -> Value {
        let value =
            if self.node.made_up_members.is_none() { self.clone() } else { self.map_members(Value::taken_as_given) };
        Value { made_up: MadeUp::NONE, ..value }
    }

    #[must_use]
    pub fn depending_on(self, made_up: MadeUp) -> Value {
        Value { made_up: self.made_up.and(made_up), ..self }
    }

    /// Gives a value that was rebuilt from another that one's origin and marks.
    #[must_use]
    pub fn in_place_of(self, other: &Value) -> Value {
        self.with_origin(other.origin).sensitive_if(other.sensitive).depending_on(other.made_up)
    }

    /// This value with no sensitive mark at any depth.
    #[must_use]
    pub fn without_sensitive(&self) -> Value {
        let value = if self.node.sensitive_member { self.map_members(Value::without_sensitive) } else { self.clone() };
        value.with_sensitive(false)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.ptr_eq(other) || self.ty() == other.ty() && self.data() == other.data()
    }
}

impl Eq for Value {}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.go_string())
    }
}
