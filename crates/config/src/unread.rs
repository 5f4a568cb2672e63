//! What the files hold and an evaluation passes over. Each such thing could hide a failure.

use morphscope_trace::words::code;

use crate::Extent;
use crate::eval::Evaluator;
use crate::file::Role;
use crate::hcl::ast::Block;
use crate::project::MANIFEST;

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

impl Evaluator<'_> {
    pub fn note_what_is_passed_over(&mut self) {
        let project = self.project;
        for block in project.modules.values().flat_map(|module| &module.overridden) {
            let name = code(format!("{} {}", block.kind, block.labels.join(".")));
            self.leave_unchecked(block.span, format!("The override of {name} is not applied here."));
        }
        for file in project.with_role(Role::Variables).filter(|file| !project.gives_root_values(file)) {
            let name = code(&file.source().name);
            self.leave_unchecked(
                file.source().span(0..0),
                format!("{name} was not used: it belongs to a called module."),
            );
        }
        for file in project.with_role(Role::Documents) {
            if !self.modules.files_read.contains(&file.source().id) && !project.documents_are_manifests {
                self.notice(format!("`{}` is left out, as no manifest reads it.", file.source().name));
            }
        }
        let is_whole = self.context.extent != Extent::Excerpt;
        let files =
            project.with_role(Role::Configuration).filter(|file| is_whole && file.source().name.ends_with(".tf"));
        for block in files.filter(|file| file.content().bare.is_empty()).flat_map(|file| &file.body().blocks) {
            if let Some(sentence) = misspelling(block) {
                self.leave_unchecked(block.span, sentence);
            }
        }
    }
}

fn misspelling(block: &Block) -> Option<String> {
    let is_near = |one: &str, other: &str| (1..=2).contains(&strsim::osa_distance(&one.to_lowercase(), other));
    if !BLOCKS.contains(&&*block.kind) {
        let meant = BLOCKS.iter().find(|kind| block.kind.eq_ignore_ascii_case(kind) || is_near(&block.kind, kind));
        let hint = meant.map(|kind| format!(" Did you mean `{kind}`?")).unwrap_or_default();
        return Some(format!("Terraform has no block {}, so this one was not read.{hint}", code(&block.kind)));
    }
    (&*block.kind == "resource" && is_near(block.label(0), MANIFEST))
        .then(|| format!("The provider has no resource {}. Did you mean `{MANIFEST}`?", code(block.label(0))))
}
