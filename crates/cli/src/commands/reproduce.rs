//! `morphscope minimise` and `morphscope export`

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::{Component, Path, PathBuf};

use clap::ValueEnum;
use morphscope::{Input, Role, Scenario, Snapshot, Unreproducible};
use morphscope_syntax::shell_word;
use serde_json::json;

use crate::args::{self, BehaviourName, DataFormat, option_for};
use crate::error::{Error, UNDECIDED};
use crate::load::{LOCK_FILE, is_standard_input};
use crate::render::page::{CODE, GOOD, PLAIN, Page, STRONG};
use crate::render::report::note;
use crate::render::size;
use crate::{output, writing};

pub fn minimise(arguments: &args::Minimise) -> Result<u8, Error> {
    let analyzer = super::analyzer();
    let loaded = super::load_sound(analyzer, &arguments.inputs)?;
    let minimised = analyzer.minimise(&loaded.scenario)?;
    let (scenario, force) = (&minimised.scenario, arguments.writing.force);

    let mut account = Page::new(true);
    let (before, after) = (size(minimised.bytes_before), size(minimised.bytes_after));
    account.say(&format!("{} fails in the same way with {after} of {before}.", minimised.address));
    minimised.notices.iter().for_each(|notice| note(&mut account, notice));
    let command = match &arguments.output {
        Some(file) if file.extension().is_some_and(|extension| extension == "json") => {
            writing::save(file, Snapshot::new(scenario.clone()).to_file().as_bytes(), force)?;
            Some(format!("morphscope check {}", shell_word(&file.to_string_lossy())))
        }
        Some(folder) => {
            let command = write_folder(scenario, folder, loaded.is_shared(), force)?;
            let names = Vec::from_iter(scenario.inputs.iter().map(|input| place_of(input).display().to_string()));
            account.line(&[(GOOD.bold(), "Wrote "), (PLAIN, &format!("{}: {}", folder.display(), names.join(", ")))]);
            Some(command)
        }
        None => None,
    };
    command.iter().for_each(|command| account.line(&[(PLAIN, "Check it with: "), (CODE, command)]));

    if arguments.writing.format == DataFormat::Json {
        return output::print_json(&minimised).map(|()| 0);
    }
    output::remark(account.text());
    let mut page = Page::new(true);
    for input in scenario.inputs.iter().filter(|_| command.is_none()) {
        page.gap();
        page.line(&[(STRONG, &format!("==> {} <==", place_of(input).display()))]);
        input.text.trim_matches('\n').lines().for_each(|line| page.line(&[(PLAIN, line)]));
    }
    output::print_styled(page.text()).map(|()| 0)
}

/// A name may come from a link or start with `..`, and must stay inside the folder all the same.
fn place_of(input: &Input) -> PathBuf {
    let inside = Path::new(&input.name).components().filter(|step| matches!(step, Component::Normal(_)));
    let name = Some(inside.collect::<PathBuf>()).filter(|name| name.file_name().is_some()).unwrap_or("input".into());
    if input.role == Role::Before { Path::new("before").join(name) } else { name }
}

