//! Kubernetes' rules for names, label keys and label values, with the server's complaints.

const LABEL: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must \
    start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const LETTER_LABEL: &str = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
    alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for \
    validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
const SUBDOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or \
    '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const NAME_PART: &str = "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an \
    alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
    '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
const LABEL_VALUE: &str = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or \
    '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex \
    used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";
const CONFIG_KEY: &str = "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. \
    'key.name',  or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')";

/// A rule gives its complaints about a text.
pub type NameRule = fn(&str) -> Vec<String>;

pub fn dns_label(name: &str) -> Vec<String> {
    let complaint = if is_subdomain(name) { "must not contain dots" } else { LABEL };
    complaints(name, 63, "characters", is_label(name), complaint)
}

pub fn letter_label(name: &str) -> Vec<String> {
    complaints(name, 63, "characters", is_label(name) && name.starts_with(char::is_alphabetic), LETTER_LABEL)
}

pub fn subdomain(name: &str) -> Vec<String> {
    complaints(name, 253, "characters", is_subdomain(name), SUBDOMAIN)
}

pub fn path_segment(name: &str) -> Vec<String> {
    if name == "." || name == ".." {
        return vec![format!("may not be '{name}'")];
    }
    ['/', '%'].into_iter().filter(|c| name.contains(*c)).map(|c| format!("may not contain '{c}'")).collect()
}

/// A name with an optional prefix, as in `example.com/name`.
pub fn qualified(key: &str) -> Vec<String> {
    let (mut found, name) = match key.split('/').collect::<Vec<_>>()[..] {
        [name] => (Vec::new(), name),
        ["", name] => (vec!["prefix part must be non-empty".to_owned()], name),
        [prefix, name] => (subdomain(prefix).iter().map(|it| format!("prefix part {it}")).collect(), name),
        _ => {
            let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
            return vec![format!("a qualified name {NAME_PART} {prefix}")];
        }
    };
    found.extend(name.is_empty().then(|| "name part must be non-empty".to_owned()));
    found.extend(complaints(name, 63, "bytes", is_word(name), NAME_PART).iter().map(|it| format!("name part {it}")));
    found
}

pub fn label_value(value: &str) -> Vec<String> {
    complaints(value, 63, "bytes", value.is_empty() || is_word(value), LABEL_VALUE)
}

pub fn config_key(key: &str) -> Vec<String> {
    let is_valid = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    let mut found = complaints(key, 253, "characters", is_valid, CONFIG_KEY);
    match key {
        "." | ".." => found.push(format!("must not be '{key}'")),
        _ if key.starts_with("..") => found.push("must not start with '..'".into()),
        _ => {}
    }
    found
}

/// The name of a container's port.
pub fn port_name(name: &str) -> Vec<String> {
    let is_plain = !name.is_empty() && name.chars().all(|c| is_lower(c) || c == '-');
    let charset = "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)";
    let more = [
        (!name.contains(|c: char| c.is_ascii_lowercase()), "must contain at least one letter (a-z)"),
        (name.contains("--"), "must not contain consecutive hyphens"),
        (name.starts_with('-') || name.ends_with('-'), "must not begin or end with a hyphen"),
    ];
    let mut found = complaints(name, 15, "characters", is_plain, charset);
    found.extend(more.into_iter().filter(|(broken, _)| *broken).map(|(_, complaint)| complaint.to_owned()));
    found
}

fn complaints(text: &str, most: usize, unit: &str, is_valid: bool, complaint: &str) -> Vec<String> {
    let too_long = (text.len() > most).then(|| format!("must be no more than {most} {unit}"));
    too_long.into_iter().chain((!is_valid).then(|| complaint.to_owned())).collect()
}

fn is_lower(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit()
}

fn is_label(text: &str) -> bool {
    text.starts_with(is_lower) && text.ends_with(is_lower) && text.chars().all(|c| is_lower(c) || c == '-')
}

fn is_subdomain(text: &str) -> bool {
    text.split('.').all(is_label)
}

fn is_word(text: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(is_plain) && text.ends_with(is_plain) && text.chars().all(|c| is_plain(c) || "-_.".contains(c))
}
