//! A scenario that is being filled in, with the list of what went into it.

use std::sync::Arc;

use morphscope_provider::release::Constraint;
use morphscope_replay::release_for;
use morphscope_report::{Input, Provenance, Role, Scenario, build};
use morphscope_schema::Kubernetes;
use morphscope_syntax::SourceId;
use morphscope_terraform_output::{Plain, ShownPlan, Tool, Version};
use morphscope_trace::words::{code, count};

use crate::explanation::Found;
use crate::matching::is_about_manifest;
use crate::split::{Paste, Piece};

#[derive(Clone)]
pub struct Assembly {
    pub scenario: Scenario,
    pub found: Vec<Found>,
    pub configuration: Configuration,
    /// Another release than the chosen one, on which the replay fails as the pasted run did.
    pub reproduced_on: Option<String>,
    /// The release was not the user's choice, so it may be narrowed to one that prints the error.
    pub is_release_open: bool,
}

/// How the configuration relates to the pasted errors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Configuration {
    /// The pasted text has none. It may be the one that failed, or a later one.
    Separate,
    /// It is the very one that was pasted with the errors.
    AsReported,
    /// The pasted text has another.
    Changed,
    /// The pasted text has another, whose replay fails as the pasted run did.
    ChangedSinceReproduced,
}

impl Assembly {
    /// What was inferred last time is blanked, to be inferred again in the same place.
    pub fn new(given: &Scenario) -> Assembly {
        let mut scenario = given.clone();
        for input in scenario.inputs.iter_mut().filter(|input| input.provenance == Provenance::Inferred) {
            input.text = "".into();
        }
        let is_release_open = given.release.as_deref().is_none_or(|release| release.trim().is_empty());
        Assembly {
            scenario,
            found: Vec::new(),
            configuration: Configuration::Separate,
            reproduced_on: None,
            is_release_open,
        }
    }

    /// For a pasted text to fill in again.
    pub fn without_configuration(&self) -> Assembly {
        let mut assembly = self.clone();
        let configuration = assembly.scenario.inputs.iter_mut().filter(|input| input.role == Role::Config);
        configuration.for_each(|input| input.text = "".into());
        assembly
    }

    /// `None` if the user chose none.
    pub fn without_chosen_release(&self) -> Option<Assembly> {
        let scenario = || build!(Scenario { release: None, ..self.scenario.clone() });
        (!self.is_release_open).then(|| Assembly { scenario: scenario(), is_release_open: true, ..self.clone() })
    }

    /// A catalogue's copy takes no schema's place.
    fn has(&self, role: Role) -> bool {
        self.scenario.sources(role).any(|source| !self.scenario.is_copy(source.id))
    }

    /// `None` if it has no copy from a catalogue.
    pub fn without_copies(&self) -> Option<Assembly> {
        let mut assembly = self.clone();
        let copies = assembly.scenario.inputs.iter_mut().filter(|input| input.provenance == Provenance::Catalogue);
        copies.for_each(|input| input.text = "".into());
        (assembly.scenario != self.scenario).then_some(assembly)
    }

    /// Adds an input, in the place of a blank one of the same role and name.
    pub fn add(&mut self, piece: Piece) {
        let Piece { role, name, text, what, lines, provenance } = piece;
        let inputs = &mut self.scenario.inputs;
        let place =
            inputs.iter().position(|input| input.role == role && input.name == name && input.text.trim().is_empty());
        let input = build!(Input { provenance, ..Input::new(role, name, text) });
        match place {
            Some(place) => inputs[place] = input,
            None => inputs.push(input),
        }
        let input = u32::try_from(place.unwrap_or(inputs.len() - 1)).ok().map(SourceId);
        self.found.push(Found { what, role: Some(role), input, lines, provenance });
    }

    pub fn filled(mut self, pastes: &[(SourceId, Arc<Paste>)]) -> Assembly {
        pastes.iter().for_each(|(id, paste)| self.take(*id, paste));
        self
    }

