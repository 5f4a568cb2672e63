//! A configuration: the files that were named, and then whatever those read.
//!
//! The root module is the folder of the first Terraform file, and inputs are named by their way from there.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use morphscope::{Analyzer, Input, Role, Scenario, Snapshot, Wanted};
use morphscope_config::{DOWNLOADS, TERRAGRUNT, glob_matches, is_automatic};
use morphscope_syntax::{InputKind, Source, SourceId, limits, sniff};

use super::{Loaded, Origin, file, is_standard_input, paths};
use crate::args::Evidence;
use crate::error::Error;

pub const LOCK_FILE: &str = ".terraform.lock.hcl";
/// Files that one configuration may read.
const MOST_FILES: usize = 10_000;

impl Loaded {
    pub(super) fn add_module(
        &mut self,
        analyzer: &Analyzer,
        role: Role,
        arguments: &[PathBuf],
        evidence: &Evidence,
    ) -> Result<(), Error> {
        if arguments.is_empty() {
            return Ok(());
        }
        self.forget_linked(role);
        let excluded = if role == Role::Config { super::named_files(evidence) } else { Vec::new() };
        let mut files = expand(arguments, &excluded)?;
        let (own, own_count) = (root(&files)?, files.len());
        // Terragrunt copies its own folder over that of the module which it runs.
        let root = terragrunt_module(&files).filter(|module| module.is_dir()).unwrap_or_else(|| own.clone());
        if root != own {
            files.extend(file::list(&root, paths::is_terraform)?);
        }
        let has_terraform = files.iter().any(|path| paths::is_terraform(&paths::file_name(path)));
        self.scenario.is_whole_module |=
            role == Role::Config && has_terraform && arguments.iter().any(|path| path.is_dir());
        let (mut known, mut others) = (BTreeSet::new(), Vec::new());
        for (index, path) in files.iter().enumerate() {
            let link =
                path.to_str().filter(|text| !path.exists() && (text.contains("://") || Snapshot::recognises(text)));
            let (text, origin) = match link {
                Some(link) => return self.open_alone(role, files.len(), "the link", link),
                None => self.read(path)?,
            };
            if Snapshot::recognises(&text) {
                return self.open_alone(role, files.len(), &file::label(path), &text);
            }
            if files.len() == 1 {
                file::require_text(path, &text)?;
            }
            let folder = if index < own_count { &own } else { &root };
            let mut name = if path.is_file() { paths::relative(folder, path) } else { "stdin".to_owned() };
            if has_terraform && !paths::is_loaded(&name) {
                others.push((name, text, origin));
                continue;
            } else if !paths::tells_language(&name) {
                name += ending_for(&text);
            }
            if known.insert(name.clone()) {
                self.add(Input::new(role, name, text), origin);
            }
        }
        let (downloads, first_value) = (paths::tidy(&root.join(DOWNLOADS)), self.scenario.inputs.len());
        if has_terraform && downloads.is_file() && known.insert(DOWNLOADS.to_owned()) {
            let (text, origin) = file::read(&downloads)?;
            self.add(Input::new(role, DOWNLOADS, text), origin);
        }
        self.add_variables(role, &root, &evidence.variables)?;
        known.extend(self.scenario.inputs.iter().skip(first_value).map(|input| input.name.clone()));
        self.add_what_is_read(analyzer, role, &root, &mut known)?;
        others.retain(|(name, ..)| known.insert(name.clone()));
        if others.is_empty() {
            return Ok(());
        }
        let wanted = analyzer.wanted_files(&self.only(role));
        others.into_iter().for_each(|(name, text, origin)| self.add_other(role, name, text, origin, &wanted));
        self.add_what_is_read(analyzer, role, &root, &mut known)
    }

