//! The plan that follows a clean apply. If it finds anything to do, it always will.

use morphscope_cty::{Path, Value};
use morphscope_provider::{Arguments, Target, source_span};
use morphscope_report::NextPlan;
use morphscope_terraform::Action;
use morphscope_trace::words::{capital, place, short};
use morphscope_trace::{Effect, Event, Rule, Stage};

use super::lifecycle::Order;
use super::{Change, Ending, Prior, Replay, Step};

#[derive(Clone, Debug)]
pub struct Next {
    pub verdict: NextPlan,
    /// The `object` in the state and in the next plan, where that plan has changes.
    pub objects: Option<[Value; 2]>,
    /// How the next plan fails, if it does.
    pub ending: Ending,
}

impl Next {
    pub(super) fn settled() -> Next {
        Next { verdict: NextPlan::NoChanges, objects: None, ending: Ending::Succeeded }
    }
}

impl Replay<'_> {
    pub(super) fn next_plan(&mut self, target: &Target, applied_with: &Arguments, state: Prior) {
        let arguments = self.resource.afterwards.as_ref().unwrap_or(applied_with);
        // What the next plan prints is no part of this run.
        let mut later = Replay::new(self.cache, self.evidence, self.resource, self.behaviour, self.trace.is_on());
        let lifecycle = &self.resource.lifecycle;
        later.order = lifecycle
            .is_always_triggered
            .then(|| Order { action: Action::DeleteThenCreate, why: "a trigger changes in every run".to_owned() });
        let plan = later.replan(target, arguments, &state);
        self.trace_news(
            later.trace.into_events().into_iter().filter(|event| event.applied != Rule::Action).collect(),
            Stage::NextPlan,
        );
        let next = match plan {
            Ok(Change { action: Action::NoOp, .. }) => Next::settled(),
            Ok(change) => Next {
                verdict: NextPlan::Changes,
                objects: Some([state.stored.object, change.proposal.object]),
                ..Next::settled()
            },
            Err(ending) => Next { verdict: NextPlan::Failed, objects: None, ending: *ending },
        };
        if self.trace.is_on() {
            self.trace_next(&next, &arguments.manifest);
        }
        self.run.next = Some(next);
    }

    fn replan(&mut self, target: &Target, arguments: &Arguments, state: &Prior) -> Step<Change> {
        let reply = self.provider(arguments).check_stored(target, &state.stored.object, &mut self.trace);
        self.accept(reply)?;
        self.plan(arguments, Ok(target), Some(state))
    }

    fn trace_next(&mut self, next: &Next, manifest: &Value) {
        let event = |rule, path: &Path, sentence: String| {
            Event::new(Stage::NextPlan, rule, path.clone(), sentence).source(source_span(manifest, path))
        };
        let Some([stored, planned]) = &next.objects else {
            let settled = event(Rule::Settled, &Path::root(), "The next plan finds nothing to do.".to_owned());
            return self.trace.extend((next.verdict == NextPlan::NoChanges).then(|| settled.effect(Effect::Kept)));
        };
        let earlier = self.trace.events().len();
        stored.each_difference(planned, &mut |path, was, now| {
            let side = |value: Option<&Value>| value.map_or("nothing".to_owned(), short);
            let sentence = format!("{} goes from {} to {} in every plan.", place(path), side(was), side(now));
            let mut event = event(Rule::PerpetualDiff, path, capital(&sentence)).effect(Effect::Warning);
            (event.before, event.after) = (was.map(Into::into), now.map(Into::into));
            self.trace.emit(|| event);
        });
        if self.trace.events().len() == earlier {
            let sentence = "The next plan has changes, although no value of the object differs.".to_owned();
            self.trace.emit(|| {
                event(Rule::PerpetualDiff, &Path::root(), sentence)
                    .effect(Effect::Warning)
                    .before(stored)
                    .after(planned)
            });
        }
    }
}
