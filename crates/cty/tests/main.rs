//! Tests of the public API, in one binary.

mod convert;
mod number;
mod printing;

use morphscope_cty::Value;

fn json(text: &str) -> Value {
    Value::from_json(&serde_json::from_str(text).unwrap())
}
