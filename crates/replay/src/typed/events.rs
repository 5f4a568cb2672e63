//! The trace of a typed resource: Terraform's steps, around those that its arguments and its provider have left.

use morphscope_config::{ConfigError, Found, Record};
use morphscope_cty::{Path, Value};
use morphscope_provider::source_span;
use morphscope_report::NextPlan;
use morphscope_terraform::check::Check;
use morphscope_terraform::{Action, Breach};
use morphscope_trace::words::{code, place, sentence, short};
use morphscope_trace::{Effect, Event, Rule, Stage};

use super::TypedRun;

pub(super) fn of(run: &TypedRun) -> Vec<Event> {
    let mut events = Vec::from_iter(run.reads.iter().flat_map(|(read, _)| of_planned_read(read)));
    let (evaluated, planned) = run.plan.events.iter().cloned().partition::<Vec<_>, _>(|it| it.stage == Stage::Evaluate);
    events.extend(evaluated);
    if run.plan.has_failed() || run.plan.blocked_by.is_some() {
        return [events, of_errors(Stage::Evaluate, &run.plan.errors)].concat();
    }
    let known =
        if run.plan.config.is_wholly_known() { "all of them are known" } else { "some stay unknown until apply" };
    let evaluated = format!("Terraform evaluates the arguments, and {known}.");
    events.push(
        routine(Stage::Evaluate, Rule::ArgumentsEvaluated, evaluated).after(&run.plan.config).source(run.plan.span),
    );
    if !run.plan.prior.is_null() {
        let refreshed =
            "The object is taken to be as the state has it. The SDK reads what is unset in a block as empty.";
        events.push(routine(Stage::Refresh, Rule::StateAssumedFresh, refreshed).after(&run.plan.prior));
    }
    events.extend(planned);
    events.extend(of_action(&run.plan));
    events.extend(run.apply.iter().flat_map(|apply| of_apply(run, apply)));
    events.extend(run.next.iter().zip(run.next_plan()).flat_map(|(next, verdict)| of_next_plan(next, verdict)));
    events
}

fn routine(stage: Stage, rule: Rule, sentence: impl Into<String>) -> Event {
    Event::new(stage, rule, Path::root(), sentence).effect(Effect::Kept)
}

fn of_errors(stage: Stage, errors: &[ConfigError]) -> Vec<Event> {
    let event = |error: &ConfigError| {
        let sentence = format!("Terraform refuses this: {}", error.diagnostic.detail);
        routine(stage, Rule::ConfigurationError, sentence).effect(Effect::Failure).source(error.span)
    };
    errors.iter().map(event).collect()
}

fn of_planned_read(read: &Record) -> Vec<Event> {
    let event =
        |rule, sentence: String| routine(Stage::Evaluate, rule, sentence).effect(Effect::Changed).source(read.span);
    let mut events = Vec::from_iter(
        read.waits.iter().map(|wait| event(Rule::ReadDeferred, wait.sentence(&read.address)).source(wait.span)),
    );
    if read.action == Action::Read && read.ty.is_some() {
        let sentence = format!(
            "Until then, only the computed attributes of {} are unknown. Its blocks are planned as empty, and its other \
             attributes as null.",
            code(&read.address)
        );
        events.push(event(Rule::ReadPlannedEmpty, sentence).effect(Effect::Warning).after(&read.planned));
    }
    if let Found::NothingYet(writer) = &read.found {
        let sentence = format!(
            "{} is read now, and finds nothing: {} has yet to make the object.",
            code(&read.address),
            code(writer)
        );
        events.push(event(Rule::ReadBeforeCreated, sentence).effect(Effect::Warning).after(&read.value));
    }
    events
}

fn of_action(plan: &Record) -> Vec<Event> {
    let forcing = |path: &Path| {
        let event =
            Event::new(Stage::Plan, Rule::ForcesReplacement, path.clone(), "A change here forces a replacement.");
        with_sides(event, [&plan.prior, &plan.planned]).source(source_span(&plan.config, path))
    };
    let mut events = Vec::from_iter(plan.replace_paths.iter().map(forcing));
    let because = |(why, span): &(String, _)| {
        routine(Stage::Plan, Rule::ForcesReplacement, sentence(why)).effect(Effect::Changed).source(*span)
    };
    events.extend(plan.replaced_because.iter().map(because));
    let action = match plan.action {
        Action::NoOp => "The provider sees no difference, so the plan has no change.",
        Action::Create => "The plan is to create the object.",
        Action::Update => "The plan is to update the object in place.",
        _ => "The plan is to replace the object, so it is planned afresh, as for a create.",
    };
    events.push(routine(Stage::Plan, Rule::Action, action).before(&plan.config).after(&plan.planned));
    events
}

