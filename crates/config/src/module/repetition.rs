//! `count`, `for_each` and OpenTofu's `enabled`.

use morphscope_cty::{MadeUp, Type, Value, convert, hcl_quote};

use super::ModuleId;
use crate::assume::{Shape, Timing};
use crate::eval::{Evaluator, STEP, Scope, entries};
use crate::hcl::ast::{Block, Expr};
use crate::limits;
use crate::project::MANIFEST;

/// The instances of a resource or a module call.
pub enum Repetition {
    /// It depends on what its `enabled` does.
    Single(MadeUp),
    Disabled,
    Count(usize, MadeUp),
    /// A map, an object or a set of strings.
    Each(Value),
    Failed,
}

impl Repetition {
    /// The address and the scope of each instance.
    pub fn instances(&self, address: &str, id: ModuleId) -> Vec<(String, Scope)> {
        let mut scope = Scope::of(id);
        scope.repetition = match self {
            Repetition::Single(made_up) | Repetition::Count(_, made_up) => *made_up,
            Repetition::Each(collection) => collection.made_up(),
            Repetition::Disabled | Repetition::Failed => MadeUp::NONE,
        };
        let bound = |name: &str, members: Vec<(&str, Value)>| {
            scope.with(
                name.into(),
                Value::object(
                    members.into_iter().map(|(key, it)| (key.into(), it.depending_on(scope.repetition))).collect(),
                ),
            )
        };
        match self {
            Repetition::Single(_) => vec![(address.to_owned(), scope)],
            Repetition::Count(count, _) => (0..*count)
                .map(|index| (format!("{address}[{index}]"), bound("count", vec![("index", Value::number(index))])))
                .collect(),
            Repetition::Each(collection) => (entries(collection).into_iter())
                .map(|(key, value)| {
                    let address = format!("{address}[{}]", hcl_quote(key.as_str().unwrap_or_default()));
                    (address, bound("each", vec![("key", key), ("value", value)]))
                })
                .collect(),
            Repetition::Disabled | Repetition::Failed => Vec::new(),
        }
    }

