//! What OpenTofu reads that Terraform does not.

use crate::file::{File, Role};
use crate::hcl::ast::Block;
use crate::project::{Project, join};

impl<'a> Project<'a> {
    /// The `.tofu` or `.tofu.json` file that OpenTofu reads in place of this one.
    pub fn twin_of(&self, file: &File) -> Option<&'a File> {
        let name = &file.source().name;
        let (stem, ending) = name.rsplit_once(".tf").filter(|(_, ending)| ["", ".json"].contains(ending))?;
        self.by_path.get(&join("", &format!("{stem}.tofu{ending}"))).copied()
    }

    pub fn shows_opentofu(&self) -> bool {
        let is_own = |block: &Block| {
            block.label(0).starts_with("registry.opentofu.org/")
                || &*block.kind == "terraform" && block.body.blocks_of("encryption").next().is_some()
                || block.body.blocks_of("lifecycle").any(|it| it.body.get("enabled").is_some())
        };
        let mut files = self.with_role(Role::Configuration).chain(self.with_role(Role::Lock));
        files.any(|file| {
            file.source().name.trim_end_matches(".json").ends_with(".tofu") || file.body().blocks.iter().any(is_own)
        })
    }
}
