//! Between a lesson's case and the analysis's scenario. A pane has the word of its role, but for the configuration's.

use morphscope::{Input, Role, Scenario};
use morphscope_lesson::{Case, File, MANIFEST};
use serde_json::{from_value, json};

/// What was recorded of one run. It would overrule the replay of every answer.
pub(crate) const OF_ONE_RUN: [Role; 3] = [Role::Response, Role::Error, Role::SecondPlan];

pub fn scenario_of(case: &Case) -> Scenario {
    let input = |file: &File| {
        let role = if file.pane == MANIFEST { Role::Config } else { from_value(json!(file.pane)).ok()? };
        Some(Input::new(role, &*file.name, &*file.text))
    };
    let mut scenario = Scenario::new();
    scenario.inputs = case.files.iter().filter_map(input).collect();
    (scenario.release, scenario.kubernetes) = (case.release.clone(), case.kubernetes.clone());
    (scenario.resource, scenario.assumptions) = (case.resource.clone(), case.assumptions.clone());
    scenario.habits = case.webhook_behaviours.iter().filter_map(|word| from_value(json!(word)).ok()).collect();
    scenario.no_crd_installed = case.no_crd_installed;
    scenario
}

/// Without what was recorded of one run.
pub fn case_of(scenario: &Scenario) -> Case {
    let word = |json: serde_json::Value| json.as_str().unwrap_or_default().to_owned();
    let file = |input: &Input| File {
        pane: if input.role == Role::Config { MANIFEST.to_owned() } else { word(json!(input.role)) },
        name: input.name.clone(),
        text: input.text.to_string(),
    };
    let is_kept = |input: &&Input| !OF_ONE_RUN.contains(&input.role) && !input.text.trim().is_empty();
    Case {
        files: scenario.inputs.iter().filter(is_kept).map(file).collect(),
        release: scenario.release.clone(),
        kubernetes: scenario.kubernetes.clone(),
        resource: scenario.resource.clone(),
        assumptions: scenario.assumptions.clone(),
        webhook_behaviours: scenario.habits.iter().map(|behaviour| word(json!(behaviour))).collect(),
        no_crd_installed: scenario.no_crd_installed,
    }
}

/// The lesson's own world, with the student's configuration and their choice of a provider release.
pub(crate) fn with_answer(case: &Case, answer: &Scenario) -> Scenario {
    let mut scenario = scenario_of(case);
    scenario.inputs.retain(|input| input.role != Role::Config && !OF_ONE_RUN.contains(&input.role));
    // The configuration comes first, as on the page, where the analyzer has parsed it already.
    scenario.inputs.splice(..0, answer.inputs.iter().filter(|input| input.role == Role::Config).cloned());
    scenario.release.clone_from(&answer.release);
    scenario
}

/// Whether the student has changed nothing but the configuration and the release. If not, the page shows another run.
pub fn keeps_the_rest(case: &Case, answer: &Scenario) -> bool {
    let rest = |scenario: &Scenario| {
        let inputs = scenario.inputs.iter().filter(|input| input.role != Role::Config && !input.text.trim().is_empty());
        let mut texts = Vec::from_iter(inputs.map(|input| (input.role, input.text.trim().to_owned())));
        texts.sort();
        (
            texts,
            scenario.assumptions.clone(),
            scenario.habits.clone(),
            scenario.kubernetes.clone(),
            scenario.no_crd_installed,
        )
    };
    rest(&scenario_of(case)) == rest(answer)
}
