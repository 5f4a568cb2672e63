//! One resource across releases, and the step at which two of them part.

use morphscope::{FirstDifference, NextPlan, Outcome, ReleaseOutcome, Sweep};

use super::page::{FAINT, PLAIN, Page, STRONG};
use super::report::{note, sign};
use super::trace;
use crate::load::Loaded;

pub fn draw_sweep(page: &mut Page, sweep: &Sweep) {
    page.gap();
    page.item((PLAIN, ""), STRONG, &format!("{} on every release: {}", sweep.address, sweep.summary));
    page.indented(|page| {
        for era in sweep.releases.chunk_by(|left, right| result(left) == result(right)) {
            let (first, last) = (&era[0], &era[era.len() - 1]);
            let versions =
                if era.len() == 1 { first.version.clone() } else { format!("{} to {}", first.version, last.version) };
            let (style, sign) = sign(first.outcome, first.next_plan);
            let text = page.shorten(&result(first), 240);
            page.item((style, &format!("{sign}{versions:<17} ")), PLAIN, &text);
        }
        let unrun = sweep.releases.iter().filter(|release| release.source_only);
        let unrun = unrun.map(|release| release.version.as_str()).collect::<Vec<_>>();
        if !unrun.is_empty() {
            note(page, &format!("Known from source only: {}.", unrun.join(", ")));
        }
    });
}

fn result(release: &ReleaseOutcome) -> String {
    let outcome = match (release.outcome, release.next_plan) {
        _ if release.panics => "panics",
        (Outcome::Applied, Some(NextPlan::Changes)) => "applies, and never settles",
        (Outcome::Applied, Some(NextPlan::Failed)) => "applies, and the next plan fails",
        (Outcome::Applied, _) => "applies",
        (Outcome::PlanFailed, _) => "the plan fails",
        (Outcome::ApplyFailed, _) => "the apply fails",
        (Outcome::Undetermined, _) => "undetermined",
    };
    let message = release.message.as_deref().and_then(|message| message.lines().next());
    message.map_or_else(|| outcome.to_owned(), |message| format!("{outcome}: {message}"))
}

pub fn draw_first_difference(page: &mut Page, loaded: &Loaded, difference: &FirstDifference) {
    let [first, second] = &difference.versions;
    page.gap();
    let Some(step) = difference.step else {
        page.item((PLAIN, ""), STRONG, &format!("{} runs the same on {first} and {second}.", difference.address));
        return;
    };
    page.item(
        (PLAIN, ""),
        STRONG,
        &format!("{} on {first} and {second} first differs at step {}:", difference.address, step + 1),
    );
    page.indented(|page| {
        for side in 0..2 {
            page.gap();
            let verdict = format!("{}: {}", difference.versions[side], difference.headlines[side]);
            page.item(sign(difference.outcomes[side], None), STRONG, &verdict);
            page.indented(|page| match &difference.events[side] {
                Some(event) => trace::draw_event(page, loaded, step, event, ""),
                None => page.line(&[(FAINT, "Its run ends before this step.")]),
            });
        }
        page.list("What changed in the provider:", &difference.changes, |page, change| {
            page.item((FAINT, "- "), PLAIN, change);
        });
    });
}
