//! The line that sums a run up.

use morphscope::{Outcome, ResourceReport};
use morphscope_trace::words::count;
use serde::Serialize;

use super::ignores::is_silenced;
use super::{Entry, Level, NOT_CHECKED};

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    /// None where one module was asked for.
    pub modules: Option<usize>,
    failing: usize,
    undetermined: usize,
    ignored: usize,
    applied: usize,
}

impl Tally {
    pub fn of(resources: &[ResourceReport]) -> Tally {
        let mut tally = Tally::default();
        for resource in resources {
            *match resource.outcome {
                Outcome::Applied => &mut tally.applied,
                _ if is_silenced(resource) => &mut tally.ignored,
                Outcome::Undetermined => &mut tally.undetermined,
                _ => &mut tally.failing,
            } += 1;
        }
        tally
    }

    /// With one more module.
    pub fn and(self, module: Tally) -> Tally {
        Tally {
            modules: Some(self.modules.unwrap_or_default() + 1),
            failing: self.failing + module.failing,
            undetermined: self.undetermined + module.undetermined,
            ignored: self.ignored + module.ignored,
            applied: self.applied + module.applied,
        }
    }

    pub fn resources(&self) -> usize {
        self.failing + self.undetermined + self.ignored + self.applied
    }

    /// Such as "2 modules, 3 resources: 1 failing, 2 applied."
    pub fn sentence(&self) -> String {
        let counts = [self.failing, self.undetermined, self.ignored, self.applied];
        let states = counts.into_iter().zip(["failing", "undetermined", "ignored", "applied"]);
        let states = Vec::from_iter(states.filter(|(count, _)| *count > 0).map(|(count, it)| format!("{count} {it}")));
        let modules = self.modules.map(|modules| count(modules, "module") + ", ").unwrap_or_default();
        let colon = if states.is_empty() { "" } else { ": " };
        format!("{modules}{}{colon}{}.", count(self.resources(), "resource"), states.join(", "))
    }

    /// That, and what else was found.
    pub fn with_entries(&self, entries: &[Entry]) -> String {
        let number = |test: fn(&Entry) -> bool| entries.iter().filter(|entry| test(entry)).count();
        let others = [
            (number(|entry| entry.level == Level::Warning), "warning", ""),
            (number(|entry| entry.rule == NOT_CHECKED.id), "part", " not checked"),
            (number(|entry| entry.level == Level::BadInput), "bad input", ""),
        ];
        let others = others.into_iter().filter(|(number, ..)| *number > 0);
        others.fold(self.sentence(), |text, (number, noun, rest)| format!("{text} {}{rest}.", count(number, noun)))
    }
}
