//! The command line. Its doc comments are the text of `--help`.

mod catalog;
mod values;
mod variables;

use std::num::NonZeroUsize;
use std::path::PathBuf;

pub use catalog::{Catalog, CatalogList, CatalogUpdate};
use clap::{Args, Parser, Subcommand};
use morphscope::{Keep, Options};
pub use values::{BehaviourName, DataFormat, FailOn, Format, Steps, how_to_give, option_for};
use values::{any_path, assumption, kubernetes_version, page_address};
pub use variables::{Given, Variables};

/// Where `cargo xtask serve` puts the page.
pub const LOCAL_PAGE: &str = "http://127.0.0.1:8080/";

const EXIT_STATUS: &str = "\
Exit status:
  0  Terraform would succeed
  1  Terraform would fail
  2  bad input or usage
  3  the evidence does not decide";

const WHY_EXIT_STATUS: &str = "\
Exit status:
  0  there is an answer
  2  bad input or usage, or no such place";

const EXAMPLES: &str = "\
Examples:
  morphscope check .                            the module in this folder
  morphscope check --recursive --format short   every module under it, a line for each finding
  morphscope check main.tf --schema crd.yaml    a custom resource
  morphscope catalog update                     get the CRDs of well-known operators
  morphscope check --plan plan.json             the output of `terraform show -json`
  morphscope explain issue.txt                  a whole bug report or log
  morphscope why aws_instance.web.ami           why that is known after apply
  morphscope cause empty-value-dropped          what a cause means";

/// Replays a Terraform run of Kubernetes resources and explains why it fails. It needs no cluster.
#[derive(Parser)]
#[command(name = "morphscope", version, args_override_self = true, after_help = format!("{EXAMPLES}\n\n{EXIT_STATUS}"))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// When to colour the output
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    pub color: clap::ColorChoice,
}

#[derive(Subcommand)]
pub enum Command {
    /// Replay a plan and an apply, and print the verdict
    #[command(after_help = EXIT_STATUS)]
    Check(Check),
    /// Read a bug report or a log, and name the cause of its errors
    #[command(after_help = EXIT_STATUS)]
    Explain(Explain),
    /// Check any provider's plan against a later plan or state, by Terraform's rules
    #[command(after_help = EXIT_STATUS)]
    Diff(Diff),
    /// Tell why a value is "known after apply", or why a resource is replaced
    #[command(after_help = WHY_EXIT_STATUS)]
    Why(Why),
    /// Print a link to the scenario, with its secrets replaced
    Share(Share),
    /// Shrink the manifest and the schema to the least that fails in the same way
    #[command(alias = "minimize")]
    Minimise(Minimise),
    /// Write a ZIP that reproduces the run on the real tools
    Export(Export),
    /// Print what a cause means and what to do about it, or list every cause
    Cause(Cause),
    /// Get the CRDs of well-known operators, so that their kinds need no --schema
    #[command(subcommand, alias = "catalogue")]
    Catalog(Catalog),
    /// Test lessons that are written for the page
    #[command(subcommand)]
    Lesson(Lesson),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Check every module under the folders. One that is called is checked through its callers
    #[arg(short, long, help_heading = "Inputs")]
    pub recursive: bool,
    #[command(flatten)]
    pub view: View,
    /// Show one field from its text to its value after apply, such as spec.ports[0].name [default: a link's]
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    pub field: Option<String>,
    /// Also replay on every provider release
    #[arg(long, help_heading = "Output")]
    pub all_releases: bool,
    /// Also show the first step where this release differs from the chosen one
    #[arg(long, value_name = "VERSION", help_heading = "Output")]
    pub compare_with: Option<String>,
    /// Write the verified fixes into the files, then check again
    #[arg(long, help_heading = "Output")]
    pub fix: bool,
    #[command(flatten)]
    pub policy: Policy,
}

/// What fails a run of `check`.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Policy")]
pub struct Policy {
    /// The least that makes the exit status 1
    #[arg(long, value_name = "LEVEL", default_value = "error")]
    pub fail_on: FailOn,
    /// Exit with 0, not 3, where the evidence does not decide. It is still listed
    #[arg(long)]
    pub allow_undetermined: bool,
}

#[derive(Args)]
pub struct Explain {
    /// An issue, a log or error text, as it is; - for standard input
    pub file: PathBuf,
    /// The configuration, if the text lacks it; a file or a folder; repeatable
    #[arg(long, value_name = "PATH", help_heading = "Inputs")]
    pub config: Vec<PathBuf>,
    #[command(flatten)]
    pub evidence: Evidence,
    #[command(flatten)]
    pub view: View,
}