    /// A file that was named beside Terraform's own, and that they do not read at that path.
    fn add_other(&mut self, role: Role, name: String, text: String, origin: Origin, wanted: &[Wanted]) {
        let is_wanted =
            |wanted: &Wanted| matches!(wanted, Wanted::File(path) if path.rsplit('/').next() == Some(&name));
        let ending = match ending_for(&text) {
            _ if wanted.iter().any(is_wanted) => "",
            _ if let Some(ending) = ending_of_values(&text) => ending,
            ending @ (".tf" | ".tf.json") if sniff(&text).is_some() && !paths::tells_language(&name) => ending,
            _ => {
                self.skipped.push(Error::about(
                    file::label(&origin.path),
                    "This was not used: it holds no values, and the configuration does not read it.",
                ));
                return;
            }
        };
        self.add(Input::new(role, name + ending, text), origin);
    }

    /// The other inputs become blank rather than go, so that each keeps its place in the analyzer's cache.
    fn only(&self, role: Role) -> Scenario {
        let mut scenario = self.scenario.clone();
        scenario.inputs.iter_mut().filter(|input| input.role != role).for_each(|input| input.text = "".into());
        scenario
    }

    fn open_alone(&mut self, role: Role, arguments: usize, label: &str, text: &str) -> Result<(), Error> {
        if role != Role::Config || arguments > 1 {
            return Err(Error::about(
                label,
                "A link or a scenario file is a whole scenario, so it must be the only CONFIG.",
            ));
        }
        self.open(label, text)
    }

    /// What a file reads may name more files, so this goes on until nothing new turns up.
    fn add_what_is_read(
        &mut self,
        analyzer: &Analyzer,
        role: Role,
        root: &Path,
        known: &mut BTreeSet<String>,
    ) -> Result<(), Error> {
        let mut bytes = 0;
        loop {
            let before = self.scenario.inputs.len();
            self.choose_workspace(root);
            for name in analyzer.wanted_files(&self.only(role)).iter().flat_map(|wanted| names(root, wanted)) {
                let path = paths::tidy(&root.join(&name));
                if !file::is_file_or_broken_link(&path) || !known.insert(name.clone()) {
                    continue;
                }
                match file::read(&path) {
                    Ok((text, origin)) => {
                        bytes += text.len();
                        self.add(Input::new(role, name, text), origin);
                    }
                    Err(error) => self.skipped.push(error),
                }
                if known.len() > MOST_FILES || bytes > limits::INPUT_BYTES {
                    let most = limits::INPUT_BYTES >> 20;
                    let message = format!("This configuration reads more than {MOST_FILES} files or {most} MB.");
                    return Err(Error::about(paths::or_here(root).display(), message));
                }
            }
            if self.scenario.inputs.len() == before {
                return Ok(());
            }
        }
    }
}

/// Each folder gives way to its files.
fn expand(arguments: &[PathBuf], excluded: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for argument in arguments {
        if is_standard_input(argument) || !argument.is_dir() {
            files.push(argument.clone());
            continue;
        }
        let mut listed = folder_files(argument)?;
        listed.retain(|path| !path.canonicalize().is_ok_and(|path| excluded.contains(&path)));
        if listed.is_empty() {
            let error = Error::about(argument.display(), "This folder holds no Terraform file and no manifest.");
            return Err(error.with_hint("Name a file or a folder; --help shows how."));
        }
        files.extend(listed);
    }
    Ok(files)
}

/// What Terraform or Terragrunt would load, with values in their order of precedence. Failing that, the manifests.
fn folder_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = file::list(folder, paths::is_of_module)?;
    if files.is_empty() {
        return file::list(folder, paths::is_document);
    }
    files.extend(file::list(folder, |name| name == LOCK_FILE || is_automatic(name) && !name.contains(".auto."))?);
    files.extend(file::list(folder, |name| is_automatic(name) && name.contains(".auto."))?);
    Ok(files)
}

/// A file that cannot be read is reported when it is loaded.
fn terragrunt_module(files: &[PathBuf]) -> Option<PathBuf> {
    let path = files.iter().find(|path| paths::file_name(path) == TERRAGRUNT)?;
    let parsed = morphscope_config::parse(&Source::new(SourceId::default(), TERRAGRUNT, file::read(path).ok()?.0));
    Some(path.parent()?.join(parsed.called_folders().pop()?))
}

