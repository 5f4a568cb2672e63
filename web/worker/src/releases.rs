//! The resource on other provider releases.

use morphscope::{Options, ReleaseOutcome, Scenario};
use morphscope_protocol::{CompareReleases, FirstDifference, Release, ReleaseSide, Sweep, SweepReleases};

use crate::replay::{Replay, verdict};
use crate::step::step;
use crate::{Answer, Session};

impl Answer for SweepReleases {
    fn answer(self, session: &mut Session) -> Option<Sweep> {
        let scenario = on_any_release(session);
        let sweep = session.analyzer.sweep(&scenario).into_iter().next()?;
        let release = |outcome: ReleaseOutcome| Release {
            verdict: verdict(outcome.outcome, outcome.message.as_deref().filter(|_| outcome.panics), outcome.next_plan),
            version: outcome.version,
            message: outcome.message,
            source_only: outcome.source_only,
        };
        Some(Sweep { summary: sweep.summary, releases: sweep.releases.into_iter().map(release).collect() })
    }
}

impl Answer for CompareReleases {
    fn answer(self, session: &mut Session) -> Option<FirstDifference> {
        let difference = first_difference(session, &self.0)?;
        let sides = [0, 1].map(|side| ReleaseSide {
            version: difference.versions[side].clone(),
            headline: difference.headlines[side].clone(),
            step: difference.step.zip(difference.events[side].as_ref()).map(|(index, event)| step(index, event)),
        });
        Some(FirstDifference { step: difference.step, sides, changes: difference.changes })
    }
}

pub fn first_difference(session: &mut Session, [one, other]: &[String; 2]) -> Option<morphscope::FirstDifference> {
    let scenario = on_any_release(session);
    session.analyzer.compare_releases(&scenario, one, other).ok()?.into_iter().next()
}

/// What is inferred from an error can depend on the chosen release. Choosing one must not change how the others fare.
fn on_any_release(session: &mut Session) -> Scenario {
    let replay = session.replay();
    if session.scenario.release.is_none() || replay.explanation.errors.is_empty() {
        return replay.focused();
    }
    let mut open = session.scenario.clone();
    (open.release, open.resource) = (None, replay.focused().resource);
    Replay::of(&session.analyzer, &open, &session.edits, Options::verdict_only()).focused()
}
