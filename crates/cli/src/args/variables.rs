//! `--var` and `--var-file`. The later of two wins, whichever option gave it, so they are kept in one list.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

const OPTIONS: [&str; 2] = ["var", "var-file"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given {
    Variable { name: String, text: String },
    File(PathBuf),
}

#[derive(Default)]
pub struct Variables(pub Vec<Given>);

fn variable(text: &str) -> Result<Given, &'static str> {
    match text.split_once('=') {
        Some((name, text)) if !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it)) => {
            Ok(Given::Variable { name: name.to_owned(), text: text.to_owned() })
        }
        _ => Err("write the variable's name, `=` and its value, as in region=north"),
    }
}

impl Args for Variables {
    fn augment_args(command: Command) -> Command {
        let [one, file] = OPTIONS.map(|name| Arg::new(name).long(name).action(ArgAction::Append));
        let one = one.value_name("NAME=VALUE").value_parser(variable);
        let file = file.value_name("FILE").value_parser(PathBufValueParser::new().map(Given::File));
        command
            .arg(one.help("A variable's value, as for Terraform's -var; repeatable"))
            .arg(file.help("A file of values, as for Terraform's -var-file; repeatable"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Variables::augment_args(command)
    }
}

impl FromArgMatches for Variables {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Variables, clap::Error> {
        let placed = |name| Some(matches.indices_of(name)?.zip(matches.get_many::<Given>(name)?));
        let mut all = Vec::from_iter(OPTIONS.into_iter().filter_map(placed).flatten());
        all.sort_by_key(|(index, _)| *index);
        Ok(Variables(all.into_iter().map(|(_, given)| given.clone()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Variables::from_arg_matches(matches).map(|variables| *self = variables)
    }
}
