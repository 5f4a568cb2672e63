//! A comment that answers the report, and a report for the provider's own tracker.

use morphscope_protocol::WriteReply;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::view_text;
use crate::glue::{copy_text, site_address};
use crate::state::use_query;
use crate::widgets::{Checkbox, CopyButton, Icon, notice};

#[component]
pub fn ReplyForm() -> Html {
    let with_link = use_state(|| true);
    let copied = use_state_eq(|| false);
    let reply = use_query(Some(WriteReply { base: with_link.then(site_address) }));
    // The button said "Copy". Some browsers refuse so long after the click, and for them there is another below.
    use_effect_with(reply.value().map(|replies| replies.comment.clone()), {
        let copied = copied.setter();
        move |comment| {
            if let Some(comment) = comment.clone() {
                spawn_local(async move { copied.set(copy_text(&comment).await.is_truthy()) });
            }
        }
    });
    let onchange = {
        let with_link = with_link.setter();
        move |on| with_link.set(on)
    };
    reply.view("Writing the reply…", |replies| {
        html! {
            <>
                if *copied {
                    <div class="tone-good agreement" role="status">
                        {notice(Icon::Check, "Copied. It is Markdown, ready for a GitHub comment.")}
                    </div>
                }
                {view_text("The reply", &replies.comment)}
                <div class="dialog-buttons">
                    <Checkbox checked={*with_link} {onchange}>{"Link to these inputs, with secrets replaced"}</Checkbox>
                    <CopyButton class="primary" text={replies.comment.clone()} label="Copy the reply" />
                </div>
                if let Some(report) = &replies.bug_report {
                    <h3>{"Upstream bug report"}</h3>
                    <p>{"This is a bug in the provider. Here is a report for its issue tracker."}</p>
                    {view_text("The bug report", report)}
                    <div class="dialog-buttons"><CopyButton text={report.clone()} label="Copy the bug report" /></div>
                }
            </>
        }
    })
}
