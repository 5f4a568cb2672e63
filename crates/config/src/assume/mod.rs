//! Stand-ins for what an excerpt refers to and does not define.
//!
//! A stand-in is an ordinary value that the evaluator recognises by its identity. It takes the shape that its use
//! calls for: a list in `concat`, a bool in a condition. Any attribute of it is another stand-in. The user's choice
//! or a value from a plan takes its place.

mod choice;
mod shape;

use std::collections::{BTreeMap, HashMap};

use morphscope_cty::{Data, MadeUp, Name, Path, Step, Type, Value, hcl_quote};
use morphscope_syntax::Span;

pub use choice::split_assumption;
pub use shape::{Shape, WORKSPACE};

use crate::eval::{Evaluator, Key, Phase, STEP, Scope};
use crate::module::Backing;

/// When a missing value is taken to become known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Known,
    /// At apply, like an attribute of a resource that is created in the same run.
    Later,
    /// At apply, because a plan says so.
    Planned,
}

#[derive(Default)]
pub struct StandIns<'a> {
    all: Vec<StandIn<'a>>,
    by_reference: HashMap<String, usize>,
    /// Each value is kept, so that its identity stays its own.
    by_identity: HashMap<usize, (usize, Value)>,
    /// The user's choices that could be read, with their values once they are used.
    choices: HashMap<&'a str, Option<(Value, Span)>>,
    /// The marks that stand for a whole clause, and not for a value.
    clauses: HashMap<String, MadeUp>,
    /// The number in the [`MadeUp`] mark of the first. A later phase goes on after those of the plan.
    pub first_number: usize,
}

struct StandIn<'a> {
    reference: String,
    timing: Timing,
    shape: Shape,
    /// A use or a type has decided the shape, which until then is a guess from the name.
    settled: bool,
    mark: MadeUp,
    value: Value,
    /// Its first use as a value, as opposed to a step on the way to another.
    used_at: Option<Span>,
    backing: Option<Backing<'a>>,
}

impl StandIns<'_> {
    pub fn next_number(&self) -> usize {
        self.first_number + self.all.len()
    }

    fn index_of(&self, value: &Value) -> Option<usize> {
        self.by_identity.get(&value.identity()).map(|(index, _)| *index)
    }

    /// A mark for a value that is no stand-in, and is in doubt all the same.
    pub fn mark_for(&mut self, reference: String, value: Value) -> MadeUp {
        let (timing, shape, mark) = (Timing::Known, Shape::Text, MadeUp::number(self.next_number()));
        self.all.push(StandIn { reference, timing, shape, settled: true, mark, value, used_at: None, backing: None });
        mark
    }

    /// A mark for something that is assumed, in a clause that can follow "if".
    pub fn mark_for_clause(&mut self, clause: String) -> MadeUp {
        let mark =
            self.clauses.get(&clause).copied().unwrap_or_else(|| self.mark_for(clause.clone(), Value::dynamic()));
        *self.clauses.entry(clause).or_insert(mark)
    }

    /// The reference that a value stands in for.
    pub fn reference_of(&self, value: &Value) -> Option<&str> {
        self.index_of(value).map(|index| self.all[index].reference.as_str())
    }

    pub fn is_listed(&self, reference: &str) -> bool {
        self.choices.get(reference).is_some_and(Option::is_some)
            || self.by_reference.get(reference).is_some_and(|&index| self.all[index].used_at.is_some())
    }

    /// The outermost stand-ins within a value.
    pub fn places_in(&self, value: &Value) -> Vec<(Path, String)> {
        let mut found = Vec::new();
        self.find_places(value, &mut Path::root(), &mut found);
        found
    }

    fn find_places(&self, value: &Value, path: &mut Path, found: &mut Vec<(Path, String)>) {
        if let Some(reference) = self.reference_of(value) {
            return found.push((path.clone(), reference.to_owned()));
        }
        for (step, member) in steps(value) {
            path.push(step);
            self.find_places(member, path, found);
            path.pop();
        }
    }

    /// Why a manifest that was made with stand-ins is not worth judging.
    pub fn why_undetermined(&self, manifest: &Value) -> Option<String> {
        let identifying = ["apiVersion", "kind"].map(|name| manifest.get(name));
        let missing = [Some(manifest)].into_iter().chain(identifying).flatten().find_map(|it| self.reference_of(it));
        match missing {
            None if !manifest.is_known() || manifest.made_up().is_none() => None,
            Some(reference) => Some(format!("The manifest's kind comes from `{reference}`, which was not given.")),
            None => (identifying.contains(&None) || manifest.get("metadata").is_none())
                .then(|| "Part of the manifest comes from something that was not given.".to_owned()),
        }
    }
}

