//! Which steps of a trace concern a field.

use std::cmp::Reverse;

use morphscope_cty::{Path, Step, Value};
use morphscope_trace::{Effect, Event, Stage, Subject};

/// Where a place lies, seen from a field. The nearest is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Around,
    Inside,
    Same,
}

/// `None` for a place on another branch, and for the whole object. In a type, one element stands for all.
pub fn relation(place: &Path, field: &Path, is_in_type: bool) -> Option<Relation> {
    let agree = |(place, field): (&Step, &Step)| match (place.name(), field.name()) {
        (Some(place), Some(field)) => place == field || is_in_type && &**place == "*",
        (None, None) => place == field || is_in_type,
        _ => false,
    };
    let is_related = !place.is_root() && place.steps().iter().zip(field.steps()).all(agree);
    is_related.then(|| match place.steps().len().cmp(&field.steps().len()) {
        std::cmp::Ordering::Less => Relation::Around,
        std::cmp::Ordering::Equal => Relation::Same,
        std::cmp::Ordering::Greater => Relation::Inside,
    })
}

/// The step of these stages that says most about a field: a surprise in or around it, or else its own last change.
pub fn most_telling(trace: &[Event], stages: &[Stage], field: &Path) -> Option<usize> {
    let rank = |(index, event): (usize, &Event)| {
        let relation = relation(&event.path, field, event.stage == Stage::ResolveType)?;
        let is_surprise = event.effect >= Effect::Warning;
        let counts = match relation {
            Relation::Same => true,
            Relation::Inside => is_surprise,
            Relation::Around => event.effect > Effect::Kept && adds_or_removes(event, field),
        };
        let weight = if is_surprise { event.effect } else { Effect::Kept };
        counts.then_some((weight, relation, event.effect, event.stage, Reverse(index)))
    };
    let in_stages = trace.iter().enumerate().filter(|(_, event)| stages.contains(&event.stage));
    in_stages.filter_map(rank).max().map(|(.., Reverse(index))| index)
}

/// Whether a step around a field makes it appear or vanish. A list that gains an element leaves the others alone.
fn adds_or_removes(event: &Event, field: &Path) -> bool {
    let inside = &field.steps()[event.path.steps().len()..];
    let has_field =
        |subject: &Option<Subject>| matches!(subject, Some(Subject::Value(value)) if at(value, inside).is_some());
    has_field(&event.before) != has_field(&event.after)
}

pub fn at<'a>(value: &'a Value, steps: &[Step]) -> Option<&'a Value> {
    steps.iter().try_fold(value, Value::step)
}

/// The step to open for a field of which a stage says nothing: that of the nearest field around it, or the first.
pub fn nearest(trace: &[Event], stages: &[Stage], field: &Path) -> Option<usize> {
    let in_stages = trace.iter().enumerate().filter(|(_, event)| stages.contains(&event.stage));
    let depth = |event: &Event| {
        let is_around = relation(&event.path, field, event.stage == Stage::ResolveType) >= Some(Relation::Around);
        (is_around || event.path.is_root()).then(|| event.path.steps().len().min(field.steps().len()))
    };
    in_stages.max_by_key(|(index, event)| (depth(event), Reverse(*index))).map(|(index, _)| index)
}
