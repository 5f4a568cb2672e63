//! The field managers of a run's object.

use morphscope_cluster::DEFAULT_MANAGER;
use morphscope_cty::Path;

use crate::case::Case;

impl<'a> Case<'a> {
    fn manager(&self) -> &'a str {
        self.arguments().and_then(|arguments| arguments.settings.manager()).unwrap_or(DEFAULT_MANAGER)
    }

    /// The name under which Terraform applied before, if this run has another.
    pub fn former_manager(&self) -> Option<&'a str> {
        let prior = self.run.prior.as_ref().filter(|prior| !prior.stored.is_imported())?;
        Some(prior.manager()).filter(|former| *former != self.manager())
    }

    /// Those who own a place of the stored object, besides Terraform.
    pub fn other_managers(&self, path: &Path) -> Vec<&'a str> {
        let owners = self.run.answer.iter().flat_map(|answer| answer.owners.around(path));
        owners.filter(|name| *name != self.manager()).collect()
    }
}
