//! What the files hold and an evaluation passes over. Each such thing could hide a failure.

use std::collections::HashSet;

use morphscope_syntax::{SourceId, Span, is_native_name};
use morphscope_trace::words::code;

use crate::eval::Evaluator;
use crate::file::Role;
use crate::hcl::ast::Block;
use crate::project::{MANIFEST, Module, Project};
use crate::{Extent, File, is_automatic};

const BLOCKS: [&str; 14] = [
    "action",
    "check",
    "data",
    "ephemeral",
    "import",
    "locals",
    "module",
    "moved",
    "output",
    "provider",
    "removed",
    "resource",
    "terraform",
    "variable",
];

const MANIFEST_ARGUMENTS: [&str; 15] = [
    "computed_fields",
    "connection",
    "count",
    "depends_on",
    "dynamic",
    "field_manager",
    "for_each",
    "lifecycle",
    "manifest",
    "object",
    "provider",
    "provisioner",
    "timeouts",
    "wait",
    "wait_for",
];
const MODULE_ARGUMENTS: [&str; 6] = ["count", "depends_on", "for_each", "providers", "source", "version"];

impl Evaluator<'_> {
    /// `looked_into` are the files that were read for something else than a manifest.
    pub fn note_what_is_passed_over(&mut self, looked_into: &HashSet<SourceId>) {
        let project = self.project;
        for block in project.modules.values().flat_map(|module| &module.overridden) {
            let name = code(format!("{} {}", block.kind, block.labels.join(".")));
            self.leave_unchecked(block.span, format!("The override of {name} is not applied here."));
        }
        for (file, twin) in &project.shadowed {
            let [file, twin] = [file, twin].map(|it| code(&it.source().name));
            self.notice(format!(
                "{twin} is read in place of {file}, as OpenTofu does. Terraform would read only {file}."
            ));
        }
        if project.terragrunt.may_set_others {
            self.notice("Only the `inputs` that `terragrunt.hcl` writes out are read. It may set more.".to_owned());
        }
        for file in project.with_role(Role::Variables) {
            let is_here = || !file.called_folders().is_empty() && !project.modules[&project.root].blocks.is_empty();
            if let Some(source) = file.terragrunt_source().filter(|_| !is_here()) {
                let sentence =
                    "The module that Terragrunt runs was not checked: its `source` is no plain path to its files.";
                self.leave_unchecked(source.span, sentence.to_owned());
            }
            if let Some(why) = why_unused(project, file) {
                self.leave_unchecked(
                    file.source().span(0..0),
                    format!("{} was not used: {why}.", code(&file.source().name)),
                );
            }
        }
        for file in project.with_role(Role::Documents).filter(|file| !looked_into.contains(&file.source().id)) {
            if !self.modules.files_read.contains(&file.source().id) && !project.documents_are_manifests {
                self.notice(format!("`{}` is left out, as no manifest reads it.", file.source().name));
            }
        }
        let is_whole = self.context.extent != Extent::Excerpt;
        let files =
            project.with_role(Role::Configuration).filter(|file| is_whole && is_native_name(&file.source().name));
        for file in files.filter(|file| file.content().bare.is_empty()) {
            for (span, sentence) in file.body().blocks.iter().flat_map(|block| {
                misspelling(block).map(|it| (block.span, it)).into_iter().chain(foreign_arguments(block))
            }) {
                self.leave_unchecked(span, sentence);
            }
            for stray in &file.body().attributes {
                self.note_refused(stray.name_span, format!("{} stands outside any block", code(&stray.name)));
            }
        }
    }

    /// Terraform refuses this in a whole module. But tools generate files, so that is no proof of a failure.
    pub fn note_refused(&mut self, span: Span, clause: String) {
        if self.context.extent == Extent::Module {
            self.leave_unchecked(span, format!("{clause}. Terraform refuses that."));
        }
    }

    /// A call must set each variable that has no default, and no other name.
    pub fn check_arguments(&mut self, call: &Block, callee: &Module<'_>) {
        let module = code(format!("module.{}", call.label(0)));
        let is_known =
            |name: &str| MODULE_ARGUMENTS.contains(&name) || callee.blocks.contains_key(&format!("var.{name}"));
        for argument in call.body.attributes.iter().filter(|it| !is_known(&it.name)) {
            self.note_refused(argument.name_span, format!("{module} has no variable {}", code(&argument.name)));
        }
        let required = callee.blocks.values().filter(|it| &*it.kind == "variable" && it.body.get("default").is_none());
        for variable in required.filter(|it| call.body.get(it.label(0)).is_none()) {
            self.note_refused(call.span, format!("{module} is not given its variable {}", code(variable.label(0))));
        }
    }
}

/// A file that Terraform loads by itself may well be shared by modules that need none of it.
fn why_unused(project: &Project<'_>, file: &File) -> Option<&'static str> {
    let (name, values) = (file.source().name.rsplit('/').next()?, &file.body().attributes);
    let is_used = |name: &str| {
        let reference = format!("var.{name}");
        project.modules[&project.root].blocks.contains_key(&reference)
            || project.files.iter().any(|it| it.source().text.contains(&reference))
    };
    match project.gives_root_values(file) {
        false => Some("it belongs to a called module"),
        true if is_automatic(name)
            || file.is_terragrunt()
            || values.is_empty()
            || values.iter().any(|it| is_used(&it.name)) =>
        {
            None
        }
        true => Some("it sets no variable of this module"),
    }
}

fn foreign_arguments(block: &Block) -> impl Iterator<Item = (Span, String)> {
    let arguments = block.body.attributes.iter().map(|it| (it.name_span, &it.name));
    let members = arguments.chain(block.body.blocks.iter().map(|it| (it.span, &it.kind)));
    let foreign = members.filter(|(_, name)| {
        &*block.kind == "resource" && block.label(0) == MANIFEST && !MANIFEST_ARGUMENTS.contains(&&***name)
    });
    foreign
        .map(|(span, name)| (span, format!("A `{MANIFEST}` has no argument {}. Terraform refuses that.", code(name))))
}

fn misspelling(block: &Block) -> Option<String> {
    let is_near = |one: &str, other: &str| (1..=2).contains(&strsim::osa_distance(&one.to_lowercase(), other));
    if !BLOCKS.contains(&&*block.kind) {
        let meant = BLOCKS.iter().find(|kind| block.kind.eq_ignore_ascii_case(kind) || is_near(&block.kind, kind));
        let hint = meant.map(|kind| format!(" Did you mean `{kind}`?")).unwrap_or_default();
        return Some(format!("Terraform has no block {}, so this one was not read.{hint}", code(&block.kind)));
    }
    if matches!(&*block.kind, "resource" | "data") && block.labels.len() != 2 {
        return Some(format!("A `{}` block needs a type and a name. Terraform refuses this one.", block.kind));
    }
    (&*block.kind == "resource" && is_near(block.label(0), MANIFEST))
        .then(|| format!("The provider has no resource {}. Did you mean `{MANIFEST}`?", code(block.label(0))))
}
