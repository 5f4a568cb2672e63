//! Expressions to values.
//!
//! As in Terraform, an error does not stop evaluation: it is recorded, and the expression yields an unknown. That
//! matters even without errors to report, since the unused arm of a conditional still lends its type. One
//! [`Evaluator`] serves one phase, and evaluates only what the manifests need.

mod access;
mod basis;
mod call;
mod conditional;
mod equality;
mod loops;
mod operators;
mod scope;
mod template;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use morphscope_cty::{MadeUp, Type, Value, convert};
use morphscope_syntax::{Problem, Span};
use morphscope_trace::Diagnostic;

pub use access::Key;
pub use basis::Basis;
pub use call::UNKNOWN_FUNCTION;
pub use conditional::length_range;
pub use equality::equals;
pub use loops::entries;
pub use scope::Scope;
pub use template::{TextMap, unknown_with_prefix};

use crate::assume::{Shape, StandIns};
use crate::explain::Notes;
use crate::hcl::ast::{Expr, ExprKind};
use crate::module::{Modules, Whole};
use crate::project::Project;
use crate::{ConfigError, Context, Wanted, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Plan,
    Apply,
    /// The plan after the apply.
    NextPlan,
}

/// What one step costs, where reading one member of a value costs 1.
pub const STEP: usize = 10;
const MOST_NOTICES: usize = 50;

