//! The line of an input that a span starts on, with the span underlined.

use std::ops::Range;

use anstyle::Style;
use morphscope::Span;

use super::page::{CODE, FAINT, PLAIN, Page};
use crate::load::Loaded;
use crate::output::harmless;

/// Characters shown on either side of a span's start. A plan is one line of megabytes.
const REACH: usize = 72;

/// `main.tf:12:7`
pub fn place(loaded: &Loaded, span: Span) -> Option<String> {
    let (line, column) = loaded.positions.of(&loaded.scenario.source(span.source)?, span.start as usize);
    Some(format!("{}:{line}:{column}", loaded.label(span.source)))
}

pub fn draw(page: &mut Page, loaded: &Loaded, span: Span, style: Style) {
    let (Some(source), Some(place)) = (loaded.scenario.source(span.source), place(loaded, span)) else { return };
    if loaded.is_unsearched(span.source) {
        return page.line(&[(FAINT, "at "), (CODE, &place)]);
    }
    let text = &*source.text;
    let start = text.floor_char_boundary(span.start as usize);
    // The line's ends matter only within reach, so they are not looked for much farther.
    let near = text.floor_char_boundary(start.saturating_sub(2 * REACH))..text.floor_char_boundary(start + 2 * REACH);
    let line_start = near.start + text[near.start..start].rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = start + text[start..near.end].lines().next().map_or(0, str::len);
    let from = text.floor_char_boundary(start.saturating_sub(REACH)).max(line_start);
    let to = text.floor_char_boundary(start + REACH).min(line_end);
    let end = text.floor_char_boundary(span.end as usize).clamp(start, to);

    let shown = |part: Range<usize>| harmless(&loaded.masked_part(&source, part)).replace('\t', "    ");
    let before = format!("{}{}", if from > line_start { "…" } else { "" }, shown(from..start));
    let marked = shown(start..end);
    let after = format!("{}{}", shown(end..to), if to < line_end { "…" } else { "" });

    let number = loaded.positions.of(&source, start).0.to_string();
    let blank = " ".repeat(number.len());

    page.line(&[(FAINT, &format!("{blank} ┌─ ")), (CODE, &place)]);
    page.line(&[(FAINT, &format!("{number} │ ")), (PLAIN, &before), (style, &marked), (PLAIN, &after)]);
    let carets = "^".repeat(marked.chars().count().max(1));
    page.line(&[(FAINT, &format!("{blank} │ ")), (PLAIN, &" ".repeat(before.chars().count())), (style, &carets)]);
}
