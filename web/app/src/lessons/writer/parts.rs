//! The parts of a lesson, each as a small form.

use morphscope_protocol::{Anchor, Answer, Change, Goal, GoalKind, Note};
use yew::prelude::*;

use super::Form;
use crate::state::Tab;
use crate::widgets::{Icon, Select, prose};

pub fn introduction(form: &Form) -> Html {
    let lesson = &form.lesson;
    html! {
        <>
            {form.line("Title", &lesson.title, |lesson| &mut lesson.title)}
            {form.prose("Introduction", &lesson.introduction, |lesson| &mut lesson.introduction)}
            <p class="small">
                {prose(&format!("The case is below, with its secrets replaced. Its verdict is “{}”. Put code in backticks.", lesson.verdict.words()))}
            </p>
        </>
    }
}

pub fn notes(form: &Form) -> Html {
    let store = &form.store;
    let on_show = match store.view() {
        Some(Tab::Steps) => store.step_detail.as_ref().map(|detail| {
            let path = Some(detail.step.path.clone()).filter(|path| !path.is_empty());
            Anchor::Step { rule: detail.step.rule.clone(), path }
        }),
        _ => store.field.as_ref().map(|field| Anchor::Field(field.path.clone())),
    };
    let note = |(index, note): (usize, &Note)| {
        let name = format!("note {}", index + 1);
        html! {
            <>
                <div class="writer-row">
                    {form.line(&format!("Title of {name}"), &note.title, move |lesson| &mut lesson.notes[index].title)}
                    <span class="small">{prose(&describe(&note.anchor))}</span>
                    {form.remover(&name, move |lesson| _ = lesson.notes.remove(index))}
                </div>
                {form.prose(&format!("Text of {name}"), &note.text, move |lesson| &mut lesson.notes[index].text)}
            </>
        }
    };
    let pin = on_show.map(|anchor| {
        let label = format!("Pin a note to {}", describe(&anchor));
        let onclick = form.on(Change::Write, move |lesson, _| {
            lesson.notes.push(Note { title: String::new(), anchor: anchor.clone(), text: String::new() });
        });
        html! { <div class="writer-row"><button {onclick}>{Icon::Plus}<span>{prose(&label)}</span></button></div> }
    });
    html! {
        <>
            <p class="small">{"Go to a step or a field in the results, and pin a note to it."}</p>
            {for form.lesson.notes.iter().enumerate().map(note)}
            {pin}
        </>
    }
}

fn describe(anchor: &Anchor) -> String {
    match anchor {
        Anchor::Step { rule, .. } => format!("the step `{rule}`"),
        Anchor::Field(path) => format!("the field `{path}`"),
        Anchor::Text(text) => format!("`{text}`"),
    }
}

pub fn goals(form: &Form) -> Html {
    let goal = |(index, goal): (usize, &Goal)| {
        let name = format!("goal {}", index + 1);
        let options = Vec::from_iter(GoalKind::ALL.map(|kind| (kind.words().0.to_owned(), kind.words().1.to_owned())));
        let onchange = form.on(Change::Write, move |lesson, key: String| {
            let kind = GoalKind::ALL.into_iter().find(|kind| kind.words().0 == key);
            lesson.goals[index].kind = kind.unwrap_or(GoalKind::Sends);
        });
        let subject = if goal.kind == GoalKind::With { "Variable" } else { "Field" };
        html! {
            <div class="writer-row">
                {form.line(&format!("{subject} of {name}"), &goal.subject, move |lesson| &mut lesson.goals[index].subject)}
                <Select label={format!("Kind of {name}")} {options} value={goal.kind.words().0} {onchange} />
                if goal.kind.has_value() {
                    {form.line(&format!("Value of {name}"), &goal.value, move |lesson| &mut lesson.goals[index].value)}
                }
                {form.remover(&name, move |lesson| _ = lesson.goals.remove(index))}
            </div>
        }
    };
    let adder = |label: &'static str, kind: GoalKind, subject: String| {
        let onclick = form.on(Change::Write, move |lesson, _| {
            lesson.goals.push(Goal { kind, subject: subject.clone(), value: String::new() });
        });
        html! { <button {onclick}>{Icon::Plus}{label}</button> }
    };
    let field = form.store.field.as_ref().map(|field| field.path.clone()).unwrap_or_default();
    html! {
        <>
            {form.prose("Task", &form.lesson.task, |lesson| &mut lesson.task)}
            <p class="small">{"An answer must apply and settle, and meet these goals. Those after a variable are tried with its value."}</p>
            {for form.lesson.goals.iter().enumerate().map(goal)}
            <div class="writer-row">
                {adder("Add a goal", GoalKind::Sends, field)}
                {adder("Try another value", GoalKind::With, "var.".to_owned())}
            </div>
        </>
    }
}

pub fn answers(form: &Form) -> Html {
    let lesson = &form.lesson;
    let files = form.store.draft.changes_to(&lesson.case);
    let is_unedited = files.is_empty();
    let take_solution = form.on(Change::Restart, {
        let files = files.clone();
        move |lesson, _| lesson.solution.files.clone_from(&files)
    });
    let take_wrong = form.on(Change::Restart, move |lesson, _| {
        lesson.wrong_answers.push(Answer { text: String::new(), files: files.clone() });
    });
    let wrong = |(index, answer): (usize, &Answer)| {
        let name = format!("wrong answer {}", index + 1);
        html! {
            <div class="writer-row">
                {form.line(&format!("What is amiss in {name}"), &answer.text, move |lesson| &mut lesson.wrong_answers[index].text)}
                {form.remover(&name, move |lesson| _ = lesson.wrong_answers.remove(index))}
            </div>
        }
    };
    html! {
        <>
            <p class="small">{"Edit the configuration as a student would, and keep the result. The editor then goes back to the start."}</p>
            <div class="writer-row">
                <button disabled={is_unedited} onclick={take_solution}>{Icon::Check}{"Keep as the solution"}</button>
                <button disabled={is_unedited} onclick={take_wrong}>{Icon::Cross}{"Keep as a wrong answer"}</button>
            </div>
            if !lesson.solution.files.is_empty() {
                {form.prose("Why the solution works", &lesson.solution.text, |lesson| &mut lesson.solution.text)}
            }
            {for lesson.wrong_answers.iter().enumerate().map(wrong)}
        </>
    }
}
