//! A whole scenario as one text that survives mutation: each part follows a line such as `-- schema crd.yaml`.

use morphscope::{Input, Role, Scenario};

const MARK: &str = "\n-- ";

pub fn part(header: &str, text: &str) -> String {
    format!("{MARK}{header}\n{text}")
}

/// What stands before the first mark is `main.tf`.
pub fn scenario(bytes: &[u8]) -> Scenario {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.split(MARK);
    let mut scenario = Scenario::new().with(Role::Config, "main.tf", parts.next().unwrap_or_default());
    for (header, text) in parts.filter_map(|part| part.split_once('\n')) {
        let (word, name) = header.split_once(' ').unwrap_or((header, header));
        match word {
            "release" => scenario.release = Some(text.to_owned()),
            "assume" => drop(scenario.assumptions.insert(name.to_owned(), text.to_owned())),
            "habit" => scenario.habits.extend(serde_json::from_value::<morphscope::WebhookBehaviour>(text.into())),
            _ => scenario.inputs.extend(serde_json::from_value(word.into()).map(|role| Input::new(role, name, text))),
        }
    }
    scenario
}
