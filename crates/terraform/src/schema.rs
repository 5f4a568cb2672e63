//! A resource type's schema. Terraform's checks treat nested blocks and attributes differently, so they need one.
//!
//! A provider keeps some of it to itself, such as defaults. Those fields are set only where the lab has probed them, or
//! a plan has shown them.

use std::collections::BTreeMap;

use morphscope_cty::{Name, Path, Step, Type, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub attributes: BTreeMap<Name, Attribute>,
    pub blocks: BTreeMap<Name, NestedBlock>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub ty: Type,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    /// The attributes of the objects that it holds, where the schema describes each.
    pub nested: Option<NestedBlock>,
    pub default: Option<Value>,
    pub forces_replacement: bool,
    /// Left unset at the top level, it is read back as `false`, `0`, `""` or empty.
    pub zero_when_unset: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NestedBlock {
    pub nesting: Nesting,
    pub block: Block,
    pub min_items: usize,
    pub max_items: Option<usize>,
    /// The provider fills it in where none is written.
    pub computed: bool,
    /// A change to the number of blocks does. For a set, any change.
    pub forces_replacement: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    /// At most one block. Terraform's `group` mode is checked in the same way.
    Single,
    List,
    Set,
    Map,
}

/// What a schema has under a name.
#[derive(Clone, Copy)]
pub enum Member<'a> {
    Attribute(&'a Attribute),
    Blocks(&'a NestedBlock),
}

impl Attribute {
    /// An attribute of which only the type is known.
    pub fn of(ty: Type) -> Attribute {
        Attribute {
            ty,
            required: false,
            optional: true,
            computed: false,
            sensitive: false,
            write_only: false,
            nested: None,
            default: None,
            forces_replacement: false,
            zero_when_unset: false,
        }
    }
}

impl Block {
    /// The type of an object that conforms to this schema.
    pub fn implied_type(&self) -> Type {
        let attributes = self.attributes.iter().map(|(name, attribute)| (name.clone(), attribute.ty.clone()));
        let blocks = self.blocks.iter().map(|(name, nested)| (name.clone(), nested.implied_type()));
        Type::object(attributes.chain(blocks))
    }

    pub fn members(&self) -> impl Iterator<Item = (&Name, Member<'_>)> {
        let attributes = self.attributes.iter().map(|(name, it)| (name, Member::Attribute(it)));
        attributes.chain(self.blocks.iter().map(|(name, it)| (name, Member::Blocks(it))))
    }

    /// The attribute or the blocks that a place is, or lies in.
    pub fn at(&self, path: &Path) -> Option<Member<'_>> {
        let (mut block, mut found) = (self, None);
        for name in path.steps().iter().filter_map(Step::name) {
            let member = block.attributes.get(name).map(Member::Attribute);
            found = Some(member.or(block.blocks.get(name).map(Member::Blocks))?);
            let Some(nested) = found?.nested() else { break };
            block = &nested.block;
        }
        found
    }

    /// An object of this schema, with a value for each member.
    pub fn object(&self, mut value: impl FnMut(&Name, Member<'_>) -> Value) -> Value {
        Value::object(self.members().map(|(name, member)| (name.clone(), value(name, member))).collect())
    }

    /// The value of an empty body.
    pub fn empty_value(&self) -> Value {
        self.object(|_, member| member.unset())
    }

    /// Marks what the schema calls sensitive.
    pub fn with_sensitive(&self, object: &Value) -> Value {
        self.map(object, |member, value| match member {
            Member::Attribute(it) if it.sensitive => value.clone().with_sensitive(true),
            _ => member.map_objects(value, Block::with_sensitive),
        })
    }

    /// The same object with each member replaced. A null or an unknown stays.
    pub fn map(&self, object: &Value, mut replace: impl FnMut(Member<'_>, &Value) -> Value) -> Value {
        match object.as_map() {
            Some(_) => self.object(|name, member| replace(member, &member.of(object, name))).in_place_of(object),
            None => object.clone(),
        }
    }
}

impl<'a> Member<'a> {
    pub fn ty(self) -> Type {
        match self {
            Member::Attribute(attribute) => attribute.ty.clone(),
            Member::Blocks(nested) => nested.implied_type(),
        }
    }

    pub fn nested(self) -> Option<&'a NestedBlock> {
        match self {
            Member::Attribute(attribute) => attribute.nested.as_ref(),
            Member::Blocks(nested) => Some(nested),
        }
    }

    pub fn is_computed(self) -> bool {
        matches!(
            self,
            Member::Attribute(Attribute { computed: true, .. }) | Member::Blocks(NestedBlock { computed: true, .. })
        )
    }

    pub fn forces_replacement(self) -> bool {
        match self {
            Member::Attribute(attribute) => attribute.forces_replacement,
            Member::Blocks(nested) => nested.forces_replacement,
        }
    }

    /// Its value where nothing is written. Blocks are then empty, and not null.
    pub fn unset(self) -> Value {
        match self {
            Member::Attribute(attribute) => Value::null(attribute.ty.clone()),
            Member::Blocks(nested) => nested.collect(Vec::new()),
        }
    }

    /// Its value in an object, which may lack it.
    pub fn of(self, object: &Value, name: &str) -> Value {
        object.get(name).cloned().unwrap_or_else(|| self.unset())
    }

    /// Its value, with each object of a nested schema replaced.
    pub fn map_objects(self, value: &Value, mut replace: impl FnMut(&Block, &Value) -> Value) -> Value {
        let Some(nested) = self.nested().filter(|_| value.depth() > 0) else { return value.clone() };
        let mut replace = |object: &Value| replace(&nested.block, object);
        match nested.nesting {
            Nesting::Single => replace(value),
            Nesting::Set => nested.collect(value.members().map(replace).collect()).in_place_of(value),
            Nesting::List | Nesting::Map => value.map_members(replace),
        }
    }
}

impl NestedBlock {
    /// Blocks of which only the nesting and the contents are known.
    pub fn of(nesting: Nesting, block: Block) -> NestedBlock {
        NestedBlock { nesting, block, min_items: 0, max_items: None, computed: false, forces_replacement: false }
    }

    pub fn implied_type(&self) -> Type {
        let element = self.block.implied_type();
        match self.nesting {
            Nesting::Single => element,
            Nesting::List => Type::list(element),
            Nesting::Set => Type::set(element),
            Nesting::Map => Type::map(element),
        }
    }

    /// The value of these blocks. A map's have keys, so it is always empty.
    pub fn collect(&self, objects: Vec<Value>) -> Value {
        let ty = objects.first().map(|it| it.ty().clone()).filter(|ty| !ty.has_dynamic());
        let ty = ty.unwrap_or_else(|| self.block.implied_type());
        match self.nesting {
            Nesting::Single => objects.into_iter().next().unwrap_or(Value::null(ty)),
            Nesting::List => Value::list(ty, objects),
            Nesting::Set => Value::set(ty, objects),
            Nesting::Map => Value::map(ty, BTreeMap::new()),
        }
    }
}
