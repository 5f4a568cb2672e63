//! The files that a configuration asks for, so that a caller with a file system can fetch just those.

#![warn(missing_docs)]

use morphscope_config::Context;
use morphscope_report::{Role, Scenario};

use crate::cache::Cache;

/// Something that a configuration looked for among the inputs. Paths start at the root module.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Wanted {
    File(String),
    /// The folder of a local module.
    Module(String),
    /// What `fileset` would list.
    Set {
        folder: String,
        pattern: String,
    },
}

/// What the configuration and the one before it ask for. Add what exists and ask again.
pub fn wanted_files(cache: &Cache, scenario: &Scenario) -> Vec<Wanted> {
    let context = Context { assumptions: scenario.assumptions.clone(), ..Context::default() };

    let wanted = [Role::Config, Role::Before]
        .map(|role| morphscope_config::evaluate(&cache.files(scenario, role), &context).wanted);
    let ours = wanted.into_iter().flatten().map(|wanted| match wanted {
        morphscope_config::Wanted::File(path) => Wanted::File(path),
        morphscope_config::Wanted::Module(folder) => Wanted::Module(folder),
        morphscope_config::Wanted::Set { folder, pattern } => Wanted::Set { folder, pattern },
    });
    ours.collect()
}
