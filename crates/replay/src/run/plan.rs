//! Terraform's side of a plan: it asks the provider, checks the answer, and chooses the action.

use morphscope_cty::{Path, Type, Value};
use morphscope_provider::{Arguments, NoKind, Proposal, Target};
use morphscope_terraform::Action;
use morphscope_terraform::check::{self, Check};
use morphscope_trace::words::{code, list};
use morphscope_trace::{Diagnostic, Effect, Event, Printed, Rule, Stage, Trace};

use super::plan_file::is_unwritable;
use super::{Change, Ending, Prior, Replay, Step};

impl Replay<'_> {
    pub(super) fn plan(
        &mut self,
        arguments: &Arguments,
        target: Result<&Target, &NoKind>,
        prior: Option<&Prior>,
    ) -> Step<Change> {
        let (action, proposal, why) = match prior {
            None => (Action::Create, self.propose(arguments, target, None)?, "the state has no such object".to_owned()),
            Some(prior) if prior.is_tainted => {
                (Action::DeleteThenCreate, self.propose(arguments, target, None)?, "the object is tainted".to_owned())
            }
            Some(prior) => self.plan_update(arguments, target, prior)?,
        };
        self.trace.emit(|| {
            let (verb, effect) = match action {
                Action::Create => ("to create the object", Effect::Changed),
                Action::Update => ("an update in place", Effect::Changed),
                Action::NoOp => ("nothing", Effect::Kept),
                _ => ("to replace the object", Effect::Warning),
            };
            let mut event =
                Event::new(Stage::Plan, Rule::Action, Path::root(), format!("Terraform plans {verb}, as {why}."));
            event.before = Some(prior.map_or(&arguments.manifest, |prior| &prior.stored.object).into());
            event.effect(effect).after(&proposal.object).source(self.resource.span)
        });
        Ok(Change { action, proposal })
    }

    fn plan_update(
        &mut self,
        arguments: &Arguments,
        target: Result<&Target, &NoKind>,
        prior: &Prior,
    ) -> Step<(Action, Proposal, String)> {
        let (proposal, events) = self.aside(|replay| replay.propose(arguments, target, Some(prior)));
        let forcing = proposal.as_ref().map(|proposal| forcing_paths(proposal, prior)).unwrap_or_default();
        if forcing.is_empty() {
            self.trace.extend(events);
            let proposal = proposal?;
            let changed = changed_attributes(arguments, &proposal, prior);
            return Ok(match changed.len() {
                0 => (Action::NoOp, proposal, "nothing differs from the state".to_owned()),
                1 => (Action::Update, proposal, format!("{} differs from the state", list(changed))),
                _ => (Action::Update, proposal, format!("{} differ from the state", list(changed))),
            });
        }
        // A replacement is planned afresh, as a create. Of the first plan, only the reason for it is shown.
        self.trace.extend(events.into_iter().filter(|event| event.applied == Rule::FreeFormReplaces));
        let why = format!("{} cannot change in place", list(forcing.iter().map(code)));
        Ok((Action::DeleteThenCreate, self.propose(arguments, target, None)?, why))
    }

    fn propose(
        &mut self,
        arguments: &Arguments,
        target: Result<&Target, &NoKind>,
        prior: Option<&Prior>,
    ) -> Step<Proposal> {
        let server = self.server();
        let dry_run = |request: &_| target.map_or(Ok(()), |target| server.dry_run(target, request, prior));
        let reply = self.provider(arguments).plan(target, prior.map(|prior| &prior.stored), &dry_run, &mut self.trace);
        let proposal = self.accept(reply)?;
        let before =
            prior.map_or_else(|| Value::null(Type::Dynamic), |prior| prior.stored.manifest.without_sensitive());
        let configured = arguments.manifest.without_sensitive();
        let found = check::planned_attribute("manifest", false, &before, &configured, &proposal.manifest);
        self.judge(Check::ValidPlan, Vec::from_iter(found), &configured, &proposal.manifest)?;
        if is_unwritable(&proposal) {
            let cause = "failed to serialize value: cannot serialize infinity as JSON";
            let error = Diagnostic::error(format!("failed to encode {} in state: {cause}", self.resource.address), "");
            self.print(Printed::new(vec![error], None), Vec::new());
            let event = Event::new(
                Stage::Plan,
                Rule::InfiniteNumber,
                Path::root(),
                "Terraform cannot store an infinite number.",
            );
            self.trace.emit(|| event.effect(Effect::Failure).before(&proposal.object));
            return Err(Ending::Unwritable.into());
        }
        Ok(proposal)
    }

    /// Runs `body` with a trace of its own, and gives its events to the caller to choose from.
    pub(super) fn aside<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> (T, Vec<Event>) {
        let fresh = Trace::new(self.trace.is_on());
        let main = std::mem::replace(&mut self.trace, fresh);
        let result = body(self);
        (result, std::mem::replace(&mut self.trace, main).into_events())
    }
}

/// Those of the provider's replacement paths at which something changes, or may.
fn forcing_paths(proposal: &Proposal, prior: &Prior) -> Vec<Path> {
    let resource = |manifest: &Value, object: &Value| {
        Value::object([("manifest".into(), manifest.clone()), ("object".into(), object.clone())].into())
    };
    let before = resource(&prior.stored.manifest, &prior.stored.object);
    let after = resource(&proposal.manifest, &proposal.object);
    let set = |value: &Value, path: &Path| value.at(path).filter(|value| !value.is_null()).cloned();
    proposal.replace.iter().filter(|path| set(&before, path) != set(&after, path)).cloned().collect()
}

fn changed_attributes(arguments: &Arguments, proposal: &Proposal, prior: &Prior) -> Vec<String> {
    let attributes = [
        ("manifest", proposal.manifest != prior.stored.manifest),
        ("object", proposal.object != prior.stored.object),
        ("computed_fields", arguments.computed_fields.data() != prior.computed_fields.data()),
    ];
    attributes.into_iter().filter(|(_, differs)| *differs).map(|(name, _)| code(name)).collect()
}
