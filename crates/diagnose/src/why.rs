//! The answer to "why is this known after apply?", and to "why is this replaced?".

use morphscope_config::{Found, Record};
use morphscope_cty::{Path, Value};
use morphscope_replay::{Cache, Reach, TypedReplay};
use morphscope_report::{Fix, InputProblem, Options, PlannedAs, Provenance, Role, Scenario, Why, WhyLink, build};
use morphscope_syntax::Span;
use morphscope_terraform::read::{Plan, ResourceChange};
use morphscope_terraform::{Action, Address, Mode};
use morphscope_trace::words::{code, list, short};

use crate::analyse::analyse;
use crate::diff::PlanInputs;
use crate::typed::{Chain, Context, FirstCause, Link, deferral, is_unknown};
use crate::typed_run::is_no_worse;

/// What can be asked about is listed up to this many places.
const MOST_PLACES: usize = 500;

/// A plan that was given, or else that of a replay.
struct Planned {
    inputs: PlanInputs,
    replay: Option<(TypedReplay, Plan)>,
}

impl Planned {
    fn of(cache: &Cache, scenario: &Scenario) -> Result<Planned, Box<InputProblem>> {
        let inputs = PlanInputs::read(cache, scenario);
        let unread = inputs.files.iter().filter(|file| file.is_terraform()).flat_map(|file| file.problems());
        if let Some(problem) = inputs.problems.iter().chain(unread).next() {
            return Err(InputProblem::in_text(problem.clone(), scenario).into());
        } else if inputs.plan.is_some() {
            return Ok(Planned { inputs, replay: None });
        }
        let replay = TypedReplay::of(cache, scenario, Reach { lists_all: true, ..Reach::default() });
        if let Some(problem) = &replay.whole.refusal {
            return Err(InputProblem::in_text(problem.clone(), scenario).into());
        }
        let mut plan = replay.as_plan();
        add_manifests(cache, scenario, &mut plan);
        Ok(Planned { inputs, replay: Some((replay, plan)) })
    }

    fn context(&self) -> Context<'_> {
        match &self.replay {
            Some((replay, plan)) => Context::of_replay(plan, &replay.whole.plan, &self.inputs.files),
            None => self.inputs.context(),
        }
    }
}

/// A manifest has a replay of its own, which knows its plan.
fn add_manifests(cache: &Cache, scenario: &Scenario, plan: &mut Plan) {
    if !plan.changes.iter().any(|change| change.address.type_name == "kubernetes_manifest") {
        return;
    }
    for resource in
        analyse(cache, &build!(Scenario { resource: None, ..scenario.clone() }), Options::verdict_only()).resources
    {
        let Some((run, manifest)) = resource.run().zip(resource.manifest()) else { continue };
        let change = plan.changes.iter_mut().find(|change| change.address.to_string() == resource.address);
        let Some((change, planned)) = change.zip(run.plan.as_ref()) else { continue };
        let attributes = |manifest: &Value, object: &Value| {
            Value::object([("manifest".into(), manifest.clone()), ("object".into(), object.clone())].into())
        };
        let before =
            run.prior.as_ref().map_or(Value::dynamic(), |it| attributes(&it.stored.manifest, &it.stored.object));
        let values = [before, attributes(manifest, &planned.proposal.object)];
        *change = ResourceChange::replayed(change.address.clone(), planned.action, values, change.span);
    }
}

/// Each replacement, then each unknown that an argument is set to, then each other one: what [`why`] can be asked.
pub fn unknown_places(cache: &Cache, scenario: &Scenario) -> Vec<String> {
    let Ok(planned) = Planned::of(cache, scenario) else { return Vec::new() };
    let context = planned.context();
    let mut places = Vec::new();
    for change in
        context.plan.iter().flat_map(|plan| &plan.changes).filter(|it| it.action != Action::NoOp).take(MOST_PLACES)
    {
        places.extend(
            (change.action.is_replace() || change.action == Action::Read).then(|| (0, change.address.to_string())),
        );
        for path in unknowns(&context, change).into_iter().filter(|_| change.action != Action::Read) {
            let is_passed_on = context.why_argument_is_unknown(&change.address, &path, 0).is_some();
            // Every field that a manifest leaves unset is unknown.
            let is_listed = is_passed_on || change.address.type_name != "kubernetes_manifest";
            places.extend(is_listed.then(|| (if is_passed_on { 1 } else { 2 }, format!("{}.{path}", change.address))));
        }
    }
    places.sort_by_key(|(rank, _)| *rank);
    places.into_iter().take(MOST_PLACES).map(|(_, place)| place).collect()
}

