//! The values of CEL and of Kubernetes' libraries. Lists and objects of the manifest are read in place.

use std::net::IpAddr;
use std::rc::Rc;

use morphscope_schema::{Name, Schema};
use morphscope_syntax::time::Timestamp;
use serde_json::Value as Json;

use super::context::{Context, Outcome, Read};
use super::data::{Object, typed};
use super::library::{Amount, Url};
use crate::pointer::Lenient;

#[derive(Clone)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    Text(Rc<str>),
    Bytes(Rc<[u8]>),
    /// In nanoseconds.
    Duration(i64),
    Time(Timestamp),
    List(List<'a>),
    /// A map that the rule has made.
    Map(Rc<[(Value<'a>, Value<'a>)]>),
    Object(Object<'a>),
    Optional(Option<Rc<Value<'a>>>),
    Type(&'static str),
    Url(Rc<Url>),
    Ip(IpAddr),
    Cidr(IpAddr, u8),
    Quantity(Amount),
    Semver(Rc<semver::Version>),
    Format(&'static str),
}

#[derive(Clone)]
pub enum List<'a> {
    /// An array, and the schema of that array.
    Stored(&'a Json, &'a Schema),
    Made(Rc<[Value<'a>]>, ListType<'a>),
}

/// `x-kubernetes-list-type`. That of the left operand decides what `==` and `+` mean.
#[derive(Clone, Copy)]
pub enum ListType<'a> {
    Atomic,
    Set,
    Map(&'a [Name]),
}

pub const DURATION: &str = "google.protobuf.Duration";
pub const TIMESTAMP: &str = "google.protobuf.Timestamp";

impl<'a> Value<'a> {
    pub fn text(text: impl AsRef<str>) -> Value<'a> {
        Value::Text(text.as_ref().into())
    }

    pub fn count(count: usize) -> Value<'a> {
        Value::Int(count as i64)
    }

    pub fn list(items: impl IntoIterator<Item = Value<'a>>) -> Value<'a> {
        Value::List(List::Made(items.into_iter().collect(), ListType::Atomic))
    }

    pub fn optional(value: Option<Value<'a>>) -> Value<'a> {
        Value::Optional(value.map(Rc::new))
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Value::Null => "null_type",
            Value::Bool(_) => "bool",
            Value::Int(_) => "int",
            Value::Uint(_) => "uint",
            Value::Double(_) => "double",
            Value::Text(_) => "string",
            Value::Bytes(_) => "bytes",
            Value::Duration(_) => DURATION,
            Value::Time(_) => TIMESTAMP,
            Value::List(_) => "list",
            Value::Map(_) | Value::Object(_) => "map",
            Value::Optional(_) => "optional_type",
            Value::Type(_) => "type",
            Value::Url(_) => "kubernetes.URL",
            Value::Ip(_) => "net.IP",
            Value::Cidr(..) => "net.CIDR",
            Value::Quantity(_) => "kubernetes.Quantity",
            Value::Semver(_) => "kubernetes.Semver",
            Value::Format(_) => "kubernetes.NamedFormat",
        }
    }

    /// How many bytes a function may have to go through.
    pub fn bytes(&self) -> usize {
        match self {
            Value::Text(text) => text.len(),
            Value::Bytes(bytes) => bytes.len(),
            Value::Url(url) => url.length,
            Value::Semver(version) => version.pre.len(),
            _ => 0,
        }
    }
}

impl<'a> List<'a> {
    pub fn len(&self) -> usize {
        match self {
            List::Stored(array, _) => array.items().len(),
            List::Made(items, _) => items.len(),
        }
    }

    /// As [`List::len`], where the result depends on it.
    pub fn size(&self, context: &mut Context<'a>) -> usize {
        if let List::Stored(array, _) = self {
            context.reads.push(Read::Value(array));
        }
        self.len()
    }

    pub fn list_type(&self) -> ListType<'a> {
        match self {
            List::Made(_, list_type) => *list_type,
            List::Stored(_, schema) => match schema.list_type.as_deref() {
                Some("set") => ListType::Set,
                Some("map") => ListType::Map(&schema.list_map_keys),
                _ => ListType::Atomic,
            },
        }
    }

    /// The index must be below the length.
    pub fn get(&self, index: usize, context: &mut Context<'a>) -> Outcome<Value<'a>> {
        context.charge(1)?;
        match self {
            List::Stored(array, schema) => typed(&array[index], schema.items.as_deref(), false, context),
            List::Made(items, _) => Ok(items[index].clone()),
        }
    }

    pub fn items(&self, context: &mut Context<'a>) -> Outcome<Vec<Value<'a>>> {
        (0..self.len()).map(|index| self.get(index, context)).collect()
    }
}
