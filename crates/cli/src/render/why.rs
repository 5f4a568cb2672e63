//! The chain from a first cause to an unknown or a replacement.

use morphscope::Why;

use super::page::{CODE, DOUBTFUL, PLAIN, Page, STRONG};
use super::report::note;
use super::{excerpt, finding};
use crate::load::Loaded;

pub fn draw(page: &mut Page, loaded: &Loaded, why: &Why) {
    page.item((PLAIN, ""), STRONG, &why.headline);
    for (link, number) in why.chain.iter().zip(1..) {
        page.gap();
        page.item((STRONG, &format!("{number}. ")), PLAIN, &link.sentence);
        page.indented(|page| link.span.into_iter().for_each(|span| excerpt::draw(page, loaded, span, DOUBTFUL)));
    }
    why.fix.iter().for_each(|fix| finding::draw_fix(page, fix));
    page.gap();
    why.advice.iter().for_each(|advice| page.item((STRONG, "Advice: "), PLAIN, advice));
    page.gap();
    why.notices.iter().for_each(|notice| note(page, notice));
}

pub fn draw_places(page: &mut Page, places: &[String]) {
    if places.is_empty() {
        page.say("Nothing here is known after apply, and nothing is replaced.");
    }
    page.list("Ask about any of these:", places, |page, place| page.line(&[(CODE, place)]));
}
