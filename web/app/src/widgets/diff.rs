//! A unified diff.

use yew::prelude::*;

pub fn view_diff(diff: &str) -> Html {
    html! { <div class="diff">{for diff.lines().filter_map(view_diff_line)}</div> }
}

fn view_diff_line(line: &str) -> Option<Html> {
    Some(match line.as_bytes() {
        [b'-', b'-', b'-', b' ', ..] => return None,
        [b'+', b'+', b'+', b' ', ..] => html! { <div class="diff-file">{line[4..].trim_start_matches("b/")}</div> },
        [b'@', b'@', ..] => html! { <div class="diff-gap" aria-hidden="true">{"⋯"}</div> },
        [b'+', ..] => html! { <ins>{line}</ins> },
        [b'-', ..] => html! { <del>{line}</del> },
        _ => html! { <div>{line}</div> },
    })
}
