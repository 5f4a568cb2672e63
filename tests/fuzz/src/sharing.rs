//! All that is made of a scenario for others: a link, a reply, the least reproduction and its export.
//!
//! Each of these cuts and rewrites the user's texts by their spans.

use morphscope::{Analyzer, Keep, Reply, Snapshot};

pub use crate::analysis::seeds;
use crate::{archive, links};

pub fn check(bytes: &[u8]) {
    thread_local!(static ANALYZER: Analyzer = Analyzer::new());
    let scenario = archive::scenario(bytes);
    ANALYZER.with(|analyzer| {
        links::check_round_trip(&Snapshot::new(analyzer.share(&scenario, &Keep::None).scenario));
        let report = analyzer.analyze(&scenario);
        let reply = Reply::new(&scenario, &report);
        drop((reply.to_markdown(), reply.upstream_report()));
        let least = analyzer.minimise(&scenario).map_or(scenario, |least| least.scenario);
        drop(analyzer.export(&least, &Keep::None).map(|export| export.to_zip()));
    });
}
