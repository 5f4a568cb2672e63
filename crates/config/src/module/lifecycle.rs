//! What a `lifecycle` block asks of Terraform itself.

use morphscope_cty::{Path, Step, Value};
use morphscope_syntax::Span;

use crate::eval::{Evaluator, Key, Scope};
use crate::hcl::Text;
use crate::hcl::ast::{Access, Block, Expr, ExprKind};
use crate::project::MANIFEST;
use crate::{Lifecycle, Trigger};

impl Evaluator<'_> {
    /// The message of a `validation` or a `precondition` that is known to fail, and owes that to no assumption.
    pub(super) fn broken_rule<'b>(&mut self, rule: &'b Block, scope: &Scope) -> Option<(&'b Expr, String)> {
        let condition = rule.body.get("condition")?;
        let (holds, errors) = self.eval_caught(condition, scope);
        if holds.as_bool() != Some(false) || !errors.is_empty() || !holds.made_up().is_none() {
            return None;
        }
        let message = self.eval_caught(rule.body.get("error_message")?, scope).0;
        Some((condition, message.as_str().filter(|_| !message.is_sensitive()).unwrap_or_default().trim().to_owned()))
    }

    pub(super) fn check_preconditions(&mut self, resource: &Block, scope: &Scope) {
        for rule in resource.body.blocks_of("lifecycle").flat_map(|it| it.body.blocks_of("precondition")) {
            if let Some((condition, message)) = self.broken_rule(rule, scope) {
                self.error(condition.span, "Resource precondition failed", message);
            }
        }
    }

    /// `own` is what the resource's attributes are planned as, or have become.
    pub(super) fn check_postconditions(&mut self, resource: &Block, own: &Value, scope: &Scope) {
        let scope = scope.with("self".into(), own.clone());
        for rule in postconditions(resource) {
            // A condition that cannot be evaluated fails the run too.
            rule.body.get("condition").into_iter().for_each(|condition| drop(self.eval(condition, &scope)));
            if let Some((condition, message)) = self.broken_rule(rule, &scope) {
                self.error(condition.span, "Resource postcondition failed", message);
            }
        }
    }

    pub(super) fn lifecycle(&mut self, resource: &Block, scope: &Scope) -> Lifecycle {
        let entries = argument(resource, "replace_triggered_by").map(Expr::children).unwrap_or_default();
        let trigger = |entry: &Expr| {
            let (changes, address) = written_reference(entry, |root, accesses| {
                let keys = self.keys(accesses, scope);
                (self.changes(entry, root, &keys, scope), self.address(root, &keys, scope))
            })?;
            let reference = self.source_text(entry.span).trim_matches('"').to_owned();
            let manifest = reference.starts_with(MANIFEST).then(|| address.trim_end_matches(".manifest").to_owned());
            (changes != Some(false)).then_some(Trigger { reference, manifest, is_certain: changes.is_some() })
        };
        Lifecycle {
            triggers: entries.into_iter().filter_map(trigger).collect(),
            is_always_triggered: false,
            ignored: ignored_changes(resource),
            creates_first: flag(resource, "create_before_destroy", true),
            protected: flag(resource, "prevent_destroy", true),
            postcondition: postconditions(resource).next().map(|rule| rule.span),
        }
    }

    /// Whether this run updates or replaces a resource, or changes one attribute of it. That can be told only of a
    /// `terraform_data`. To create it is no change.
    fn changes(&mut self, entry: &Expr, root: &str, keys: &[Key], scope: &Scope) -> Option<bool> {
        let name = format!("{root}.{}", keys.first().filter(|_| root == "terraform_data")?.name()?);
        self.modules.declarations(scope.module?).blocks.get(&name)?;
        self.named(scope.module?, &name, entry.span);
        let (instance, attribute) = keys[1..].split_at(usize::from(matches!(keys.get(1), Some(Key::Index(_)))));
        let address = self.address(&name, instance, scope);

        let is_named =
            |other: &str| other.strip_prefix(&address).is_some_and(|key| key.is_empty() || key.starts_with('['));
        let parts: Vec<Vec<Key>> = match attribute {
            [] => ["input", "triggers_replace"].map(|name| vec![Key::Attr(name.into())]).into(),
            keys => vec![keys.to_vec()],
        };
        let mut changes = Some(false);
        for (address, now) in self.modules.state.iter().filter(|(address, _)| is_named(address)) {
            let Some(before) = self.context.prior.as_ref().and_then(|prior| prior.get(address)) else { continue };
            for keys in &parts {
                let [now, before] =
                    [now, before].map(|it| keys.iter().try_fold(it.clone(), |it, key| key.apply(&it).ok()));
                let json = |value: &Option<Value>| value.as_ref().map(Value::to_json).unwrap_or_default();
                match &now {
                    Some(now) if !now.made_up_within().is_none() => changes = None,
                    _ if now.iter().all(Value::is_wholly_known) && json(&now) == json(&before) => {}
                    _ => return Some(true),
                }
            }
        }
        changes
    }

    /// The arguments of a `terraform_data`, with the prior state's wherever `ignore_changes` says so.
    pub(super) fn ignoring_changes(&self, address: &str, resource: &Block, arguments: Value) -> Value {
        let Some(prior) = self.context.prior.as_ref().and_then(|prior| prior.get(address)) else { return arguments };
        ignored_changes(resource)
            .iter()
            .fold(arguments, |it, (path, _)| morphscope_terraform::ignoring(&it, prior, path))
    }
}

