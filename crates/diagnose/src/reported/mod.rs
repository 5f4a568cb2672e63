//! What a report says of one resource, where its run cannot be replayed.

mod commands;
pub mod difference;
mod shown;

use morphscope_cty::{Path, Step, Value};
use morphscope_terraform::Address;
use morphscope_terraform::check::Check;
use morphscope_terraform_output::{ParsedMessage, PrintedError, Tool, Version};

use crate::typed::{Context, TypedPlace};
use difference::Difference;
pub use shown::ShownUpdate;

/// The providers that talk to a Kubernetes cluster.
const OF_CLUSTERS: [&str; 3] = ["kubernetes", "helm", "kubectl"];

/// So many errors are compared with each other.
const MOST_MOVED: usize = 100;

#[derive(Clone)]
pub struct Reported<'a> {
    pub errors: Vec<&'a PrintedError>,
    /// The one that its errors name, or else the only one that they can be about.
    pub address: Option<Address>,
    pub is_manifest: bool,
    pub manifest: Option<&'a Value>,
    pub context: &'a Context<'a>,
    /// The pasted text, or the start of a long one.
    pub text: &'a str,
    pub versions: &'a [Version],
}

impl<'a> Reported<'a> {
    /// A typed resource's errors, with no text around them.
    pub fn new(errors: impl IntoIterator<Item = &'a PrintedError>, context: &'a Context<'a>) -> Reported<'a> {
        let errors = Vec::from_iter(errors);
        let address = errors.iter().find_map(|error| Address::parse(error.address.as_deref()?));
        Reported { errors, address, is_manifest: false, manifest: None, context, text: "", versions: &[] }
    }

    /// By its short name, where an error or the resource's type tells it.
    pub fn provider(&self) -> Option<&str> {
        let named = self.errors.iter().find_map(|error| error.provider.as_deref()?.rsplit('/').next());
        let name = named.or_else(|| self.address.as_ref()?.type_name.split('_').next())?;
        name.strip_suffix("-alpha").or(name.strip_suffix("-beta")).or(Some(name))
    }

    /// The one resource of the pasted configuration that an error without an address can be about.
    pub fn only_resource(&self) -> Option<Address> {
        const HELPERS: [&str; 6] = ["null_", "terraform_", "random_", "local_", "time_", "tls_"];
        let blocks = self.context.outline.files.iter().flat_map(|file| file.body().blocks_of("resource"));
        let mut blocks = blocks.filter(|block| !HELPERS.iter().any(|it| block.label(0).starts_with(it)));
        let only = blocks.next().filter(|_| blocks.next().is_none())?;
        Address::parse(&format!("{}.{}", only.label(0), only.label(1)))
    }

    /// The list around a place, if its errors are those of elements that have changed places. Each has an error of its own.
    pub fn reordered_list(&self, path: &Path) -> Option<Path> {
        let list = path.ancestors().find(|it| matches!(it.last(), Some(Step::Index(_))))?.parent()?;
        let names = |path: &Path| Vec::from_iter(path.steps().iter().filter_map(Step::name).cloned());
        let alike = self.errors.iter().take(MOST_MOVED).filter(|it| names(&it.leaf()).ends_with(&names(path)));
        let (was, now): (Vec<_>, Vec<_>) = alike
            .filter_map(|error| match &error.parsed {
                ParsedMessage::Changed { was, now } => was.as_ref().zip(now.as_ref()),
                _ => None,
            })
            .unzip();
        // A report may quote only some of them, and then one value is still seen in two places.
        let has_moved = now.iter().any(|it| it.as_str().is_some_and(|it| !it.is_empty()) && was.contains(it));
        (has_moved || difference::is_permutation(was.into_iter(), now.into_iter())).then_some(list)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.text.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    }

    /// Other APIs refuse and time out in the same words as a cluster.
    pub fn may_be_of_a_cluster(&self) -> bool {
        let is_other = |name: &&str| self.mentions(&format!("{name}_")) || self.mentions(&format!("{name} provider"));
        match self.provider() {
            Some(name) => OF_CLUSTERS.contains(&name),
            None => {
                ["kube", "helm", "k8s"].iter().any(|it| self.mentions(it))
                    || !["aws", "azurerm", "google"].iter().any(is_other)
            }
        }
    }

    /// The release of a provider that the report names first. A plugin's own name beats what was typed.
    pub fn release_of(&self, provider: &str) -> Option<&str> {
        let is_of = |version: &&Version| matches!(&version.of, Tool::Provider(Some(name)) if name == provider);
        let named = self.versions.iter().filter(is_of).min_by_key(|version| !version.ran);
        Some(&named.or_else(|| self.versions.iter().find(|it| it.of == Tool::Provider(None)))?.text)
    }
}

/// One inconsistency of a typed resource.
pub struct TypedError<'a> {
    pub at: TypedPlace<'a>,
    pub check: Check,
    pub parsed: &'a ParsedMessage,
    /// Where the error quotes both values.
    pub difference: Option<Difference>,
    pub reported: &'a Reported<'a>,
}
