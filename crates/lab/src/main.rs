//! The lab runs the real programs on loopback, to generate Morphscope's data and to check its predictions.

mod api;
mod catalogue;
mod install;
mod probe;
mod server;
mod specimens;

use std::path::Path;

use anyhow::{Result, bail};

/// The root of the repository that this program was built from.
fn checkout() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("catalogue") => catalogue::write(server::KUBERNETES),
        Some("probe") => probe::write(server::KUBERNETES),
        _ => bail!("usage: cargo xtask catalogue"),
    }
}
