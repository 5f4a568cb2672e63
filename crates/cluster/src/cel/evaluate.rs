//! Runs a compiled expression.

use cel::common::ast::LiteralValue;

use super::compile::{Expr, Loop, LoopKind, Program};
use super::context::{Context, Outcome, Stop, error, gap};
use super::equality::lookup;
use super::library::{sorted_by, to_text};
use super::value::Value;

impl Program {
    /// The variables are `self` and `oldSelf`. One that cannot be read stops only an expression that reads it.
    pub fn run<'a>(&self, variables: [Outcome<Value<'a>>; 2], context: &mut Context<'a>) -> Outcome<Value<'a>> {
        Evaluator { variables: variables.into(), context }.value(&self.root)
    }
}

struct Evaluator<'a, 'c> {
    variables: Vec<Outcome<Value<'a>>>,
    context: &'c mut Context<'a>,
}

impl<'a> Evaluator<'a, '_> {
    fn value(&mut self, expr: &Expr) -> Outcome<Value<'a>> {
        self.context.charge(1)?;
        match expr {
            Expr::Literal(literal) => self.literal(literal),
            Expr::Type(name) => Ok(Value::Type(name)),
            Expr::Variable(slot) => self.variables[*slot].clone(),
            Expr::Field(operand, name) => self.value(operand).and_then(|it| self.index(&it, &Value::text(name), false)),
            Expr::Has(operand, name) => {
                let found = self.value(operand).and_then(|it| self.index(&it, &Value::text(name), true))?;
                Ok(Value::Bool(matches!(found, Value::Optional(Some(_)))))
            }
            Expr::Index(pair, is_optional) => {
                let operand = self.value(&pair[0])?;
                if matches!(operand, Value::Optional(None)) {
                    return Ok(operand);
                }
                self.value(&pair[1]).and_then(|key| self.index(&operand, &key, *is_optional))
            }
            Expr::List(items) => self.list(items),
            Expr::Map(entries) => self.map(entries),
            Expr::Logical(pair, decisive) => decide(pair.iter().map(|operand| self.test(operand)), *decisive),
            Expr::Conditional(parts) => self.test(&parts[0]).and_then(|it| self.value(&parts[if it { 1 } else { 2 }])),
            Expr::Or(pair, unwraps) => match self.value(&pair[0])? {
                Value::Optional(None) => self.value(&pair[1]),
                Value::Optional(Some(value)) if *unwraps => Ok((*value).clone()),
                other => Ok(other),
            },
            Expr::Call(function, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|it| self.value(it)).collect::<Outcome<_>>()?;
                function.call(&arguments, self.context)
            }
            Expr::Loop(a_loop) => self.run_loop(a_loop),
        }
    }

    fn no_overload<T>(&self) -> Outcome<T> {
        self.context.type_error("no such overload".into())
    }

    fn test(&mut self, expr: &Expr) -> Outcome<bool> {
        if let Value::Bool(flag) = self.value(expr)? { Ok(flag) } else { self.no_overload() }
    }

    fn literal(&mut self, literal: &LiteralValue) -> Outcome<Value<'a>> {
        let value = match literal {
            LiteralValue::Null => Value::Null,
            LiteralValue::Boolean(flag) => Value::Bool(**flag),
            LiteralValue::Int(number) => Value::Int(**number),
            LiteralValue::UInt(number) => Value::Uint(**number),
            LiteralValue::Double(number) => Value::Double(**number),
            LiteralValue::String(text) => Value::text(&**text),
            LiteralValue::Bytes(bytes) => Value::Bytes((**bytes).into()),
        };
        self.context.charge(value.bytes() / 100).map(|()| value)
    }

    /// After one optional step, the later ones are optional too.
    fn index(&mut self, operand: &Value<'a>, key: &Value<'a>, is_optional: bool) -> Outcome<Value<'a>> {
        let (found, complaint) = match (operand, key) {
            (Value::Optional(None), _) => return Ok(Value::Optional(None)),
            (Value::Optional(Some(inner)), _) => return self.index(inner, key, true),
            (Value::List(list), Value::Int(index)) => {
                let index = usize::try_from(*index).ok().filter(|index| *index < list.len());
                if index.is_none() {
                    list.size(self.context);
                }
                (index.map(|index| list.get(index, self.context)).transpose()?, "index out of bounds")
            }
            (Value::Map(_), _) | (Value::Object(_), Value::Text(_)) => {
                (lookup(operand, key, self.context)?, "no such key")
            }
            (Value::Null | Value::Int(_) | Value::Text(_), Value::Text(_)) if self.context.is_dynamic => {
                (None, "no such key")
            }
            _ => {
                return gap(format!(
                    "it indexes a value of type {} with one of type {}",
                    operand.type_name(),
                    key.type_name()
                ));
            }
        };
        match found {
            found if is_optional => Ok(Value::optional(found)),
            Some(value) => Ok(value),
            None => error(format!("{complaint}: {}", to_text(key)?)),
        }
    }

    /// An item of a literal. One that is marked with `?` is left out if it has no value.
    fn item(&mut self, expr: &Expr, is_optional: bool) -> Outcome<Option<Value<'a>>> {
        match self.value(expr)? {
            value if !is_optional => Ok(Some(value)),
            Value::Optional(value) => Ok(value.as_deref().cloned()),
            _ => self.no_overload(),
        }
    }

    fn list(&mut self, items: &[(Expr, bool)]) -> Outcome<Value<'a>> {
        self.context.charge(10)?;
        let items: Vec<_> = items.iter().map(|(item, flag)| self.item(item, *flag)).collect::<Outcome<_>>()?;
        Ok(Value::list(items.into_iter().flatten()))
    }

    fn map(&mut self, entries: &[(Expr, Expr, bool)]) -> Outcome<Value<'a>> {
        self.context.charge(30)?;
        let mut made = Vec::new();
        for (key, value, is_optional) in entries {
            let key = self.value(key)?;
            if let Some(value) = self.item(value, *is_optional)? {
                if let Some(earlier) = self.place_of(&key, &made)? {
                    made.remove(earlier);
                }
                made.push((key, value));
            }
        }
        Ok(Value::Map(made.into()))
    }

    fn place_of(&mut self, key: &Value<'a>, entries: &[(Value<'a>, Value<'a>)]) -> Outcome<Option<usize>> {
        let keys: Vec<_> = entries.iter().map(|(key, _)| key.clone()).collect();
        self.context.charge(keys.len() / 10)?;
        super::equality::position(&keys, key, self.context)
    }

    fn run_loop(&mut self, a_loop: &Loop) -> Outcome<Value<'a>> {
        let range = self.value(&a_loop.range)?;
        let keys = match (&range, a_loop.kind) {
            (Value::Optional(None), LoopKind::OptMap | LoopKind::OptFlatMap) => return Ok(range),
            (Value::Optional(Some(value)), LoopKind::OptMap | LoopKind::OptFlatMap) => {
                let result = self.with([Ok((**value).clone())], |this| this.value(&a_loop.body))?;
                return Ok(if a_loop.kind == LoopKind::OptMap { Value::optional(Some(result)) } else { result });
            }
            (Value::List(list), _) => {
                self.context.charge(list.len() / 10)?;
                (0..list.len()).map(Value::count).collect()
            }
            (Value::Map(entries), _) => {
                self.context.charge(entries.len())?;
                entries.iter().map(|(key, _)| key.clone()).collect()
            }
            (Value::Object(object), _) => object.keys(self.context)?,
            _ => return self.context.type_error(format!("got '{}', expected iterable type", go_type(&range))),
        };
        let turns = keys.iter().map(|key| self.turn(a_loop, &range, key));
        if matches!(a_loop.kind, LoopKind::All | LoopKind::Exists) {
            return decide(turns.map(|turn| turn.and_then(truth)), a_loop.kind == LoopKind::Exists);
        }
        let results = gather(turns, a_loop.kind == LoopKind::ExistsOne || matches!(a_loop.body, Expr::Variable(_)))?;
        self.conclude(a_loop.kind, &range, keys, results)
    }

    fn with<T>(
        &mut self,
        variables: impl IntoIterator<Item = Outcome<Value<'a>>>,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.variables.len();
        self.variables.extend(variables);
        let result = run(self);
        self.variables.truncate(outer);
        result
    }

    /// The body's value for one index or key. `None` if the filter leaves it out.
    fn turn(&mut self, a_loop: &Loop, range: &Value<'a>, key: &Value<'a>) -> Outcome<Option<Value<'a>>> {
        // The server's loops also test and update an accumulator, and most of them make a list for each item.
        self.context.charge(if matches!(a_loop.kind, LoopKind::All | LoopKind::Exists | LoopKind::ExistsOne) {
            2
        } else {
            12
        })?;
        let is_list = matches!(range, Value::List(_));
        let first = (a_loop.has_pair || !is_list).then(|| Ok(key.clone()));
        let second = (a_loop.has_pair || is_list).then(|| self.index(range, key, false));
        self.with(first.into_iter().chain(second), |this| match &a_loop.filter {
            Some(filter) if !this.test(filter)? => Ok(None),
            _ => this.value(&a_loop.body).map(Some),
        })
    }

    fn conclude(
        &mut self,
        kind: LoopKind,
        range: &Value<'a>,
        keys: Vec<Value<'a>>,
        results: Vec<Option<Value<'a>>>,
    ) -> Outcome<Value<'a>> {
        match (kind, range) {
            (LoopKind::ExistsOne, _) => {
                let truths: Vec<bool> = results.into_iter().map(truth).collect::<Outcome<_>>()?;
                Ok(Value::Bool(truths.into_iter().filter(|it| *it).count() == 1))
            }
            (LoopKind::List, _) => Ok(Value::list(results.into_iter().flatten())),
            (LoopKind::MapValues, _) => {
                Ok(Value::Map(keys.into_iter().zip(results).filter_map(|(key, value)| Some((key, value?))).collect()))
            }
            (LoopKind::MapEntries, _) => self.merge(results.into_iter().flatten()),
            (LoopKind::SortBy, Value::List(list)) => {
                let items = list.items(self.context)?;
                sorted_by(results.into_iter().flatten().zip(items).collect(), self.context)
            }
            _ => self.no_overload(),
        }
    }

    fn merge(&mut self, maps: impl Iterator<Item = Value<'a>>) -> Outcome<Value<'a>> {
        let mut merged = Vec::new();
        for map in maps {
            let Value::Map(entries) = map else { return gap("it merges maps of the manifest") };
            for (key, value) in entries.iter() {
                if self.place_of(key, &merged)?.is_some() {
                    return error(format!("insert failed: key {} already exists", to_text(key)?));
                }
                merged.push((key.clone(), value.clone()));
            }
        }
        Ok(Value::Map(merged.into()))
    }
}

