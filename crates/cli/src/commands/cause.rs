//! `morphscope cause`

use crate::args::{Cause, DataFormat};
use crate::error::Error;
use crate::output;
use crate::render::page::{FAINT, PLAIN, Page, STRONG};

pub fn cause(Cause { id, format }: &Cause) -> Result<u8, Error> {
    let mut page = Page::new(true);
    match (id.as_deref().map(find).transpose()?, format) {
        (Some(cause), DataFormat::Json) => return output::print_json(cause).map(|()| 0),
        (None, DataFormat::Json) => return output::print_json(&morphscope::causes()).map(|()| 0),
        (Some(cause), DataFormat::Text) => {
            page.item((STRONG, &format!("{}: ", cause.id)), PLAIN, cause.summary);
            page.gap();
            page.say(cause.explanation);
            page.gap();
            page.item((FAINT, "Whose: "), PLAIN, &cause.owners());
            page.item((FAINT, "What to do: "), PLAIN, cause.what_to_do);
            cause.upstream().for_each(|address| page.item((FAINT, "Upstream: "), PLAIN, &address));
        }
        (None, DataFormat::Text) => {
            morphscope::causes().iter().for_each(|it| page.item((STRONG, &format!("{:31}", it.id)), PLAIN, it.summary));
        }
    }
    output::print_styled(page.text()).map(|()| 0)
}

/// The id may have been copied with its brackets.
fn find(text: &str) -> Result<&'static morphscope::Cause, Error> {
    let id = text.trim_matches(['[', ']', '`', ' ']).to_lowercase();
    morphscope::cause(&id).ok_or_else(|| {
        let similar = morphscope::similar_cause(&id).map(|cause| format!("Did you mean `{}`? ", cause.id));
        let hint = format!("{}`morphscope cause` lists them all.", similar.unwrap_or_default());
        Error::about(text, "There is no cause with this id.").with_hint(hint)
    })
}
