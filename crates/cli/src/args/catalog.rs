//! The arguments of `morphscope catalog`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::DataFormat;
use super::values::any_path;

#[derive(Subcommand)]
pub enum Catalog {
    /// Download public collections of CRDs and pack them. No other command opens a connection
    Update(CatalogUpdate),
    /// Show the catalogue's API groups, or the kinds of one
    List(CatalogList),
}

#[derive(Args)]
pub struct CatalogUpdate {
    /// The URL of a .tar.gz, or a folder; repeatable [default: a pinned revision of two public collections]
    #[arg(long, value_name = "SOURCE")]
    pub from: Vec<String>,
    /// Where to pack it [default: morphscope/catalogue in your cache folder]
    #[arg(long, value_name = "DIR")]
    pub into: Option<PathBuf>,
    /// The form of what is printed
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub format: DataFormat,
}

#[derive(Args)]
pub struct CatalogList {
    /// An API group, such as cert-manager.io
    pub group: Option<String>,
    /// A packed catalogue or a plain tree [default: the one in your cache folder]
    #[arg(long, alias = "catalogue", value_name = "DIR", env = "MORPHSCOPE_CATALOG", value_parser = any_path)]
    pub catalog: Option<PathBuf>,
    /// The form of what is printed
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub format: DataFormat,
}

impl Catalog {
    pub fn format(&self) -> DataFormat {
        let (Catalog::Update(CatalogUpdate { format, .. }) | Catalog::List(CatalogList { format, .. })) = self;
        *format
    }
}
