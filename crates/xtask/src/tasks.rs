//! What each task runs.

use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::notices;
use crate::npm::ensure_packages;
use crate::process::{Run, command, root};
use crate::toolchain::{Toolchain, user_cache, variable};

/// `web/build/site.ts` copies the packed catalogue in this folder into the site.
const SITE_CATALOGUE: &str = "MORPHSCOPE_SITE_CATALOG";
const CATALOGUE_INDEX: &str = "morphscope-catalogue.json";

/// A release build, since this is how people first meet the page. `--release=false` rebuilds faster.
pub fn serve(arguments: &[String]) -> Result {
    let has_profile = arguments.iter().any(|argument| argument.starts_with("--release"));
    let cached = user_cache().map(|cache| cache.join("morphscope/catalogue"));
    trunk("serve", !has_profile, arguments, cached.filter(|folder| folder.join(CATALOGUE_INDEX).exists()))
}

/// The notices are written unless they are refused, so that no site is published without them by mistake.
pub fn dist(arguments: &[String]) -> Result {
    let others: Vec<String> = arguments.iter().filter(|word| *word != "--no-notices").cloned().collect();
    dist_without_notices(&others)?;
    if others.len() < arguments.len() {
        return Ok(());
    }
    notices::for_site(&root().join(site_folder(arguments)).join(notices::FILE))
}

/// For the tests: the tool for the notices takes minutes to build.
pub fn dist_without_notices(arguments: &[String]) -> Result {
    trunk("build", true, arguments, None)
}

/// Where Trunk writes, given these arguments.
fn site_folder(arguments: &[String]) -> PathBuf {
    for (index, word) in arguments.iter().enumerate() {
        match (word.split_once('='), arguments.get(index + 1)) {
            (Some(("--dist" | "-d", folder)), _) => return folder.into(),
            (None, Some(folder)) if word == "--dist" || word == "-d" => return folder.into(),
            _ => {}
        }
    }
    variable("TRUNK_BUILD_DIST").unwrap_or("dist".into())
}

/// `--catalog SOURCE` replaces `catalogue`, and the other arguments are Trunk's.
fn trunk(verb: &str, release: bool, arguments: &[String], mut catalogue: Option<PathBuf>) -> Result {
    let (mut others, mut words) = (Vec::new(), arguments.iter().map(String::as_str));
    while let Some(word) = words.next() {
        match word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value))) {
            ("--catalog", attached) => {
                let source =
                    attached.or_else(|| words.next()).ok_or(Error::Usage("`--catalog` needs a source".into()))?;
                catalogue = Some(packed(source)?);
            }
            _ => others.push(word),
        }
    }
    ensure_packages()?;
    let mut trunk = Toolchain::ensure()?.command("trunk");
    trunk.env(SITE_CATALOGUE, catalogue.unwrap_or_default());
    trunk.arg(verb).args(release.then_some("--release")).args(others).run()
}

/// The folder of a packed catalogue, made from the source unless that is one already.
fn packed(source: &str) -> Result<PathBuf> {
    let folder = std::path::absolute(source).ok().filter(|path| path.is_dir());
    if let Some(folder) = folder.clone().filter(|folder| folder.join(CATALOGUE_INDEX).exists()) {
        return Ok(folder);
    }
    let into = root().join("target/catalogue");
    let mut update = command("cargo");
    update.args(["run", "--release", "--package", "morphscope-cli", "--", "catalog", "update", "--into"]).arg(&into);
    if source != "pinned" {
        update.arg("--from").arg(folder.unwrap_or(source.into()));
    }
    update.run().map(|()| into)
}

pub fn env(words: &[String]) -> Result {
    let (program, arguments) = words.split_first().ok_or(Error::Usage("`env` needs a program to run".into()))?;
    Toolchain::ensure()?.command(program).args(arguments).run()
}

pub fn forward(package: &[&str], arguments: &[String]) -> Result {
    command("cargo").arg("run").args(package).arg("--").args(arguments).run()
}
