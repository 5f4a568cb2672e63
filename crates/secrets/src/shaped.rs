//! Secrets that their own shape gives away: issuers' prefixes, private keys, and passwords in URLs and connection strings.

use crate::credential::looks_generated;
use crate::placeholders::{decoded, from_base64};
use crate::secret::{Found, Secrecy};

const SHORTEST_TOKEN: usize = 20;
const ISSUERS: [(&[&str], &str); 10] = [
    (&["AKIA", "ASIA"], "an AWS access key"),
    (&["k8s-aws-v1."], "an EKS token"),
    (&["ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_"], "a GitHub token"),
    (&["glpat-", "glrt-"], "a GitLab token"),
    (&["xoxb-", "xoxp-", "xoxa-", "xapp-"], "a Slack token"),
    (&["AIza", "ya29.", "GOCSPX-"], "a Google credential"),
    (&["hvs.", "hvb."], "a Vault token"),
    (&["dckr_pat_"], "a Docker token"),
    (&["AGE-SECRET-KEY-"], "an age key"),
    (&["sk_live_", "rk_live_", "sk-proj-", "sk-ant-", "dop_v1_", "glsa_"], "an API key"),
];

pub fn find(text: &str, found: &mut Vec<Found>) {
    let mut add = |value: &str, name: &str| found.push(Found::new(value, Secrecy::Credential, name));
    for token in runs(text, b"_-.").map(|token| token.trim_end_matches('.')) {
        let issuer = ISSUERS.iter().find(|(prefixes, _)| prefixes.iter().any(|prefix| token.starts_with(prefix)));
        match issuer {
            Some((_, name)) => add(token, name),
            None if token.starts_with("eyJ") && token.matches('.').count() == 2 => add(token, "a JSON Web Token"),
            None if token.contains(".atlasv1.") => add(token, "a Terraform token"),
            None => {}
        }
    }
    // How `-----BEGIN` starts in base64.
    if text.contains("LS0tLS1CRUdJT") {
        let is_key =
            |run: &&str| from_base64(run).is_some_and(|pem| pem.windows(11).any(|words| words == b"PRIVATE KEY"));
        runs(text, b"+/=").filter(is_key).for_each(|key| add(key, "a private key"));
    }
    for block in text.split("-----BEGIN ").skip(1) {
        if let Some((_, body)) = block.split_once("-----").filter(|(label, _)| label.contains("PRIVATE KEY")) {
            add(body.split_once("-----END").map_or_else(|| up_to(body, "\"'"), |(body, _)| body), "a private key");
        }
    }
    for address in text.split("://").skip(1).map(|rest| up_to(rest, " \t\r\n\"'")) {
        let (authority, path) = address.split_once('/').unwrap_or((address, ""));
        let password = authority.rsplit_once('@').and_then(|(user, _)| user.split_once(':'));
        if let Some((_, password)) = password.filter(|(_, password)| !password.contains(['{', '('])) {
            add(password, "a password in a URL");
        }
        if let Some((token, _)) =
            authority.rsplit_once('@').filter(|(user, _)| !user.contains(':') && looks_generated(user))
        {
            add(token, "a token in a URL");
        }
        if let Some(key) = path.rsplit('/').next().filter(|key| address.contains("webhook") && looks_generated(key)) {
            add(key, "a webhook's key");
        }
        if let Some(key) = path.strip_prefix("services/").filter(|_| authority == "hooks.slack.com") {
            add(key, "a Slack webhook");
        }
    }
    for (before, after) in text.match_indices('@').map(|(offset, _)| text.split_at(offset)) {
        let host = up_to(&after[1..], " \t\r\n\"'/");
        let has_port = host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
        let login = before[before.floor_char_boundary(before.len().saturating_sub(200))..]
            .rsplit([' ', '"', '\'', '=', '\n'])
            .next();
        let password = login
            .filter(|login| !login.contains("://"))
            .and_then(|login| login.split_once(if after.starts_with("@//") { '/' } else { ':' }));
        if let Some((_, password)) = password.filter(|(_, password)| !password.contains(['{', '(']))
            && (host.starts_with("tcp(") || host.starts_with("unix(") || has_port || after.starts_with("@//"))
        {
            add(password, "a password in a connection string");
        }
    }
    for token in text.split("Basic ").skip(1).map(|rest| up_to(rest, " \t\r\n\"'\\,];")) {
        if decoded(token).is_some_and(|login| login.contains(':')) {
            add(token, "a login in a header");
        }
    }
    for token in text.split("Bearer ").skip(1).map(|rest| up_to(rest, " \t\r\n\"'\\,]")) {
        if token.len() >= SHORTEST_TOKEN && !token.contains(['$', '{']) {
            add(token, "a bearer token");
        }
    }
}

pub fn up_to<'a>(text: &'a str, ends: &str) -> &'a str {
    text.split(|letter| ends.contains(letter)).next().unwrap_or_default()
}

/// Long runs of letters, digits and `others`. The letter of an escape such as `\n` is no part of one.
fn runs<'a>(text: &'a str, others: &'static [u8]) -> impl Iterator<Item = &'a str> {
    let is_end = |letter: char| {
        !letter.is_ascii_alphanumeric() && !u8::try_from(letter).is_ok_and(|byte| others.contains(&byte))
    };
    let unescaped = text.split('\\').enumerate().map(|(index, piece)| match index {
        0 => piece,
        _ => piece.strip_prefix(['n', 'r', 't']).unwrap_or(piece),
    });
    unescaped.flat_map(move |piece| piece.split(is_end)).filter(|run| run.len() >= SHORTEST_TOKEN)
}
