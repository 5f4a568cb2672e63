//! Input variables.

use morphscope_cty::{MadeUp, Type, Value};
use morphscope_syntax::Span;

use super::ModuleId;
use super::constraint::Constraint;
use crate::ConfigError;
use crate::assume::{Shape, Timing};
use crate::eval::{Evaluator, Scope};
use crate::hcl::ast::{Block, Body};
use morphscope_trace::words::{code, list};

pub fn flag(body: &Body, name: &str) -> Option<bool> {
    body.get(name)?.as_literal()?.as_bool()
}

impl Evaluator<'_> {
    pub(super) fn variable(&mut self, id: ModuleId, name: &str, declaration: Option<&Block>, span: Span) -> Value {
        let reference = format!("{}var.{name}", self.modules.instances[id].prefix);
        let given = self.chosen(&reference, span).or_else(|| self.given(id, name));
        let Some(Block { body, span: declared, .. }) = declaration else {
            return given.unwrap_or_else(|| self.stand_in(reference, Timing::Known, span));
        };
        let constraint = body.get("type").map_or(Constraint::Exact(Type::Dynamic), |it| self.constraint(it));
        let shape = Shape::Typed(constraint.required_type());
        let given = given.filter(|value| !value.is_null() || flag(body, "nullable") != Some(false));
        let is_default = given.is_none();
        let computed = self.project.terragrunt.computed.iter().find(|(input, _)| id == 0 && *input == name);
        computed.inspect(|(_, expr)| self.note_use(expr.span));
        let default = body.get("default").filter(|_| computed.is_none());
        let value = given.or_else(|| default.map(|default| self.eval(default, &Scope::default())));
        let value = value.map(|value| self.fit(value, shape.clone()));
        let converted = match value.as_ref().map(|value| (value, constraint.apply(value))) {
            Some((value, Ok(converted))) => {
                self.spend(value.size(), span);
                self.notes.constrained(&reference, value, &converted);
                converted
            }
            Some((value, Err(error))) if value.made_up_within().is_none() => {
                let at = value.origin().unwrap_or(*declared);
                return match is_default {
                    true => self.error(
                        at,
                        "Invalid default value for variable",
                        format!("This default value is not compatible with the variable's type constraint: {error}."),
                    ),
                    false => {
                        let place = self.place(Span { end: declared.start + 11 + name.len() as u32, ..*declared });
                        let detail =
                            format!("The given value is not suitable for {reference} declared at {place}: {error}.");
                        self.error(at, "Invalid value for input variable", detail)
                    }
                };
            }
            _ => {
                let guess = self.stand_in(reference, Timing::Known, span);
                let guess = self.used(guess, span);
                let guess = self.fit(guess, shape);
                constraint.apply(&guess).unwrap_or(guess)
            }
        };
        let is_empty =
            converted.as_str() == Some("") || !converted.ty().is_primitive() && converted.members().next().is_none();
        if id == 0 && is_default && default.is_some() && converted.is_known() && (converted.is_null() || is_empty) {
            self.modules.blank_defaults.push((format!("var.{name}"), converted.clone()));
        }
        converted.sensitive_if(flag(body, "sensitive") == Some(true))
    }

    /// Whether a variable of the root has no value. Then a caller or a file of values is out of sight, and may set others.
    fn lacks_values(&mut self) -> bool {
        let (project, context) = (self.project, self.context);
        let is_unset = |(reference, block): (&String, &&Block)| {
            let is_given = context.assumptions.contains_key(reference) || context.supplied.contains_key(reference);
            &*block.kind == "variable"
                && block.body.get("default").is_none()
                && !is_given
                && !project.variables.contains_key(block.label(0))
        };
        project.terragrunt.may_set_others
            || *self
                .modules
                .lacks_values
                .get_or_insert_with(|| project.modules[&project.root].blocks.iter().any(is_unset))
    }

    /// A module that is meant to be called can fail by itself on a null or empty default that every caller replaces. Such
    /// defaults are named. While other values are missing too, they are marked, and the failure holds only "if".
    pub(super) fn blame_blank_defaults(&mut self, error: &ConfigError) -> MadeUp {
        let (text, all) = (self.source_text(error.span), self.modules.blank_defaults.iter());
        let is_of_null = error.diagnostic.detail.contains("null");
        let possible = Vec::from_iter(all.filter(|(_, value)| value.is_null() == is_of_null).cloned());
        let mut blamed = Vec::from_iter(possible.iter().filter(|(name, _)| text.contains(name)).cloned());
        if blamed.is_empty() && (is_of_null || error.diagnostic.summary == "Invalid index" && text.contains("local.")) {
            blamed = possible;
        }
        if blamed.is_empty() {
            return MadeUp::NONE;
        } else if self.lacks_values() {
            let marks = blamed.into_iter().take(3).map(|(name, value)| self.stand_ins.mark_for(name, value));
            return marks.fold(MadeUp::NONE, MadeUp::and);
        }
        let (names, blank) =
            (list(blamed.into_iter().map(|(name, _)| code(name))), if is_of_null { "null" } else { "empty" });
        self.notice(format!(
            "The default of {names} is {blank}, and no other value was given. If every caller gives one, assume it."
        ));
        MadeUp::NONE
    }

    /// Checks a variable's `validation` blocks, which themselves refer to it.
    pub(super) fn validate(&mut self, id: ModuleId, address: &str, declaration: &Block, value: &Value) {
        if declaration.body.blocks.is_empty()
            || self.modules.in_progress.iter().any(|name| name.ends_with(" validation"))
        {
            return;
        }
        self.once(&format!("{address} validation"), declaration.span, |it| {
            for rule in declaration.body.blocks_of("validation") {
                if let Some((condition, message)) = it.broken_rule(rule, &Scope::of(id)) {
                    let place = it.place(Span { end: rule.span.start + "validation".len() as u32, ..rule.span });
                    let detail = format!("{message}\n\nThis was checked by the validation rule at {place}.");
                    it.error(value.origin().unwrap_or(condition.span), "Invalid value for variable", detail);
                }
            }

            value.clone()
        });
    }

    /// The value from the caller of a module, or for the root from a `.tfvars` file or a plan.
    fn given(&mut self, id: ModuleId, name: &str) -> Option<Value> {
        match self.modules.instances[id].call.clone() {
            Some((call, scope)) => Some(self.eval(call.body.get(name)?, &scope)),
            None => match self.project.variables.get(name) {
                Some(expr) => Some(self.eval(expr, &Scope::default())),
                None => self.context.supplied.get(&format!("var.{name}")).cloned(),
            },
        }
    }

    /// A place as Terraform prints it: `main.tf:3,1-14`.
    pub fn place(&mut self, span: Span) -> String {
        self.spend(span.start as usize / 32, span);
        let Some(file) = self.project.file_at(span) else {
            return String::new();
        };
        let source = file.source();
        let ((line, column), (last_line, last_column)) =
            (source.line_column(span.start as usize), source.line_column(span.end as usize));
        let end = if line == last_line { last_column.to_string() } else { format!("{last_line},{last_column}") };
        format!("{}:{line},{column}-{end}", source.name)
    }
}
