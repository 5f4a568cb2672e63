//! What every stage emits: a [`Trace`] of its decisions, and [`Diagnostic`]s in upstream's words.
//!
//! A stage records an event at the moment it decides, so the trace cannot drift from the result.

mod diagnostic;
mod event;
mod rule;
mod stage;
pub mod words;

pub use diagnostic::{Diagnostic, Printed, Severity, is_terraform_panic};
pub use event::{Effect, Event, Outline, Subject};
pub use rule::Rule;
pub use stage::Stage;

/// The decisions of one run, in order. When off, events are not even built.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    events: Option<Vec<Event>>,
}

impl Trace {
    pub fn new(on: bool) -> Trace {
        Trace { events: on.then(Vec::new) }
    }

    pub fn on() -> Trace {
        Trace::new(true)
    }

    pub fn off() -> Trace {
        Trace::new(false)
    }

    pub fn is_on(&self) -> bool {
        self.events.is_some()
    }

    pub fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event());
        }
    }

    pub fn events(&self) -> &[Event] {
        self.events.as_deref().unwrap_or_default()
    }

    pub fn into_events(self) -> Vec<Event> {
        self.events.unwrap_or_default()
    }
}

impl Extend<Event> for Trace {
    fn extend<I: IntoIterator<Item = Event>>(&mut self, more: I) {
        if let Some(events) = &mut self.events {
            events.extend(more);
        }
    }
}
