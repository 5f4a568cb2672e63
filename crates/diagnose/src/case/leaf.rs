//! One place at which a later value breaks the plan.

use std::collections::HashMap;

use morphscope_cluster::{Change, Rule};
use morphscope_cty::{Path, Step, Type, Value};
use morphscope_replay::Breach;
use morphscope_report::{Provenance, Role};
use morphscope_terraform::check::{Check, Difference, DifferenceKind};
use serde_json::Value as Json;

use crate::case::Case;
use crate::cause::Cause;
use crate::finding::Finding;

pub struct Leaf<'a> {
    pub path: Path,
    /// `None` where that side has no such place.
    pub planned: Option<Value>,
    pub actual: Option<Value>,
    /// What the cluster did here, if the difference is its work.
    pub change: Option<&'a Change>,
    /// The types differ here, and not only the values.
    pub changes_type: bool,
    /// Set where the leaf is a whole list, whose elements no longer line up.
    pub list_change: Option<ListChange>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListChange {
    Resized { from: usize, to: usize },
    Reordered,
}

impl<'a> Leaf<'a> {
    pub fn all(case: &Case<'a>, breach: &Breach) -> Vec<Leaf<'a>> {
        let is_result = breach.check == Check::Apply;
        let mut lists = Lists { case, known: HashMap::new(), leaves: Vec::new() };
        for difference in &breach.differences {
            let Difference { path, planned, actual, kind, .. } = difference;
            // A computed field is unknown as a whole, so only the cluster's changes show what broke its type.
            let is_opaque = is_result && planned.as_ref().is_some_and(|planned| !planned.is_known());
            let reshaping: Vec<&Change> = match is_opaque && case.sent(path).is_some() {
                true => case.changes_under(path).into_iter().filter(|change| reshapes(case, change)).collect(),
                false => Vec::new(),
            };
            for change in &reshaping {
                let [planned, actual] = [&change.before, &change.after].map(|side| side.as_ref().map(Value::from_json));
                lists.add(Leaf {
                    change: Some(change),
                    changes_type: true,
                    ..Leaf::new(&change.path, planned, actual)
                });
            }
            if reshaping.is_empty() {
                let change = case.change_at(path).filter(|_| is_result);
                let is_reshaped = planned.as_ref().map(Value::ty) != actual.as_ref().map(Value::ty);
                let changes_type = *kind == DifferenceKind::Retyped || is_reshaped && is_typed_by_content(case, path);
                lists.add(Leaf { change, changes_type, ..Leaf::new(path, planned.clone(), actual.clone()) });
            }
        }
        lists.leaves
    }

    /// Where the next plan differs from the state, which is the `actual` side. The root stands for anything else.
    pub fn between([stored, planned]: &[Value; 2]) -> Vec<Leaf<'a>> {
        let mut leaves = Vec::new();
        stored.each_difference(planned, &mut |path, stored, planned| {
            leaves.push(Leaf::new(path, planned.cloned(), stored.cloned()))
        });
        if leaves.is_empty() { vec![Leaf::new(&Path::root(), None, None)] } else { leaves }
    }

    fn new(path: &Path, planned: Option<Value>, actual: Option<Value>) -> Leaf<'a> {
        Leaf { path: path.clone(), planned, actual, change: None, changes_type: false, list_change: None }
    }

    /// The later side has no value here.
    pub fn is_gone(&self) -> bool {
        self.actual.as_ref().is_none_or(Value::is_null)
    }

    pub fn has_rule(&self, rules: &[Rule]) -> bool {
        self.change.is_some_and(|change| rules.contains(&change.rule))
    }

    /// Who made the change, as the subject of a sentence.
    pub fn actor(&self, case: &Case<'_>) -> &'static str {
        // An error proves that something has made the change, and not that a webhook has.
        let is_supposed =
            case.scenario.inputs.iter().any(|it| it.role == Role::Webhook && it.provenance == Provenance::Inferred);
        match self.change.map(|change| change.rule) {
            Some(rule) if rule.is_webhook() && is_supposed => "the cluster",
            Some(rule) if rule.is_webhook() => "a webhook",
            Some(Rule::Unexplained) | None => "the cluster",
            Some(_) => "the API server",
        }
    }

    /// A finding at this leaf, with the cluster's reason and step.
    pub fn finding(&self, case: &Case<'_>, cause: &'static Cause, title: String) -> Finding {
        let step = self.change.and_then(|change| case.step(&change.path, &[change.rule]));
        Finding::new(cause, &self.path, title).at_step(step).shown_by(self.change.map(|change| change.reason.clone()))
    }
}

