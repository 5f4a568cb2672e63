//! One call from Terraform to the provider: its context while it runs, and its reply.

use morphscope_cty::{Data, Path, Step, Type, Value};
use morphscope_syntax::Span;
use morphscope_trace::words::sentence;
use morphscope_trace::{Diagnostic, Effect, Event, Printed, Rule, Stage, Trace};

use crate::fault::{Failure, Fault};
use crate::release::{Behaviour, Change};
use crate::resolve::Target;
use crate::tftypes::{GoError, Misfit, Order};

/// How many other ways of failing a reply lists at most, and how many orders are drawn to find them.
const MAX_ALTERNATIVES: usize = 16;
const DRAWS: u64 = 40;

/// The provider's answer to one call.
#[derive(Clone, Debug)]
pub struct Reply<T> {
    /// What the call made. A call that reports an error may still have run to its end.
    pub value: Option<T>,
    pub failure: Option<Failure>,
    pub printed: Printed,
    /// What else Go's random map order can make it print.
    pub alternatives: Vec<Printed>,
    /// The call was given up because its values grew beyond what Morphscope replays.
    pub too_large: bool,
}

/// Why a call ends early.
pub(crate) enum Stop {
    /// Its diagnostics say why.
    Reported,
    /// It returns a Go error, for its caller to word. One that nobody words reaches the user as a plugin error.
    Error(GoError),
    Panic(String),
    /// It answers, and Terraform itself panics on reading that.
    TerraformPanic(String),
    TooLarge,
}

pub(crate) type Outcome<T> = Result<T, Stop>;

/// The calls of the plugin protocol, by the names that Terraform prints.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rpc {
    ValidateResourceConfig,
    UpgradeResourceState,
    ImportResourceState,
    ReadResource,
    PlanResourceChange,
    ApplyResourceChange,
}

pub(crate) struct Call<'a> {
    pub behaviour: &'a Behaviour,
    pub order: Order,
    pub stage: Stage,
    /// Where the present walk is.
    pub path: Path,
    target: Option<&'a Target>,
    /// For the spans of events.
    manifest: &'a Value,
    trace: &'a mut Trace,
    diagnostics: Vec<Diagnostic>,
    failure: Option<Failure>,
}

/// What a call needs besides its arguments.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub behaviour: &'a Behaviour,
    pub target: Option<&'a Target>,
    pub manifest: &'a Value,
    pub rpc: Rpc,
    pub stage: Stage,
}

