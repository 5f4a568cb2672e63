//! Sentences. They quote the user's text, so they only ever become text nodes.

use yew::prelude::*;

use super::Icon;

/// Sets what stands between backticks as code.
pub fn prose(sentence: &str) -> Html {
    prose_with(sentence, |text| html! { {text} })
}

/// As [`prose`], with `draw` for the text between the pieces of code.
pub(super) fn prose_with(sentence: &str, mut draw: impl FnMut(&str) -> Html) -> Html {
    let mut parts = Vec::new();
    let mut rest = sentence;
    while let Some((before, code, after)) = split_code(rest) {
        parts.push(html! { <>{draw(before)}<code>{breakable(code)}</code></> });
        rest = after;
    }
    html! { <>{for parts}{draw(rest)}</> }
}

/// Lets a long path wrap between its steps, and not in the middle of a name.
pub fn breakable(path: &str) -> Html {
    path.split_inclusive(['.', '[']).map(|part| html! { <>{part}<wbr /></> }).collect()
}

fn split_code(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('`')?;
    let (code, after) = rest.split_once('`')?;
    Some((before, code, after))
}

pub fn capitalised(clause: &str) -> String {
    let mut sentence = clause.to_owned();
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence
}

/// "1 field", "2 fields".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A sentence set apart from what surrounds it.
pub fn notice(icon: Icon, sentence: &str) -> Html {
    html! { <p class="notice">{icon}<span>{prose(sentence)}</span></p> }
}

pub fn size(bytes: usize) -> String {
    match bytes {
        0..1000 => counted(bytes, "byte"),
        1000..1_000_000 => format!("{}.{} kB", bytes / 1000, bytes % 1000 / 100),
        _ => format!("{}.{} MB", bytes / 1_000_000, bytes % 1_000_000 / 100_000),
    }
}
