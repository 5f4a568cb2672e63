//! `morphscope lesson check`

use std::path::{Path, PathBuf};

use morphscope::{Snapshot, StoredLesson};
use morphscope_lesson::Lesson;
use morphscope_trace::words::count;

use crate::error::{BAD_INPUT, Error, FAILS};
use crate::load::file;
use crate::output;
use crate::render::page::{BAD, FAINT, GOOD, PLAIN, Page, STRONG};
use crate::render::problems::report_error;

pub fn check_lessons(files: &[PathBuf]) -> Result<u8, Error> {
    let (analyzer, mut page, mut status) = (super::analyzer(), Page::new(true), 0);
    for path in files {
        let Ok((label, lesson)) = read(path).inspect_err(report_error) else {
            status = BAD_INPUT;
            continue;
        };
        let faults = morphscope_judge::faults(analyzer, &lesson);
        if faults.is_empty() {
            let refused = count(lesson.wrong_answers.len(), "wrong answer");
            page.line(&[
                (GOOD.bold(), "✓ "),
                (STRONG, &label),
                (FAINT, &format!("  takes its solution, and refuses {refused}")),
            ]);
        } else {
            page.line(&[(BAD.bold(), "✗ "), (STRONG, &label)]);
            page.indented(|page| faults.iter().for_each(|fault| page.item((FAINT, "- "), PLAIN, fault)));
            status = status.max(FAILS);
        }
    }
    output::print_styled(page.text()).map(|()| status)
}

fn read(path: &Path) -> Result<(String, Lesson), Error> {
    let (label, mut text) = match path.to_str().filter(|text| !path.exists() && Snapshot::recognises(text)) {
        Some(link) => ("the link".to_owned(), link.to_owned()),
        None => (file::label(path), file::read(path)?.0),
    };
    if Snapshot::recognises(&text) {
        text = match Snapshot::read(&text).map_err(|error| Error::about(&label, error))?.lesson {
            Some(StoredLesson::Text(text) | StoredLesson::Unfinished(text)) => text,
            _ => return Err(Error::about(label, "This holds a scenario, and no teacher's lesson.")),
        };
    }
    let lesson = text.parse().map_err(|error| Error::about(&label, error))?;
    Ok((label, lesson))
}
