//! Between the page's draft and the analysis's scenario.

use morphscope::{Input, Provenance, Role, Scenario, WebhookBehaviour};
use morphscope_protocol::{self as page, Choices, Document, DocumentUpdate, Draft, DraftUpdate, Pane};

const ROLES: [(Pane, Role); 11] = [
    (Pane::Manifest, Role::Config),
    (Pane::Schema, Role::Schema),
    (Pane::Plan, Role::Plan),
    (Pane::Response, Role::Response),
    (Pane::Error, Role::Error),
    (Pane::State, Role::State),
    (Pane::Before, Role::Before),
    (Pane::Live, Role::Live),
    (Pane::Webhook, Role::Webhook),
    (Pane::SecondPlan, Role::SecondPlan),
    (Pane::ProviderSchema, Role::ProviderSchema),
];

const PROVENANCES: [(page::Provenance, Provenance); 5] = [
    (page::Provenance::Observed, Provenance::Observed),
    (page::Provenance::Inferred, Provenance::Inferred),
    (page::Provenance::Simulated, Provenance::Simulated),
    (page::Provenance::Assumed, Provenance::Assumed),
    (page::Provenance::Catalogue, Provenance::Catalogue),
];

const BEHAVIOURS: [(page::WebhookBehaviour, WebhookBehaviour); 5] = [
    (page::WebhookBehaviour::OmitEmpty, WebhookBehaviour::OmitEmpty),
    (page::WebhookBehaviour::OmitZero, WebhookBehaviour::OmitZero),
    (page::WebhookBehaviour::EmptyStructs, WebhookBehaviour::EmptyStructs),
    (page::WebhookBehaviour::NormaliseDurations, WebhookBehaviour::NormaliseDurations),
    (page::WebhookBehaviour::NormaliseQuantities, WebhookBehaviour::NormaliseQuantities),
];

fn from_page<P: PartialEq, A: Copy>(table: &[(P, A)], value: P) -> A {
    table.iter().find(|pair| pair.0 == value).expect("the tables list every variant").1
}

fn to_page<P: Copy, A: PartialEq>(table: &[(P, A)], value: A) -> P {
    table.iter().find(|pair| pair.1 == value).expect("the tables list every variant").0
}

pub fn pane(role: Role) -> Pane {
    to_page(&ROLES, role)
}

pub fn role(pane: Pane) -> Role {
    from_page(&ROLES, pane)
}

pub fn provenance(provenance: Provenance) -> page::Provenance {
    to_page(&PROVENANCES, provenance)
}

/// Kept inputs share their text with the old ones, by which the analyzer knows that it has parsed them.
pub fn updated(old: &Scenario, DraftUpdate { documents, choices, .. }: DraftUpdate) -> Scenario {
    let input = |update| match update {
        DocumentUpdate::Kept(index) => old.inputs[index].clone(),
        DocumentUpdate::New(Document { pane, name, text, provenance }) => {
            let mut input = Input::new(role(pane), name, &*text);
            input.provenance = from_page(&PROVENANCES, provenance);
            input
        }
    };
    let mut scenario = Scenario::new();
    scenario.inputs = documents.into_iter().map(input).collect();
    scenario.release = choices.release;
    scenario.kubernetes = choices.kubernetes;
    scenario.resource = choices.resource;
    scenario.assumptions = choices.assumptions;
    scenario.habits =
        choices.webhook_behaviours.into_iter().map(|behaviour| from_page(&BEHAVIOURS, behaviour)).collect();
    scenario.no_crd_installed = choices.no_crd_installed;
    scenario
}

pub fn document(input: &Input) -> Document {
    Document { provenance: provenance(input.provenance), ..Document::new(pane(input.role), &input.name, &*input.text) }
}

pub fn choices(scenario: &Scenario) -> Choices {
    Choices {
        release: scenario.release.clone(),
        kubernetes: scenario.kubernetes.clone(),
        resource: scenario.resource.clone(),
        assumptions: scenario.assumptions.clone(),
        webhook_behaviours: scenario.habits.iter().map(|&behaviour| to_page(&BEHAVIOURS, behaviour)).collect(),
        no_crd_installed: scenario.no_crd_installed,
    }
}

/// Without what was inferred, which the analysis infers again.
pub fn of(scenario: &Scenario) -> Draft {
    let mut draft = Draft { choices: choices(scenario), ..Draft::default() };
    for input in scenario.inputs.iter().filter(|input| input.provenance != Provenance::Inferred) {
        let name = draft.free_name(pane(input.role), &input.name);
        draft.documents.push(Document { name, ..document(input) });
    }
    draft
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_with_every_pane_and_habit_survives_the_round_trip() {
        let documents = Pane::ALL.into_iter().map(|pane| Document::new(pane, "file", format!("{pane:?}"))).collect();
        let mut draft = Draft { documents, ..Draft::default() };
        draft.documents[3].provenance = page::Provenance::Assumed;
        draft.choices.webhook_behaviours = BEHAVIOURS.iter().map(|pair| pair.0).collect();
        draft.choices.release = Some("~> 2.25".into());
        draft.choices.kubernetes = Some("1.24".into());
        assert_eq!(of(&updated(&Scenario::new(), draft.update_from(&Draft::default()))), draft);
    }
}