fn unknowns(context: &Context<'_>, change: &ResourceChange) -> Vec<Path> {
    let after = change.after().unwrap_or_else(|_| Value::dynamic());
    if !after.is_known() {
        let written = context.outline.all_written(&change.address).into_iter().map(|it| it.path);
        return written.filter(|path| context.why_unknown_at(&change.address, path).is_some()).collect();
    }
    let mut found = Vec::new();
    after.walk(&Path::root(), &mut |path, value| {
        let is_repeated =
            change.address.type_name == "kubernetes_manifest" && path.starts_with(&Path::attrs(["object"]));
        found.extend((!value.is_known() && !is_repeated).then(|| path.readable()));
        !value.is_wholly_known() && !is_repeated
    });
    found
}

/// `place` is a resource's address with or without a path in it, a local value, or an output.
pub fn why(cache: &Cache, scenario: &Scenario, place: &str) -> Result<Why, Box<InputProblem>> {
    let planned = Planned::of(cache, scenario)?;
    let context = planned.context();
    let (mut why, chain) = answer(&context, place.trim())?;
    let location = |span: Span| {
        scenario.source(span.source).map(|it| format!("{}:{}", it.name, it.line_column(span.start as usize).0))
    };
    let link = |it: &Link| {
        build!(WhyLink { sentence: it.sentence.clone(), span: it.span, location: it.span.and_then(location) })
    };
    (why.chain, why.is_shown) = (chain.links.iter().map(link).collect(), chain.is_shown || chain.links.is_empty());
    why.advice.extend(advice(&chain.first_cause).filter(|_| !chain.links.is_empty()).map(str::to_owned));
    why.fix = match &planned.replay {
        Some((replay, _)) => replayed_fix(cache, scenario, replay, &context, &chain.first_cause, &why.place),
        None => deferral::unverified_fix(&chain.first_cause, &context),
    };
    let has = |role| scenario.sources(role).next().is_some();
    let is_inferred = scenario.inputs.iter().any(|input| input.provenance == Provenance::Inferred);
    let notices = [
        (is_inferred, "This answer and its edit rest on inputs that were inferred from the error."),
        (!why.is_shown, "The inputs do not show every link, so a part of this is a guess."),
        (
            planned.replay.is_some() && !has(Role::State) && !has(Role::Before),
            "There is no plan and no state, so this is about a first apply.",
        ),
        (
            planned.replay.is_none() && !has(Role::Config),
            "Give the configuration too, for the source lines and for the local values on the way.",
        ),
    ];
    why.notices.extend(notices.into_iter().filter(|(holds, _)| *holds).map(|(_, notice)| notice.to_owned()));
    Ok(build!(Why { scenario: scenario.clone(), ..why }))
}

fn answer(context: &Context<'_>, place: &str) -> Result<(Why, Chain), Box<InputProblem>> {
    let said = |place: &str, planned, words: &str| {
        build!(Why { place: place.to_owned(), planned, headline: format!("{} {words}.", code(place)) })
    };
    let unknown = |place: &str, chain| (said(place, PlannedAs::Unknown, "is not known until apply"), chain);
    let changes = || context.plan.iter().flat_map(|plan| &plan.changes);
    let asked = Address::parse_prefix(place).map(|(address, rest)| (address, Path::parse(rest)));
    let listed = asked
        .as_ref()
        .and_then(|(address, _)| context.change(address).or_else(|| changes().find(|it| it.address == *address)));
    let (Some(change), Some((_, mut path))) = (listed, asked) else {
        return match context.why_reference_is_unknown(place) {
            Some(chain) => Ok(unknown(place, chain)),
            None if context.outline.declares(place) => {
                Ok((said(place, PlannedAs::Known, "refers to nothing that is unknown"), Chain::default()))
            }
            None => Err(no_such("resource, local value or output", place, changes().map(|it| it.address.to_string()))),
        };
    };
    let (address, after) =
        (&change.address, change.after().map_err(|problem| InputProblem::in_option("plan", problem.message))?);
    if address.type_name == "kubernetes_manifest"
        && path.steps().first().is_some_and(|step| after.is_known() && after.step(step).is_none())
    {
        path = Path::attrs(["object"]).join(&path);
    }
    let is_forcing = path.is_root()
        || change
            .replace_paths
            .iter()
            .any(|it| it.loose().starts_with(&path.loose()) || path.loose().starts_with(&it.loose()));
    if change.action.is_replace() && is_forcing {
        let words = if path.is_root() { "is replaced" } else { "forces a replacement" };
        return Ok((said(place, PlannedAs::Replacement, words), context.why_replaced(change, 0)));
    } else if change.action == Action::Read && (path.is_root() || is_unknown(&after, &path)) {
        return Ok(unknown(place, context.why_deferred(change, 0)));
    }
    let paths = if path.is_root() { unknowns(context, change) } else { vec![path.clone()] };
    let chains = paths.iter().filter(|_| address.mode == Mode::Managed && change.action != Action::NoOp);
    let chains = chains.filter_map(|path| Some((path, context.why_pending(change, path, None, 0)?)));
    if let Some((path, chain)) = chains.min_by_key(|(_, chain)| chain.links.len() == 1) {
        return Ok(unknown(&format!("{address}.{path}"), chain));
    }
    let is_whole = context.record(address).is_some() || context.planned_configuration(address).is_some();
    let words = match after.shown_at(&path).filter(|it| !path.is_root() && it.is_known()) {
        Some(value) => format!("is known while planning: it is {}", short(&value)),
        None if is_whole
            && after.as_map().is_some()
            && path.steps().first().is_some_and(|step| after.step(step).is_none()) =>
        {
            return Err(no_such(
                "attribute",
                place,
                unknowns(context, change).iter().map(|path| format!("{address}.{path}")),
            ));
        }
        None => "has nothing that is unknown, and forces no replacement".to_owned(),
    };
    // What is known may still be wrong.
    let stand_in = context.stand_in_at(address, &path).map(|(chain, _)| chain).filter(|_| !path.is_root());
    let chain = stand_in.map(|chain| {
        let sentence = chain.stand_in.as_ref().map(|it| it.sentence()).unwrap_or_default();
        chain.then(format!("{sentence} So this value may be another during apply, which fails."))
    });
    let overlooked = || {
        let chain = context.why_argument_is_unknown(address, &path, 0).filter(|_| change.action == Action::Update)?;
        Some(chain.then(
            "Unless that is ignored, the provider has overlooked the unknown, and the apply may fail.".to_owned(),
        ))
    };
    Ok((said(place, PlannedAs::Known, &words), chain.or_else(overlooked).unwrap_or_default()))
}

