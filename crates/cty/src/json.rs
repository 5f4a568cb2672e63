//! Types and values in the JSON of plans, states and provider schemas.

use serde_json::{Value as Json, json};

use crate::{Data, Number, Type, Value};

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
