//! The `morphscope` command: it reads files into a scenario, calls the library, and prints the result.

mod args;
mod catalogue;
mod commands;
mod error;
mod load;
mod output;
mod render;
mod writing;

use std::process::ExitCode;

use clap::{ColorChoice, Parser};

use crate::args::{Cli, Command, DataFormat, Format};
use crate::error::Error;

/// The readers bound their nesting, but the deepest input that they accept needs more than Windows's megabyte.
const STACK_BYTES: usize = 32 << 20;

fn main() -> ExitCode {
    let cli = Cli::parse();
    match cli.color {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }
    // Outside Windows the main thread has room, and glibc grows any other's heap with a system call for each page.
    if !cfg!(windows) {
        return ExitCode::from(run(&cli.command));
    }
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run(&cli.command));
    match worker.map(std::thread::JoinHandle::join) {
        Ok(Ok(status)) => ExitCode::from(status),
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => ExitCode::from(fail(&Error::new(format!("Cannot start: {error}.")), false)),
    }
}

fn run(command: &Command) -> u8 {
    let (result, wants_json) = match command {
        Command::Check(arguments) => (commands::check(arguments), arguments.view.format == Format::Json),
        Command::Explain(arguments) => (commands::explain(arguments), arguments.view.format == Format::Json),
        Command::Diff(arguments) => (commands::diff(arguments), arguments.view.format == Format::Json),
        Command::Why(arguments) => (commands::why(arguments), arguments.format == DataFormat::Json),
        Command::Share(arguments) => (commands::share(arguments), arguments.writing.format == DataFormat::Json),
        Command::Minimise(arguments) => (commands::minimise(arguments), arguments.writing.format == DataFormat::Json),
        Command::Export(arguments) => (commands::export(arguments), arguments.writing.format == DataFormat::Json),
        Command::Cause(arguments) => (commands::cause(arguments), arguments.format == DataFormat::Json),
        Command::Catalog(command) => (commands::catalog(command), command.format() == DataFormat::Json),
        Command::Completions { shell } => (commands::completions(*shell), false),
    };
    result.unwrap_or_else(|error| fail(&error, wants_json))
}

/// A script that asked for JSON gets JSON, in the shape of a report with one problem.
fn fail(error: &Error, wants_json: bool) -> u8 {
    render::problems::report_error(error);
    if wants_json {
        let input = error.input.as_deref().unwrap_or_default();
        let problem = serde_json::json!({"input": input, "message": error.message, "hint": error.hint});
        _ = output::print_json(&serde_json::json!({"problems": [problem], "resources": []}));
    }
    error.status
}