/// Returns the command that checks what it wrote.
fn write_folder(scenario: &Scenario, folder: &Path, is_shared: bool, force: bool) -> Result<String, Error> {
    let files: BTreeMap<PathBuf, &Input> = scenario.inputs.iter().map(|it| (folder.join(place_of(it)), it)).collect();
    let escapes = |input: &Input| input.name.split('/').any(|step| step == "..");
    if files.len() < scenario.inputs.len() || scenario.inputs.iter().any(escapes) {
        return Err(Error::about(folder.display(), "These inputs cannot be laid out in one folder under their names.")
            .with_hint("Write a scenario file instead: --output minimal.morphscope.json"));
    }
    // Other programs obey what lies in `.git` or `.terraform`.
    let is_hidden = |input: &&Input| {
        input.name != LOCK_FILE && place_of(input).iter().any(|step| step.as_encoded_bytes().starts_with(b"."))
    };
    if let Some(hidden) = scenario.inputs.iter().find(is_hidden).filter(|_| is_shared) {
        return Err(Error::about(
            folder.display(),
            format!("The scenario has a hidden file, `{}`, so nothing was written.", hidden.name),
        )
        .with_hint(
            "Leave out --output to print the files, or write a scenario file: --output minimal.morphscope.json",
        ));
    }
    for parent in files.keys().filter_map(|path| path.parent()) {
        std::fs::create_dir_all(parent).map_err(|error| Error::io(parent, "create it", &error))?;
    }
    writing::save_all(&Vec::from_iter(files.iter().map(|(path, input)| (&**path, input.text.as_bytes()))), force)?;
    let mut words = vec!["morphscope".to_owned(), "check".to_owned()];
    words.extend(scenario.sources(Role::Config).next().map(|_| folder.display().to_string()));
    for (path, input) in &files {
        match option_for(input.role) {
            Some(option) if input.role != Role::Before => words.extend([option.to_owned(), path.display().to_string()]),
            None if input.name.ends_with(".tfvars") => words.push(path.display().to_string()),
            _ => {}
        }
    }
    let before = scenario.sources(Role::Before).next().map(|_| format!("--before={}", folder.join("before").display()));
    words.extend(before.into_iter().chain(choices(scenario)));
    Ok(words.iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" "))
}

fn choices(scenario: &Scenario) -> Vec<String> {
    let behaviours =
        BehaviourName::value_variants().iter().filter(|&&behaviour| scenario.habits.contains(&behaviour.into()));
    let behaviours = behaviours
        .filter_map(|behaviour| Some(format!("--webhook-behaviour={}", behaviour.to_possible_value()?.get_name())));
    let assumptions = scenario.assumptions.iter().map(|(reference, value)| format!("--assume={reference}={value}"));
    (scenario.release.iter().map(|release| format!("--provider-version={release}")))
        .chain(scenario.kubernetes.iter().map(|release| format!("--kubernetes-version={release}")))
        .chain(scenario.resource.iter().map(|address| format!("--resource={address}")))
        .chain(scenario.no_crd_installed.then(|| "--no-crd-installed".to_owned()))
        .chain(behaviours.chain(assumptions))
        .collect()
}

pub fn export(arguments: &args::Export) -> Result<u8, Error> {
    let analyzer = super::analyzer();
    let mut scenario = super::load_sound(analyzer, &arguments.inputs)?.scenario;
    if arguments.minimise {
        scenario = analyzer.minimise(&scenario)?.scenario;
    }
    let export = analyzer.export(&scenario, &arguments.secrets.to_keep())?;
    let path = arguments.output.clone().unwrap_or_else(|| format!("{}.zip", export.name).into());
    let wants_json = arguments.writing.format == DataFormat::Json;
    let names: Vec<&str> = export.files.keys().map(String::as_str).collect();

    let mut account = Page::new(true);
    if !is_standard_input(&path) {
        writing::save(&path, &export.to_zip(), arguments.writing.force)?;
        account.line(&[(GOOD.bold(), "Wrote "), (PLAIN, &format!("{}: {}", path.display(), names.join(", ")))]);
    } else if wants_json || std::io::stdout().is_terminal() {
        return Err(Error::about("--output", "A ZIP on standard output needs a pipe or a file, and no --format json."));
    } else {
        output::print_bytes(&export.to_zip())?;
    }
    if wants_json {
        output::print_json(&json!({"path": path.to_string_lossy(), "files": names, "notices": export.notices}))?;
    } else {
        export.notices.iter().for_each(|notice| note(&mut account, notice));
        output::remark(account.text());
    }
    Ok(0)
}

impl From<Unreproducible> for Error {
    fn from(cause: Unreproducible) -> Error {
        match cause {
            Unreproducible::Undetermined(_) => {
                Error { status: UNDECIDED, ..Error::new(cause).with_hint("`morphscope check` says what is missing.") }
            }
            _ => Error::new(cause),
        }
    }
}
