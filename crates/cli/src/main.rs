//! The `morphscope` command: it reads files into a scenario, calls the library, and prints the result.

mod args;
mod catalogue;
mod commands;
mod error;
mod load;
mod output;
mod render;
mod review;
mod writing;

use std::process::ExitCode;

use clap::{ColorChoice, Parser};

use crate::args::{Cli, Command, DataFormat, Format, Lesson};
use crate::error::Error;

/// The readers bound their nesting, but the deepest input that they accept needs more than Windows's megabyte.
pub const STACK_BYTES: usize = 32 << 20;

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
        Err(error) => ExitCode::from(fail(&Error::new(format!("Cannot start: {error}.")), Format::Text)),
    }
}

fn run(command: &Command) -> u8 {
    let data = |format: DataFormat| if format == DataFormat::Json { Format::Json } else { Format::Text };
    let (result, format) = match command {
        Command::Check(arguments) => (commands::check(arguments), arguments.view.format),
        Command::Explain(arguments) => (commands::explain(arguments), arguments.view.format),
        Command::Diff(arguments) => (commands::diff(arguments), arguments.view.format),
        Command::Why(arguments) => (commands::why(arguments), data(arguments.format)),
        Command::Share(arguments) => (commands::share(arguments), data(arguments.writing.format)),
        Command::Minimise(arguments) => (commands::minimise(arguments), data(arguments.writing.format)),
        Command::Export(arguments) => (commands::export(arguments), data(arguments.writing.format)),
        Command::Cause(arguments) => (commands::cause(arguments), data(arguments.format)),
        Command::Catalog(command) => (commands::catalog(command), data(command.format())),
        Command::Lesson(Lesson::Check { files }) => (commands::check_lessons(files), Format::Text),
        Command::Completions { shell } => (commands::completions(*shell), Format::Text),
    };
    result.unwrap_or_else(|error| fail(&error, format))
}

/// A script gets the format that it asked for, in the shape of a report with one problem.
fn fail(error: &Error, format: Format) -> u8 {
    render::problems::report_error(error);
    if matches!(format, Format::Github | Format::Sarif) {
        _ = review::print(format, &[review::Entry::of_error(error)], &review::Tally::default());
    } else if format == Format::Json {
        let input = error.input.as_deref().unwrap_or_default();
        let problem = serde_json::json!({"input": input, "message": error.message, "hint": error.hint});
        _ = output::print_json(&serde_json::json!({"problems": [problem], "resources": []}));
    }
    error.status
}