fn root(files: &[PathBuf]) -> Result<PathBuf, Error> {
    let mut terraform = files.iter().filter(|path| path.is_file() && paths::is_terraform(&paths::file_name(path)));
    let first = terraform.next().or_else(|| files.first().filter(|path| path.is_file()));
    let root = first.and_then(|path| path.parent()).unwrap_or(Path::new("")).to_owned();
    match terraform.find(|path| paths::relative(&root, path).contains('/')) {
        None => Ok(root),
        Some(stray) => Err(Error::about(stray.display(), "This file is in another module than the first one.")
            .with_hint("To check several modules, name their folders. A module's local modules are read with it.")),
    }
}

/// A pipe, or a name such as `MAIN.TF` or `main.tf.bak`, leaves the language to the text.
fn ending_for(text: &str) -> &'static str {
    match sniff(text) {
        Some(InputKind::Configuration) if text.trim_start().starts_with('{') && text.contains("\"resource\"") => {
            ".tf.json"
        }
        Some(InputKind::Configuration) | None => ".tf",
        Some(_) => ".yaml",
    }
}

/// Values, as `-var-file` takes them: assignments or one JSON object, and no manifest.
fn ending_of_values(text: &str) -> Option<&'static str> {
    let ending = if text.trim_start().starts_with('{') { ".tfvars.json" } else { ".tfvars" };
    let file = morphscope_config::parse(&Source::new(SourceId::default(), ending, text));
    let (body, others) = (file.body(), ["apiVersion", "manifest", "resource"]);
    let is_values =
        body.blocks.is_empty() && !body.attributes.is_empty() && others.iter().all(|it| body.get(it).is_none());
    (is_values && file.problems().is_empty()).then_some(ending)
}

/// The names that could meet a want. A path from the top of the disk or from `~` is never followed: it belongs to
/// the machine on which the configuration was written.
fn names(root: &Path, wanted: &Wanted) -> Vec<String> {
    let names = match wanted {
        Wanted::File(name) => vec![name.clone()],
        Wanted::Module(folder) if paths::leads_back(root, folder) => Vec::new(),
        Wanted::Module(folder) => {
            let files = file::list(&root.join(folder), paths::is_terraform).unwrap_or_default();
            files.iter().map(|path| join(folder, &paths::file_name(path))).collect()
        }
        Wanted::Set { folder, pattern } => {
            let depth = if pattern.contains("**") { usize::MAX } else { pattern.matches('/').count() };
            let matching = walk(&root.join(folder), depth).into_iter().filter(|path| glob_matches(pattern, path));
            matching.map(|path| join(folder, &path)).collect()
        }
        _ => Vec::new(),
    };
    let is_relative =
        |name: &String| !matches!(Path::new(name).components().next(), Some(Component::Prefix(_) | Component::RootDir));
    names.into_iter().filter(|name| is_relative(name) && !name.starts_with('~')).collect()
}

/// The files under a folder, by their ways from it. Links to folders are not followed, as they may form a loop.
fn walk(folder: &Path, depth: usize) -> Vec<String> {
    let mut files = Vec::new();
    let mut pending = vec![(String::new(), depth)];
    while let Some((way, depth)) = pending.pop().filter(|_| files.len() <= MOST_FILES * 10) {
        for entry in std::fs::read_dir(paths::or_here(&folder.join(&way))).into_iter().flatten().flatten() {
            let name = join(&way, &entry.file_name().to_string_lossy());
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => pending.extend(depth.checked_sub(1).map(|depth| (name, depth))),
                _ => files.push(name),
            }
        }
    }
    files.sort();
    files
}

fn join(folder: &str, name: &str) -> String {
    if matches!(folder, "" | ".") { name.to_owned() } else { format!("{}/{name}", folder.trim_end_matches('/')) }
}
