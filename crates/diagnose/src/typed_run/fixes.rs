//! Fixes for a typed resource. Each is an edit that the whole configuration has been replayed with.

use morphscope_config::{Found, Record, WaitsFor};
use morphscope_cty::{Path, Value};
use morphscope_replay::{Cache, Reach, TypedReplay, TypedRun, equivalent};
use morphscope_report::{Fix, NextPlan, Outcome, Provenance, Scenario};
use morphscope_terraform::Address;
use morphscope_terraform::check::Check;

use crate::finding::Finding;
use crate::typed::{Context, Edit, FirstCause};

const MOST_FIXES: usize = 2;

/// An edit that fails its replay is no fix, so only those that hold are left.
pub(super) fn add(
    cache: &Cache,
    scenario: &Scenario,
    replay: &TypedReplay,
    run: &TypedRun,
    context: &Context<'_>,
    finding: &mut Finding,
) {
    let Some(address) = Address::parse(&run.plan.address) else { return };
    let ideas = [by_resources(run, context), by_reading_early(run, context), by_knowing(run, &address, context)];
    let pairs = ideas[..2].iter().map(|idea| Edit::all([idea.clone()?, ideas[2].clone()?]));
    let is_overwritten = run.breach().is_some_and(|breach| breach.check == Check::Apply);
    let removal = context.outline.without_argument(&address, &finding.path).filter(|_| is_overwritten);
    let verified = |edit: Edit| {
        let mut fix = edit.to_fix(&context.outline)?;
        fix.verified = holds(cache, scenario, replay, run, &fix);
        let inferred = "It was re-run with a schema that is inferred, so the real provider may plan otherwise.";
        // While its error is among the inputs, triage says so of all that was inferred.
        if run.schema == Some(Provenance::Assumed) {
            fix.caveat = Some(fix.caveat.take().map_or(inferred.to_owned(), |own| format!("{own} {inferred}")));
        }
        fix.verified.then_some(fix)
    };
    finding.fixes = ideas.iter().chain([&removal]).flatten().cloned().filter_map(verified).take(MOST_FIXES).collect();
    if finding.fixes.is_empty() {
        finding.fixes.extend(pairs.flatten().find_map(verified));
    }
}

/// Each data source that reads an object of this configuration gives way to that object's resource.
fn by_resources(run: &TypedRun, context: &Context<'_>) -> Option<Edit> {
    let edit = |(planned, applied): &(Record, Option<Record>)| {
        let (Found::Object(writer) | Found::NothingYet(writer)) = &applied.as_ref().unwrap_or(planned).found else {
            return None;
        };
        context.outline.referring_to(&Address::parse(writer)?, &Address::parse(&planned.address)?)
    };
    Edit::all(run.reads.iter().filter_map(edit))
}

/// Every `depends_on` that puts one of its reads off goes.
fn by_reading_early(run: &TypedRun, context: &Context<'_>) -> Option<Edit> {
    let waits = run.reads.iter().flat_map(|(read, _)| read.waits.iter().map(move |wait| (read, wait)));
    let listed = waits.filter(|(_, wait)| matches!(wait.waits_for, WaitsFor::DependsOn | WaitsFor::ModuleDependsOn(_)));
    Edit::all(listed.filter_map(|(read, wait)| {
        context.outline.edit_for(&FirstCause::of_wait(&Address::parse(&read.address)?, wait))
    }))
}

/// Each unknown argument is made known, where its chain starts at something that has a known twin.
fn by_knowing(run: &TypedRun, address: &Address, context: &Context<'_>) -> Option<Edit> {
    let mut unknowns = Vec::new();
    run.plan.config.walk(&Path::root(), &mut |path, value| {
        unknowns.extend((!value.is_known()).then(|| path.clone()));
        !value.is_wholly_known()
    });
    let causes = unknowns.iter().filter_map(|path| Some(context.why_unknown_at(address, path)?.0.first_cause));
    Edit::all(causes.filter(|it| matches!(it, FirstCause::Computed(..))).filter_map(|it| context.outline.edit_for(&it)))
}

/// The resource applies and settles with what it was meant to have, and no other gets worse.
fn holds(cache: &Cache, scenario: &Scenario, original: &TypedReplay, subject: &TypedRun, fix: &Fix) -> bool {
    let fixed = TypedReplay::of(cache, &scenario.clone().with_fix(fix), Reach::default());
    fixed.runs.iter().any(|run| run.plan.address == subject.plan.address && is_sound(run))
        && is_no_worse(original, &fixed)
}

fn is_sound(run: &TypedRun) -> bool {
    let settles = run.next_plan().is_none_or(|it| it == NextPlan::NoChanges)
        && run.next.as_ref().is_none_or(|it| !it.has_failed());
    run.outcome() == Outcome::Applied && settles
}

/// Whether an edit leaves each resource as sound as it was, and with the arguments that it was meant to have.
pub fn is_no_worse(original: &TypedReplay, edited: &TypedReplay) -> bool {
    let is_as_good = |(old, new): (&TypedRun, &TypedRun)| {
        // An argument that the provider overwrites is not had either way.
        let is_overwritten = old.breach().is_some_and(|breach| breach.check == Check::Apply);
        let keeps_values = is_overwritten || meant(old).zip(meant(new)).is_none_or(|(old, new)| equivalent(old, new));
        old.plan.address == new.plan.address && keeps_values && (is_sound(new) || !is_sound(old))
    };
    original.runs.len() == edited.runs.len() && original.runs.iter().zip(&edited.runs).all(is_as_good)
}

/// A resource's arguments once everything has been read.
fn meant(run: &TypedRun) -> Option<&Value> {
    let last =
        run.next.as_ref().or(run.apply.as_ref().filter(|it| it.action == run.plan.action || it.breach.is_some()))?;
    Some(&last.config).filter(|_| last.errors.is_empty())
}
