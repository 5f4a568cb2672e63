//! The values that options take, and the option for each role of an input.

use std::convert::Infallible;
use std::path::PathBuf;

use clap::ValueEnum;
use morphscope::{Role, WebhookBehaviour};
use morphscope_schema::Kubernetes;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    /// A reply for the issue, with secrets replaced
    Markdown,
    /// A report for the provider's tracker, where the provider is at fault
    BugReport,
    /// A line for each finding
    Short,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl Format {
    /// Whether bad input is a line among the others, and so is not told again on standard error.
    pub fn lists_bad_input(self) -> bool {
        matches!(self, Format::Short | Format::Github)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FailOn {
    /// Terraform would fail
    Error,
    /// Something passes in silence, or is at risk
    Warning,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DataFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Steps {
    /// The steps that change something
    Changes,
    All,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum BehaviourName {
    /// Empty lists, maps and strings are left out
    OmitEmpty,
    /// 0 and false are left out
    OmitZero,
    /// Unset objects come back as {}
    EmptyStructs,
    /// 1h comes back as 1h0m0s
    #[value(alias = "normalize-durations")]
    NormaliseDurations,
    /// 1000m comes back as 1
    #[value(alias = "normalize-quantities")]
    NormaliseQuantities,
}

impl From<BehaviourName> for WebhookBehaviour {
    fn from(behaviour: BehaviourName) -> WebhookBehaviour {
        match behaviour {
            BehaviourName::OmitEmpty => WebhookBehaviour::OmitEmpty,
            BehaviourName::OmitZero => WebhookBehaviour::OmitZero,
            BehaviourName::EmptyStructs => WebhookBehaviour::EmptyStructs,
            BehaviourName::NormaliseDurations => WebhookBehaviour::NormaliseDurations,
            BehaviourName::NormaliseQuantities => WebhookBehaviour::NormaliseQuantities,
        }
    }
}

/// The option that takes an input of this role.
pub fn option_for(role: Role) -> Option<&'static str> {
    Some(match role {
        Role::Before => "--before",
        Role::Schema => "--schema",
        Role::Plan => "--plan",
        Role::State => "--state",
        Role::Live => "--live",
        Role::Response => "--response",
        Role::Webhook => "--webhook",
        Role::Error => "--error",
        Role::SecondPlan => "--second-plan",
        Role::ProviderSchema => "--provider-schema",
        _ => return None,
    })
}

/// How an input of this role is given, to complete "Give it …".
pub fn how_to_give(role: Role) -> String {
    match (role, option_for(role)) {
        (Role::Error, _) => "to `morphscope explain`".to_owned(),
        (Role::SecondPlan, _) => "to `morphscope diff`, after the plan".to_owned(),
        (_, Some(option)) => format!("with {option}"),
        _ => "as the configuration, without an option".to_owned(),
    }
}

pub fn assumption(text: &str) -> Result<(String, String), &'static str> {
    let split = morphscope_config::split_assumption(text).map(|(reference, value)| (reference.into(), value.into()));
    split.ok_or("write the reference, `=` and a value, as in var.name=web")
}

pub fn page_address(text: &str) -> Result<String, &'static str> {
    let is_address = text.starts_with("https://") || text.starts_with("http://");
    let is_one_word = !text.contains(|letter: char| letter.is_whitespace() || "<>()".contains(letter));
    if is_address && is_one_word {
        Ok(text.to_owned())
    } else {
        Err("write the page's address, starting with https://")
    }
}

/// Also an empty one, as a variable that is set to nothing gives.
pub fn any_path(text: &str) -> Result<PathBuf, Infallible> {
    Ok(text.into())
}

pub fn kubernetes_version(text: &str) -> Result<String, String> {
    match Kubernetes::parse(text) {
        Some(release) if release >= Kubernetes::oldest() => Ok(release.to_string()),
        _ => Err(format!("write a release from {} on, such as 1.31 or v1.31.4", Kubernetes::oldest())),
    }
}
