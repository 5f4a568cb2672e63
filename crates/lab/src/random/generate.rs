//! Random structural schemas, and values that mostly fit them.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::expr::Expr;
use crate::api::{items, text};

const NAMES: [&str; 10] = ["alpha", "beta", "gamma", "delta", "kappa", "lambda", "omega", "sigma", "theta", "zeta"];
const KEYS: [&str; 4] = ["a", "b", "c", "example.test/d"];
const FREE_FORM: &str = "x-kubernetes-preserve-unknown-fields";

pub struct Generator {
    pub rng: Rng,
    /// How often, in a hundred, a value is not a plain literal of the right type.
    pub oddity: u32,
}

impl Generator {
    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    pub fn object_schema(&mut self, depth: u32) -> Value {
        let mut names = NAMES;
        self.rng.shuffle(&mut names);
        let count = self.rng.usize(1..=2 + depth as usize);
        let properties: Map<_, _> =
            names[..count].iter().map(|name| ((*name).to_owned(), self.field_schema(depth))).collect();
        let mut schema = json!({"type": "object", "properties": properties});
        if self.chance(8) {
            schema["required"] = json!([names[0]]);
        }
        if self.chance(8) {
            schema[FREE_FORM] = true.into();
        }
        schema
    }

    fn field_schema(&mut self, depth: u32) -> Value {
        let mut schema = self.schema(depth);
        if self.chance(6) {
            schema["nullable"] = true.into();
        }
        // A default must be valid as it stands, which is sure only where nothing below has rules.
        let rules = ["required", "enum", "maximum", "pattern", "x-kubernetes-list-type", "description"];
        if self.chance(15) && !rules.iter().any(|rule| schema.to_string().contains(rule)) {
            schema["default"] = Generator { rng: self.rng.fork(), oddity: 0 }.value(&schema).to_json();
        }
        schema
    }

    fn schema(&mut self, depth: u32) -> Value {
        match self.rng.u32(..if depth == 0 { 14 } else { 28 }) {
            0..=2 => json!({"type": "string"}),
            3 | 4 => json!({"type": "integer"}),
            5 => json!({"type": "number"}),
            6 | 7 => json!({"type": "boolean"}),
            8 | 9 => json!({"x-kubernetes-int-or-string": true}),
            10 => json!({FREE_FORM: true}),
            11 | 12 => json!({"type": "object", FREE_FORM: true}),
            13 => self.pick(&[
                json!({"type": "string", "enum": ["x", "y", "80", ""]}),
                json!({"type": "string", "pattern": "^[a-z0-9]*$", "maxLength": 3}),
                json!({"type": "integer", "minimum": 0, "maximum": 100}),
                json!({"type": "object", "description": "Pruned of all its members."}),
            ]),
            14..=18 => self.object_schema(depth - 1),
            19..=21 => json!({"type": "array", "items": self.schema(depth - 1)}),
            22 | 23 => json!({"type": "array", "items": self.object_schema(depth - 1)}),
            24 => self.keyed_list_schema(depth - 1),
            _ => json!({"type": "object", "additionalProperties": self.schema(depth - 1)}),
        }
    }

