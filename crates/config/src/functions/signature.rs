//! The notation of the function tables: `lookup(inputMap obj~!, key string!, default any?~*!...) any?`.
//!
//! A parameter's name is the one in Terraform's messages. After its type, `?` admits null, `~` an unknown, `*` a value
//! of no type and `!` a sensitive mark. `...` repeats the last parameter. `seq`, `obj`, `dict` and `coll` are `any`
//! with a hint for the shape of a stand-in. A result's `?` says that an unknown one may yet be null.

use morphscope_cty::{Type, Value};

use super::{Body, Outcome, Site};
use crate::assume::Shape;
use crate::eval::{Evaluator, STEP};

/// These take no longer on a large collection than on a small one.
const QUICK: [&str; 3] = ["element", "length", "lookup"];
/// These put together values that exist, where others make each member anew.
const SHARING: [&str; 9] =
    ["coalesce", "coalescelist", "concat", "flatten", "merge", "one", "slice", "values", "zipmap"];

pub struct Function {
    pub parameters: Vec<Parameter>,
    pub rest: Option<Parameter>,
    pub returns: Type,
    pub may_return_null: bool,
    pub is_quick: bool,
    /// What each member of a result costs.
    pub weight: usize,
    body: Body,
}

pub struct Parameter {
    pub name: &'static str,
    pub ty: Type,
    pub shape: Option<Shape>,
    pub takes_null: bool,
    pub takes_unknown: bool,
    pub takes_untyped: bool,
    pub takes_sensitive: bool,
}

impl Function {
    pub(super) fn read(signature: &'static str, body: Body) -> Option<(&'static str, Function)> {
        let (name, rest) = signature.split_once('(')?;
        let (list, result) = rest.rsplit_once(") ")?;
        let mut parameters: Vec<_> = list.split_terminator(", ").map(Parameter::read).collect::<Option<_>>()?;
        let rest = parameters.pop_if(|_| list.ends_with("..."));
        let (returns, may_return_null) = (read_type(result.trim_end_matches('?'))?, result.ends_with('?'));
        let (is_quick, weight) = (QUICK.contains(&name), if SHARING.contains(&name) { 1 } else { STEP });
        Some((name, Function { parameters, rest, returns, may_return_null, is_quick, weight, body }))
    }

    pub fn parameter(&self, index: usize) -> Option<&Parameter> {
        self.parameters.get(index).or(self.rest.as_ref())
    }

    pub fn run(&self, evaluator: &mut Evaluator<'_>, arguments: &[Value], site: &Site<'_>) -> Outcome {
        match self.body {
            Body::Pure(run) => run(arguments),
            Body::Contextual(run) => run(evaluator, arguments, site),
        }
    }
}

impl Parameter {
    fn read(text: &'static str) -> Option<Parameter> {
        let (name, rest) = text.split_once(' ')?;
        let type_name = rest.trim_end_matches(['?', '~', '*', '!', '.']);
        let ty = read_type(type_name)?;
        let shape = match type_name {
            "any" => None,
            "seq" => Some(Shape::Sequence),
            "obj" => Some(Shape::Object),
            "dict" => Some(Shape::Map),
            "coll" => Some(Shape::Collection),
            _ => Some(Shape::like(&ty)),
        };
        let [takes_null, takes_unknown, takes_untyped, takes_sensitive] =
            ['?', '~', '*', '!'].map(|it| rest.contains(it));
        Some(Parameter { name, ty, shape, takes_null, takes_unknown, takes_untyped, takes_sensitive })
    }
}

fn read_type(text: &str) -> Option<Type> {
    Some(match text.strip_suffix(')').and_then(|text| text.split_once('(')).unwrap_or((text, "")) {
        ("any" | "seq" | "obj" | "dict" | "coll", _) => Type::Dynamic,
        ("string", _) => Type::String,
        ("number", _) => Type::Number,
        ("bool", _) => Type::Bool,
        ("list", element) => Type::list(read_type(element)?),
        ("set", element) => Type::set(read_type(element)?),
        ("map", element) => Type::map(read_type(element)?),
        _ => return None,
    })
}
