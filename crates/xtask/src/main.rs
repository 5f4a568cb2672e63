//! `cargo xtask`: the commands that build, serve and test Morphscope from a fresh clone.
//!
//! This crate has no dependencies, so that it starts in a second on a cold machine. Heavier tasks live in packages of
//! their own, and are only forwarded to from here.

mod browser;
mod checks;
mod conda;
mod error;
mod notices;
mod npm;
mod process;
mod stale;
mod tasks;
mod toolchain;

use std::process::ExitCode;

use error::{Error, Result};

const USAGE: &str = "\
Usage: cargo xtask <TASK> [ARGUMENTS]

  serve [TRUNK ARGS]    Build the page and serve it on loopback, with the catalogue in your cache
  dist [--catalog S]    Write the static site to dist/. S is `pinned`, a folder or the URL of a .tar.gz
       [--no-notices]   Leave out the licence notices, for a site that will not be published
  notices WHAT FILE     Write the third-party licence notices of the `command` or the `site`
  test [PART...]        Run every check, or only some of: lint, rust, package, browser
  fmt                   Format all Rust code
  bench [ARGS]          Measure speed against the real tools
  lab [ARGS]            Record cases on the real Terraform, provider and API server
  kinds [ARGS]          Regenerate the table of built-in kinds
  probe [ARGS]          Regenerate the facts about what the API server does
  typed [ARGS]          Regenerate the schemas of the provider's typed resources
  env PROGRAM [ARGS]    Run a program with the WebAssembly toolchain on its PATH

Missing tools are installed under $MORPHSCOPE_TOOLS, by default morphscope/ in your cache folder.";

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match dispatch(&words) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error @ Error::Usage(_)) => {
            eprintln!("error: {error}\n\n{USAGE}");
            ExitCode::from(2)
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(words: &[String]) -> Result {
    let Some((task, arguments)) = words.split_first() else {
        return Err(Error::Usage("no task was given".into()));
    };
    match task.as_str() {
        "serve" => tasks::serve(arguments),
        "dist" => tasks::dist(arguments),
        "notices" => notices::task(arguments),
        "test" => checks::test(arguments),
        "fmt" => checks::format(arguments),
        "env" => tasks::env(arguments),
        "bench" => tasks::forward(&["--package", "morphscope-bench"], arguments),
        "kinds" | "probe" | "typed" | "lab" => tasks::forward(&["--package", "morphscope-lab"], words),
        "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        other => Err(Error::Usage(format!("there is no task `{other}`"))),
    }
}