fn truth(result: Option<Value>) -> Outcome<bool> {
    if let Some(Value::Bool(flag)) = result { Ok(flag) } else { gap("a condition in it is not true or false") }
}

fn go_type(value: &Value) -> &'static str {
    match value {
        Value::Int(_) => "types.Int",
        Value::Text(_) => "types.String",
        _ => "types.Null",
    }
}

/// `&&`, `||`, `all` and `exists`: one decisive operand settles it, whatever has gone wrong in the others. Without
/// one, a gap outranks an error, since the operand behind the gap might have been decisive.
fn decide<'a>(operands: impl Iterator<Item = Outcome<bool>>, decisive: bool) -> Outcome<Value<'a>> {
    let mut stop = None;
    for operand in operands {
        match operand {
            Ok(flag) if flag == decisive => return Ok(Value::Bool(decisive)),
            Ok(_) => {}
            Err(Stop::TooCostly) => return Err(Stop::TooCostly),
            Err(new @ Stop::Gap(_)) if matches!(stop, Some(Stop::Error(_))) => stop = Some(new),
            Err(new) => stop = stop.or(Some(new)),
        }
    }
    stop.map_or(Ok(Value::Bool(!decisive)), Err)
}

/// The results of all turns. Of several errors, `exists_one` and `filter` report the last, and others the first.
fn gather<T>(turns: impl Iterator<Item = Outcome<T>>, reports_last: bool) -> Outcome<Vec<T>> {
    let (mut results, mut stop) = (Vec::new(), None);
    for turn in turns {
        match turn {
            Ok(result) => results.push(result),
            Err(new @ Stop::Error(_)) if reports_last => stop = Some(new),
            Err(new) => return Err(new),
        }
    }
    stop.map_or(Ok(results), Err)
}
