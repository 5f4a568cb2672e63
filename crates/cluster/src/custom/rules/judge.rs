//! One rule at one place: whether it holds, and the server's words if it does not.

use morphscope_cty::{Path, go_quote};
use morphscope_schema::{CelRule, SchemaType};

use super::{Site, places};
use crate::cel::{Context, Program, Read, Stop, Value, compile, typed};
use crate::{RuleFailure, RuleResult};

/// The server falls back on `message` if an expression gives more.
const MOST_MESSAGE_BYTES: usize = 5 * 1024;
const TOO_COSTLY: &str = "it may be past the server's limit on cost";

pub(super) struct Judge<'a> {
    pub context: Context<'a>,
    /// Whether the schema has its defaults, which `/openapi/v2` leaves out.
    pub is_complete: bool,
    /// Why a `messageExpression` could not be evaluated, until that has been reported.
    pub message_gap: Option<String>,
}

impl<'a> Judge<'a> {
    pub fn judge(&mut self, rule: &CelRule, site: Site<'a, '_>, path: &Path) -> RuleResult {
        let program = match compile(&rule.rule) {
            Ok(program) => program,
            Err(why) => return RuleResult::NotEvaluated(why),
        };
        if program.is_transition && site.old.is_none() && !rule.optional_old_self {
            return RuleResult::Skipped;
        }
        self.context.reads.clear();
        let result = self.run(&program, site, path, rule.optional_old_self);
        if !self.is_complete && self.context.reads.iter().any(|read| matches!(read, Read::Unset(..))) {
            return RuleResult::NotEvaluated("it reads an unset field, whose default only the CRD itself has".into());
        }
        let error = match result {
            Ok(Value::Bool(true)) => return RuleResult::Passed { elsewhere: 0 },
            Ok(Value::Bool(false)) if !program.is_transition && site.comparison.is_some_and(|it| it.is_unchanged()) => {
                return RuleResult::Ratcheted;
            }
            Ok(Value::Bool(false) | Value::Null) => None,
            Err(Stop::Error(error)) => Some(error),
            Err(Stop::Gap(why)) => return RuleResult::NotEvaluated(why),
            Err(Stop::TooCostly) => return RuleResult::NotEvaluated(TOO_COSTLY.into()),
            Ok(_) | Err(Stop::NoOverload) => {
                return RuleResult::NotEvaluated("it does not fit the schema's types".into());
            }
        };
        let reads = places::of_reads(&self.context.reads, site.value, site.schema, path);
        let field_path = rule.field_path.as_deref().filter(|_| error.is_none());
        let below = field_path.and_then(|text| places::field_path(text, site.schema)).unwrap_or_default();
        // The server adds a `fieldPath` as one name, even if it starts with a key: `spec.labels.[app]`.
        let names: Vec<_> = [path, &below].into_iter().filter(|it| !it.is_root()).map(places::server_name).collect();
        RuleResult::Failed(Box::new(RuleFailure {
            field: if names.is_empty() { "<nil>".into() } else { names.join(".") },
            message: self.message(rule, error.as_deref(), site, path),
            path: path.join(&below),
            error,
            reads,
            is_transition: program.is_transition && site.old.is_some(),
        }))
    }

    fn run(
        &mut self,
        program: &Program,
        site: Site<'a, '_>,
        path: &Path,
        is_optional: bool,
    ) -> Result<Value<'a>, Stop> {
        self.context.restart();
        let mut read = |json| typed(json, Some(site.schema), path.is_root(), &mut self.context);
        let old = match site.old.filter(|_| program.is_transition).map(&mut read) {
            old if is_optional => old.transpose().map(Value::optional),
            old => old.unwrap_or_else(|| Err(Stop::Error("no such attribute(s): oldSelf".into()))),
        };
        program.run([read(site.value), old], &mut self.context)
    }

    fn message(&mut self, rule: &CelRule, error: Option<&str>, site: Site<'a, '_>, path: &Path) -> String {
        let ty = go_quote(site.schema.ty.map_or("", SchemaType::name));
        let stated = rule.message.as_deref().filter(|message| !message.is_empty());
        let name = stated.unwrap_or(&rule.rule).trim();
        let detail = match error {
            Some(error) if error.starts_with("no such overload") => format!(
                "'{error}': call arguments did not match a supported operator, function or macro signature for rule: {name}"
            ),
            Some(error) => format!("{error} evaluating rule: {name}"),
            None => match self.computed_message(rule, site, path) {
                Some(message) => message,
                None if stated.is_some() => name.to_owned(),
                None => format!("failed rule: {name}"),
            },
        };
        match rule.reason.as_deref().filter(|_| error.is_none()) {
            Some("FieldValueRequired") => format!("Required value: {detail}"),
            Some("FieldValueForbidden") => format!("Forbidden: {detail}"),
            Some("FieldValueDuplicate") => format!("Duplicate value: {ty}"),
            _ => format!("Invalid value: {ty}: {detail}"),
        }
    }

    fn computed_message(&mut self, rule: &CelRule, site: Site<'a, '_>, path: &Path) -> Option<String> {
        let program = match compile(rule.message_expression.as_deref()?) {
            Ok(program) => program,
            Err(why) => return self.lacks_message(why),
        };
        // A message sees `oldSelf` only beside a rule that does, and never as an optional.
        let mut rules = site.schema.validation.iter().flat_map(|validation| &validation.rules);
        let has_old = rules.any(|rule| compile(&rule.rule).is_ok_and(|it| it.is_transition));
        let site = Site { old: site.old.filter(|_| has_old), ..site };
        let text = match self.run(&program, site, path, false) {
            Ok(Value::Text(text)) => text,
            Err(Stop::Gap(why)) if !rule.optional_old_self => return self.lacks_message(why),
            Err(Stop::TooCostly) => return self.lacks_message(TOO_COSTLY.into()),
            _ => return None,
        };
        let text = text.trim();
        (!text.is_empty() && text.len() <= MOST_MESSAGE_BYTES && !text.contains('\n')).then(|| text.to_owned())
    }

    fn lacks_message(&mut self, why: String) -> Option<String> {
        self.message_gap = Some(why);
        None
    }
}
