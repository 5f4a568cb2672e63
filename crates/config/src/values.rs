//! The values that are given to the root module's variables, in Terraform's order of precedence.

use morphscope_cty::hcl_quote;

use crate::File;
use crate::file::Role;
use crate::hcl::ast::{Block, Expr, ExprKind};
use crate::project::{Project, folder_of};
use crate::terragrunt::Inputs;

/// What an environment variable starts with, and so the name of the file of values that stands for it.
pub const ENVIRONMENT_PREFIX: &str = "TF_VAR_";

/// Whether Terraform reads a file of this name by itself, if it is in the root module's folder.
pub fn is_automatic(name: &str) -> bool {
    let name = name.strip_suffix(".json").unwrap_or(name);
    name == "terraform.tfvars" || name.ends_with(".auto.tfvars")
}

/// The line of a file of values that means what `-var` means. Its text is a string, unless the variable has a type that
/// is not primitive.
pub fn assignment(name: &str, text: &str, declaration: Option<&Block>) -> String {
    let is_primitive =
        |ty: &Expr| matches!(&ty.kind, ExprKind::Name(name) if ["string", "number", "bool"].contains(&&**name));
    match declaration.and_then(|block| block.body.get("type")).is_none_or(is_primitive) {
        true => format!("{name} = {}\n", hcl_quote(text)),
        false => format!("{name} = {text}\n"),
    }
}

impl File {
    /// Each variable that a file of values sets.
    pub fn values(&self) -> Vec<(&str, &Expr)> {
        match self.role() {
            Role::Variables if self.is_terragrunt() => Inputs::of(self.body()).literal,
            Role::Variables => self.body().attributes.iter().map(|it| (&*it.name, &it.value)).collect(),
            _ => Vec::new(),
        }
    }
}

impl Project<'_> {
    /// Terragrunt's inputs, the environment, `terraform.tfvars`, `*.auto.tfvars`, and then the rest in the order given.
    pub(crate) fn read_variables(&mut self) {
        let mut files: Vec<_> = self.with_role(Role::Variables).filter(|file| self.gives_root_values(file)).collect();
        files.sort_by_key(|file| match file.source().name.rsplit('/').next().unwrap_or_default() {
            _ if file.is_terragrunt() => (0, ""),
            name if name.starts_with(ENVIRONMENT_PREFIX) => (1, ""),
            name if !is_automatic(name) || !["", &self.root].contains(&&*folder_of(file)) => (4, ""),
            name if name.contains(".auto.") => (3, name),
            name => (2, name),
        });
        for file in files {
            self.problems.extend(file.problems().iter().cloned());
            self.variables.extend(file.values());
            if file.is_terragrunt() {
                self.terragrunt = Inputs::of(file.body());
            }
        }
    }

    /// Terraform reads no values from the folder of a module that is called.
    pub fn gives_root_values(&self, file: &File) -> bool {
        let folder = folder_of(file);
        folder == self.root || !self.modules.contains_key(&folder)
    }
}
