//! A lesson's test, and the ways to pass it on.

use morphscope_protocol::{InLesson, TestLesson, Tested};
use yew::prelude::*;

use super::WriterProps;
use crate::glue::{save_file, site_address};
use crate::lessons::opening_of;
use crate::state::{use_query, use_store};
use crate::visits;
use crate::widgets::{CopyButton, Icon, counted, notice};

#[component]
pub fn Sending(WriterProps { lesson }: &WriterProps) -> Html {
    let store = use_store();
    let reply = use_query(Some(TestLesson { lesson: lesson.clone(), base: site_address() }));
    let try_it = {
        let lesson = lesson.clone();
        move |_| visits::open(&store, opening_of(&lesson, InLesson::Theirs(lesson.clone())), "")
    };
    let save = {
        let lesson = lesson.clone();
        move |_| save_file("lesson.md", lesson.to_string().as_bytes())
    };
    let result = reply.view("Testing the lesson…", |Tested { faults, link }| {
        if !faults.is_empty() {
            return faults.iter().map(|fault| notice(Icon::Alert, fault)).collect();
        }
        let refused = counted(lesson.wrong_answers.len(), "wrong answer");
        html! {
            <>
                {notice(Icon::Check, &format!("The test passes: the lesson takes its solution, and refuses {refused}."))}
                {match link {
                    Ok(link) => html! {
                        <fieldset class="share-link writer-row" disabled={!reply.is_current}>
                            <input type="text" readonly=true aria-label="Link" value={link.clone()} />
                            <CopyButton class="primary" text={link.clone()} label="Copy link" />
                        </fieldset>
                    },
                    Err(length) => notice(Icon::Info, &format!("A link would be {length} characters long, too long to pass on. Send the Markdown, which opens when it is dropped on the page.")),
                }}
            </>
        }
    });
    html! {
        <>
            {result}
            <div class="writer-row">
                <button onclick={try_it} title="Back returns here">{Icon::Play}{"Try it as a student"}</button>
                <button onclick={save}>{Icon::Download}{"Save as Markdown"}</button>
            </div>
        </>
    }
}