/// The members of a value, each with the step that leads to it.
pub fn steps(value: &Value) -> Vec<(Step, &Value)> {
    let step = if value.ty().is_collection() { Step::Key } else { Step::Attr };
    match value.data() {
        Data::Seq(elements) => elements.iter().enumerate().map(|(index, it)| (Step::Index(index), it)).collect(),
        Data::Map(entries) => entries.iter().map(|(name, it)| (step(name.clone()), it)).collect(),
        _ => Vec::new(),
    }
}

impl<'a> Evaluator<'a> {
    /// What to take for a reference that nothing defines.
    pub fn stand_in(&mut self, reference: String, timing: Timing, span: Span) -> Value {
        let known = self
            .outside_value(&reference, span)
            .or_else(|| self.found_in(self.context.prior.as_ref()?, &reference, span));
        known.unwrap_or_else(|| self.new_stand_in(reference, timing, None, span))
    }

    /// A module or a resource, whose attributes are looked up when they are needed.
    pub fn handle(&mut self, reference: String, timing: Timing, backing: Backing<'a>, span: Span) -> Value {
        self.outside_value(&reference, span)
            .unwrap_or_else(|| self.new_stand_in(reference, timing, Some(backing), span))
    }

    /// Stands in for an expression that cannot be computed from what is here.
    pub fn stand_in_for_expression(&mut self, span: Span, scope: &Scope) -> Value {
        const LONGEST: usize = 100;
        let text = match span.range().len() {
            ..=LONGEST => self.source_text(span),
            _ => format!("({})", self.place(span)),
        };
        let reference = format!("{}{text}", self.modules.prefix(scope));
        let value = self.stand_in(reference, Timing::Known, span);
        self.used(value, span)
    }

    /// The least value of a type, for something that nothing here can tell.
    pub fn made_up_value(&mut self, reference: &str, ty: &Type) -> Value {
        let value = match ty {
            Type::String | Type::Dynamic => Value::string(shape::placeholder_text(reference)),
            Type::Number => Value::number(1),
            Type::Bool => Value::bool(false),
            Type::List(_) | Type::Set(_) => Value::new(ty.clone(), Data::Seq(Vec::new())),
            Type::Map(_) => Value::new(ty.clone(), Data::Map(BTreeMap::new())),
            Type::Tuple(_) | Type::Object(_) => Value::null(ty.clone()),
        };
        value.clone().depending_on(self.stand_ins.mark_for(reference.to_owned(), value))
    }

    fn new_stand_in(&mut self, reference: String, timing: Timing, backing: Option<Backing<'a>>, span: Span) -> Value {
        if let Some(&index) = self.stand_ins.by_reference.get(&reference) {
            return self.stand_ins.all[index].value.clone();
        }
        if !self.spend(STEP * 20 + reference.len(), span) {
            return Value::dynamic();
        }
        let expected = self.context.expected.get(&reference).filter(|ty| !ty.is_dynamic()).map(Shape::for_schema);
        let expected = if backing.is_some() { Some(Shape::Object) } else { expected };
        let settled = expected.is_some();
        let shape = expected.or_else(|| Shape::from_name(&reference)).unwrap_or(Shape::Text);
        // In an update, the resources that a manifest refers to most likely exist.
        let exists = self.context.prior.is_some() && self.whole.is_none();
        let timing = if exists && timing == Timing::Later { Timing::Known } else { timing };
        let index = self.stand_ins.all.len();
        self.stand_ins.by_reference.insert(reference.clone(), index);
        let number = self.stand_ins.first_number + index;
        // That a plan leaves a value unknown is a fact.
        let mark =
            if timing == Timing::Planned && self.phase == Phase::Plan { MadeUp::NONE } else { MadeUp::number(number) };
        let value = Value::dynamic();
        self.stand_ins.all.push(StandIn {
            reference,
            timing,
            shape: shape.clone(),
            settled,
            mark,
            value,
            used_at: None,
            backing,
        });
        self.stand_ins.all[index].value = self.shaped(index, &shape, span);
        self.stand_ins.all[index].value.clone()
    }

    /// A new value for a stand-in.
    fn shaped(&mut self, index: usize, shape: &Shape, span: Span) -> Value {
        const KEY: &str = "example";
        let StandIn { reference, timing, .. } = &self.stand_ins.all[index];
        let (reference, timing) = (reference.clone(), *timing);
        let is_pending = timing != Timing::Known && self.phase == Phase::Plan;
        let mut member = |step: String, ty: &Type| {
            let value = self.stand_in(format!("{reference}{step}"), timing, span);
            self.fit(value, Shape::Typed(ty.clone()))
        };
        let value = match shape.ty() {
            Type::String | Type::Dynamic if is_pending => Value::unknown(Type::String),
            Type::String | Type::Dynamic => Value::string(shape::placeholder_text(&reference)),
            Type::Number => Value::number(1),
            Type::Bool => Value::bool(true),
            Type::List(element) | Type::Set(element) => Value::tuple(vec![member("[0]".into(), &element)]),
            Type::Map(element) => {
                Value::object(BTreeMap::from([(KEY.into(), member(format!("[{}]", hcl_quote(KEY)), &element))]))
            }
            Type::Tuple(types) => {
                Value::tuple(types.iter().enumerate().map(|(index, ty)| member(format!("[{index}]"), ty)).collect())
            }
            Type::Object(types) => {
                let attribute = |(name, ty): (&Name, _)| (name.clone(), member(Key::Attr(name.clone()).text(), ty));
                Value::object(types.iter().map(attribute).collect())
            }
        };
        self.stand_ins.by_identity.insert(value.identity(), (index, value.clone()));
        value.depending_on(self.stand_ins.all[index].mark)
    }

