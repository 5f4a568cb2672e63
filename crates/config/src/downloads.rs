//! Where `terraform init` has put the modules that are not local.

use morphscope_syntax::{Node, Problem, Source, read_documents};

use crate::hcl::ast::{Block, Expr};
use crate::project::join;

/// The list, from the root module.
pub const DOWNLOADS: &str = ".terraform/modules/modules.json";

#[derive(Debug, Default)]
pub struct Downloads(Vec<Download>);

#[derive(Debug)]
struct Download {
    /// The names of the calls that lead to it, with dots between them.
    key: String,
    source: String,
    version: String,
    /// From the root module.
    folder: String,
}

impl Downloads {
    pub fn read(source: &Source) -> Result<Downloads, Problem> {
        let download = |node: &Node| {
            let text = |name| node.get_str(name).unwrap_or_default().to_owned();
            let folder = text("Dir").replace('\\', "/");
            Download { key: text("Key"), source: text("Source"), version: text("Version"), folder }
        };
        let documents = read_documents(source)?;
        let modules = documents.iter().filter_map(|document| document.get("Modules"));
        Ok(Downloads(modules.flat_map(Node::items).map(download).collect()))
    }

    /// The folder for a call in the module at `caller`. Both folders are from the root module.
    pub fn folder_of(&self, caller: &str, call: &Block, source: &str) -> Option<&str> {
        let is_caller = |key: &str| self.0.iter().any(|it| it.key == key && join("", &it.folder) == caller);
        let is_of_call = |download: &&Download| match download.key.rsplit_once('.') {
            Some((outer, name)) => name == call.label(0) && is_caller(outer),
            None => download.key == call.label(0) && caller.is_empty(),
        };
        let version = call.body.get("version").and_then(Expr::as_str);
        let download = self.0.iter().filter(is_of_call).find(|it| it.is_current(source, version))?;
        (!download.folder.starts_with('/')).then_some(&download.folder)
    }
}

impl Download {
    /// The call may have changed since `init`. Terraform adds a host or a scheme to the source that it records.
    fn is_current(&self, source: &str, version: Option<&str>) -> bool {
        let words = |text: &str| Vec::from_iter(text.split(|it: char| !it.is_alphanumeric()).map(str::to_lowercase));
        let mut recorded = words(&self.source).into_iter();
        let pinned = version.map(|it| it.trim_start_matches(['=', ' ', 'v']).trim_end());
        let pinned =
            pinned.filter(|it| it.split('.').count() == 3 && it.chars().all(|it| it == '.' || it.is_numeric()));
        words(source).iter().filter(|word| !word.is_empty()).all(|word| recorded.any(|it| it == *word))
            && pinned.is_none_or(|pinned| self.version.is_empty() || self.version == pinned)
    }
}
