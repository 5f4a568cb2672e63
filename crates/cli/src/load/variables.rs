//! What Terraform takes from outside a module's folder: the environment, the command line and the chosen workspace.
//!
//! Each value becomes a small file of values, so that it is hidden, shared and replayed as any other is.

use std::path::Path;

use morphscope::model::Source;
use morphscope::{Input, Role, SourceId};
use morphscope_config::{ENVIRONMENT_PREFIX, File, WORKSPACE, assignment, is_automatic};
use morphscope_cty::hcl_quote;

use super::{Loaded, Origin, file, paths};
use crate::args::{Given, Variables};
use crate::error::Error;

/// Where `terraform workspace select` keeps its choice.
const SELECTED_WORKSPACE: &str = ".terraform/environment";

impl Loaded {
    /// Only what the root module has a use for is taken, as the environment may hold the secrets of others.
    pub(super) fn add_variables(&mut self, role: Role, root: &Path, given: &Variables) -> Result<(), Error> {
        let is_own = |source: &Source| !source.name.contains('/') && !source.name.contains(".tfvars");
        let files = Vec::from_iter(self.scenario.sources(role).filter(is_own).map(|it| morphscope_config::parse(&it)));
        for (key, text) in std::env::vars_os() {
            let Some(key) = key.to_str() else { continue };
            if let Some(name) = key.strip_prefix(ENVIRONMENT_PREFIX).filter(|name| takes(&files, name)) {
                self.add_assignment(role, key, name, &text.to_string_lossy(), &files)?;
            }
        }
        for given in &given.0 {
            let is_taken = match given {
                Given::Variable { name, .. } if !takes(&files, name) => false,
                Given::Variable { name, text } => {
                    self.add_assignment(role, &format!("--var {name}"), name, text, &files)?;
                    true
                }
                Given::File(path) => self.add_file_of_values(role, root, path, &files)?,
            };
            self.taken.extend(is_taken.then(|| given.clone()));
        }
        Ok(())
    }

    fn add_assignment(&mut self, role: Role, label: &str, name: &str, text: &str, files: &[File]) -> Result<(), Error> {
        let declaration =
            files.iter().flat_map(|file| file.body().blocks_of("variable")).find(|it| it.label(0) == name);
        let input = Input::new(role, format!("{label}.tfvars"), assignment(name, text, declaration));
        let parsed = parse(&input);
        if !parsed.problems().is_empty() || parsed.body().attributes.len() + parsed.body().blocks.len() != 1 {
            let message = "This variable's type is not string, number or bool, so its value must be written in HCL.";
            return Err(Error::about(label, message).with_hint(r#"Quote it for the shell, as in '["a", "b"]'."#));
        }
        self.add_last(input, Origin::of_option(label));
        Ok(())
    }

    /// Whether it sets a variable of this module.
    fn add_file_of_values(&mut self, role: Role, root: &Path, path: &Path, files: &[File]) -> Result<bool, Error> {
        let (text, origin) = self.read(path)?;
        let mut name = paths::relative(root, path);
        // Such a file would rank by its name, and not by its place on the command line.
        if !name.contains('/') && is_automatic(&name) || paths::file_name(path).starts_with(ENVIRONMENT_PREFIX) {
            name = format!("--var-file {}", name.replace(".auto.", ".").replace('/', " "));
        }
        if !name.ends_with(".tfvars") && !name.ends_with(".tfvars.json") {
            name += if text.trim_start().starts_with('{') { ".tfvars.json" } else { ".tfvars" };
        }
        let input = Input::new(role, name, text);
        let parsed = parse(&input);
        let is_taken = !parsed.problems().is_empty() || parsed.values().iter().any(|(name, _)| takes(files, name));
        if is_taken {
            self.add_last(input, origin);
        }
        Ok(is_taken)
    }

    /// What is given twice counts where it is given last.
    fn add_last(&mut self, input: Input, origin: Origin) {
        self.forget(|known, _| (known.role, &known.name) == (input.role, &input.name));
        self.add(input, origin);
    }

    pub(super) fn choose_workspace(&mut self, root: &Path) {
        if !self.scenario.sources(Role::Config).any(|source| source.text.contains(".workspace")) {
            return;
        }
        let stated = std::env::var("TF_WORKSPACE").ok().filter(|name| !name.is_empty());
        if let Some(name) = stated.or_else(|| Some(file::read(&root.join(SELECTED_WORKSPACE)).ok()?.0)) {
            self.scenario.assumptions.entry(WORKSPACE.to_owned()).or_insert_with(|| hcl_quote(name.trim()));
        }
    }
}

/// As in Terraform, a `--var` that no module takes is a mistake, and such a file is only worth a warning.
pub fn require_taken(given: &Variables, taken: &[Given]) -> Result<(), Error> {
    for given in given.0.iter().filter(|given| !taken.contains(given)) {
        match given {
            Given::Variable { name, .. } => {
                return Err(Error::about(format!("--var {name}"), "No root module here has a variable of this name.")
                    .with_hint("For a link, or for a variable of a called module, use --assume."));
            }
            Given::File(path) => {
                let unused = Error::about(file::label(path), "This sets no variable of a root module here.");
                crate::render::problems::report_warning(&unused);
            }
        }
    }
    Ok(())
}

fn parse(input: &Input) -> File {
    morphscope_config::parse(&Source::new(SourceId::default(), &*input.name, input.text.clone()))
}

/// An excerpt may use a variable that it does not declare.
fn takes(files: &[File], name: &str) -> bool {
    let reference = format!("var.{name}");
    let mentions = |text: &str| {
        let goes_on = |it: char| it.is_alphanumeric() || "_-".contains(it);
        text.match_indices(&reference).any(|(start, _)| !text[start + reference.len()..].starts_with(goes_on))
    };
    let declares = |file: &File| file.body().blocks_of("variable").any(|block| block.label(0) == name);
    let mut naming = files.iter().filter(|file| !name.is_empty() && file.source().text.contains(name));
    naming.any(|file| mentions(&file.source().text) || declares(file))
}
