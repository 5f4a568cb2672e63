//! Compare: what Terraform's checks found, and every leaf behind it.

use morphscope_cty::{Data, Path, Step as PathStep, Type, Value};
use morphscope_provider::source_span;
use morphscope_terraform::check::{self, Check, DifferenceKind, Inconsistency, Kind, Subject};
use morphscope_trace::words::{a_type, capital, clipped, place, short};
use morphscope_trace::{Effect, Event, Printed, Stage};

use super::{Ending, Replay, Step};
use crate::Difference;

const PROVIDER: &str = "registry.terraform.io/hashicorp/kubernetes";

/// A promise of the provider's that Terraform found broken.
#[derive(Clone, Debug)]
pub(crate) struct Breach {
    pub check: Check,
    /// Every leaf that differs. Their paths start at the object: `spec`.
    pub differences: Vec<check::Difference>,
    /// The innermost places at which the types part, such as a tuple that grew.
    pub retyped: Vec<Path>,
}

impl Replay<'_> {
    pub(super) fn subject(&self) -> Subject<'_> {
        Subject { address: &self.resource.address, provider: PROVIDER }
    }

    /// Ends the run if a check found anything. `planned` and `actual` are the values that it compared.
    pub(super) fn judge(&mut self, check: Check, found: Vec<Inconsistency>, planned: &Value, actual: &Value) -> Step {
        let (stage, later) = match check {
            Check::ValidPlan => (Stage::Plan, "the manifest that the provider hands back"),
            Check::FinalPlan => (Stage::FinalPlan, "the plan made at apply"),
            Check::Apply => (Stage::Compare, "the result"),
        };
        if found.is_empty() {
            let sentence = capital(&format!("{later} agrees with every value and type that was planned."));
            let event = Event::new(stage, "consistent", Path::root(), sentence).effect(Effect::Kept);
            self.trace.extend((check != Check::ValidPlan).then(|| event.before(planned).after(actual)));
            return Ok(());
        }
        let printed = |diagnostics| Printed::new(diagnostics, None);
        let alternatives = check.alternatives(self.subject(), &found).into_iter().map(printed).collect();
        self.print(printed(check.diagnostics(self.subject(), &found)), alternatives);
        let breach = Breach::new(check, &found, planned, actual);
        if self.trace.is_on() {
            self.trace_breach(&breach, stage, planned, actual);
        }
        Err(Ending::Inconsistent(breach).into())
    }

    fn trace_breach(&mut self, breach: &Breach, stage: Stage, planned: &Value, actual: &Value) {
        let type_events = breach.retyped.iter().filter_map(|path| {
            let (was, now) = planned.at(path).zip(actual.at(path))?;
            let change = match (a_type(was.ty()), a_type(now.ty())) {
                (was, now) if was == now => format!("is still {was}, but its members' types have changed"),
                (was, now) => format!("was planned as {was}, and is now {now}"),
            };
            let sentence =
                format!("{} {change}. Terraform stops at a change of type, and compares no values.", place(path));
            Some(Event::new(stage, "type-changed", path.clone(), capital(&sentence)).before(was).after(now))
        });
        let leaves = breach.differences.iter().filter(|difference| difference.kind != DifferenceKind::Retyped);
        let leaf_events = leaves.map(|difference| {
            let (was, now) = (difference.planned.as_ref(), difference.actual.as_ref());
            let rule = if difference.reported { "value-changed" } else { "hidden-difference" };
            let mut event = Event::new(stage, rule, difference.path.clone(), describe(&difference.path, was, now));
            (event.before, event.after) = (was.map(Into::into), now.map(Into::into));
            event
        });
        let mut events: Vec<Event> = type_events.chain(leaf_events).collect();
        if events.is_empty() {
            let sentence = "The two values differ, and Terraform refuses the later one.";
            events.push(Event::new(stage, "value-changed", Path::root(), sentence).before(planned).after(actual));
        }
        let manifest = self.resource.manifest();
        let target = self.run.target.as_ref();
        self.trace.extend(events.into_iter().map(|event| {
            let source = manifest.and_then(|manifest| source_span(manifest, &event.path));
            let schema = target.and_then(|target| target.span_at(&event.path));
            event.effect(Effect::Failure).source(source).schema(schema)
        }));
    }
}

impl Breach {
    fn new(check: Check, found: &[Inconsistency], planned: &Value, actual: &Value) -> Breach {
        let mut retyped = Vec::new();
        let mut differences = Vec::new();
        if check == Check::ValidPlan {
            each_leaf_pair(planned, actual, &mut |path, was, now| {
                let (planned, actual) = (was.cloned(), now.cloned());
                differences.push(check::Difference {
                    path: path.clone(),
                    planned,
                    actual,
                    kind: DifferenceKind::Changed,
                    reported: false,
                });
            });
        } else {
            differences = check::differences(&Path::attrs(["object"]), planned, actual, found);
            differences
                .iter_mut()
                .for_each(|difference| difference.path = difference.path.steps()[1..].iter().cloned().collect());
        }
        if found.iter().any(|one| matches!(one.kind, Kind::WrongType { .. })) {
            find_retyped(planned, actual, &mut Path::root(), &mut retyped);
        }
        Breach { check, differences, retyped }
    }

    pub fn report(&self, manifest: Option<&Value>) -> Vec<Difference> {
        let report =
            |one: &check::Difference| difference(&one.path, one.planned.as_ref(), one.actual.as_ref(), manifest);
        self.differences.iter().map(report).collect()
    }
}

