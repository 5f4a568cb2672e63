//! What one evaluation has spent and read, and why it can end without a value.

use serde_json::Value as Json;

/// The server's limits, for one expression and for all rules of an object. Costs here are counted no lower than the
/// server's, so an expression that stays within them here does so there.
const EXPRESSION_COST: usize = 1_000_000;
const OBJECT_COST: usize = 10_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// The server's evaluation fails too, in these words.
    Error(String),
    /// What the server does is not known. The text is a clause that says why.
    Gap(String),
    /// No operator can absorb this one.
    TooCostly,
    /// A function does not take these arguments. The call makes an error or a gap of it.
    NoOverload,
}

pub type Outcome<T> = Result<T, Stop>;

pub fn error<T>(message: impl Into<String>) -> Outcome<T> {
    Err(Stop::Error(message.into()))
}

pub fn gap<T>(reason: impl Into<String>) -> Outcome<T> {
    Err(Stop::Gap(reason.into()))
}

/// A part of the object on which a result depends.
#[derive(Clone, Copy)]
pub enum Read<'a> {
    Value(&'a Json),
    /// An object, and the field that it lacks.
    Unset(&'a Json, &'a str),
}

#[derive(Default)]
pub struct Context<'a> {
    cost: usize,
    earlier_cost: usize,
    pub reads: Vec<Read<'a>>,
    /// Whether a value was met whose type the server cannot check beforehand. Only then can types clash at run time.
    pub is_dynamic: bool,
}

impl Context<'_> {
    /// Goes on to the object's next expression.
    pub fn restart(&mut self) {
        self.earlier_cost = self.earlier_cost.saturating_add(self.cost.min(EXPRESSION_COST));
        (self.cost, self.is_dynamic) = (0, false);
    }

    /// Work is paid for before it is done, which also bounds memory.
    pub(super) fn charge(&mut self, cost: usize) -> Outcome<()> {
        self.cost = self.cost.saturating_add(cost);
        let is_within = self.cost <= EXPRESSION_COST && self.earlier_cost.saturating_add(self.cost) <= OBJECT_COST;
        if is_within { Ok(()) } else { Err(Stop::TooCostly) }
    }

    pub(super) fn charge_bytes(&mut self, bytes: usize) -> Outcome<()> {
        self.charge(bytes.div_ceil(10))
    }

    /// An error that only a dynamic value can cause in a rule that the server has accepted.
    pub(super) fn type_error<T>(&self, message: String) -> Outcome<T> {
        if self.is_dynamic { error(message) } else { gap(format!("it does not fit the schema's types ({message})")) }
    }
}
