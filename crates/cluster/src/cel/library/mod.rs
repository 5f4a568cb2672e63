//! The functions that a rule can call: CEL's own, the extensions that Kubernetes turns on, and Kubernetes' libraries.

mod convert;
mod formats;
mod lists;
mod network;
mod operators;
mod optional;
mod printf;
mod quantity;
mod regex;
mod strings;
mod time;
mod url;
mod version;

pub use self::convert::to_text;
pub use self::lists::sorted_by;
pub use self::quantity::Amount;
pub use self::url::Url;
use super::context::{Context, Outcome, Stop};
use super::value::Value;

/// What each library needs.
mod prelude {
    pub(super) use super::Library;
    pub(super) use crate::cel::context::{Context, Outcome, Stop, error, gap};
    pub(super) use crate::cel::value::Value::{self, Bool, Bytes, Double, Duration, Int, Text, Time, Uint};
}

/// Answers [`Stop::NoOverload`] to arguments that are not its own, so that two libraries can share a name.
type Call = for<'a> fn(&str, &[Value<'a>], &mut Context<'a>) -> Outcome<Value<'a>>;

struct Library {
    /// Names, each with a number of arguments. The receiver of a method is not counted.
    functions: &'static [(&'static str, usize)],
    methods: &'static [(&'static str, usize)],
    call: Call,
}

const LIBRARIES: [Library; 13] = [
    operators::LIBRARY,
    convert::LIBRARY,
    strings::LIBRARY,
    printf::LIBRARY,
    regex::LIBRARY,
    lists::LIBRARY,
    optional::LIBRARY,
    time::LIBRARY,
    url::LIBRARY,
    network::LIBRARY,
    quantity::LIBRARY,
    version::LIBRARY,
    formats::LIBRARY,
];

pub struct Function {
    name: String,
    overloads: Vec<Call>,
}

pub fn find(name: &str, is_method: bool, arguments: usize) -> Option<Function> {
    let has_it =
        |library: &&Library| if is_method { library.methods } else { library.functions }.contains(&(name, arguments));
    let overloads: Vec<Call> = LIBRARIES.iter().filter(has_it).map(|library| library.call).collect();
    (!overloads.is_empty()).then(|| Function { name: name.to_owned(), overloads })
}

impl Function {
    pub fn call<'a>(&self, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
        context.charge_bytes(arguments.iter().map(Value::bytes).sum())?;
        for overload in &self.overloads {
            match overload(&self.name, arguments, context) {
                Err(Stop::NoOverload) => {}
                result => return result,
            }
        }
        context.type_error(self.no_overload(arguments))
    }

    /// The server's words depend on how the function is bound there.
    fn no_overload(&self, arguments: &[Value]) -> String {
        let name = self.name.as_str();
        let is_operator = name.contains(['_', '@']);
        match (name, arguments) {
            ("!_" | "@in" | "contains" | "startsWith" | "endsWith" | "matches" | "find" | "findAll", _) => {
                "no such overload".into()
            }
            ("size" | "-_", [Value::Text(_)]) => "no such overload".into(),
            ("size" | "-_", _) | (_, [Value::Null, _]) if is_operator || name == "size" => {
                format!("no such overload: {name}")
            }
            _ if is_operator => "no such overload".into(),
            _ => {
                let types: Vec<_> = arguments.iter().map(Value::type_name).collect();
                format!("no such overload: {name}({})", types.join(", "))
            }
        }
    }
}