impl Setting<'_> {
    /// Makes the call. If it fails, it is made again in other map orders, untraced, to see what else it can print.
    pub fn call<T>(self, trace: &mut Trace, body: impl Fn(&mut Call<'_>) -> Outcome<T>) -> Reply<T> {
        let mut reply = self.once(Order::Sorted, trace, &body);
        let again = |order| self.once(order, &mut Trace::off(), &body).printed;
        let differs = |order| !again(order).same_words(&reply.printed);
        if reply.failure.is_some() && (differs(Order::Reversed) || differs(Order::Turned)) {
            for printed in (0..DRAWS).map(|seed| again(Order::Drawn(seed))) {
                let is_new = !reply.alternatives.iter().chain([&reply.printed]).any(|seen| seen.same_words(&printed));
                if is_new && printed.is_failure() && reply.alternatives.len() < MAX_ALTERNATIVES {
                    reply.alternatives.push(printed);
                }
            }
        }
        reply
    }

    fn once<T>(self, order: Order, trace: &mut Trace, body: impl Fn(&mut Call<'_>) -> Outcome<T>) -> Reply<T> {
        let Setting { behaviour, target, manifest, stage, .. } = self;
        let (path, diagnostics) = (Path::root(), Vec::new());
        let mut call = Call { behaviour, order, stage, path, target, manifest, trace, diagnostics, failure: None };
        let outcome = body(&mut call);
        let printed = match &outcome {
            Err(Stop::Error(error)) => {
                let detail = format!(
                    "The plugin returned an unexpected error from {}: rpc error: code = Unknown desc = {error}",
                    self.method()
                );
                Printed::new(vec![Diagnostic::error("Plugin error", detail)], None)
            }
            Err(Stop::Panic(message)) => {
                let detail = format!(
                    "The plugin encountered an error, and failed to respond to the {} call. The plugin logs may \
                     contain more details.",
                    self.method()
                );
                Printed::new(vec![Diagnostic::error("Plugin did not respond", detail)], Some(message.clone()))
            }
            Err(Stop::TerraformPanic(message)) => Printed::new(Vec::new(), Some(message.clone())),
            _ => Printed::new(call.diagnostics, None),
        };
        let too_large = matches!(outcome, Err(Stop::TooLarge));
        Reply { value: outcome.ok(), failure: call.failure, printed, alternatives: Vec::new(), too_large }
    }

    fn method(self) -> String {
        let protocol = if self.behaviour.has(Change::ProtocolSix) { "plugin6" } else { "plugin" };
        format!("{protocol}.(*GRPCProvider).{:?}", self.rpc)
    }
}

impl Call<'_> {
    pub fn has(&self, change: Change) -> bool {
        self.behaviour.has(change)
    }

    pub fn is_traced(&self) -> bool {
        self.trace.is_on()
    }

    /// Runs `body` one step further down.
    pub fn at<T>(&mut self, step: Step, body: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = body(self);
        self.path.pop();
        result
    }

    /// Runs `body` at another place in the object.
    pub fn at_path<T>(&mut self, path: Path, body: impl FnOnce(&mut Self) -> T) -> T {
        let here = std::mem::replace(&mut self.path, path);
        let result = body(self);
        self.path = here;
        result
    }

    /// Runs `body` without a trace, for work whose every step would be noise.
    pub fn quietly<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let trace = std::mem::take(self.trace);
        let had_failed = self.failure.is_some();
        let result = body(self);
        *self.trace = trace;
        if let Some(failure) = self.failure.clone().filter(|_| !had_failed) {
            self.trace_failure(&failure);
        }
        result
    }

    /// Traces a decision at the present path. `describe` is given that path as prose, and a blank event to fill.
    pub fn note(&mut self, rule: Rule, effect: Effect, describe: impl FnOnce(&str, Event) -> Event) {
        let Call { stage, ref path, target, manifest, .. } = *self;
        self.trace.emit(|| {
            let blank = Event::new(stage, rule, path.clone(), "").effect(effect);
            let blank =
                blank.source(source_span(manifest, path)).schema(target.and_then(|target| target.span_at(path)));
            describe(&morphscope_trace::words::place(path), blank)
        });
    }

    /// Notes why the call fails at the present path. What is printed for it is the caller's to add.
    pub fn blame(&mut self, fault: Fault) {
        self.blame_at(source_span(self.manifest, &self.path), fault);
    }

    /// As [`Call::blame`], for something that is written outside the manifest.
    pub fn blame_at(&mut self, span: Option<Span>, fault: Fault) {
        let failure = Failure { stage: self.stage, path: self.path.clone(), span, fault };
        self.trace_failure(&failure);
        self.failure.get_or_insert(failure);
    }

    fn trace_failure(&mut self, failure: &Failure) {
        self.at_path(failure.path.clone(), |call| {
            call.note(failure.fault.rule(), Effect::Failure, |_, mut event| {
                let (value, wanted) = failure.fault.subjects();
                (event.before, event.after) = (value.map(Into::into), wanted.map(Into::into));
                event.says(sentence(&failure.clause())).source(failure.span)
            });
        });
    }

    pub fn print(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Prints an error, with which the call is to end.
    pub fn stop(&mut self, summary: impl Into<String>, detail: impl Into<String>) -> Stop {
        self.print(Diagnostic::error(summary, detail));
        Stop::Reported
    }

    /// Gives a Go error the summary under which this part of the provider prints it.
    pub fn word<T>(&mut self, outcome: Outcome<T>, summary: &str) -> Outcome<T> {
        outcome.map_err(|stop| match stop {
            Stop::Error(error) => self.stop(summary, error.text),
            other => other,
        })
    }

    /// Whether `tftypes` would pair a type with these members, at the present path.
    pub fn check_members(&mut self, ty: &Type, data: &Data) -> Result<(), GoError> {
        let Some(misfit) = Misfit::find(ty, data, &mut self.order) else { return Ok(()) };
        let error = misfit.error(self.behaviour, &mut self.order);
        self.at(misfit.step(), |call| call.blame(Fault::Misfit(misfit)));
        Err(error)
    }

    /// Pairs a type with members, if `tftypes` would.
    pub fn try_build(&mut self, ty: &Type, data: Data) -> Result<Value, GoError> {
        self.check_members(ty, &data).map(|()| Value::new(ty.clone(), data))
    }

    /// As [`Call::try_build`], where the provider leaves `tftypes` to panic.
    pub fn build(&mut self, ty: &Type, data: Data) -> Outcome<Value> {
        self.try_build(ty, data).map_err(|error| Stop::Panic(error.text))
    }
}

/// Where a path was written, or else the nearest of its ancestors.
pub fn source_span(manifest: &Value, path: &Path) -> Option<Span> {
    let mut steps = path.steps().iter();
    let along = std::iter::successors(Some(manifest), |value| value.step(steps.next()?));
    along.filter_map(Value::origin).last()
}
