//! Secrets that follow a word with no `=` or key of their own: after a flag, in an HTTP header, or in an XML element.

use crate::credential::{is_credential, is_credential_flag, looks_generated, looks_random};
use crate::literal::is_word;
use crate::secret::{Found, Secrecy};
use crate::shaped::up_to;

const COOKIE_ATTRIBUTES: [&str; 6] = ["domain", "expires", "max-age", "path", "priority", "samesite"];
/// Redis's settings are written as its flags are, without the dashes.
const SETTINGS: [&str; 2] = ["requirepass", "masterauth"];

pub fn find(text: &str, found: &mut Vec<Found>) {
    let mut add = |value: &str, name: &str| found.push(Found::new(value, Secrecy::Credential, name));
    let mut end = 0;
    for word in text.split_inclusive(|letter| !is_word(letter)) {
        let (start, word) = (end, word.trim_end_matches(|letter| !is_word(letter)));
        end = text[start + word.len()..].chars().next().map_or(text.len(), |next| start + word.len() + next.len_utf8());
        let after = &text[start + word.len()..];
        let header = || {
            after
                .trim_start_matches(['"', '\\'])
                .strip_prefix(':')
                .map(|rest| rest.trim_start_matches([' ', '"', '\\', '[']))
        };
        let ends_with = |name: &str| {
            word.get(word.len().saturating_sub(name.len())..).is_some_and(|end| end.eq_ignore_ascii_case(name))
        };
        if let Some(attached) = word.strip_prefix("-p").filter(|rest| looks_generated(rest)) {
            add(attached, "-p");
        } else if matches!(word, "-p" | "-a") {
            next_argument(after).filter(|value| looks_generated(value)).into_iter().for_each(|value| add(value, word));
        } else if matches!(word, "-u" | "--user") {
            let login = next_argument(after).and_then(|login| login.split_once(':'));
            login
                .filter(|(_, password)| looks_random(password))
                .into_iter()
                .for_each(|(_, password)| add(password, word));
        } else if word.len() < 4 {
            continue;
        } else if let Some(inside) = after.strip_prefix('>').filter(|_| text[..start].ends_with('<')) {
            let content = Some(up_to(inside, "<\n")).filter(|content| inside[content.len()..].starts_with("</"));
            content.filter(|content| is_credential(word, content)).into_iter().for_each(|content| add(content, word));
        } else if is_credential_flag(word) || SETTINGS.contains(&word) {
            next_argument(after).into_iter().for_each(|value| add(value, word));
        } else if let Some(value) = header().filter(|_| ends_with("authorization")) {
            let mut parts = up_to(value, "\r\n\"'\\]").split(' ');
            parts
                .nth(1)
                .filter(|token| !token.contains(['$', '='].as_slice()) || token.ends_with('='))
                .into_iter()
                .for_each(|token| add(token, word));
        } else if let Some(value) = header().filter(|_| ends_with("cookie")) {
            let cookies = up_to(value, "\r\n\"\\]").split(';').filter_map(|cookie| cookie.trim().split_once('='));
            cookies
                .filter(|(name, _)| !COOKIE_ATTRIBUTES.contains(&&*name.to_lowercase()))
                .for_each(|(name, value)| add(value, name));
        }
    }
}

/// In a command line, or in a list of HCL, YAML, JSON, a shown plan or a dump.
fn next_argument(after_flag: &str) -> Option<&str> {
    let unquoted = after_flag.trim_start_matches(['\\', '"', '\'']);
    let is_element = unquoted.len() < after_flag.len();
    let rest = unquoted.trim_start_matches(|letter: char| letter.is_whitespace() || ",)>│+".contains(letter));
    let (is_item, rest) = rest.strip_prefix("- ").map_or((false, rest), |rest| (true, rest.trim_start()));
    let rest = ["cty.StringVal(", "tftypes.String<"].iter().find_map(|dump| rest.strip_prefix(dump)).unwrap_or(rest);
    let value = match rest.trim_start_matches('\\').split_at_checked(1)? {
        _ if rest.len() == unquoted.len() => return None,
        (quote @ ("\"" | "'"), inside) => inside.split([quote.chars().next()?, '\n']).next()?.trim_end_matches('\\'),
        _ if is_item => up_to(rest, "\r\n"),
        // An expression, or the end of the list.
        _ if is_element || unquoted[..unquoted.len() - rest.len()].contains('\n') => return None,
        _ => up_to(rest, " \t\r\n\"'\\,];"),
    };
    Some(value).filter(|value| !value.starts_with(['-', '$', '=', ':']))
}
