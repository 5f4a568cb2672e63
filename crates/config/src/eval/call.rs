//! Function calls: what Terraform does around every function, and the two that see errors.

use morphscope_cty::{Refinement, Type, Value, convert};
use morphscope_syntax::Span;

use super::{Evaluator, STEP, Scope, printing_cost};
use crate::functions::{self, Failure, Function, Site};
use crate::hcl::ast::{Call, Expr};

pub const UNKNOWN_FUNCTION: &str = "Call to unknown function";
const INVALID_ARGUMENT: &str = "Invalid function argument";

impl Evaluator<'_> {
    pub(super) fn call(&mut self, call: &Call, span: Span, scope: &Scope) -> Value {
        let name = call.name.strip_prefix("core::").unwrap_or(&call.name);
        match (name, &call.arguments[..]) {
            ("try", [_, ..]) => return self.first_success(&call.arguments, span, scope),
            ("can", [only]) => return self.succeeds(only, scope),
            ("convert", [value, ty]) => return self.converted(value, ty, scope),
            ("unknown", arguments) if scope.allows_unknown => return self.unknown_call(arguments, span, scope),
            _ => {}
        }
        let own_name = self.kubernetes_function(name, scope);
        let function = functions::find(own_name.as_deref().unwrap_or(name));
        let Some(function) = function else { return self.missing_function(name, span, scope) };
        if functions::OF_OPENTOFU.contains(&name) && !self.project.is_for_opentofu {
            let proof = "A `.tofu` file or OpenTofu's lock file would show which of them runs this.";
            self.leave_unchecked(span, format!("OpenTofu has `{name}`, and Terraform refuses it. {proof}"));
        }
        match self.arguments_of(function, call, span, scope) {
            Some(arguments) => self.invoke(function, arguments, &Site { call, span, scope }),
            None => Value::dynamic(),
        }
    }

    /// A module calls a provider's functions by the name that it has given the provider.
    fn kubernetes_function(&self, name: &str, scope: &Scope) -> Option<String> {
        let (provider, function) = name.strip_prefix("provider::")?.split_once("::")?;
        let names = &self.modules.declarations(scope.module?).kubernetes_names;
        names.contains(&provider).then(|| format!("provider::kubernetes::{function}"))
    }

    fn missing_function(&mut self, name: &str, span: Span, scope: &Scope) -> Value {
        if name.starts_with("provider::") {
            return self.stand_in_for_expression(span, scope);
        }
        let suggestion =
            functions::nearest(name).map(|other| format!(" Did you mean \"{other}\"?")).unwrap_or_default();
        self.spend(STEP * 100, span);
        self.error_in_text(span, UNKNOWN_FUNCTION, format!("There is no function named \"{name}\".{suggestion}"))
    }

    /// The arguments, converted to the types of their parameters. `None` after an error, or for an unknown `...`.
    fn arguments_of(&mut self, function: &Function, call: &Call, span: Span, scope: &Scope) -> Option<Vec<Value>> {
        let errors = self.errors.len();
        let mut given = Vec::with_capacity(call.arguments.len());
        for (index, expr) in call.arguments.iter().enumerate() {
            if call.expands && index + 1 == call.arguments.len() {
                given.extend(self.expanded(expr, scope)?.into_iter().map(|value| (value, expr.span)));
            } else {
                given.push((self.eval(expr, scope), expr.span));
            }
        }
        let (name, fixed) = (&call.name, function.parameters.len());
        if let Some(missing) = function.parameters.get(given.len()) {
            let least = if function.rest.is_some() { " at least" } else { "" };
            let detail = format!(
                "Function \"{name}\" expects{least} {fixed} argument(s). Missing value for \"{}\".",
                missing.name
            );
            self.error_in_text(span, "Not enough function arguments", detail);
            return None;
        }
        let mut arguments = Vec::with_capacity(given.len());
        for (index, (value, at)) in given.into_iter().enumerate() {
            let Some(parameter) = function.parameter(index) else {
                self.error_in_text(
                    at,
                    "Too many function arguments",
                    format!("Function \"{name}\" expects only {fixed} argument(s)."),
                );
                return None;
            };
            let value = match &parameter.shape {
                Some(shape) => self.fit(value, shape.clone()),
                None => value,
            };
            let reading =
                if function.is_quick && value.depth() > 0 { 0 } else { value.size() * function.weight.min(4) };
            self.spend(STEP + reading + printing_cost(&value), at);
            arguments.push(convert(&value, &parameter.ty).unwrap_or_else(|error| {
                self.error(
                    at,
                    INVALID_ARGUMENT,
                    format!("Invalid value for \"{}\" parameter: {error}.", parameter.name),
                )
            }));
        }
        (self.errors.len() == errors && self.refusal.is_none()).then_some(arguments)
    }

    fn expanded(&mut self, expr: &Expr, scope: &Scope) -> Option<Vec<Value>> {
        let value = self.eval_as(expr, scope, crate::assume::Shape::Sequence);
        let fault = match value.ty() {
            ty if value.is_null() && (ty.is_dynamic() || ty.is_sequence()) => "must not be null",
            ty if ty.is_dynamic() || ty.is_sequence() => {
                let elements = value.as_seq()?.iter();
                return Some(elements.map(|element| element.clone().sensitive_if(value.is_sensitive())).collect());
            }
            _ => "must be of a tuple, list, or set type",
        };
        self.error(
            expr.span,
            "Invalid expanding argument value",
            format!("The expanding argument (indicated by ...) {fault}."),
        );
        None
    }

    fn invoke(&mut self, function: &Function, mut arguments: Vec<Value>, site: &Site<'_>) -> Value {
        let (mut sensitive, mut untyped, mut unknown, mut null) = (false, false, false, None);
        for (index, argument) in arguments.iter_mut().enumerate() {
            let Some(parameter) = function.parameter(index) else { break };
            null = null.or((argument.is_null() && !parameter.takes_null && !untyped).then_some(index));
            untyped |= argument.ty().is_dynamic() && !parameter.takes_untyped;
            unknown |= !argument.is_known() && !parameter.takes_unknown;
            if !parameter.takes_sensitive && argument.contains_sensitive() {
                (sensitive, *argument) = (true, argument.without_sensitive());
            }
        }
        let skipped = (untyped || unknown) && arguments.iter().any(Value::is_sensitive);
        let result = match null {
            Some(index) => Err(Failure::Argument(index, "argument must not be null".into())),
            None if untyped => Ok(Value::dynamic()),
            None if unknown => Ok(Value::unknown(function.returns.clone())),
            None => function.run(self, &arguments, site),
        };
        match result {
            Ok(value) => {
                self.spend(if function.is_quick { 0 } else { value.size() * function.weight }, site.span);
                let value = if function.may_return_null { value } else { not_null(value) };
                // What a function makes of an unknown is its own doing.
                let value = if value.is_known() { value } else { value.with_origin(Some(site.span)) };
                value.sensitive_if(sensitive || skipped)
            }
            Err(failure) => self.report(failure, function, site),
        }
    }

    fn report(&mut self, failure: Failure, function: &Function, site: &Site<'_>) -> Value {
        match failure {
            Failure::Argument(index, cause) => {
                let name = function.parameter(index).map_or("", |parameter| parameter.name);
                let at = site.call.arguments.get(index).map_or(site.span, |argument| argument.span);
                self.error(at, INVALID_ARGUMENT, format!("Invalid value for \"{name}\" parameter: {cause}."))
            }
            Failure::Call(cause) => self.call_failed(&site.call.name, &cause, site.span),
            Failure::TooLarge => self.too_large(site.span),
        }
    }

    fn call_failed(&mut self, name: &str, cause: &str, span: Span) -> Value {
        self.error(span, "Error in function call", format!("Call to function \"{name}\" failed: {cause}."))
    }

    /// `try`. An unknown anywhere in a result might still fail, so then nothing is known, not even the type.
    fn first_success(&mut self, arguments: &[Expr], span: Span, scope: &Scope) -> Value {
        let mut failures = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let (mut value, errors) = self.eval_caught(argument, scope);
            if !errors.is_empty() {
                self.basis.choices = self.basis.choices.and(value.made_up_within());
                failures.extend(errors);
                continue;
            }
            if let Some(fallback) = arguments[index + 1..].last().and_then(Expr::written_type) {
                value = self.fit_like(value, &fallback);
            }
            return if value.is_wholly_known() { value } else { Value::dynamic() };
        }
        let mut cause = "no expression succeeded:\n".to_owned();
        // Finding a line costs a pass over the file, which is only worth it if someone will read the message.
        for error in failures.iter().take(if self.catching == 0 && self.errors.len() < 20 { 20 } else { 0 }) {
            let (diagnostic, place) = (&error.diagnostic, self.place(error.span));
            cause += &format!("- {} (at {place})\n  {}\n", diagnostic.summary, diagnostic.detail);
        }
        self.call_failed("try", &(cause + "\nAt least one expression must produce a successful result"), span)
    }

    /// `can`
    fn succeeds(&mut self, argument: &Expr, scope: &Scope) -> Value {
        match self.eval_caught(argument, scope) {
            (value, errors) if !errors.is_empty() => Value::bool(false).depending_on(value.made_up_within()),
            (value, _) if value.is_wholly_known() => Value::bool(true),
            _ => Value::unknown(Type::Bool),
        }
    }

    /// `convert`, whose second argument is a type.
    fn converted(&mut self, expr: &Expr, ty: &Expr, scope: &Scope) -> Value {
        let constraint = self.constraint(ty);
        let value = self.eval_as(expr, scope, crate::assume::Shape::Typed(constraint.required_type()));
        self.spend(value.size() * 3, expr.span);
        constraint.apply(&value).map(|it| it.with_origin(None)).unwrap_or_else(|error| {
            self.error(expr.span, INVALID_ARGUMENT, format!("Invalid value for \"value\" parameter: {error}."))
        })
    }
}

fn not_null(value: Value) -> Value {
    if value.is_known() || value.ty().is_dynamic() || value.refinement().not_null {
        return value;
    }
    let refinement = Refinement { not_null: true, ..value.refinement().clone() };
    Value::refined(value.ty().clone(), refinement).with_sensitive(value.is_sensitive())
}