fn find_retyped(planned: &Value, actual: &Value, path: &mut Path, found: &mut Vec<Path>) {
    if actual.ty().conforms_to(planned.ty()) {
        return;
    }
    let earlier = found.len();
    let is_same_shape = match (planned.ty(), actual.ty()) {
        (Type::Tuple(was), Type::Tuple(now)) => was.len() == now.len(),
        (Type::Object(was), Type::Object(now)) => was.keys().eq(now.keys()),
        (was, now) => was.kind() == now.kind(),
    };
    for (step, was, now) in paired_members(planned, actual).into_iter().filter(|_| is_same_shape) {
        if let Some((was, now)) = was.zip(now) {
            path.push(step);
            find_retyped(was, now, path, found);
            path.pop();
        }
    }
    if found.len() == earlier {
        found.push(path.clone());
    }
}

type Pair<'a> = (PathStep, Option<&'a Value>, Option<&'a Value>);

/// The members of two sequences or of two mappings, side by side. Other values have none.
fn paired_members<'a>(one: &'a Value, other: &'a Value) -> Vec<Pair<'a>> {
    match (one.data(), other.data()) {
        (Data::Seq(left), Data::Seq(right)) => (0..left.len().max(right.len()))
            .map(|index| (PathStep::Index(index), left.get(index), right.get(index)))
            .collect(),
        (Data::Map(left), Data::Map(right)) => {
            let is_map = [one, other].iter().any(|value| matches!(value.ty(), Type::Map(_)));
            let step = if is_map { PathStep::Key } else { PathStep::Attr };
            let names = left.keys().chain(right.keys().filter(|name| !left.contains_key(*name)));
            names.map(|name| (step(name.clone()), left.get(name), right.get(name))).collect()
        }
        _ => Vec::new(),
    }
}

/// Calls `visit` at every leaf where two values differ, whatever their types. An unknown equals only an unknown.
pub(crate) fn each_leaf_pair(
    one: &Value,
    other: &Value,
    visit: &mut impl FnMut(&Path, Option<&Value>, Option<&Value>),
) {
    fn walk(
        one: Option<&Value>,
        other: Option<&Value>,
        path: &mut Path,
        visit: &mut impl FnMut(&Path, Option<&Value>, Option<&Value>),
    ) {
        match one.zip(other).map(|(one, other)| (one, other, one.data(), other.data())) {
            Some((one, other, ..)) if one.ptr_eq(other) => {}
            Some((one, other, Data::Seq(_), Data::Seq(_)) | (one, other, Data::Map(_), Data::Map(_))) => {
                for (step, one, other) in paired_members(one, other) {
                    path.push(step);
                    walk(one, other, path, visit);
                    path.pop();
                }
            }
            Some((_, _, one, other)) if one == other => {}
            _ => visit(path, one, other),
        }
    }
    walk(Some(one), Some(other), &mut Path::root(), visit);
}

/// Where two values differ, whatever their types, for the report. `say` words each from its place and both sides.
pub(crate) fn value_differences(
    planned: &Value,
    actual: &Value,
    manifest: Option<&Value>,
    say: impl Fn(&str, &str, &str) -> String,
) -> Vec<Difference> {
    let mut differences = Vec::new();
    each_leaf_pair(planned, actual, &mut |path, planned, actual| {
        let sentence = capital(&say(&place(path), &side(planned), &side(actual)));
        differences.push(Difference { sentence, ..difference(path, planned, actual, manifest) });
    });
    differences
}

fn side(value: Option<&Value>) -> String {
    match value {
        Some(value) if value.is_known() => short(value),
        Some(_) => "unknown".to_owned(),
        None => "absent".to_owned(),
    }
}

fn difference(path: &Path, planned: Option<&Value>, actual: Option<&Value>, manifest: Option<&Value>) -> Difference {
    let shown = |value: Option<&Value>| value.map(|value| clipped(without_unset(value), 400));
    Difference {
        path: path.to_string(),
        planned: shown(planned),
        actual: shown(actual),
        sentence: describe(path, planned, actual),
        span: manifest.and_then(|manifest| source_span(manifest, path)),
    }
}

fn describe(path: &Path, planned: Option<&Value>, actual: Option<&Value>) -> String {
    let here = place(path);
    let shown = |value: Option<&Value>| side(value.map(without_unset).as_ref());
    let is_retyped = |(was, now): &(&Value, &Value)| {
        !was.is_known() && !now.ty().conforms_to(was.ty()) || was.ty() != now.ty() && was.to_json() == now.to_json()
    };
    capital(&match planned.zip(actual).filter(is_retyped) {
        Some((was, now)) => format!("{here} was planned as {}, and is now {}.", a_type(was.ty()), a_type(now.ty())),
        None if planned.is_none() => format!("{here} was not planned, and is now {}.", shown(actual)),
        None if actual.is_none() => format!("{here} was planned as {}, and is now gone.", shown(planned)),
        None => format!("{here} was planned as {}, and is now {}.", shown(planned), shown(actual)),
    })
}

/// An object without the attributes that only the schema gave it, which would bury the few that are set.
fn without_unset(value: &Value) -> Value {
    let is_set = |member: &Value| match member.data() {
        Data::Null | Data::Unknown => false,
        Data::Map(members) => !members.is_empty() || member.ty().is_collection(),
        _ => true,
    };
    let trimmed = value.map_members(without_unset);
    match trimmed.as_map().filter(|_| trimmed.ty().attributes().is_some()) {
        Some(members) => Value::object(
            members
                .iter()
                .filter(|(_, member)| is_set(member))
                .map(|(name, member)| (name.clone(), member.clone()))
                .collect(),
        ),
        None => trimmed,
    }
}