#[derive(Args)]
pub struct Diff {
    /// A plan, from `terraform show -json`
    pub plan: PathBuf,
    /// A later plan, or the state after apply [default: warn of what the plan alone shows]
    pub second_plan: Option<PathBuf>,
    /// The output of `terraform providers schema -json` [default: inferred]
    #[arg(long, value_name = "FILE", help_heading = "Inputs")]
    pub provider_schema: Option<PathBuf>,
    /// The configuration, so that a finding can point at its line; a file or a folder; repeatable
    #[arg(long, value_name = "PATH", help_heading = "Inputs")]
    pub config: Vec<PathBuf>,
    /// Only the resource with this address
    #[arg(long, value_name = "ADDRESS", help_heading = "Inputs")]
    pub resource: Option<String>,
    #[command(flatten)]
    pub view: View,
}

#[derive(Args)]
pub struct Why {
    /// A resource's address with or without a path in it, local.NAME or output.NAME [default: list the places]
    #[arg(value_name = "ADDRESS.PATH")]
    pub place: Option<String>,
    #[command(flatten)]
    pub inputs: Inputs,
    /// The form of what is printed
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub format: DataFormat,
    /// Show sensitive values and other secrets, which are hidden by default
    #[arg(long, help_heading = "Output")]
    pub show_sensitive: bool,
}

#[derive(Args)]
pub struct Share {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The address of the page that the link opens
    #[arg(long, value_name = "URL", env = "MORPHSCOPE_URL", default_value = LOCAL_PAGE, help_heading = "Output")]
    #[arg(value_parser = page_address)]
    pub base: String,
    /// The step that the page opens on, as --trace numbers them
    #[arg(long, value_name = "NUMBER", help_heading = "Output")]
    pub step: Option<NonZeroUsize>,
    /// The field that the page opens on, such as spec.ports[0].name
    #[arg(long, value_name = "PATH", conflicts_with = "step", help_heading = "Output")]
    pub field: Option<String>,
    /// Write a scenario file instead of a link; - for standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub writing: Writing,
    #[command(flatten)]
    pub secrets: Secrets,
}

#[derive(Args)]
pub struct Minimise {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Write the files into this folder, or a scenario file if the name ends in .json [default: print them]
    #[arg(short, long, value_name = "PATH", help_heading = "Output")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub writing: Writing,
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Where to write the ZIP; - for standard output [default: morphscope-KIND.zip]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Minimise first
    #[arg(long, alias = "minimize", help_heading = "Output")]
    pub minimise: bool,
    #[command(flatten)]
    pub writing: Writing,
    #[command(flatten)]
    pub secrets: Secrets,
}

#[derive(Args)]
pub struct Cause {
    /// The id that a finding shows in brackets, such as empty-value-dropped [default: list them all]
    pub id: Option<String>,
    /// The form of what is printed
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub format: DataFormat,
}