pub struct Evaluator<'a> {
    pub project: &'a Project<'a>,
    pub context: &'a Context,
    pub phase: Phase,
    pub modules: Modules<'a>,
    pub stand_ins: StandIns<'a>,
    /// Set in a whole run.
    pub whole: Option<Whole<'a>>,
    pub notes: Notes,
    /// Where the parts of long strings were written, by the string's identity.
    pub text_maps: HashMap<usize, TextMap>,
    /// Errors in the expression at hand. `try` and conditionals drop some.
    pub errors: Vec<ConfigError>,
    /// Errors in what it refers to, which nothing can catch.
    pub upstream_errors: Vec<ConfigError>,
    /// The limit that was passed. From then on, every expression is unknown at once.
    pub refusal: Option<Problem>,
    pub basis: Basis,
    /// A value that the plan leaves unknown was made up.
    pub invented: bool,
    /// A function was called that gives another result on every run.
    pub volatile: bool,
    pub notices: Vec<String>,
    /// What Terraform would read and this evaluation could not.
    pub unchecked: BTreeMap<String, Problem>,
    /// The expressions and blocks that were needed, if [`Context::notes_use`] asks for them.
    pub used: BTreeSet<Span>,
    pub wanted: BTreeSet<Wanted>,
    /// How many `try` or `can` calls, and unused arms, surround the expression at hand.
    pub catching: usize,
    /// The expression at hand raised an error itself, as opposed to one of its operands.
    failed: bool,
    spent: usize,
    nesting: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(project: &'a Project<'a>, context: &'a Context, phase: Phase) -> Evaluator<'a> {
        Evaluator {
            project,
            context,
            phase,
            modules: Modules::new(project),
            stand_ins: StandIns::default(),
            whole: None,
            notes: Notes::new(context.trace && phase == Phase::Plan),
            text_maps: HashMap::new(),
            errors: Vec::new(),
            upstream_errors: Vec::new(),
            refusal: None,
            basis: Basis::default(),
            invented: false,
            volatile: false,
            notices: Vec::new(),
            unchecked: BTreeMap::new(),
            used: BTreeSet::new(),
            wanted: BTreeSet::new(),
            catching: 0,
            failed: false,
            spent: 0,
            nesting: 0,
        }
    }

    pub fn eval(&mut self, expr: &Expr, scope: &Scope) -> Value {
        if !self.spend(STEP, expr.span) || !self.descend(expr.span) {
            return Value::dynamic();
        }
        self.note_use(expr.span);
        let (errors, operands, outer) = (self.errors.len(), self.notes.begin(), self.basis);
        let outer_failed = std::mem::take(&mut self.failed);
        self.basis = outer.for_operand();
        let mut value = self.eval_kind(expr, scope);
        self.ascend();
        let has_failed = std::mem::replace(&mut self.failed, outer_failed);
        if has_failed && self.catching == 0 && !self.basis.of_error(expr).is_none() {
            let error = self.errors.drain(errors..).next();
            value = self.assume_result(expr, &error.map(|it| it.diagnostic.detail).unwrap_or_default(), scope);
        }
        let made_up = self.basis.of_result(expr, &value);
        value = value.depending_on(made_up);
        self.basis = outer;
        self.basis.add_operand(&value);
        if value.origin().is_none() {
            value = value.with_origin(Some(expr.span));
        }
        self.notes.end(operands, expr, &value);
        self.within_limits(value, expr.span)
    }

    /// Evaluates an expression whose use shows what kind of value a missing reference must be.
    pub fn eval_as(&mut self, expr: &Expr, scope: &Scope, shape: Shape) -> Value {
        let value = self.eval(expr, scope);
        self.fit(value, shape)
    }

    /// Evaluates an expression and takes its errors aside.
    pub fn eval_caught(&mut self, expr: &Expr, scope: &Scope) -> (Value, Vec<ConfigError>) {
        let errors = self.errors.len();
        self.catching += 1;
        let value = self.eval(expr, scope);
        self.catching -= 1;
        (value, self.errors.split_off(errors))
    }

    fn eval_kind(&mut self, expr: &Expr, scope: &Scope) -> Value {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Literal(value) => value.clone(),
            ExprKind::Tuple(elements) => self.tuple(elements, scope),
            ExprKind::Object(items) => self.object(items, scope),
            ExprKind::Template(parts) => self.template(parts, span, scope),
            ExprKind::Name(_) => self.traversal(expr, &[], span, scope),
            ExprKind::Wrapped(inner) => self.eval(inner, scope),
            ExprKind::Traversal(root, accesses) => self.traversal(root, accesses, span, scope),
            ExprKind::Call(call) => self.call(call, span, scope),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand, span, scope),
            ExprKind::Binary(operator, operands) => self.binary(*operator, operands, span, scope),
            ExprKind::Conditional(parts) => self.conditional(parts, span, scope),
            ExprKind::For(it) => self.for_expression(it, scope),
        }
    }

    fn tuple(&mut self, elements: &[Expr], scope: &Scope) -> Value {
        let mut values = Vec::with_capacity(elements.len());
        for element in elements {
            values.push(self.eval(element, scope));
        }
        Value::tuple(values)
    }

    fn object(&mut self, items: &[(Expr, Expr)], scope: &Scope) -> Value {
        let (mut attributes, mut known, mut sensitive, mut keys) = (BTreeMap::new(), true, false, MadeUp::NONE);
        for (key, value) in items {
            let (key, value) = (self.object_key(key, scope), self.eval(value, scope));
            keys = keys.and(key.made_up());
            sensitive |= key.is_sensitive();
            match key.as_str() {
                Some(name) => _ = attributes.insert(name.into(), self.fit_to_name(value, name)),
                None => known = false,
            }
        }
        if known { Value::object(attributes).with_sensitive(sensitive) } else { Value::dynamic() }.depending_on(keys)
    }

    fn object_key(&mut self, expr: &Expr, scope: &Scope) -> Value {
        let key = self.eval(expr, scope);
        if key.is_null() {
            return self.error(expr.span, "Null value as key", "Can't use a null value as a key.");
        }
        convert(&key, &Type::String).unwrap_or_else(|error| {
            self.error(expr.span, "Incorrect key type", format!("Can't use this value as a key: {error}."))
        })
    }

    /// Records an error, and gives the value of an expression that failed.
    pub fn error(&mut self, span: Span, summary: &str, detail: impl Into<String>) -> Value {
        self.spend(STEP * 8, span);
        self.failed = true;
        self.errors.push(ConfigError { diagnostic: Diagnostic::error(summary, detail), span });
        Value::dynamic()
    }

    pub fn notice(&mut self, sentence: String) {
        if self.notices.len() < MOST_NOTICES && !self.notices.contains(&sentence) {
            self.notices.push(sentence);
        }
    }

    pub fn leave_unchecked(&mut self, span: Span, sentence: String) {
        self.unchecked.entry(sentence.clone()).or_insert_with(|| Problem::new(span, sentence));
    }

    pub fn note_use(&mut self, span: Span) {
        if self.context.notes_use {
            self.used.insert(span);
        }
    }

    pub fn refuse(&mut self, span: Span, message: String) -> Value {
        self.refusal.get_or_insert_with(|| Problem::new(span, message));
        Value::dynamic()
    }

    /// Charges work to the budget, and says whether to go on.
    pub fn spend(&mut self, cost: usize, span: Span) -> bool {
        self.spent = self.spent.saturating_add(cost);
        if self.spent > limits::STEPS * STEP && self.refusal.is_none() {
            self.refuse(span, format!("Evaluating this takes more than {} steps, the limit.", limits::STEPS));
        }
        self.refusal.is_none()
    }

    /// Enters one more level, if the limit allows. [`Evaluator::ascend`] leaves it.
    pub fn descend(&mut self, span: Span) -> bool {
        if self.nesting == limits::NESTING {
            let limit = limits::NESTING;
            self.refuse(span, format!("Expressions, references and modules nest more than {limit} levels deep here."));
            return false;
        }
        self.nesting += 1;
        true
    }

    pub fn ascend(&mut self) {
        self.nesting -= 1;
    }

    pub fn too_large(&mut self, span: Span) -> Value {
        let (members, megabytes) = (limits::VALUE_SIZE, limits::STRING_BYTES / 1_000_000);
        self.refuse(span, format!("This value is past the limit of {members} members or {megabytes} MB of text."))
    }

    fn within_limits(&mut self, value: Value, span: Span) -> Value {
        if value.size() > limits::VALUE_SIZE {
            self.too_large(span)
        } else if value.depth() > limits::VALUE_DEPTH {
            self.refuse(span, format!("This value is nested more than {} levels deep.", limits::VALUE_DEPTH))
        } else {
            value
        }
    }

    /// The text at a span, on one line.
    pub fn source_text(&self, span: Span) -> String {
        let text = self.project.file_at(span).and_then(|file| file.source().text.get(span.range())).unwrap_or_default();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// An unknown that will not be null, as most operations yield.
pub fn unknown_result(ty: Type) -> Value {
    Value::refined(ty, morphscope_cty::Refinement::NOT_NULL)
}

/// Finding the digits of a fraction or of a huge number takes far longer than a step.
pub fn printing_cost(value: &Value) -> usize {
    match value.as_number() {
        Some(number) if number.to_i64().is_some() => 0,
        Some(number) if number.to_f64().0.is_normal() => STEP * 400,
        Some(_) => STEP * 10_000,
        None => 0,
    }
}

/// Whether a value is sure not to be null.
pub fn never_null(value: &Value) -> bool {
    if value.is_known() { !value.is_null() } else { value.refinement().not_null }
}
