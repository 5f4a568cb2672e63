//! Small edits to a valid object, of the kinds that people make: a field emptied, removed, or given a value that is
//! right for it somewhere else.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::api::{Api, items, reference};
use crate::probe::{Place, sample, zero};
use crate::specimens::Specimen;

const QUANTITIES: [&str; 14] = [
    "0.1", "1.5", "1.500", "2000m", "1000", "1e3", "12e6", "0.5Gi", "2048Mi", "1000Mi", "1000M", "1.1Gi", "0", "0.0001",
];

pub struct Mutator<'a> {
    api: &'a Api,
    /// The values that the specimens have, by definition and field.
    values: HashMap<(&'a str, &'a str), Vec<&'a Value>>,
    places: HashMap<&'a str, Vec<Place<'a>>>,
    rng: Rng,
}

impl<'a> Mutator<'a> {
    pub fn new(api: &'a Api, specimens: &'a [Specimen<'a>], rng: Rng) -> Mutator<'a> {
        let mut mutator = Mutator { api, values: HashMap::new(), places: HashMap::new(), rng };
        for Specimen { kind, object, .. } in specimens {
            for place in mutator.places.entry(&kind.definition).or_insert_with(|| Place::all(api, kind)) {
                for found in place.instances(object).iter().filter_map(|pointer| object.pointer(pointer)) {
                    for (name, _) in place.fields(api) {
                        mutator.values.entry((place.definition, name)).or_default().extend(found.get(name));
                    }
                }
            }
        }
        mutator
    }

    pub fn vary(&mut self, specimen: &Specimen, start: &Value) -> Value {
        let mut object = start.clone();
        for _ in 0..self.rng.usize(1..=2) {
            if self.rng.usize(..12) == 0 {
                self.edit_metadata(&mut object["metadata"]);
            } else {
                self.edit_field(specimen, &mut object);
            }
        }
        super::drop_nulls(&mut object);
        object
    }

    fn edit_metadata(&mut self, metadata: &mut Value) {
        let (field, full, empty) = match self.rng.usize(..3) {
            0 => ("labels", json!({"tier": "web", "blank": ""}), json!({})),
            1 => ("annotations", json!({"example.test/note": "b"}), json!({})),
            _ => ("finalizers", json!(["example.test/hold"]), json!([])),
        };
        metadata[field] = self.rng.choice([full, empty, Value::Null]).unwrap_or_default();
    }

    fn edit_field(&mut self, specimen: &Specimen, object: &mut Value) -> Option<()> {
        let places = self.places.get(specimen.kind.definition.as_str())?;
        let structs: Vec<_> =
            places.iter().flat_map(|it| it.instances(object).into_iter().map(move |at| (it, at))).collect();
        let (place, pointer) = self.rng.choice(structs)?;
        let target = object.pointer_mut(&pointer)?;
        let only_present = self.rng.usize(..3) == 0;
        let fields: Vec<_> =
            place.fields(self.api).filter(|(name, _)| !only_present || target.get(name).is_some()).collect();
        let (name, schema) = self.rng.choice(fields)?;
        let borrowed = self.values.get(&(place.definition, name)).and_then(|values| self.rng.choice(values)).copied();
        target[name] = match (self.rng.usize(..6), &target[name]) {
            (0 | 1, _) => zero(self.api, schema)?,
            (2, present) if !present.is_null() => Value::Null,
            (3, Value::Array(elements)) => self.edit_list(elements.clone(), borrowed),
            (2..=4, _) if borrowed.is_some() => borrowed?.clone(),
            _ => self.plausible(schema),
        };
        Some(())
    }

    fn edit_list(&mut self, mut elements: Vec<Value>, borrowed: Option<&Value>) -> Value {
        let fresh = borrowed.map_or(&[][..], items).iter().find(|element| !elements.contains(element));
        match (fresh, self.rng.bool()) {
            (Some(element), _) => elements.insert(self.rng.usize(..=elements.len()), element.clone()),
            (None, true) => elements.reverse(),
            (None, false) => drop(elements.pop()),
        }
        elements.into()
    }

    fn plausible(&mut self, schema: &Value) -> Value {
        let definition = reference(schema).unwrap_or_default();
        match self.rng.choice(items(&schema["enum"])) {
            Some(word) => word.clone(),
            None if definition.ends_with(".Quantity") => self.rng.choice(QUANTITIES).into(),
            None if definition.ends_with(".IntOrString") => {
                self.rng.choice([json!(2), json!("25%"), json!("http")]).into()
            }
            None if schema["type"] == "integer" => self.rng.choice([1, 2, 30, 600]).into(),
            None if schema["type"] == "array" => json!([self.plausible(&schema["items"])]),
            None if schema.get("additionalProperties").is_some() => {
                let key = self.rng.choice(["cpu", "memory", "storage"]).unwrap_or_default();
                json!({key: self.plausible(&schema["additionalProperties"])})
            }
            None if !definition.is_empty() && self.api.definitions[definition].get("required").is_some() => {
                let struct_schema = &self.api.definitions[definition];
                let required = items(&struct_schema["required"]).iter().filter_map(Value::as_str);
                required.map(|name| (name, self.plausible(&struct_schema["properties"][name]))).collect()
            }
            None => sample(schema),
        }
    }
}
