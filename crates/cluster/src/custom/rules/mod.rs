//! Takes a custom resource through the CEL rules of its schema: a place's own rules first, then those below it.

mod judge;
mod places;

use std::collections::HashMap;

use morphscope_cty::{Path, Step};
use morphscope_schema::{CelRule, Kind, Origin, Schema};
use serde_json::Value as Json;

use self::judge::Judge;
use super::ratchet::{Comparison, OldItems};
use crate::cel::Context;
use crate::pointer::Lenient;
use crate::refusal::Faults;
use crate::{RuleCheck, RuleResult};

/// A rule on the items of a long list is reported for so many of them, besides those that fail.
const PLACES_REPORTED: usize = 5;
const NOT_CHECKED: &str = "some validation rules were not checked because the object was invalid; correct the \
    existing errors to complete validation";

pub fn check(kind: &Kind, root: &Schema, old: Option<&Json>, faults: &mut Faults) {
    if !has_rules(root) {
        return;
    } else if faults.blocks_rules() {
        return faults.invalid_value("", &Json::Null, NOT_CHECKED);
    }
    let value = faults.object;
    let is_complete = !matches!(kind.origin, Origin::OpenApi(_));
    let judge = Judge { context: Context::default(), is_complete, message_gap: None };
    let mut walk = Walk { faults, judge, path: Path::root(), reported: HashMap::new() };
    let comparison = old.map(|old| Comparison::new(value, old, root));
    walk.visit(Site { value, old, schema: root, comparison: comparison.as_ref() });
}

fn has_rules(schema: &Schema) -> bool {
    let mut below = schema.properties.values().chain(&schema.items).chain(schema.values());
    schema.validation.as_ref().is_some_and(|it| !it.rules.is_empty()) || below.any(|it| has_rules(it))
}

/// A place in the object.
#[derive(Clone, Copy)]
struct Site<'a, 'c> {
    value: &'a Json,
    /// What stood here before the update. Items of a list have that only in a map list.
    old: Option<&'a Json>,
    schema: &'a Schema,
    /// That of the nearest place, here or above, that has an old value.
    comparison: Option<&'c Comparison<'a>>,
}

struct Walk<'a, 'f, 'o> {
    faults: &'f mut Faults<'o>,
    judge: Judge<'a>,
    path: Path,
    /// For each rule and sort of result: how often it was met, and the index of its last check.
    reported: HashMap<(*const CelRule, std::mem::Discriminant<RuleResult>), (usize, usize)>,
}

impl<'a> Walk<'a, '_, '_> {
    fn visit(&mut self, site: Site<'a, '_>) {
        if site.value.is_null() {
            return;
        }
        let rules = site.schema.validation.iter().flat_map(|validation| &validation.rules);
        for rule in rules.filter(|rule| !rule.rule.trim().is_empty()) {
            let result = self.judge.judge(rule, site, &self.path);
            self.report(rule, result);
        }
        for (name, value) in site.value.members() {
            let Some(schema) = site.schema.member(name) else { continue };
            let step = if site.schema.property(name).is_some() { Step::Attr } else { Step::Key };
            // The server takes these two as changed, since the old object may have been stored in another version.
            let is_type = self.path.is_root() && ["apiVersion", "kind"].contains(&name.as_str());
            let old = site.old.and_then(|old| old.get(name));
            self.descend(step(name.as_str().into()), Site { value, old, schema, ..site }, !is_type);
        }
        if let Some(schema) = &site.schema.items {
            let old_items = OldItems::new(site.old, site.schema);
            for (index, value) in site.value.items().iter().enumerate() {
                self.descend(Step::Index(index), Site { value, old: old_items.get(value), schema, ..site }, true);
            }
        }
    }

    fn descend(&mut self, step: Step, site: Site<'a, '_>, may_ratchet: bool) {
        let own = site.old.map(|old| Comparison::new(site.value, old, site.schema));
        let comparison = own.as_ref().or(site.comparison).filter(|_| may_ratchet);
        self.path.push(step);
        self.visit(Site { old: site.old.filter(|old| old.is_set()), comparison, ..site });
        self.path.pop();
    }

    fn report(&mut self, rule: &CelRule, result: RuleResult) {
        let (count, last) = self.reported.entry((rule, std::mem::discriminant(&result))).or_default();
        *count += 1;
        if let RuleResult::Failed(failure) = &result {
            self.faults.broken_rule(failure);
            if let Some(why) = self.judge.message_gap.take() {
                self.faults.notes.notice(format!("The server may word its refusal of `{}` differently. The rule's `messageExpression` was not evaluated: {why}.", failure.field));
            }
        } else if *count > PLACES_REPORTED {
            if let RuleResult::Passed { elsewhere } = &mut self.faults.notes.checks[*last].result {
                *elsewhere += 1;
            }
            return;
        }
        let check = RuleCheck { rule: rule.clone(), path: self.path.clone(), result };
        if matches!(check.result, RuleResult::NotEvaluated(_)) && *count == 1 {
            self.faults.notes.notice(check.event().sentence);
        }
        *last = self.faults.notes.checks.len();
        self.faults.notes.checks.push(check);
    }
}
