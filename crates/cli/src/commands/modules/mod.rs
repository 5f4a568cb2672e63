//! `morphscope check` on several modules. Each is checked apart from the others, and one summary ends the run.

mod one;

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use self::one::{Module, check_apart};
use super::fix;
use crate::args::{Check, Format, Given};
use crate::error::Error;
use crate::load::{self, Loaded, Shared, repository};
use crate::output;
use crate::render::page::{PLAIN, Page, STRONG};
use crate::render::{problems, report};
use crate::review::ignores::{self, Ignore};
use crate::review::{self, Entry, Level, Tally};

pub fn are_asked_for(arguments: &Check) -> bool {
    let config = &arguments.inputs.config;
    arguments.recursive || config.len() > 1 && config.iter().filter(|path| repository::is_module(path)).count() > 1
}

pub fn check(arguments: &Check) -> Result<u8, Error> {
    refuse_what_is_for_one(arguments)?;
    let (evidence, view) = (&arguments.inputs.evidence, &arguments.view);
    let shared = Shared::read(evidence)?;
    rayon::ThreadPoolBuilder::new().stack_size(crate::STACK_BYTES).build_global().map_err(Error::new)?;
    let (folders, mut errors) = folders(arguments)?;
    if arguments.fix {
        errors.extend(fix_all(&folders, arguments, &shared));
    }
    let style = ProgressStyle::with_template("{bar:30} {pos} of {len} modules").map_err(Error::new)?;
    let bar = ProgressBar::new(folders.len() as u64).with_style(style);
    let checked = folders.par_iter().with_max_len(1).map(|folder| check_apart(folder, arguments, &shared));
    let mut modules: Vec<Module> = checked.inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();

    let unused = ignores::unused(modules.iter_mut().flat_map(|module| module.ignores.drain(..)).collect());
    let mut entries = Vec::from_iter(modules.iter_mut().flat_map(|module| module.entries.drain(..)));
    if entries.iter().all(|entry| entry.level != Level::BadInput) {
        let taken = Vec::from_iter(modules.iter_mut().flat_map(|module| module.taken.drain(..)));
        load::require_taken(&evidence.variables, &taken)?;
    }
    entries.extend(errors.iter().map(Entry::of_error).chain(unused.iter().map(Ignore::to_entry)));
    let tally = modules.iter().fold(Tally::default(), |tally, module| tally.and(module.tally));
    if !view.format.lists_bad_input() {
        modules.iter().for_each(|module| output::remark(&module.problems));
        errors.iter().for_each(problems::report_error);
    }
    match view.format {
        Format::Json => output::print_json(&whole_json(modules, &errors, &unused, tally))?,
        Format::Text => {
            let mut end = Page::new(view.full);
            report::draw_unused_ignores(&mut end, &unused);
            end.gap();
            end.item((PLAIN, ""), STRONG, &tally.with_entries(&entries));
            let texts = String::from_iter(modules.into_iter().map(|module| module.text));
            output::print_styled(format!("{}\n\n{}", texts.trim_end(), end.text()).trim_start())?;
        }
        format => review::print(format, &entries, &tally)?,
    }
    Ok(review::exit_status(&entries, arguments.policy))
}

fn refuse_what_is_for_one(Check { inputs, view, field, .. }: &Check) -> Result<(), Error> {
    let is_piped = |given: &Given| matches!(given, Given::File(path) if load::is_standard_input(path));
    let evidence = &inputs.evidence;
    let options = [
        ("--before", !evidence.before.is_empty()),
        ("--error", inputs.error.is_some()),
        ("--field", field.is_some()),
        ("--format", matches!(view.format, Format::Markdown | Format::BugReport)),
        ("--trace", view.trace.is_some() && view.format == Format::Json),
        ("--live", evidence.live.is_some()),
        ("--plan", evidence.plan.is_some()),
        ("--resource", evidence.resource.is_some()),
        ("--response", evidence.response.is_some()),
        ("--second-plan", evidence.second_plan.is_some()),
        ("--state", evidence.state.is_some()),
        ("--var-file -", evidence.variables.0.iter().any(is_piped)),
        ("--webhook", evidence.webhook.is_some()),
    ];
    match options.into_iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => Err(Error::about(option, "This is for one module, and several are to be checked.")),
        None => Ok(()),
    }
}

/// The root modules, and what went wrong in looking for them.
fn folders(arguments: &Check) -> Result<(Vec<PathBuf>, Vec<Error>), Error> {
    let here = [PathBuf::from(".")];
    let named = if arguments.inputs.config.is_empty() { &here } else { &arguments.inputs.config[..] };
    if let Some(path) = named.iter().find(|path| path.is_file() || arguments.recursive && !path.is_dir()) {
        return Err(Error::about(path.display(), "This is no folder, and several modules are to be checked.")
            .with_hint("Give a file of values with --var-file, and a CRD with --schema."));
    }
    if !arguments.recursive {
        let mut seen = std::collections::HashSet::new();
        let distinct = named.iter().filter(|path| seen.insert(path.canonicalize().unwrap_or(path.to_path_buf())));
        return Ok((distinct.cloned().collect(), Vec::new()));
    }
    match repository::roots_under(named) {
        (roots, errors) if roots.is_empty() && errors.is_empty() => {
            Err(Error::about(named[0].display(), "There is no Terraform file under this folder.")
                .with_hint("Hidden folders, and what .gitignore names, are passed over."))
        }
        found => Ok(found),
    }
}

/// One module after another, since they may share files. A module that cannot be loaded says so when it is checked.
fn fix_all(folders: &[PathBuf], arguments: &Check, shared: &Shared) -> Vec<Error> {
    let analyzer = super::analyzer();
    let load = |folder: &PathBuf| Loaded::one_of_many(analyzer, folder, &arguments.inputs.evidence, shared).ok();
    let fixed = folders.iter().filter_map(load).map(|mut it| fix::apply_verified(analyzer, &mut it, &arguments.view));
    let results = Vec::from_iter(fixed);
    if !results.iter().any(|result| matches!(result, Ok(true) | Err(_))) {
        fix::tell_of_none();
    }
    results.into_iter().filter_map(Result::err).collect()
}

/// Resources and problems stand where they do for one module, so that a script can read either.
fn whole_json(modules: Vec<Module>, errors: &[Error], unused: &[Ignore], tally: Tally) -> Json {
    let mut modules = Vec::from_iter(modules.into_iter().map(|module| module.json));
    let mut gather = |key: &str| {
        let mut all = Vec::new();
        for module in modules.iter_mut().filter_map(Json::as_object_mut) {
            let Some(Json::Array(mut items)) = module.remove(key) else { continue };
            items.iter_mut().for_each(|item| item["module"] = module["folder"].clone());
            all.append(&mut items);
        }
        all
    };
    let (resources, unchecked, mut problems) = (gather("resources"), gather("unchecked"), gather("problems"));
    problems.extend(errors.iter().map(|error| json!(error.to_problem())));
    let lists = [("modules", modules), ("problems", problems), ("resources", resources), ("unchecked", unchecked)];
    let mut whole = json!({"summary": tally, "unused_ignores": unused});
    lists.into_iter().for_each(|(key, list)| whole[key] = Json::Array(list));
    whole
}
