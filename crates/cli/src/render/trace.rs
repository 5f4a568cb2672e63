//! The steps of a run, under their stages. They are numbered from 1, as on the page.

use morphscope::model::Subject;
use morphscope::{Effect, Event, ResourceReport};

use super::excerpt;
use super::page::{BAD, CODE, DOUBTFUL, FAINT, PLAIN, Page, STRONG};
use crate::args::Steps;
use crate::load::Loaded;

const LONGEST_VALUE: usize = 240;

pub fn draw(page: &mut Page, loaded: &Loaded, resource: &ResourceReport, steps: Steps) {
    let mut stage = None;
    let mut hidden = 0;
    for (index, event) in resource.trace.iter().enumerate() {
        let marks = [
            (resource.cause_step, "  ◀ the cause"),
            (resource.failure_step, "  ◀ the failure"),
            (loaded.step, "  ◀ the link's step"),
        ];
        let mark: String = marks.iter().filter(|(step, _)| *step == Some(index)).map(|(_, mark)| *mark).collect();
        if steps == Steps::Changes && event.effect == Effect::Kept && mark.is_empty() {
            hidden += 1;
            continue;
        }
        if stage.replace(event.stage) != Some(event.stage) {
            page.gap();
            page.item((STRONG, &format!("{}: ", event.stage.title())), FAINT, event.stage.about());
        }
        page.indented(|page| draw_event(page, loaded, index, event, &mark));
    }
    if hidden > 0 {
        page.gap();
        page.line(&[(FAINT, &format!("Steps that change nothing: {hidden}; --trace=all shows them."))]);
    }
}

pub fn draw_event(page: &mut Page, loaded: &Loaded, index: usize, event: &Event, mark: &str) {
    let (style, sign) = match event.effect {
        Effect::Kept => (FAINT, "="),
        Effect::Changed => (PLAIN, "~"),
        Effect::Warning => (DOUBTFUL, "!"),
        Effect::Failure => (BAD, "✗"),
    };
    let path = if event.path.is_root() { "the whole object".to_owned() } else { event.path.to_string() };
    let rule = format!(" [{}]", event.rule);
    page.line(&[(style, &format!("{sign} {}. ", index + 1)), (CODE, &path), (FAINT, &rule), (STRONG, mark)]);
    page.indented(|page| {
        page.item((PLAIN, ""), if event.effect == Effect::Changed { PLAIN } else { style }, &event.sentence);
        for (label, subject) in [("before ", &event.before), ("after  ", &event.after)] {
            if let Some(subject) = subject {
                let text = page.shorten(&describe(subject), LONGEST_VALUE);
                page.item((FAINT, label), PLAIN, &text);
            }
        }
        let places = [event.source, event.schema].into_iter().filter_map(|span| excerpt::place(loaded, span?));
        let places = places.collect::<Vec<_>>().join(", ");
        if !places.is_empty() {
            page.line(&[(FAINT, "at     "), (FAINT, &places)]);
        }
    });
}

fn describe(subject: &Subject) -> String {
    match subject {
        Subject::Value(value) if value.ty().is_dynamic() => format!("{value} (no type)"),
        Subject::Value(value) => format!("{value} ({})", value.ty().kind()),
        Subject::Type(ty) => ty.to_string(),
        Subject::Schema(schema) => schema.summary(),
    }
}