    /// Takes from a pasted text whatever has a role that is still empty.
    fn take(&mut self, id: SourceId, paste: &Paste) {
        let panics = paste.errors.iter().filter(|error| error.is_panic()).count();
        let counts = [(paste.errors.len() - panics, "error"), (panics, "panic")];
        let counts: Vec<String> =
            counts.iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(*number, noun)).collect();
        if let Some((first, last)) = paste.errors.first().zip(paste.errors.last()) {
            let (what, lines) = (counts.join(" and "), Some([first.line, last.line]));
            self.found.push(Found {
                what,
                role: Some(Role::Error),
                input: Some(id),
                lines,
                provenance: Provenance::Observed,
            });
        }
        let taken: Vec<Role> = paste.pieces.iter().map(|piece| piece.role).filter(|role| self.has(*role)).collect();
        for piece in &paste.pieces {
            let same = self.scenario.sources(piece.role).find(|source| source.text == piece.text);
            if piece.role == Role::Config && self.configuration != Configuration::Changed {
                let is_used = same.is_some() || !taken.contains(&Role::Config);
                self.configuration = if is_used { Configuration::AsReported } else { Configuration::Changed };
            }
            if taken.contains(&piece.role) {
                let (what, role, input) = (piece.what.clone(), Some(piece.role), same.map(|source| source.id));
                self.found.push(Found { what, role, input, lines: piece.lines, provenance: piece.provenance });
            } else {
                self.add(piece.clone());
            }
        }
        self.found.extend(paste.left_out.iter().cloned());
        self.take_versions(paste);
    }

    /// A plugin's own name beats what the reporter typed, and the reporter comes before the commenters.
    fn take_versions(&mut self, paste: &Paste) {
        let is_of_kubernetes = |version: &&Version| match &version.of {
            Tool::Provider(name) => {
                name.as_deref().is_none_or(|name| name == "kubernetes") && release_for(&version.text).is_ok()
            }
            _ => false,
        };
        let is_about_manifests = paste.errors.iter().all(is_about_manifest) || self.has(Role::Config);
        let candidates = || {
            paste
                .versions
                .iter()
                .filter(is_of_kubernetes)
                .filter(|it| is_about_manifests || it.of != Tool::Provider(None))
        };
        let chosen = candidates().find(|version| version.ran).or_else(|| candidates().next());
        if let Some(chosen) = chosen.filter(|_| self.is_release_open && self.scenario.release.is_none()) {
            self.is_release_open = chosen.text.parse::<Constraint>().is_ok_and(|it| it.exact().is_none());
            self.scenario.release = Some(chosen.text.clone());
        }
        let clusters = paste.versions.iter().filter(|version| version.of == Tool::Kubernetes);
        let mut clusters = clusters.filter_map(|version| Kubernetes::parse(&version.text));
        if self.scenario.kubernetes.is_none() {
            self.scenario.kubernetes = clusters.next().map(|it| it.to_string());
        }
        // A thread is full of versions. The first of each tool is the reporter's.
        let mut named = Vec::new();
        for version in chosen.into_iter().chain(&paste.versions) {
            let tool = match &version.of {
                Tool::Terraform => "Terraform".to_owned(),
                Tool::OpenTofu => "OpenTofu".to_owned(),
                Tool::Kubernetes => "Kubernetes".to_owned(),
                Tool::Provider(None) if chosen.is_some() => "provider `kubernetes`".to_owned(),
                Tool::Provider(None) => "provider".to_owned(),
                Tool::Provider(Some(name)) if name == "kubernetes" || paste.accuses(name) => {
                    format!("provider {}", code(name))
                }
                Tool::Provider(Some(_)) => continue,
            };
            if !named.contains(&tool) {
                self.found.push(Found::remark(
                    format!("{tool} {}", version.text),
                    Some(version.line),
                    Provenance::Observed,
                ));
                named.push(tool);
            }
        }
    }

    /// A plan that was given as Terraform shows it to people is moved among the pasted texts, whose readers know it.
    pub fn adopt_shown_plans(&mut self) {
        let is_shown = |text: &Arc<str>| {
            !text.trim_start().starts_with(['{', '['])
                && text.contains("resource \"")
                && !ShownPlan::read(&Plain::new(text)).changes.is_empty()
        };
        for input in self.scenario.inputs.iter_mut().filter(|input| input.role == Role::Plan && is_shown(&input.text)) {
            input.role = Role::Error;
        }
    }
}
