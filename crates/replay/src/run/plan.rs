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
        let (change, why) = match prior {
            None => (self.plan_new(Action::Create, arguments, target)?, "the state has no such object".to_owned()),
            Some(prior) if prior.is_tainted => {
                (self.plan_new(self.replacement(), arguments, target)?, "the object is tainted".to_owned())
            }
            Some(prior) => self.plan_update(arguments, target, prior)?,
        };
        self.trace.emit(|| {
            let (verb, effect) = match change.action {
                Action::Create => ("to create the object", Effect::Changed),
                Action::Update => ("an update in place", Effect::Changed),
                Action::NoOp => ("nothing", Effect::Kept),
                Action::CreateThenDelete => ("to create a new object before it destroys the old one", Effect::Warning),
                _ => ("to replace the object", Effect::Warning),
            };
            let mut event =
                Event::new(Stage::Plan, Rule::Action, Path::root(), format!("Terraform plans {verb}, as {why}."));
            event.before = Some(prior.map_or(&arguments.manifest, |prior| &prior.stored.object).into());
            event.effect(effect).after(&change.proposal.object).source(self.resource.span)
        });
        Ok(change)
    }

    fn plan_new(&mut self, action: Action, arguments: &Arguments, target: Result<&Target, &NoKind>) -> Step<Change> {
        Ok(Change { action, arguments: arguments.clone(), proposal: self.propose(arguments, target, None)? })
    }

    fn plan_update(
        &mut self,
        written: &Arguments,
        target: Result<&Target, &NoKind>,
        prior: &Prior,
    ) -> Step<(Change, String)> {
        let (in_place, events) = self.aside(|replay| replay.plan_in_place(written, target, prior));
        let forcing = in_place.as_ref().map(|(change, _)| forcing_paths(&change.proposal, prior)).unwrap_or_default();
        let why = match self.order.clone() {
            _ if in_place.is_err() => None,
            Some(order) if !order.action.is_replace() => None,
            _ if !forcing.is_empty() => Some(format!("{} cannot change in place", list(forcing.iter().map(code)))),
            order => order.map(|order| order.why),
        };
        let Some(why) = why else {
            self.trace.extend(events);
            return in_place;
        };
        // A replacement is planned afresh, as a create that ignores nothing. Of the first plan, only the reason for it
        // is shown.
        self.trace.extend(events.into_iter().filter(|event| event.applied == Rule::FreeFormReplaces));
        Ok((self.plan_new(self.replacement(), written, target)?, why))
    }

    fn plan_in_place(
        &mut self,
        written: &Arguments,
        target: Result<&Target, &NoKind>,
        prior: &Prior,
    ) -> Step<(Change, String)> {
        let (arguments, object) = self.ignoring_changes(written, prior);
        // To ignore the manifest of an import leaves none, and so no kind.
        let no_kind = arguments.manifest.is_null().then(|| self.target(&arguments.manifest)).transpose()?;
        let proposal = self.propose(&arguments, no_kind.as_ref().map_or(target, Result::as_ref), Some(prior))?;
        let found = check::planned_attribute("object", true, &prior.stored.object, &object, &proposal.object);
        self.judge(Check::ValidPlan, Vec::from_iter(found), &object, &proposal.object)?;

        let changed = changed_attributes(&arguments, &proposal, prior);
        let (action, why) = match changed.len() {
            0 => (Action::NoOp, "nothing differs from the state".to_owned()),
            1 => (Action::Update, format!("{} differs from the state", list(changed))),
            _ => (Action::Update, format!("{} differ from the state", list(changed))),
        };
        let order = self.order.clone().filter(|order| order.action != action && !order.action.is_replace());
        let (action, why) = order.map_or((action, why), |order| (order.action, order.why));
        Ok((Change { action, arguments, proposal }, why))
    }

    fn propose(
        &mut self,
        arguments: &Arguments,
        target: Result<&Target, &NoKind>,
        prior: Option<&Prior>,
    ) -> Step<Proposal> {
        let server = self.server(arguments);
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
        ("computed_fields", arguments.computed_fields.data() != prior.arguments.computed_fields.data()),
    ];
    let changed = attributes.into_iter().filter(|(_, differs)| *differs).map(|(name, _)| name);
    changed.chain(arguments.settings.changes_from(&prior.arguments.settings)).map(code).collect()
}
