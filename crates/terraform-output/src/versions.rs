//! The versions that a report or a log mentions.

use super::plain::Plain;

const MAX_VERSIONS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tool {
    Terraform,
    OpenTofu,
    Kubernetes,
    /// By its short name. An issue template's "Provider version" has none.
    Provider(Option<String>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub of: Tool,
    /// A number without its `v`, or a constraint such as `~> 2.25`.
    pub text: String,
    /// Whether it is in the name of a plugin that ran, which people do not get wrong.
    pub ran: bool,
    pub line: usize,
}

/// In order, each once.
pub fn versions(plain: &Plain) -> Vec<Version> {
    let mut found: Vec<Version> = Vec::new();
    let mut heading = None;
    for line in plain.lines().filter(|line| !line.is_blank() && !line.is_edge()) {
        let head = &line.text[..line.text.floor_char_boundary(300)];
        let ran = plugin(head);
        let is_run = ran.is_some();
        let below_heading = heading.take().zip(number(head));
        let mention = ran.or_else(|| installed(head)).or(below_heading).or_else(|| {
            let (tool, rest) = label(head).or_else(|| named_provider(head))?;
            heading = rest.is_empty().then(|| tool.clone());
            Some((tool, number(rest).or_else(|| rest.split(' ').take(3).find_map(number))?))
        });
        let Some((of, text)) = mention else { continue };
        if !found.iter().any(|seen| (&seen.of, &seen.text, seen.ran) == (&of, &text, is_run)) {
            found.push(Version { of, text, ran: is_run, line: line.number });
        }
        if found.len() == MAX_VERSIONS {
            break;
        }
    }
    found
}

/// `terraform-provider-kubernetes_v2.8.0_x5`.
fn plugin(line: &str) -> Option<(Tool, String)> {
    let (name, version) = line.rsplit_once("terraform-provider-")?.1.split_once("_v")?;
    Some((provider(name)?, number(version)?))
}

/// `+ provider registry.terraform.io/hashicorp/aws v4.30.0`, `- Installed hashicorp/aws v4.30.0`, `+ provider.aws v2.7.0`.
fn installed(line: &str) -> Option<(Tool, String)> {
    line.match_indices(" v").find_map(|(offset, _)| {
        let source = line[..offset].rsplit(' ').next()?.trim_matches(['`', ':']);
        let name = source.strip_prefix("provider.").or_else(|| source.rsplit_once('/').map(|(_, name)| name))?;
        Some((provider(name)?, number(&line[offset..])?))
    })
}

fn provider(name: &str) -> Option<Tool> {
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
    is_name.then(|| Tool::Provider(Some(name.to_owned())))
}

/// The tool that a line such as `Kubernetes provider version: …` or `Terraform v1.5.7` is about, and the rest of it.
fn label(line: &str) -> Option<(Tool, &str)> {
    const LABELS: [&str; 16] = [
        "kubernetes provider version",
        "kubernetes provider",
        "provider version",
        "kubernetes version",
        "kubernetes server version",
        "kubernetes cluster version",
        "server version",
        "cluster version",
        "k8s version",
        "eks version",
        "gke version",
        "terraform core version",
        "terraform version",
        "terraform",
        "opentofu version",
        "opentofu",
    ];
    let line = line.trim_start_matches([' ', '#', '*', '-', '•']).trim_start_matches("[INFO]").trim_start();
    let starts = |label: &&str| line.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label));
    let label = LABELS.into_iter().find(starts)?;
    let rest = line[label.len()..].trim_matches([' ', ':', '*', '`', '"']);
    let tool = match label {
        "terraform" | "opentofu" | "kubernetes provider" if number(rest).is_none() => return None,
        "provider version" => Tool::Provider(None),
        "terraform version" | "terraform core version" | "terraform" => Tool::Terraform,
        "opentofu version" | "opentofu" => Tool::OpenTofu,
        "kubernetes provider version" | "kubernetes provider" => provider("kubernetes")?,
        _ => Tool::Kubernetes,
    };
    // An older `kubectl version` prints a Go struct.
    Some((tool, rest.split_once("GitVersion:").map_or(rest, |(_, version)| version)))
}

/// The same for `### AWS Provider Version`, `- helm provider: 2.6.0` and the like.
fn named_provider(line: &str) -> Option<(Tool, &str)> {
    let line = line.trim_start_matches([' ', '#', '*', '-', '•']);
    let (name, rest) = line.split_once(' ')?;
    let rest = rest.get(..8).filter(|word| word.eq_ignore_ascii_case("provider")).map(|_| rest[8..].trim_start())?;
    let after_word = rest.get(..7).filter(|word| word.eq_ignore_ascii_case("version")).map(|_| &rest[7..]);
    let rest = after_word.unwrap_or(rest).trim_matches([' ', ':', '*', '`', '"']);
    let name =
        Some(name.to_lowercase()).filter(|_| after_word.is_some() && rest.is_empty() || number(rest).is_some())?;
    Some((if name == "terraform" { Tool::Provider(None) } else { provider(&name)? }, rest))
}

/// The version or the constraint that `text` starts with.
fn number(text: &str) -> Option<String> {
    let text = text.trim_start_matches([' ', '`', '"']);
    let (operator, rest) = text.split_at(text.find(|c| !"~>=<".contains(c))?);
    let rest = rest.trim_start().trim_start_matches(['v', '.']);
    let digits =
        rest[..rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len())].trim_end_matches('.');
    digits
        .contains('.')
        .then(|| if matches!(operator, "" | "=") { digits.to_owned() } else { format!("{operator} {digits}") })
}