fn of_apply(run: &TypedRun, apply: &Record) -> Vec<Event> {
    if run.plan.action == Action::NoOp {
        let sentence = "A resource with no change is not planned again, whatever its arguments turn out to be.";
        return vec![routine(Stage::FinalPlan, Rule::SamePlan, sentence)];
    }
    let read = |read: &Record| {
        let finds = match &read.found {
            Found::Object(writer) => format!("It finds the object of {}.", code(writer)),
            _ => "The configuration does not tell what it finds.".to_owned(),
        };
        let event =
            routine(Stage::FinalPlan, Rule::ReadDuringApply, format!("{} is read. {finds}", code(&read.address)));
        event.effect(Effect::Changed).after(&read.value).source(read.span)
    };
    let reads = run.reads.iter().filter_map(|(_, applied)| applied.as_ref()).filter(|it| it.action == Action::Read);
    let mut events = Vec::from_iter(reads.map(read));
    if !apply.errors.is_empty() {
        return [events, of_errors(Stage::FinalPlan, &apply.errors)].concat();
    }
    run.plan.config.each_difference(&apply.config, &mut |path, before, after| {
        if let Some(after) = after.filter(|_| before.is_some_and(|it| !it.is_known())) {
            let event = Event::new(
                Stage::FinalPlan,
                Rule::UnknownResolved,
                path.clone(),
                format!("It turns out to be {}.", short(after)),
            );
            events.push(with_sides(event, [&run.plan.config, &apply.config]).source(after.origin()));
        }
    });
    if apply.breach.as_ref().is_none_or(|breach| breach.check == Check::Apply) {
        let event = routine(Stage::FinalPlan, Rule::Consistent, "The second plan keeps all that the first one knew.");
        events.push(event.before(&run.plan.planned).after(&apply.planned));
    }
    match &apply.breach {
        Some(breach) => events.extend(of_breach(breach, &run.plan, apply)),
        None => {
            let sentence = "The API is taken to keep what it is sent. What the provider computes is made up here.";
            events.push(routine(Stage::Compare, Rule::Consistent, sentence).before(&apply.planned).after(&apply.value));
        }
    }
    events
}

fn of_breach(breach: &Breach, plan: &Record, apply: &Record) -> Vec<Event> {
    let stage = if breach.check == Check::Apply { Stage::Compare } else { Stage::FinalPlan };
    let actions = breach.actions.map(|(planned, later)| {
        routine(stage, Rule::ActionChanged, format!("The action was {planned}, and is now {later}."))
    });
    let values = breach.found.iter().map(|found| {
        let (path, sides) = (found.leaf(), [&plan.planned, &breach.actual]);
        let [was, now] = sides.map(|side| side.shown_at(&path).map_or("absent".to_owned(), |it| short(&it)));
        let sentence = format!("{} was planned as {was}, and is now {now}.", place(&path));
        with_sides(Event::new(stage, Rule::ValueChanged, path.clone(), sentence), sides)
            .source(source_span(&apply.config, &path))
    });
    actions.into_iter().chain(values).map(|event| event.effect(Effect::Failure)).collect()
}

fn of_next_plan(next: &Record, verdict: NextPlan) -> Vec<Event> {
    let mut events = Vec::new();
    match verdict {
        NextPlan::NoChanges => events.push(routine(Stage::NextPlan, Rule::Settled, "The next plan has no change.")),
        NextPlan::Failed => {
            events.extend(of_errors(Stage::NextPlan, &next.errors).into_iter().map(|it| it.effect(Effect::Warning)))
        }
        NextPlan::Changes => {
            for path in next.changed_places() {
                let event = Event::new(
                    Stage::NextPlan,
                    Rule::PerpetualDiff,
                    path.clone(),
                    format!("The next plan changes {}.", place(&path)),
                );
                events.push(
                    with_sides(event, [&next.prior, &next.planned])
                        .effect(Effect::Warning)
                        .source(source_span(&next.config, &path)),
                );
            }
        }
    }
    events
}

fn with_sides(mut event: Event, [before, after]: [&Value; 2]) -> Event {
    let at = |side: &Value| side.shown_at(&event.path).map(Into::into);
    (event.before, event.after) = (at(before), at(after));
    event
}