    /// Gives a stand-in the shape that its use calls for. Any other value stays as it is.
    pub fn fit(&mut self, value: Value, shape: Shape) -> Value {
        let Some(index) = self.stand_ins.index_of(&value) else { return value };
        let stand_in = &self.stand_ins.all[index];
        let span = value.origin().or(stand_in.used_at).unwrap_or(Span::new(Default::default(), 0..0));
        if shape == Shape::Typed(Type::Dynamic) {
            return value;
        } else if let Some(backing) = stand_in.backing.clone() {
            let (reference, timing) = (stand_in.reference.clone(), stand_in.timing);
            // Of a resource, only what its block sets is known.
            let mark = if matches!(backing, Backing::Body(..)) { stand_in.mark } else { MadeUp::NONE };
            let whole =
                self.all_backed(&backing, &reference, timing, span).with_origin(value.origin()).depending_on(mark);
            self.basis.add_operand(&whole);
            return whole;
        }
        let fitted = if shape.accepts(&stand_in.shape) {
            stand_in.value.clone()
        } else {
            let fitted = self.shaped(index, &shape, span);
            let stand_in = &mut self.stand_ins.all[index];
            if !stand_in.settled {
                (stand_in.shape, stand_in.value) = (shape, fitted.clone());
            }
            fitted
        };
        self.stand_ins.all[index].settled = true;
        fitted.in_place_of(&value)
    }

    /// Shapes a stand-in after a value that it is compared with or could be replaced by.
    pub fn fit_like(&mut self, value: Value, ty: &Type) -> Value {
        match self.stand_ins.index_of(&value).map(|index| &self.stand_ins.all[index]) {
            Some(stand_in) if stand_in.backing.is_none() => self.fit(value, Shape::like(ty)),
            _ => value,
        }
    }

    /// Shapes a stand-in after the attribute that it is the value of.
    pub fn fit_to_name(&mut self, value: Value, name: &str) -> Value {
        let unsettled = self.stand_ins.index_of(&value).filter(|&index| !self.stand_ins.all[index].settled);
        match unsettled.and_then(|_| Shape::from_name(name)) {
            Some(shape) => self.fit(value, shape),
            None => value,
        }
    }

    /// A member of a stand-in or a handle. `None` for any other value.
    pub fn member_of_stand_in(&mut self, value: &Value, key: &Key, span: Span) -> Option<Value> {
        let index = self.stand_ins.index_of(value)?;
        let StandIn { reference, timing, backing, settled, used_at, .. } = &mut self.stand_ins.all[index];
        // What is assumed is the member, and not the whole that was only passed along.
        used_at.take_if(|_| !*settled);
        let before = self.context.prior.as_ref().and_then(|prior| prior.get(reference.as_str())?.get(key.name()?));
        let (reference, timing, backing) = (format!("{reference}{}", key.text()), *timing, backing.clone());
        self.spend(STEP * 4 + reference.len() / 8, span);
        let member = self.outside_value(&reference, span).or_else(|| match key.apply(value) {
            Ok(member) if value.is_known() && member.is_known() => Some(member),
            _ => self.backed(&backing?, key.name()?, &reference, timing, span),
        });
        let member = member.or(before.cloned()).unwrap_or_else(|| self.new_stand_in(reference, timing, None, span));
        Some(member.sensitive_if(value.is_sensitive()))
    }

    /// Notes that a reference ended at this value. If it is a stand-in, that makes it an assumption.
    pub fn used(&mut self, value: Value, span: Span) -> Value {
        self.invented |= self.modules.invented_ids.contains(&value.identity());
        let Some(index) = self.stand_ins.index_of(&value) else { return self.notes.referred(value, span) };
        let stand_in = &mut self.stand_ins.all[index];
        self.invented |= stand_in.timing != Timing::Known && stand_in.backing.is_none();
        match stand_in.backing.clone() {
            Some(backing @ (Backing::Module(_) | Backing::Value(_))) => {
                let (reference, timing) = (stand_in.reference.clone(), stand_in.timing);
                return self.all_backed(&backing, &reference, timing, span);
            }
            Some(Backing::Body(..) | Backing::Read(_)) => {}
            None => {
                stand_in.used_at.get_or_insert(span);
                self.notes.assumed(span, &stand_in.reference, false);
            }
        }

        value.with_origin(Some(span))
    }
}