#[derive(Subcommand)]
pub enum Lesson {
    /// Replay a lesson, its solution and its wrong answers. The exit status is 1 if it has a fault
    Check {
        /// A lesson's Markdown, or its link; - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Writing {
    /// Replace files that exist
    #[arg(long)]
    pub force: bool,
    /// The form of what is printed
    #[arg(long, default_value = "text")]
    pub format: DataFormat,
}

#[derive(Args)]
#[command(next_help_heading = "Secrets")]
pub struct Secrets {
    /// Leave the secret with this placeholder as it is; repeatable
    #[arg(long, value_name = "PLACEHOLDER")]
    pub keep: Vec<String>,
    /// Leave every secret as it is
    #[arg(long, conflicts_with = "keep")]
    pub keep_secrets: bool,
}

impl Secrets {
    pub fn to_keep(&self) -> Keep {
        if self.keep_secrets { Keep::All } else { Keep::Only(self.keep.iter().cloned().collect()) }
    }
}

#[derive(Args)]
pub struct Inputs {
    /// .tf or .tfvars files, a manifest, a module's folder, a link or a scenario file; - for standard input
    pub config: Vec<PathBuf>,
    #[command(flatten)]
    pub evidence: Evidence,
    /// Error text, a log or a whole bug report, as evidence
    #[arg(long, value_name = "FILE", help_heading = "Inputs")]
    pub error: Option<PathBuf>,
}

/// What can be given besides the configuration.
#[derive(Args, Default)]
#[command(next_help_heading = "Inputs")]
pub struct Evidence {
    #[command(flatten)]
    pub variables: Variables,
    /// CRDs, a bare openAPIV3Schema or /openapi/v2; a file, or a folder with its subfolders; repeatable
    #[arg(long, value_name = "PATH")]
    pub schema: Vec<PathBuf>,
    /// A catalogue for the kinds that have no schema, packed or a plain tree [default: the one in your cache folder]
    #[arg(long, alias = "catalogue", value_name = "DIR", env = "MORPHSCOPE_CATALOG", value_parser = any_path)]
    pub catalog: Option<PathBuf>,
    /// Use no catalogue
    #[arg(long, alias = "no-catalogue")]
    pub no_catalog: bool,
    /// A plan, from `terraform show -json` or as Terraform shows it
    #[arg(long, value_name = "FILE")]
    pub plan: Option<PathBuf>,
    /// A later plan or state, to check against the plan
    #[arg(long, value_name = "FILE")]
    pub second_plan: Option<PathBuf>,
    /// The output of `terraform providers schema -json`, for another provider's resources
    #[arg(long, value_name = "FILE")]
    pub provider_schema: Option<PathBuf>,
    /// The state before the run, which makes it an update
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    /// The configuration that was applied before, which makes the run an update; a file or a folder; repeatable
    #[arg(long, value_name = "PATH")]
    pub before: Vec<PathBuf>,
    /// The object in the cluster before an update
    #[arg(long, value_name = "FILE")]
    pub live: Option<PathBuf>,
    /// The API server's answer, an object or a Status [default: simulated]
    #[arg(long, value_name = "FILE")]
    pub response: Option<PathBuf>,
    /// A JSON Patch that an admission webhook applies
    #[arg(long, value_name = "FILE")]
    pub webhook: Option<PathBuf>,
    /// What the operator's webhook does; repeatable, or separated by commas
    #[arg(long, alias = "webhook-habit", alias = "webhook-behavior", value_name = "BEHAVIOUR", value_delimiter = ',')]
    pub webhook_behaviour: Vec<BehaviourName>,
    /// The cluster really lacks a kind for which there is no schema
    #[arg(long)]
    pub no_crd_installed: bool,
    /// A release or a constraint, such as 2.25.2 or '~> 2.25' [default: from the inputs, else the newest recorded]
    #[arg(long, value_name = "VERSION")]
    pub provider_version: Option<String>,
    /// The cluster's release, such as 1.29, for its built-in kinds [default: a report's, else the newest recorded]
    #[arg(long, value_name = "VERSION", value_parser = kubernetes_version)]
    pub kubernetes_version: Option<String>,
    /// What to take for something that the configuration does not define; repeatable
    ///
    /// VALUE is plain text, an HCL value, `unknown`, `unknown(TYPE)` or `unknown(TYPE, VALUE_AT_APPLY)`.
    #[arg(long, value_name = "REFERENCE=VALUE", value_parser = assumption)]
    pub assume: Vec<(String, String)>,
    /// Only the resource with this address
    #[arg(long, value_name = "ADDRESS")]
    pub resource: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct View {
    /// The form of the report
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Show the run step by step
    #[arg(long, value_name = "STEPS", num_args = 0..=1, require_equals = true, default_missing_value = "changes")]
    pub trace: Option<Steps>,
    /// Cut no long message or list short
    #[arg(long)]
    pub full: bool,
    /// Show sensitive values and other secrets in text, which hides them by default
    #[arg(long)]
    pub show_sensitive: bool,
    /// Hide them in JSON too, which keeps them by default
    #[arg(long, conflicts_with = "show_sensitive")]
    pub hide_sensitive: bool,
    /// The page that a reply or a bug report links to [default: no link]
    #[arg(long, value_name = "URL", env = "MORPHSCOPE_URL", value_parser = page_address)]
    pub base: Option<String>,
}

impl View {
    /// Replies replace their secrets themselves.
    pub fn hides_secrets(&self) -> bool {
        match self.format {
            Format::Json => self.hide_sensitive,
            Format::Markdown | Format::BugReport => false,
            Format::Text | Format::Short | Format::Github | Format::Sarif => !self.show_sensitive,
        }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.trace = self.trace.is_some();
        options
    }
}
