//! What goes into an evaluation besides the files, and what comes out.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use morphscope_cty::{MadeUp, Path, Type, Value};
use morphscope_syntax::{Problem, Source, SourceId, Span};
use morphscope_trace::{Diagnostic, Event};

/// What is known beyond the files. Every key is written as a reference from the root module.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The user's choices, such as `module.eks.arn` → `unknown(string, "arn:…")`. They override everything.
    pub assumptions: BTreeMap<String, String>,
    /// Values from a plan or a state: `var.region`, `aws_iam_role.app[0]`, `module.net.data.aws_vpc.main`.
    pub supplied: BTreeMap<String, Value>,
    /// The resources' attributes before an update, by address. `None` for a first apply.
    pub prior: Option<BTreeMap<String, Value>>,
    /// The types that a schema wants for references in [`Instance::assumed`]. They shape the defaults.
    pub expected: BTreeMap<String, Type>,
    /// Whether to fill in [`Instance::events`].
    pub trace: bool,
    pub extent: Extent,
    /// The address of the one resource to evaluate.
    pub only: Option<String>,
    /// Whether to fill in [`Evaluation::used`].
    pub notes_use: bool,
    /// The attributes of [`Context::only`] as `self`. With these, its postconditions are checked.
    pub own: Option<Value>,
}

/// How much of a module the files are, which decides what a missing name means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    /// Snippets from a report, in which even a bare word may stand for something.
    Excerpt,
    /// Whole files, but perhaps not all of them.
    #[default]
    Files,
    Module,
}

