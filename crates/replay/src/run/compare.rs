//! Compare: what Terraform's checks found, and every leaf behind it.

use morphscope_cty::{Path, Type, Value};
use morphscope_provider::source_span;
use morphscope_terraform::check::{self, Check, DifferenceKind, Inconsistency, Kind, Subject};
use morphscope_trace::words::{a_type, capital, place};
use morphscope_trace::{Effect, Event, Printed, Rule, Stage};

use super::{Ending, Replay, Step};
use crate::describe::describe;

const PROVIDER: &str = "registry.terraform.io/hashicorp/kubernetes";

/// A promise of the provider's that Terraform found broken.
#[derive(Clone, Debug)]
pub struct Breach {
    pub check: Check,
    /// Every leaf that differs. Their paths start at the object: `spec`.
    pub differences: Vec<check::Difference>,
    /// The innermost places at which the types differ, such as a tuple that grew.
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
            let event = Event::new(stage, Rule::Consistent, Path::root(), sentence).effect(Effect::Kept);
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
            Some(Event::new(stage, Rule::TypeChanged, path.clone(), capital(&sentence)).before(was).after(now))
        });
        let leaves = breach.differences.iter().filter(|difference| difference.kind != DifferenceKind::Retyped);
        let leaf_events = leaves.map(|difference| {
            let (was, now) = (difference.planned.as_ref(), difference.actual.as_ref());
            let rule = if difference.reported { Rule::ValueChanged } else { Rule::HiddenDifference };
            let mut event = Event::new(stage, rule, difference.path.clone(), describe(&difference.path, was, now));
            (event.before, event.after) = (was.map(Into::into), now.map(Into::into));
            event
        });
        let mut events: Vec<Event> = type_events.chain(leaf_events).collect();
        if events.is_empty() {
            let sentence = "The two values differ, and Terraform refuses the later one.";
            events.push(Event::new(stage, Rule::ValueChanged, Path::root(), sentence).before(planned).after(actual));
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
            planned.each_difference(actual, &mut |path, was, now| {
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
            differences.iter_mut().for_each(|difference| difference.path = difference.path.tail());
        }
        if found.iter().any(|one| matches!(one.kind, Kind::WrongType { .. })) {
            find_retyped(planned, actual, &mut Path::root(), &mut retyped);
        }
        Breach { check, differences, retyped }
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
    for (step, was, now) in planned.paired_with(actual).into_iter().filter(|_| is_same_shape) {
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
