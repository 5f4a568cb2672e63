//! A resource type's schema. Terraform's checks treat nested blocks and attributes differently, so they need one.

use std::collections::BTreeMap;

use morphscope_cty::{Name, Type};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub attributes: BTreeMap<Name, Attribute>,
    pub blocks: BTreeMap<Name, NestedBlock>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub ty: Type,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NestedBlock {
    pub nesting: Nesting,
    pub block: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    /// At most one block. Terraform's `group` mode is checked in the same way.
    Single,
    List,
    Set,
    Map,
}

impl Attribute {
    /// An attribute of which only the type is known.
    pub fn of(ty: Type) -> Attribute {
        Attribute { ty, optional: true, computed: false, sensitive: false }
    }
}

impl Block {
    /// The type of an object that conforms to this schema.
    pub fn implied_type(&self) -> Type {
        let attributes = self.attributes.iter().map(|(name, attribute)| (name.clone(), attribute.ty.clone()));
        let blocks = self.blocks.iter().map(|(name, nested)| (name.clone(), nested.implied_type()));
        Type::object(attributes.chain(blocks))
    }
}

impl NestedBlock {
    pub fn implied_type(&self) -> Type {
        self.nesting.wrap(self.block.implied_type())
    }
}

impl Nesting {
    pub(crate) fn wrap(self, element: Type) -> Type {
        match self {
            Nesting::Single => element,
            Nesting::List => Type::list(element),
            Nesting::Set => Type::set(element),
            Nesting::Map => Type::map(element),
        }
    }
}