/// Whether a member's presence or kind is part of the type that holds it.
fn is_typed_by_content(case: &Case<'_>, path: &Path) -> bool {
    let parent = path.parent().and_then(|parent| case.wanted(&parent));
    case.free_form(path).is_some() || matches!(parent, Some(Type::Tuple(_)))
}

fn reshapes(case: &Case<'_>, change: &Change) -> bool {
    let kind = |side: &Option<Json>| side.as_ref().map(std::mem::discriminant);
    let is_whole_tuple = matches!(case.wanted(&change.path), Some(Type::Tuple(_)));
    kind(&change.before) != kind(&change.after) && (is_whole_tuple || is_typed_by_content(case, &change.path))
}

/// Gathers leaves, and gives a list that was resized or reordered one leaf in place of all that it shifted.
struct Lists<'a, 'b> {
    case: &'b Case<'a>,
    known: HashMap<Path, Option<ListChange>>,
    leaves: Vec<Leaf<'a>>,
}

impl<'a> Lists<'a, '_> {
    fn add(&mut self, leaf: Leaf<'a>) {
        let has_own_change = !matches!(leaf.path.last(), Some(Step::Index(_)))
            && leaf.change.is_some_and(|change| change.path.loose() == leaf.path.loose());
        for list in leaf.path.prefixes() {
            match self.list_change(&list) {
                Some(ListChange::Resized { .. }) if has_own_change => {}
                Some(_) => return,
                None => {}
            }
        }
        self.leaves.push(leaf);
    }

    /// The first question about a list also adds its leaf.
    fn list_change(&mut self, path: &Path) -> Option<ListChange> {
        let case = self.case;
        let (sent, stored) = case.sent(path)?.as_array().zip(case.stored(path)?.as_array())?;
        *self.known.entry(path.clone()).or_insert_with(|| {
            let list_change = compare(sent, stored)?;
            let changes = case.changes_under(path);
            let of_element = changes.iter().find(|change| change.path.steps().len() == path.steps().len() + 1);
            let side = |value: Option<&Value>| value.and_then(|value| value.at(path)).cloned();
            self.leaves.push(Leaf {
                path: path.clone(),
                planned: side(case.run.final_plan.as_ref().map(|plan| &plan.proposal.morphed)),
                actual: side(case.run.applied.as_ref()),
                change: of_element.or(changes.first()).copied(),
                changes_type: list_change != ListChange::Reordered
                    && matches!(case.wanted(path), Some(Type::Tuple(_) | Type::Dynamic)),
                list_change: Some(list_change),
            });
            Some(list_change)
        })
    }
}

fn compare(sent: &[Json], stored: &[Json]) -> Option<ListChange> {
    if sent.len() != stored.len() {
        return Some(ListChange::Resized { from: sent.len(), to: stored.len() });
    }
    let identities =
        |elements: &[Json]| elements.iter().map(|it| it.get("name").unwrap_or(it).to_string()).collect::<Vec<_>>();
    let (mut sent, mut stored) = (identities(sent), identities(stored));
    let is_moved = sent != stored;
    sent.sort_unstable();
    stored.sort_unstable();
    (is_moved && sent == stored).then_some(ListChange::Reordered)
}
