//! The tools that turn Rust into a page: the wasm target, Trunk and wasm-bindgen. Also cargo-about, for the notices.
//!
//! What the machine already has is used. The rest is installed once into a cache that all checkouts share, a folder
//! for each tool and version, and put on the `PATH` of the commands that need it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::conda::Conda;
use crate::error::{Error, Result};
use crate::process::{Run, command};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// A Rust release for which conda-forge has the wasm standard library.
const CONDA_RUST: &str = "1.96.0";
const TRUNK: &str = "0.21.14";
/// Must equal the version of the `wasm-bindgen` crate in `Cargo.lock`.
const WASM_BINDGEN: &str = "0.2.129";
const CARGO_ABOUT: &str = "0.9.3";

pub struct Toolchain {
    /// Cached tools, which come before the user's own `PATH`.
    folders: Vec<PathBuf>,
}

impl Toolchain {
    pub fn ensure() -> Result<Self> {
        let cache = cache_folder()?;
        let tools = [rust(&cache)?, trunk(&cache)?, wasm_bindgen(&cache)?];
        Ok(Self { folders: tools.into_iter().flatten().collect() })
    }

    pub fn command(&self, program: &str) -> Command {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let folders = self.folders.iter().cloned().chain(env::split_paths(&inherited));
        let mut command = command(program);
        // `cargo run` leaves the path of its own cargo here, and Trunk and clippy would prefer it to the one we chose.
        command.env("PATH", env::join_paths(folders).unwrap_or(inherited)).env_remove("CARGO");
        command
    }
}

pub fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

pub fn user_cache() -> Option<PathBuf> {
    variable("XDG_CACHE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| variable("HOME").map(|home| home.join(".cache")))
}

fn cache_folder() -> Result<PathBuf> {
    variable("MORPHSCOPE_TOOLS")
        .or_else(|| user_cache().map(|folder| folder.join("morphscope")))
        .and_then(|folder| std::path::absolute(folder).ok())
        .ok_or(Error::Missing { tool: "A folder for tools", advice: "Set MORPHSCOPE_TOOLS to one." })
}

/// One tool's folder in the cache. It counts as installed only once marked, so an interrupted install is redone.
struct Slot(PathBuf);

impl Slot {
    fn new(cache: &Path, tool: &str, version: &str) -> Self {
        Self(cache.join(format!("{tool}-{version}")))
    }

    fn marker(&self) -> PathBuf {
        self.0.join(".installed")
    }

    fn installed(&self) -> Option<PathBuf> {
        self.marker().exists().then(|| self.0.join("bin"))
    }

    /// The folder of the tool's programs, after running `install` unless that has been done.
    fn fill(&self, install: impl FnOnce(&Path) -> Result) -> Result<Option<PathBuf>> {
        if self.installed().is_none() {
            if self.0.exists() {
                fs::remove_dir_all(&self.0).map_err(|cause| Error::Write { path: self.0.clone(), cause })?;
            }
            install(&self.0)?;
            fs::write(self.marker(), "").map_err(|cause| Error::Write { path: self.marker(), cause })?;
        }
        Ok(self.installed())
    }
}

fn rust(cache: &Path) -> Result<Option<PathBuf>> {
    let library = command("rustc").args(["--print", "target-libdir", "--target", WASM_TARGET]).read();
    if library.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(None);
    }
    let slot = Slot::new(cache, "rust", CONDA_RUST);
    if slot.installed().is_none() && command("rustup").args(["target", "add", WASM_TARGET]).run().is_ok() {
        return Ok(None);
    }
    slot.fill(|prefix| {
        let conda = Conda::find().ok_or(Error::Missing {
            tool: "Rust's WebAssembly target",
            advice: "rustup could not add it. Install micromamba, and it will be taken from conda-forge instead.",
        })?;
        eprintln!("rustup could not add the WebAssembly target; taking Rust {CONDA_RUST} from conda-forge.");
        conda.install(prefix, &[format!("rust={CONDA_RUST}"), format!("rust-std-{WASM_TARGET}={CONDA_RUST}")])
    })
}

fn trunk(cache: &Path) -> Result<Option<PathBuf>> {
    if reports_version("trunk", "trunk 0.21.") {
        return Ok(None);
    }
    Slot::new(cache, "trunk", TRUNK).fill(|prefix| match Conda::find() {
        Some(conda) => conda.install(prefix, &[format!("trunk={TRUNK}")]),
        None => cargo_install("trunk", TRUNK, prefix).run(),
    })
}

fn wasm_bindgen(cache: &Path) -> Result<Option<PathBuf>> {
    if reports_version("wasm-bindgen", &format!("wasm-bindgen {WASM_BINDGEN}")) {
        return Ok(None);
    }
    Slot::new(cache, "wasm-bindgen", WASM_BINDGEN).fill(|prefix| {
        cargo_install("wasm-bindgen-cli", WASM_BINDGEN, prefix)
            .args(["--bin", "wasm-bindgen", "--no-default-features"])
            .run()
    })
}

/// Apart from `Toolchain::ensure`, because only what is published needs it.
pub fn cargo_about() -> Result<Command> {
    if reports_version("cargo-about", &format!("cargo-about {CARGO_ABOUT}")) {
        return Ok(command("cargo-about"));
    }
    let folder = Slot::new(&cache_folder()?, "cargo-about", CARGO_ABOUT)
        .fill(|prefix| cargo_install("cargo-about", CARGO_ABOUT, prefix).args(["--features", "cli"]).run())?;
    Ok(command(folder.unwrap_or_default().join("cargo-about")))
}

fn reports_version(program: &str, version: &str) -> bool {
    command(program).arg("--version").read().is_some_and(|reported| reported.starts_with(version))
}

/// An unoptimised build: these tools run for seconds, and optimising them would take minutes.
fn cargo_install(package: &str, version: &str, prefix: &Path) -> Command {
    let mut install = command("cargo");
    install.args(["install", "--locked", "--debug", package, "--version", version, "--root"]).arg(prefix);
    install.env("CARGO_PROFILE_DEV_DEBUG", "false");
    install
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wasm_bindgen_command_matches_the_locked_crate() {
        let lock = fs::read_to_string(crate::process::root().join("Cargo.lock")).unwrap().replace('\r', "");
        assert!(lock.contains(&format!("name = \"wasm-bindgen\"\nversion = \"{WASM_BINDGEN}\"")));
    }

    #[test]
    fn an_interrupted_install_is_redone_and_a_finished_one_is_not() {
        let cache = env::temp_dir().join(format!("morphscope-xtask-{}", std::process::id()));
        let slot = Slot::new(&cache, "tool", "1");
        let interrupted = slot.fill(|prefix| {
            fs::create_dir_all(prefix.join("half-done")).unwrap();
            Err(Error::Usage("interrupted".into()))
        });
        assert!(interrupted.is_err());

        let finished = slot.fill(|prefix| {
            assert!(!prefix.exists());
            fs::create_dir_all(prefix).unwrap();
            Ok(())
        });
        assert_eq!(finished.unwrap(), Some(cache.join("tool-1/bin")));
        assert!(slot.fill(|_| panic!("installed twice")).is_ok());
        fs::remove_dir_all(cache).unwrap();
    }
}
