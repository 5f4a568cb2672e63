//! What must hold on any input.
//!
//! Each module is one fuzz target: `check` panics if the bytes break a promise, and `seeds` makes a first corpus from
//! the files under `tests/`. Besides not panicking, a reader must point only at places that exist in its input.
//! `docs/performance.md` says how to run them.

pub mod analysis;
pub mod dumps;
pub mod evaluation;
pub mod links;
pub mod pastes;
pub mod sharing;
pub mod yaml;

mod archive;
mod material;
mod report;

use std::fs;
use std::path::Path;

/// Longer seeds slow a fuzzer down more than they teach it.
const LONGEST_SEED: usize = 16 << 10;

/// Writes seeds into the folder in which `cargo fuzz` looks for a target's corpus, unless it has one.
pub fn plant(target: &str, seeds: fn() -> Vec<String>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).expect("a folder for the corpus");
    if corpus.read_dir().is_ok_and(|mut files| files.next().is_some()) {
        return;
    }
    for seed in seeds().iter().filter(|seed| seed.len() <= LONGEST_SEED) {
        fs::write(corpus.join(format!("seed-{:08x}", crc32fast::hash(seed.as_bytes()))), seed).expect("a seed");
    }
}

#[cfg(test)]
mod tests;
