//! The names that an expression can see.

use std::rc::Rc;

use morphscope_cty::{MadeUp, Name, Value};

use crate::module::ModuleId;

/// Cloning and extending are O(1).
#[derive(Clone, Default)]
pub struct Scope {
    /// The module whose declarations are in reach. A template, a default and an assumption have none.
    pub module: Option<ModuleId>,
    /// `unknown(…)` is a function here, as it is in an assumption.
    pub allows_unknown: bool,
    /// What the `count` or `for_each` that made this instance depends on.
    pub repetition: MadeUp,
    innermost: Option<Rc<Binding>>,
}

struct Binding {
    name: Name,
    value: Value,
    outer: Option<Rc<Binding>>,
}

impl Scope {
    pub fn of(module: ModuleId) -> Scope {
        Scope { module: Some(module), ..Scope::default() }
    }

    pub fn for_assumption() -> Scope {
        Scope { allows_unknown: true, ..Scope::default() }
    }

    /// The scope of a template, whose variables are the members of a mapping.
    pub fn for_template(variables: Value) -> Scope {
        Scope::default().with("".into(), variables)
    }

    #[must_use]
    pub fn with(&self, name: Name, value: Value) -> Scope {
        Scope { innermost: Some(Rc::new(Binding { name, value, outer: self.innermost.clone() })), ..*self }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        let mut bindings = std::iter::successors(self.innermost.as_deref(), |binding| binding.outer.as_deref());
        bindings.find_map(|binding| match &*binding.name {
            "" => binding.value.get(name),
            bound => (bound == name).then_some(&binding.value),
        })
    }
}
