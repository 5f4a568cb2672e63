//! The files that a configuration asks for, so that a caller with a file system can fetch just those.

use morphscope_config::Wanted;
use morphscope_report::{Role, Scenario};

use crate::cache::Cache;

/// What the configuration and the one before it ask for. Add what exists and ask again.
pub fn wanted_files(cache: &Cache, scenario: &Scenario) -> Vec<Wanted> {
    let context = super::context_of(scenario);

    let wanted = [Role::Config, Role::Before]
        .map(|role| morphscope_config::evaluate(&cache.files(scenario, role), &context).wanted);
    wanted.into_iter().flatten().collect()
}
