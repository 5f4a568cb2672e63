//! The lab runs the real programs on loopback, to generate Morphscope's data and to check its predictions.
//!
//! To run one case for real: start a [`Cluster`], open a [`Terraform`] workspace on it, and [`record`] a [`Case`].
//! Everything ends when its owner is dropped.

mod agreement;
mod api;
pub mod built_in;
mod case;
mod cluster;
mod http;
mod install;
pub mod model;
pub mod probe;
pub mod random;
pub mod record;
mod server;
mod specimens;
mod terraform;
pub mod typed;
mod widget;

use std::path::Path;

pub use case::Case;
pub use cluster::{Cluster, Exchange};
pub use server::{ApiServer, KUBERNETES};
pub use terraform::{NEWEST_PROVIDER, Program, Terraform};

/// The root of the repository that this program was built from.
pub fn checkout() -> &'static Path {
    let crate_folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    crate_folder.ancestors().nth(2).unwrap_or(crate_folder)
}