    fn keyed_list_schema(&mut self, depth: u32) -> Value {
        if self.chance(30) {
            return json!({"type": "array", "x-kubernetes-list-type": "set", "items": {"type": "string"}});
        }
        let mut element = self.object_schema(depth);
        element["properties"]["name"] = json!({"type": "string"});
        element["required"] = json!(["name"]);
        json!({"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"], "items": element})
    }

    pub fn value(&mut self, schema: &Value) -> Expr {
        if !self.chance(self.oddity) {
            return self.fitting(schema);
        }
        // What an unknown or a conversion holds is plain, so that the expression itself is valid.
        let plain = Generator { rng: self.rng.fork(), oddity: 0 }.fitting(schema);
        match self.rng.u32(..12) {
            0..=2 => Expr::null(),
            3..=5 => Expr::Unknown { typed: true, value: plain.into() },
            6 => Expr::Unknown { typed: false, value: plain.into() },
            7 => Expr::Unknown { typed: false, value: self.pick(&[Expr::null(), plain]).into() },
            8 => self.free_form(1),
            9 => Expr::Call(self.pick(&["tostring", "tonumber", "tolist", "tomap"]), Expr::null().into()),
            _ => self.converted(plain),
        }
    }

    pub fn fitting(&mut self, schema: &Value) -> Expr {
        match text(&schema["type"]) {
            "string" => Expr::Literal(self.pick(&["x", "y", "", "80", "true"]).into()),
            "integer" => Expr::Literal(self.pick(&[0, 1, 7, 80, 42, -3, 12_345_678_901_i64]).into()),
            "number" => Expr::Literal(self.pick(&[json!(0), json!(2), json!(0.5), json!(0.1), json!(1.25)])),
            "boolean" => Expr::Literal(self.rng.bool().into()),
            "array" => self.elements(schema),
            "object" if schema.get("properties").is_some() => self.members(schema),
            "object" => match schema.get("additionalProperties") {
                Some(values) => Expr::Object(self.keys().into_iter().map(|key| (key, self.value(values))).collect()),
                None => Expr::Object(self.keys().into_iter().map(|key| (key, self.free_form(1))).collect()),
            },
            _ if schema[FREE_FORM] == true => self.free_form(2),
            _ => Expr::Literal(self.pick(&[json!(80), json!("80"), json!("http"), json!("25%"), json!(0)])),
        }
    }

    fn elements(&mut self, schema: &Value) -> Expr {
        let mut elements: Vec<Expr> =
            (0..self.pick(&[0, 1, 1, 2, 2, 3])).map(|_| self.value(&schema["items"])).collect();
        let mut keys = KEYS;
        self.rng.shuffle(&mut keys);
        for (element, key) in elements.iter_mut().zip(keys.map(|key| Expr::Literal(key.into()))) {
            match (text(&schema["x-kubernetes-list-type"]), element) {
                ("set", element @ Expr::Literal(Value::String(_))) => *element = key,
                ("map", Expr::Object(members)) => {
                    members.retain(|(name, _)| name != "name");
                    members.push(("name".into(), key));
                }
                _ => {}
            }
        }
        Expr::Tuple(elements)
    }

    fn members(&mut self, schema: &Value) -> Expr {
        let mut members = Vec::new();
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            if items(&schema["required"]).iter().any(|it| it == name) || self.chance(70) {
                members.push((name.clone(), self.value(field)));
            }
        }
        if self.chance(self.oddity / 5) {
            members.push(("misspelt".into(), Expr::Literal("x".into())));
        }
        Expr::Object(members)
    }

    fn keys(&mut self) -> Vec<String> {
        KEYS.into_iter().filter(|_| self.chance(35)).map(str::to_owned).collect()
    }

    fn free_form(&mut self, depth: u32) -> Expr {
        let schema = match self.rng.u32(..if depth == 0 { 4 } else { 8 }) {
            0..=3 => json!({"type": self.pick(&["string", "string", "integer", "number", "boolean"])}),
            4 | 5 => return Expr::Tuple((0..self.rng.usize(..3)).map(|_| self.free_form(depth - 1)).collect()),
            _ => return Expr::Object(self.keys().into_iter().map(|key| (key, self.free_form(depth - 1))).collect()),
        };
        self.value(&schema)
    }

    /// The value as a typed collection or as text, where Terraform is sure to allow that.
    fn converted(&mut self, plain: Expr) -> Expr {
        let name = match &plain {
            Expr::Literal(_) => "tostring",
            Expr::Tuple(items) if is_uniform(items.iter()) => self.pick(&["tolist", "tolist", "toset"]),
            Expr::Object(members) if is_uniform(members.iter().map(|(_, value)| value)) => "tomap",
            _ => return plain,
        };
        Expr::Call(name, plain.into())
    }

    /// A later version of a value: most of it stays, and some of it is set anew, added or removed.
    pub fn edited(&mut self, value: &Expr, schema: &Value) -> Expr {
        match value {
            Expr::Object(members) if schema.get("properties").is_some() && self.chance(90) => {
                let mut edited = Vec::new();
                for (name, field) in schema["properties"].as_object().into_iter().flatten() {
                    let is_kept = name == "name" || self.chance(85);
                    match members.iter().find(|(other, _)| other == name) {
                        Some((_, old)) if name == "name" => edited.push((name.clone(), old.clone())),
                        Some((_, old)) if is_kept => edited.push((name.clone(), self.edited(old, field))),
                        None if self.chance(40) => edited.push((name.clone(), self.value(field))),
                        _ => {}
                    }
                }
                Expr::Object(edited)
            }
            Expr::Tuple(elements) if schema["type"] == "array" && self.chance(50) => {
                Expr::Tuple(elements.iter().map(|element| self.edited(element, &schema["items"])).collect())
            }
            _ if self.chance(50) => value.clone(),
            _ => self.value(schema),
        }
    }
}

/// Whether all have one type.
fn is_uniform<'a>(values: impl Iterator<Item = &'a Expr>) -> bool {
    fn shape(value: &Value) -> Value {
        match value {
            Value::Array(items) => items.iter().map(shape).collect(),
            Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), shape(member))).collect(),
            scalar => json!(u8::from(scalar.is_string()) + 2 * u8::from(scalar.is_number())),
        }
    }
    let shapes: Vec<Value> = values.map(|value| shape(&value.to_json())).collect();
    shapes.windows(2).all(|pair| pair[0] == pair[1])
}
