use std::fs;

use morphscope::Analyzer;
use morphscope_judge::{faults, first_miss, mark, scenario_of};
use morphscope_lesson::{Answer, Lesson};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/lessons");

fn lessons() -> Vec<Lesson> {
    let paths = fs::read_dir(FOLDER).unwrap().map(|file| file.unwrap().path());
    paths.map(|path| fs::read_to_string(&path).unwrap().parse().unwrap_or_else(|it| panic!("{path:?}: {it}"))).collect()
}

fn nulls() -> Lesson {
    lessons().into_iter().find(|lesson| lesson.cause == "null-never-settles").unwrap()
}

#[test]
fn every_lesson_passes_its_test_has_wrong_answers_and_can_be_saved() {
    let (analyzer, mut found) = (Analyzer::new(), Vec::new());
    for lesson in lessons() {
        found.extend(faults(&analyzer, &lesson).into_iter().map(|fault| format!("{}: {fault}", lesson.title)));
        assert!(!lesson.wrong_answers.is_empty() && !lesson.notes.is_empty(), "{}", lesson.title);
        assert_eq!(lesson.to_string().parse().as_ref(), Ok(&lesson));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_comment_changes_no_mark_and_a_refusal_names_the_value() {
    let lesson = nulls();
    let miss = |text: String| {
        let answer = Answer { files: [("main.tf".to_owned(), text)].into(), ..Answer::default() };
        first_miss(&mark(&Analyzer::new(), &lesson, &scenario_of(&lesson.case.with(&answer))))
    };
    assert_eq!(miss(lesson.solution.files["main.tf"].replace('\n', " # null depends_on\n")), None);
    assert_eq!(
        miss(lesson.case.text_of("main.tf").unwrap().replace("timeZone =", "# timeZone =")).unwrap(),
        r#"With `var.time_zone` as `"Asia/Tokyo"`, “`spec.timeZone` is sent as `"Asia/Tokyo"`” is not met. It is not there."#
    );
}

#[test]
fn the_test_finds_weak_goals_and_a_wrong_solution() {
    let mut lesson = nulls();
    lesson.goals.truncate(1);
    lesson.solution = lesson.wrong_answers[0].clone();
    let found = faults(&Analyzer::new(), &lesson).join("\n");
    assert!(found.contains("The solution is refused.") && found.contains("meets every goal"), "{found}");
}