pub fn argument<'a>(resource: &'a Block, name: &str) -> Option<&'a Expr> {
    resource.body.blocks_of("lifecycle").find_map(|lifecycle| lifecycle.body.get(name))
}

/// Where an argument of a block's `lifecycle` is written with this value.
pub fn flag(block: &Block, name: &str, value: bool) -> Option<Span> {
    let has_value = |it: &Value| it.as_bool() == Some(value) || it.as_str() == Some(&value.to_string());
    argument(block, name).filter(|expr| expr.as_literal().is_some_and(has_value)).map(|expr| expr.span)
}

fn postconditions(resource: &Block) -> impl Iterator<Item = &Block> {
    resource.body.blocks_of("lifecycle").flat_map(|it| it.body.blocks_of("postcondition"))
}

pub fn ignored_changes(resource: &Block) -> Vec<(Path, Span)> {
    let Some(list) = argument(resource, "ignore_changes") else { return Vec::new() };
    if written_reference(list, |root, _| root == "all") == Some(true) {
        return vec![(Path::root(), list.span)];
    }
    let step = |access: &Access| match Key::written(access)? {
        Key::Attr(name) => Some(Step::Attr(name)),
        Key::Index(key) => match key.as_number() {
            Some(index) => Some(Step::Index(index.to_i64()?.try_into().ok()?)),
            None => Some(Step::Key(key.as_str()?.into())),
        },
    };
    let path = |root: &str, accesses: &[Access]| Path::attrs([root]).join(&accesses.iter().map_while(step).collect());
    list.children().into_iter().filter_map(|entry| Some((written_reference(entry, path)?, entry.span))).collect()
}

/// Reads a reference that stands for itself and is not evaluated. JSON syntax writes it as a string.
pub fn written_reference<T>(expr: &Expr, read: impl FnOnce(&str, &[Access]) -> T) -> Option<T> {
    let parsed = expr.as_str().and_then(|text| Text::computed(text, expr.span).expression().ok());
    let mut expr = parsed.as_ref().unwrap_or(expr);
    while let ExprKind::Wrapped(inner) = &expr.kind {
        expr = inner;
    }
    match &expr.kind {
        ExprKind::Name(root) => Some(read(root, &[])),
        ExprKind::Traversal(root, accesses) if let ExprKind::Name(root) = &root.kind => Some(read(root, accesses)),
        _ => None,
    }
}