    /// What a reference to the whole means: the one instance, a tuple of them or an object of them.
    pub fn collect(&self, address: &str, id: ModuleId, mut instance: impl FnMut(String, Scope) -> Value) -> Value {
        let mut values = self.instances(address, id).into_iter().map(|(address, scope)| instance(address, scope));
        match self {
            Repetition::Disabled => Value::null(Type::Dynamic),
            Repetition::Single(_) | Repetition::Failed => values.next().unwrap_or_else(Value::dynamic),
            Repetition::Count(_, made_up) => Value::tuple(values.collect()).depending_on(*made_up),
            Repetition::Each(collection) => {
                let keys = entries(collection).into_iter().map(|(key, _)| key.as_str().unwrap_or_default().into());
                Value::object(keys.zip(values).collect()).depending_on(collection.made_up())
            }
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn repetition(&mut self, address: &str, block: &Block, id: ModuleId) -> Repetition {
        let (name, expr) = match (block.body.get("count"), block.body.get("for_each")) {
            (Some(count), _) => ("count", count),
            (_, Some(each)) => ("for_each", each),
            _ => return self.enabled(address, block, id),
        };
        let reference = format!("{address}.{name}");
        let is_wanted = block.label(0) == MANIFEST || &*block.kind == "module" || self.is_replayed(block);
        let value = self.once(&reference, expr.span, |it| it.checked_repetition(name, &reference, expr, id, is_wanted));
        let count = value.as_number().and_then(|count| usize::try_from(count.to_i64()?).ok());
        match count {
            Some(count) => Repetition::Count(count, value.made_up()),
            None if value.is_known() => Repetition::Each(value),
            None => Repetition::Failed,
        }
    }

    /// A made-up value does not disable anything.
    fn enabled(&mut self, address: &str, block: &Block, id: ModuleId) -> Repetition {
        let Some(expr) = super::lifecycle::argument(block, "enabled") else { return Repetition::Single(MadeUp::NONE) };
        let value =
            self.once(&format!("{address}.enabled"), expr.span, |it| it.eval_as(expr, &Scope::of(id), Shape::Bool));
        match convert(&value, &Type::Bool).ok().and_then(|value| value.as_bool()) {
            _ if !value.made_up().is_none() => Repetition::Single(value.made_up()),
            Some(true) => Repetition::Single(MadeUp::NONE),
            Some(false) => Repetition::Disabled,
            None => {
                let sentence =
                    format!("The `enabled` of `{address}` is not true or false while planning. OpenTofu refuses that.");
                self.leave_unchecked(expr.span, sentence);
                Repetition::Failed
            }
        }
    }

    /// A made-up value must not hide the instances that are wanted, so it cannot be the reason for having none.
    fn checked_repetition(&mut self, name: &str, reference: &str, expr: &Expr, id: ModuleId, is_wanted: bool) -> Value {
        let (shape, check) = match name {
            "count" => (Shape::Number, check_count as fn(&Value) -> Result<Value, Refused>),
            _ => (Shape::Map, check_for_each as _),
        };

        let value =
            self.chosen(reference, expr.span).unwrap_or_else(|| self.eval_as(expr, &Scope::of(id), shape.clone()));
        let is_given = value.made_up().is_none();
        let value = match check(&value) {
            _ if !self.errors.is_empty() => return Value::dynamic(),
            Ok(value) if is_given || !is_wanted || instance_count(&value) > 0 => value,
            Err((summary, detail)) if is_given => return self.error(expr.span, summary, detail),
            _ => {
                let guess = self.stand_in(reference.to_owned(), Timing::Known, expr.span);
                let guess = self.used(guess, expr.span);
                self.fit(guess, shape)
            }
        };
        let count = instance_count(&value);
        self.modules.count = self.modules.count.saturating_add(count);
        if self.modules.count > limits::INSTANCES {
            return self.refuse(expr.span, format!("This makes more than {} instances, the limit.", limits::INSTANCES));
        }
        self.spend(count * STEP * 4, expr.span);
        value
    }
}

fn instance_count(value: &Value) -> usize {
    match value.as_number() {
        Some(count) => count.to_i64().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX),
        None => value.members().count(),
    }
}

type Refused = (&'static str, String);

fn check_count(value: &Value) -> Result<Value, Refused> {
    let refuse = |detail: String| ("Invalid count argument", detail);
    let unsuitable = |cause: &str| refuse(format!("The given \"count\" argument value is unsuitable: {cause}."));
    let count = convert(value, &Type::Number)
        .map_err(|error| ("Incorrect value type", format!("Invalid expression value: {error}.")))?;
    match count.as_number().map(|count| count.to_i64()) {
        _ if count.is_null() => {
            Err(refuse("The given \"count\" argument value is null. An integer is required.".into()))
        }
        None => Err(refuse(
            "The \"count\" value depends on resource attributes that cannot be determined until apply, so Terraform \
             cannot predict how many instances will be created. To work around this, use the -target argument to \
             first apply only the resources that the count depends on."
                .into(),
        )),
        Some(None) => {
            Err(unsuitable("value must be a whole number, between -9223372036854775808 and 9223372036854775807"))
        }
        Some(Some(..0)) => Err(unsuitable("must be greater than or equal to zero")),
        Some(Some(_)) => Ok(count),
    }
}

fn check_for_each(value: &Value) -> Result<Value, Refused> {
    const ARGUMENT: &str = "Invalid for_each argument";
    const UNSUITABLE: &str = "The given \"for_each\" argument value is unsuitable:";
    let ty = value.ty();
    let is_set = matches!(ty, Type::Set(_));
    let unsuitable_set = |cause: String| Err(("Invalid for_each set argument", format!("{UNSUITABLE} {cause}.")));
    if !value.is_known() || is_set && !value.is_wholly_known() {
        Err((ARGUMENT, unknown_keys(is_set)))
    } else if value.is_sensitive() {
        let detail = "Sensitive values, or values derived from sensitive values, cannot be used as for_each \
                      arguments. If used, the sensitive value could be exposed as a resource instance key.";
        Err((ARGUMENT, detail.into()))
    } else if value.is_null() {
        Err((
            ARGUMENT,
            format!("{UNSUITABLE} the given \"for_each\" argument value is null. A map, or set of strings is allowed."),
        ))
    } else if !is_set && !ty.is_mapping() {
        let wanted = "the \"for_each\" argument must be a map, or set of strings";
        Err((ARGUMENT, format!("{UNSUITABLE} {wanted}, and you have provided a value of type {}.", ty.friendly_name())))
    } else if let Some(element) = ty.element().filter(|it| is_set && **it != Type::String && value.depth() > 0) {
        let wanted = "\"for_each\" supports maps and sets of strings";
        unsuitable_set(format!("{wanted}, but you have provided a set containing type {}", element.friendly_name()))
    } else if is_set && value.members().any(Value::is_null) {
        unsuitable_set("\"for_each\" sets must not contain null values".into())
    } else {
        Ok(value.clone())
    }
}

fn unknown_keys(is_set: bool) -> String {
    let (subject, advice) = match is_set {
        true => (
            "set includes values",
            "use a map value where the keys are defined statically in your configuration and where only the values \
             contain apply-time results",
        ),
        false => (
            "map includes keys",
            "define the map keys statically in your configuration and place apply-time results only in the map values",
        ),
    };
    format!(
        "The \"for_each\" {subject} derived from resource attributes that cannot be determined until apply, and so \
         Terraform cannot determine the full set of keys that will identify the instances of this resource.\n\n\
         When working with unknown values in for_each, it's better to {advice}.\n\n\
         Alternatively, you could use the -target planning option to first apply only the resources that the \
         for_each value depends on, and then apply a second time to fully converge."
    )
}
