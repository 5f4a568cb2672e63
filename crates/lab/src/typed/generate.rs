//! A typed case from a seed: a resource of `targets.tf`, whose places get their values in the ways that go wrong.

use fastrand::Rng;
use serde_json::json;

use crate::Case;

const TARGETS: &str = include_str!("targets.tf");
const SOURCE: &str = "kubernetes_config_map_v1.source";
const READ: &str = "data.kubernetes_config_map_v1.source";

/// The arguments of the data source's `metadata`, and what else it has. All but the last put its read off.
const WAITS: [(&str, &str); 6] = [
    ("\"demo\"", "  depends_on = [kubernetes_config_map_v1.source]\n"),
    ("\"demo\"", "  depends_on = [kubernetes_config_map_v1.source]\n"),
    ("kubernetes_config_map_v1.source.metadata[0].name", ""),
    ("kubernetes_config_map_v1.source.id == \"\" ? \"\" : \"demo\"", ""),
    (
        "local.name",
        "  lifecycle {\n    postcondition {\n      condition     = self.id != \"\"\n      error_message = \"None.\"\n    }\n  }\n",
    ),
    ("local.name", ""),
];

/// Each holds until the data source has been read.
const UNREAD: [&str; 3] = ["metadata[0].labels == null", "immutable == null", "metadata[0].namespace == null"];

pub fn generate(seed: u64) -> Case {
    let mut random = Rng::with_seed(seed);
    let targets = Vec::from_iter(TARGETS.split("\nresource ").skip(1));
    let target = format!("resource {}", targets[random.usize(..targets.len())]);
    let parts = Vec::from_iter(target.split("<<").flat_map(|part| part.split(">>")));
    let places = parts.len() / 2;
    let special = [random.usize(..places), random.usize(..places * 2)];
    let (mut main, mut before, mut values, mut others) = (String::new(), String::new(), String::new(), String::new());
    for (position, part) in parts.into_iter().enumerate() {
        if position % 2 == 0 {
            (main, before) = (main + part, before + part);
            continue;
        }
        let mut choices = Vec::from_iter(part.split('|'));
        random.shuffle(&mut choices);
        let (first, last, key) = (choices[0], choices[1], format!("v{position}"));
        if !special.contains(&(position / 2)) {
            (main, before) = (main + last, before + if random.u8(..6) == 0 { first } else { last });
            continue;
        }
        before += if random.bool() { first } else { last };
        values += &format!("      {key} = jsonencode({last})\n");
        main += &match random.u8(..10) {
            0..3 => format!("{READ}.{} ? {first} : {last}", UNREAD[random.usize(..UNREAD.len())]),
            3..6 => format!("try(jsondecode({READ}.metadata[0].annotations[\"{key}\"]), {first})"),
            6 => format!("jsondecode({READ}.data[\"{key}\"])"),
            7 => format!("jsondecode({SOURCE}.data[\"{key}\"])"),
            _ => {
                others += &format!("resource \"terraform_data\" \"{key}\" {{\n  input = {last}\n}}\n\n");
                format!("terraform_data.{key}.output")
            }
        };
    }
    let (name, rest) = WAITS[random.usize(..WAITS.len())];
    let read = format!(
        "locals {{\n  name = {SOURCE}.metadata[0].name\n}}\n\n\
         data \"kubernetes_config_map_v1\" \"source\" {{\n  metadata {{\n    name = {name}\n  }}\n{rest}}}\n\n"
    );
    let source = |revision: u8| {
        format!(
            "resource \"kubernetes_config_map_v1\" \"source\" {{\n  metadata {{\n    name   = \"demo\"\n    \
             labels = {{ revision = \"{revision}\" }}\n    annotations = {{\n{values}    }}\n  }}\n  \
             data = {{\n{}  }}\n}}\n\n",
            values.replace("      ", "    ")
        )
    };
    let before = match random.u8(..10) {
        0..4 => None,
        4..8 => Some(before),
        8 => Some(source(1) + &before),
        _ => Some(source(2) + &before),
    };
    let settings = json!({"about": format!("Generated from seed {seed}."), "typed": true});
    Case { main: source(2) + &read + &others + &main, before, settings, ..Case::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_one_case_and_leaves_no_place_open() {
        for seed in 0..50 {
            let case = generate(seed);
            assert_eq!(case, generate(seed));
            assert!(!case.main.contains("<<") && !case.main.contains('|'), "{}", case.main);
        }
    }
}
