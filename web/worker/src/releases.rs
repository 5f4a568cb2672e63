//! The resource on other provider releases.

use morphscope::ReleaseOutcome;
use morphscope_protocol::{CompareReleases, Parting, PartingSide, Release, Sweep, SweepReleases};

use crate::replay::verdict;
use crate::step::step;
use crate::{Answer, Session};

impl Answer for SweepReleases {
    fn answer(self, session: &mut Session) -> Option<Sweep> {
        let scenario = session.replay().focused();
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
    fn answer(self, session: &mut Session) -> Option<Parting> {
        let parting = parting(session, &self.0)?;
        let sides = [0, 1].map(|side| PartingSide {
            version: parting.versions[side].clone(),
            headline: parting.headlines[side].clone(),
            step: parting.step.zip(parting.events[side].as_ref()).map(|(index, event)| step(index, event)),
        });
        Some(Parting { step: parting.step, sides, changes: parting.changes })
    }
}

pub fn parting(session: &mut Session, [one, other]: &[String; 2]) -> Option<morphscope::Parting> {
    let scenario = session.replay().focused();
    session.analyzer.compare_releases(&scenario, one, other).ok()?.into_iter().next()
}
