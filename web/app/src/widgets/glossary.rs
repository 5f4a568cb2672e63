//! Terms that explain themselves on hover and on focus. They are listed in `web/app/glossary.md`.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::prose::prose_with;

const GLOSSARY: &str = include_str!("../../glossary.md");

/// As [`prose`](super::prose()), with the first use of each term explained. It is not for the inside of a button.
pub fn explained(sentence: &str) -> Html {
    let mut unused: Vec<_> = entries().collect();
    let text = prose_with(sentence, |mut rest| {
        let (mut parts, mut lowered) = (Vec::new(), rest.to_ascii_lowercase());
        while let Some((start, length, entry)) = first_term(&lowered, &unused) {
            let (_, meaning) = unused.remove(entry);
            parts.push(html! { <>{&rest[..start]}{view_term(&rest[start..start + length], meaning)}</> });
            (rest, lowered) = (&rest[start + length..], lowered.split_off(start + length));
        }
        html! { <>{for parts}{rest}</> }
    });
    html! { <span class="explained">{text}</span> }
}

/// Each term's spellings, and its meaning.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    GLOSSARY.lines().filter_map(|line| line.strip_prefix("- **")?.split_once("**: "))
}

/// Where the first whole term starts in a lower-case text, its length, and the index of its entry.
fn first_term(text: &str, entries: &[(&str, &str)]) -> Option<(usize, usize, usize)> {
    let is_letter = |c: char| c.is_alphanumeric() || c == '-';
    let spellings =
        entries.iter().enumerate().flat_map(|(entry, (spellings, _))| spellings.split(", ").map(move |it| (entry, it)));
    let uses = spellings.filter_map(|(entry, spelling)| {
        let is_whole = |start: &usize| {
            !text[..*start].ends_with(is_letter) && !text[start + spelling.len()..].starts_with(is_letter)
        };
        let start = text.match_indices(&spelling.to_ascii_lowercase()).map(|(start, _)| start).find(is_whole)?;
        Some((start, spelling.len(), entry))
    });
    uses.min()
}

/// The meaning is an attribute that the style sheet shows, so that it is not copied with the sentence.
fn view_term(term: &str, meaning: &'static str) -> Html {
    let dismiss = |event: KeyboardEvent| {
        if event.key() == "Escape" {
            // Blurring an element that has the focus cannot fail.
            let _ = event.target_unchecked_into::<HtmlElement>().blur();
        }
    };
    html! { <dfn class="term" tabindex="0" aria-description={meaning} onkeydown={dismiss}>{term}</dfn> }
}