impl Context {
    /// Whether an address is the chosen one, leads to it or is one of its instances.
    pub(crate) fn may_choose(&self, address: &str) -> bool {
        let leads = |start: &str, whole: &str| {
            whole.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        self.only.as_deref().is_none_or(|only| leads(address, only) || leads(only, address))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Evaluation {
    /// Every `kubernetes_manifest`, in the order written, a module's after its caller's.
    pub instances: Vec<Instance>,
    /// The resources that install CRDs. They are looked for only if an instance is a custom resource.
    pub installers: Vec<Installer>,
    pub assumptions: Vec<Assumption>,
    /// Input that could not be read, and limits that were passed.
    pub problems: Vec<Problem>,
    /// Entries of [`Context::assumptions`] that could not be read: the reference and the cause.
    pub invalid_assumptions: Vec<(String, String)>,
    /// What the reader should know, a sentence each.
    pub notices: Vec<String>,
    /// What Terraform would read and this evaluation could not.
    pub unchecked: Vec<Problem>,
    /// For each number in a [`MadeUp`] mark, what was assumed, as a clause that can follow "if".
    pub conditions: BTreeMap<usize, String>,
    /// The files have blocks, and are not only bare manifests or values.
    pub has_blocks: bool,
    /// The `required_version` of every module, joined by commas.
    pub terraform_version: String,
    /// The expressions and blocks that were needed. Of some blocks, only the [opening](crate::ast::Block::opening) was.
    pub used: BTreeSet<Span>,
    /// The files that a function has read.
    pub files_read: HashSet<SourceId>,
    /// What was looked for and is not among the files. A caller with a disk can add it and evaluate again.
    pub wanted: Vec<Wanted>,
    pub provider_version: Option<ProviderVersion>,
    pub history: History,
    /// The resources whose prior values matter to an evaluation, after apply. It is the next run's [`Context::prior`].
    pub state: BTreeMap<String, Value>,
}

/// One instance of a `kubernetes_manifest`.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Such as `module.app["eu"].kubernetes_manifest.route[0]`.
    pub address: String,
    /// The resource's block, or the document.
    pub span: Span,
    pub planned: Arguments,
    /// With the unknowns resolved.
    pub applied: Arguments,
    /// In the next plan, where that differs from `applied`: `timestamp()` is unknown again.
    pub afterwards: Option<Arguments>,
    /// A value at apply may be made up, as that of `uuid()` or of an assumed unknown is.
    pub invented: bool,
    /// Why this instance cannot be judged: the manifest itself is among the things that are missing.
    pub undetermined: Option<String>,
    /// The places in the manifest that hold a default as it is, each with its reference.
    pub assumed: Vec<(Path, String)>,
    /// What the instance as a whole depends on, as through its `count` or that of a module around it.
    pub made_up: MadeUp,
    pub lifecycle: Lifecycle,
    /// It stands outside any resource, so its address is made up.
    pub is_bare: bool,
    /// The Evaluate stage of this instance's trace.
    pub events: Vec<Event>,
}

/// What a manifest's `lifecycle` block asks of Terraform.
#[derive(Clone, Debug, Default)]
pub struct Lifecycle {
    /// The entries of `ignore_changes`, from the resource's root. `all` is the root itself.
    pub ignored: Vec<(Path, Span)>,
    /// The entries of `replace_triggered_by` that change in this run, or may.
    pub triggers: Vec<Trigger>,
    /// Such an entry changes in every run.
    pub is_always_triggered: bool,
    /// Where `create_before_destroy` is true.
    pub creates_first: Option<Span>,
    /// Where `prevent_destroy` is true.
    pub protected: Option<Span>,
    /// Where the first postcondition is.
    pub postcondition: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Trigger {
    /// As it is written.
    pub reference: String,
    /// Its full address, where it is a manifest as a whole.
    pub manifest: Option<String>,
    pub is_certain: bool,
}

impl Lifecycle {
    /// One that is certain, or else any.
    pub fn trigger(&self) -> Option<&Trigger> {
        self.triggers.iter().max_by_key(|trigger| trigger.is_certain)
    }
}

/// What the `moved`, `removed` and `import` blocks say. Addresses start at the root module.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// From and to.
    pub moves: Vec<(String, String)>,
    /// What is to leave the state without being destroyed. These addresses have no keys.
    pub forgotten: Vec<String>,
    /// By the address that they import to.
    pub imports: BTreeMap<String, Import>,
    /// Two manifests may be for two clusters.
    pub has_several_clusters: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Import {
    /// `None` where it is not known, or the object is named by an `identity`.
    pub id: Option<String>,
    pub span: Option<Span>,
}

/// An instance of a `kubernetes_manifest`, a `kubectl_manifest` or a `helm_release`, and one thing that it installs.
#[derive(Clone, Debug)]
pub struct Installer {
    pub address: String,
    /// Its block.
    pub span: Span,
    pub installs: Installed,
}

#[derive(Clone, Debug)]
pub enum Installed {
    Crd(Value),
    /// A file of a local chart that mentions a CRD. It may be a Go template.
    ChartFile(Source),
}

/// A resource's arguments in one phase.
#[derive(Clone, Debug)]
pub struct Arguments {
    /// Of no meaning where there are errors.
    pub manifest: Value,
    /// A list of strings, null when unset.
    pub computed_fields: Value,
    /// An object of `field_manager`, `timeouts`, `wait` and `wait_for`, in which a block is a tuple of objects.
    pub settings: Value,
    /// What Terraform prints instead of calling the provider.
    pub errors: Vec<ConfigError>,
}

/// An error in the configuration, in Terraform's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigError {
    pub diagnostic: Diagnostic,
    pub span: Span,
}

/// A reference that the configuration does not define, or that the user overrode. Values are written as for
/// [`Context::assumptions`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumption {
    pub reference: String,
    /// Its first use.
    pub span: Span,
    /// What is in force.
    pub value: String,
    /// Empty where the configuration has a value of its own.
    pub default: String,
    /// Whether the user chose `value`.
    pub chosen: bool,
    /// Other choices that are worth trying.
    pub alternatives: Vec<String>,
}

/// Something that a configuration looked for among the inputs. Paths start at the root module.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum Wanted {
    /// A file that a function reads.
    File(String),
    /// The folder of a module that is local or downloaded.
    Module(String),
    /// What `fileset` would list.
    Set {
        /// Where to look.
        folder: String,
        /// A glob.
        pattern: String,
    },
}

/// What the configuration says of the Kubernetes provider's version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProviderVersion {
    /// A version, or the constraints of all modules joined by commas.
    pub constraint: String,
    /// It comes from a lock file.
    pub locked: bool,
    pub span: Span,
}
