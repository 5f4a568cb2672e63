//! The life of a field: a row for each stage, with its reason below it.

use morphscope::{Effect, Field, FieldRow};

use super::excerpt;
use super::page::{BAD, CODE, DOUBTFUL, FAINT, PLAIN, Page, STRONG};
use crate::load::Loaded;

/// The longest title, and two spaces.
const TITLE_COLUMNS: usize = 13;

pub fn draw(page: &mut Page, loaded: &Loaded, address: &str, field: &Field) {
    page.gap();
    page.line(&[(CODE.bold(), &field.path), (FAINT, &format!("  in {address}"))]);
    field.rows.iter().for_each(|row| draw_row(page, loaded, row));
    page.gap();
}

fn draw_row(page: &mut Page, loaded: &Loaded, row: &FieldRow) {
    let (style, sign, mark) = match row.goes_wrong {
        Some(Effect::Failure) => (BAD.bold(), "✗ ", "  ◀ goes wrong here"),
        Some(_) => (DOUBTFUL.bold(), "! ", "  ◀ goes wrong here, with no error"),
        None => (STRONG, "  ", ""),
    };
    let spaced = |part: Option<&str>| part.map(|part| format!("{part}  ")).unwrap_or_default();
    let place = row.span.and_then(|span| excerpt::place(loaded, span));
    let leads: Vec<_> = place.into_iter().chain(row.step.map(|step| format!("step {}", step + 1))).collect();
    page.line(&[
        (style, &format!("{sign}{:TITLE_COLUMNS$}", row.stage.title())),
        (CODE, &spaced(row.ty.as_deref())),
        (PLAIN, &spaced(row.value.as_deref())),
        (FAINT, (spaced(row.blank()) + &leads.join(", ")).trim_end()),
        (style, mark),
    ]);
    if let Some(reason) = &row.reason {
        let rule = row.rule.map(|rule| format!(" [{rule}]")).unwrap_or_default();
        page.item((PLAIN, &" ".repeat(TITLE_COLUMNS + 2)), FAINT, &format!("{reason}{rule}"));
    }
}