fn no_such(what: &str, place: &str, others: impl Iterator<Item = String>) -> Box<InputProblem> {
    let mut others = Vec::from_iter(others);
    others.sort_by_cached_key(|other| strsim::levenshtein(other, place));
    let hint =
        Some(format!("The nearest are {}.", list(others.iter().take(3).map(code)))).filter(|_| !others.is_empty());
    build!(InputProblem { hint, ..InputProblem::in_option("place", format!("There is no {what} {}.", code(place))) })
        .into()
}

fn advice(cause: &FirstCause) -> Option<&'static str> {
    Some(match cause {
        FirstCause::ModuleDependsOn(_) => deferral::READ_OUTSIDE,
        FirstCause::DependsOn(_) => {
            "If this configuration makes the object that is read, refer to its resource in place of the data source."
        }
        FirstCause::PendingReference => {
            "If the object exists already, pass the value to the data source through a local value. A reference through \
             a local does not put the read off."
        }
        FirstCause::Computed(address, ..) if address.type_name == "kubernetes_manifest" => {
            "A manifest's field is planned as unknown unless the manifest sets it and `computed_fields` does not name it."
        }
        FirstCause::Computed(..) => {
            "Only the provider can tell this value. If an argument of that resource says the same, such as its name, \
             refer to that. Otherwise apply that resource first, with `-target`."
        }
        FirstCause::Function(_) => {
            "To keep one value, store it in a `terraform_data` with `ignore_changes`, or use the `time` or `random` provider."
        }
        FirstCause::ForcingChange(..) | FirstCause::Other => return None,
    })
}

/// The first edit with which a replay has the place known. One that makes another resource fail is no fix.
fn replayed_fix(
    cache: &Cache,
    scenario: &Scenario,
    replay: &TypedReplay,
    context: &Context<'_>,
    cause: &FirstCause,
    place: &str,
) -> Option<Fix> {
    let by_resource = |read: &Address| match replay.whole.apply.get(&read.to_string())? {
        Record { found: Found::Object(writer), .. } => {
            context.outline.referring_to(&Address::parse(writer)?, read)?.to_fix(&context.outline)
        }
        _ => None,
    };
    let by_resource = if let FirstCause::DependsOn(read) = cause { by_resource(read) } else { None };
    let tried = |mut fix: Fix| {
        let fixed = Planned::of(cache, &scenario.clone().with_fix(&fix)).ok()?;
        let is_known = answer(&fixed.context(), place)
            .is_ok_and(|(why, chain)| why.planned == PlannedAs::Known && chain.links.is_empty());
        fix.verified = is_known && !fix.files.is_empty();
        is_no_worse(replay, &fixed.replay?.0).then_some(fix)
    };
    by_resource
        .into_iter()
        .chain(deferral::unverified_fix(cause, context))
        .filter_map(tried)
        .min_by_key(|fix| !fix.verified)
}
