//! Bad input. It goes to standard error, in every format.

use morphscope::InputProblem;

use super::excerpt;
use super::page::{BAD, CODE, DOUBTFUL, PLAIN, Page, STRONG};
use crate::args::how_to_give;
use crate::error::Error;
use crate::load::Loaded;
use crate::output::remark;

/// What is said of a line that cannot be read and may hold a secret.
pub const HIDDEN_VALUES: &str = "The values cannot be read from here on.";

pub fn report_error(error: &Error) {
    remark(&describe_error(error));
}

pub fn describe_error(error: &Error) -> String {
    let mut page = Page::new(false);
    draw(&mut page, (BAD.bold(), "error: "), error);
    page.text().to_owned()
}

pub fn report_warning(warning: &Error) {
    let mut page = Page::new(false);
    draw(&mut page, (DOUBTFUL.bold(), "warning: "), warning);
    remark(page.text());
}

pub fn report_problems(loaded: &Loaded, problems: &[InputProblem]) {
    remark(&describe_problems(loaded, problems));
}

pub fn describe_problems(loaded: &Loaded, problems: &[InputProblem]) -> String {
    let mut page = Page::about(loaded, false);
    for skipped in &loaded.skipped {
        draw(&mut page, (DOUBTFUL.bold(), "warning: "), skipped);
    }
    for problem in problems {
        // An empty span at the very start is about the input as a whole.
        let span = problem.span.filter(|span| span.end > 0);
        let input = problem.span.map_or_else(|| option_named(&problem.input), |span| loaded.label(span.source));
        if let Some(place) =
            span.filter(|_| loaded.may_quote_secret(problem)).and_then(|span| excerpt::place(loaded, span))
        {
            page.item((BAD.bold(), "error: "), STRONG, &format!("{place}: {HIDDEN_VALUES}"));
            page.indented(|page| {
                hint(page, "The line may hold a sensitive value. `check --show-sensitive` shows it, and the cause.")
            });
            continue;
        }
        let message = page.shorten(&problem.message, 2000);
        page.item((BAD.bold(), "error: "), STRONG, &format!("{input}: {message}"));
        page.indented(|page| {
            if let Some(span) = span.filter(|_| problem.belongs_in.is_none()) {
                excerpt::draw(page, loaded, span, BAD);
            }
            match (problem.belongs_in, &problem.hint) {
                (Some(role), _) => hint(page, &format!("Give it {}.", how_to_give(role))),
                (None, Some(text)) => hint(page, text),
                (None, None) => {}
            }
        });
        page.gap();
    }
    page.text().to_owned()
}

fn draw(page: &mut Page, label: (anstyle::Style, &str), error: &Error) {
    let input = error.input.as_ref().map(|input| format!("{}: ", page.shorten(input, 300))).unwrap_or_default();
    page.item(label, STRONG, &format!("{input}{}", error.message));
    if let Some(text) = &error.hint {
        page.indented(|page| hint(page, text));
    }
}

/// On one line, as a hint often ends in a command to copy.
fn hint(page: &mut Page, text: &str) {
    page.line(&[(CODE, "hint: "), (PLAIN, text)]);
}

/// The library names a choice as the scenario does.
pub fn option_named(choice: &str) -> String {
    match (choice, choice.strip_prefix("assumption ")) {
        (_, Some(reference)) => format!("--assume {reference}"),
        ("provider version", _) => "--provider-version".to_owned(),
        ("resource", _) => "--resource".to_owned(),
        _ => choice.to_owned(),
    }
}
