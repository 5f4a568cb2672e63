//! Types and values in the JSON of plans, states and provider schemas.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value as Json, json};

use crate::{Data, Name, Number, Path, Step, Type, Value};

/// JSON that is not a value of the type that it was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonError {
    pub path: Path,
    pub wanted: Type,
}

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_root() {
            write!(f, "{}: ", self.path)?;
        }
        write!(f, "{} is required", self.wanted.friendly_name())
    }
}

impl std::error::Error for JsonError {}

impl Type {
    /// Reads cty's notation, such as `["list", "string"]`.
    pub fn from_json(json: &Json) -> Option<Type> {
        if let Some(name) = json.as_str() {
            return [Type::Dynamic, Type::String, Type::Number, Type::Bool].into_iter().find(|ty| ty.kind() == name);
        }
        let argument = json.get(1)?;
        match json.get(0)?.as_str()? {
            "list" => Type::from_json(argument).map(Type::list),
            "set" => Type::from_json(argument).map(Type::set),
            "map" => Type::from_json(argument).map(Type::map),
            "tuple" => argument.as_array()?.iter().map(Type::from_json).collect::<Option<_>>().map(Type::Tuple),
            "object" => {
                let attributes = argument.as_object()?.iter().map(|(name, ty)| Some((&**name, Type::from_json(ty)?)));
                attributes.collect::<Option<Vec<_>>>().map(Type::object)
            }
            _ => None,
        }
    }

    pub fn to_json(&self) -> Json {
        let argument = match self {
            Type::Dynamic | Type::String | Type::Number | Type::Bool => return self.kind().into(),
            Type::List(element) | Type::Set(element) | Type::Map(element) => element.to_json(),
            Type::Tuple(elements) => elements.iter().map(Type::to_json).collect(),
            Type::Object(attributes) => attributes.iter().map(|(name, ty)| (&**name, ty.to_json())).collect(),
        };
        Json::Array(vec![self.kind().into(), argument])
    }
}

impl Value {
    /// Reads JSON without a type: arrays are tuples, objects are objects and null has no type.
    pub fn from_json(json: &Json) -> Value {
        match json {
            Json::Null => Value::null(Type::Dynamic),
            Json::Bool(value) => Value::bool(*value),
            Json::Number(number) => match Number::parse(number.as_str()) {
                Some(number) => Value::number(number),
                None => Value::string(number.as_str()),
            },
            Json::String(text) => Value::string(text.as_str()),
            Json::Array(elements) => Value::tuple(elements.iter().map(Value::from_json).collect()),
            Json::Object(entries) => Value::object(
                entries.iter().map(|(name, json)| (name.as_str().into(), Value::from_json(json))).collect(),
            ),
        }
    }

    /// Reads JSON as a value of a type. An absent attribute is null. At a dynamic position it reads a state file's
    /// `{"value": …, "type": …}`, or else plain JSON as [`Value::from_json`] does.
    pub fn from_json_typed(json: &Json, ty: &Type) -> Result<Value, JsonError> {
        read_typed(json, ty, &mut Path::root())
    }

    /// Plain JSON, in which an unknown is null.
    pub fn to_json(&self) -> Json {
        match self.data() {
            Data::Null | Data::Unknown => Json::Null,
            Data::Bool(value) => Json::Bool(*value),
            Data::Number(number) => number.to_plain_string().parse().map_or(Json::Null, Json::Number),
            Data::String(text) => Json::from(&**text),
            Data::Seq(elements) => elements.iter().map(Value::to_json).collect(),
            Data::Map(entries) => entries.iter().map(|(name, value)| (&**name, value.to_json())).collect(),
        }
    }

    /// A plan's `after`: an unknown attribute or map element is left out, and any other unknown is null.
    pub fn to_plan_json(&self) -> Json {
        match self.data() {
            Data::Seq(elements) => elements.iter().map(Value::to_plan_json).collect(),
            Data::Map(entries) => {
                let known = entries.iter().filter(|(_, value)| value.is_known());
                known.map(|(name, value)| (&**name, value.to_plan_json())).collect()
            }
            _ => self.to_json(),
        }
    }

    /// A plan's `after_unknown`: true at each unknown. Known leaves are false in arrays and left out of objects.
    pub fn unknown_mask(&self) -> Json {
        match self.data() {
            Data::Seq(elements) => elements.iter().map(Value::unknown_mask).collect(),
            Data::Map(entries) => {
                let masks = entries.iter().map(|(name, value)| (&**name, value.unknown_mask()));
                masks.filter(|(_, mask)| *mask != json!(false)).collect()
            }
            _ => Json::Bool(!self.is_known()),
        }
    }
}

fn read_typed(json: &Json, ty: &Type, path: &mut Path) -> Result<Value, JsonError> {
    let mut member = |step: Step, json: &Json, ty: &Type| {
        path.push(step);
        let value = read_typed(json, ty, path);
        path.pop();
        value
    };
    let value = match (ty, json) {
        (_, Json::Null) => Value::null(ty.clone()),
        (Type::Dynamic, _) => match wrapped(json) {
            Some((json, ty)) => read_typed(json, &ty, path)?,
            None => Value::from_json(json),
        },
        (Type::String, Json::String(_)) | (Type::Number, Json::Number(_)) | (Type::Bool, Json::Bool(_)) => {
            Value::from_json(json)
        }
        (Type::List(element) | Type::Set(element), Json::Array(items)) => {
            let items = items.iter().enumerate().map(|(index, json)| member(Step::Index(index), json, element));
            let items = items.collect::<Result<Vec<_>, _>>()?;
            let element = shared_type(element, items.iter());
            if matches!(ty, Type::Set(_)) { Value::set(element, items) } else { Value::list(element, items) }
        }
        (Type::Tuple(types), Json::Array(items)) if types.len() == items.len() => {
            let items = items.iter().enumerate().map(|(index, json)| member(Step::Index(index), json, &types[index]));
            Value::tuple(items.collect::<Result<_, _>>()?)
        }
        (Type::Map(element), Json::Object(items)) => {
            let mut entries = BTreeMap::new();
            for (key, json) in items {
                let key = Name::from(key.as_str());
                entries.insert(key.clone(), member(Step::Key(key), json, element)?);
            }
            Value::map(shared_type(element, entries.values()), entries)
        }
        (Type::Object(types), Json::Object(items)) if items.keys().all(|name| types.contains_key(name.as_str())) => {
            let mut attributes = BTreeMap::new();
            for (name, ty) in types.iter() {
                let json = items.get(&**name).unwrap_or(&Json::Null);
                attributes.insert(name.clone(), member(Step::Attr(name.clone()), json, ty)?);
            }
            Value::object(attributes)
        }
        _ => return Err(JsonError { path: path.clone(), wanted: ty.clone() }),
    };
    Ok(value)
}

fn wrapped(json: &Json) -> Option<(&Json, Type)> {
    let fields = json.as_object().filter(|fields| fields.len() == 2)?;
    Some((fields.get("value")?, Type::from_json(fields.get("type")?)?))
}

/// The type that all elements turned out to have, else the declared one.
fn shared_type<'a>(declared: &Type, mut elements: impl Iterator<Item = &'a Value>) -> Type {
    match elements.next() {
        Some(first) if elements.all(|element| element.ty() == first.ty()) => first.ty().clone(),
        _ => declared.clone(),
    }
}
