//! Seeded properties of the public API, on the lab's generated schemas and manifests.
//!
//! Those of single values, compatibility and the round trip of a printed value, are in `crates/terraform/tests`.

use fastrand::Rng;
use morphscope::{
    Analyzer, Input, Keep, NextPlan, Options, Outcome, Provenance, Role, Scenario, Snapshot, WebhookBehaviour,
};
use morphscope_lab::random::Trial;

use crate::analysis::verdicts;

/// Creates and updates, with unknowns, nulls, free-form fields, computed fields and webhooks.
fn generated(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (u64, Scenario)> {
    seeds.map(|seed| {
        let trial = Trial::generate(seed);
        let case = trial.case();
        let webhook = case.settings.get("webhook").map(ToString::to_string);
        let mut scenario = Scenario::new().with(Role::Config, "main.tf", case.main);
        for (role, text) in [(Role::Schema, case.crd), (Role::Before, case.before), (Role::Webhook, webhook)] {
            scenario.inputs.extend(text.map(|text| Input::new(role, "input", text)));
        }
        scenario.release = Some(trial.release);
        (seed, scenario)
    })
}

fn on(release: &str, scenario: &Scenario) -> Scenario {
    let mut scenario = scenario.clone();
    scenario.release = Some(release.to_owned());
    scenario
}

/// The sweep runs only the releases that differ in something that it asked about; here every one is run.
#[test]
fn on_every_release_neither_tracing_nor_the_sweep_changes_a_result() {
    let (analyzer, plain) = (Analyzer::new(), Options::verdict_only());
    let mut traced = plain;
    traced.trace = true;
    let mut outcomes = Vec::new();
    for (seed, scenario) in generated(0..30) {
        let swept = analyzer.sweep(&scenario).remove(0).releases;
        assert_eq!(swept.len(), morphscope::releases().len());
        for swept in swept {
            let scenario = on(&swept.version, &scenario);
            let [without, with] = [plain, traced].map(|options| analyzer.analyze_with(&scenario, options));
            let label = format!("seed {seed} on {}", swept.version);
            assert_eq!(verdicts(&without), verdicts(&with), "{label}");
            let run = &with.resources[0];
            assert!(!run.trace.is_empty() && without.resources[0].trace.is_empty(), "{label}");
            let expected = (run.outcome, run.panic.is_some(), run.next_plan);
            assert_eq!((swept.outcome, swept.panics, swept.next_plan), expected, "{label}");
            outcomes.push(run.outcome);
        }
    }
    assert!([Outcome::Applied, Outcome::PlanFailed, Outcome::ApplyFailed].iter().all(|it| outcomes.contains(it)));
}

#[test]
fn what_an_analyzer_has_seen_before_changes_no_report() {
    let used = Analyzer::new();
    for (seed, scenario) in generated(100..130) {
        used.analyze_with(&on("2.8.0", &scenario), Options::verdict_only());
        let [fresh, later] = [&Analyzer::new(), &used].map(|it| serde_json::to_string(&it.analyze(&scenario)).unwrap());
        assert!(fresh == later, "seed {seed}");
    }
}

#[test]
fn a_verified_fix_applies_and_settles() {
    let (analyzer, mut verified) = (Analyzer::new(), 0);
    for (seed, scenario) in generated(200..300) {
        let findings = analyzer.analyze(&scenario).resources.remove(0).findings;
        for fix in findings.iter().flat_map(|finding| &finding.fixes).filter(|fix| fix.verified) {
            let run =
                analyzer.analyze_with(&scenario.clone().with_fix(fix), Options::verdict_only()).resources.remove(0);
            assert_eq!((run.outcome, run.next_plan), (Outcome::Applied, Some(NextPlan::NoChanges)), "seed {seed}");
            verified += 1;
        }
    }
    assert!(verified > 0);
}

#[test]
fn a_shared_link_gives_the_same_verdict() {
    let analyzer = Analyzer::new();
    for (seed, scenario) in generated(300..340) {
        let link = Snapshot::new(analyzer.share(&scenario, &Keep::All).scenario).to_link("https://example.test/");
        let opened = Snapshot::read(&link).unwrap().scenario;
        let [sent, received] =
            [scenario, opened].map(|it| verdicts(&analyzer.analyze_with(&it, Options::verdict_only())));
        assert_eq!(sent, received, "seed {seed}");
    }
}

/// Made of what links, JSON and the tidying of pasted text treat specially.
fn awkward_text(random: &mut Rng) -> String {
    const PIECES: [&str; 18] = [
        "a", " ", "    ", "\n", "\r\n", "\t", "\"", "\\", "#", "%23", "v1.", "```", "\0", "\u{a0}", "\u{feff}", "é",
        "🙂", ": ",
    ];
    (0..random.usize(..12))
        .map(|_| PIECES[random.usize(..PIECES.len())].repeat(1 << random.u32(..7).saturating_sub(2)))
        .collect()
}

#[test]
fn any_scenario_round_trips_through_a_link_and_a_file() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..300 {
        let mut scenario = Scenario::new();
        for _ in 0..random.usize(..4) {
            let role = random.choice([Role::Config, Role::Schema, Role::Plan, Role::Error, Role::SecondPlan]).unwrap();
            let mut input = Input::new(role, awkward_text(random), awkward_text(random));
            input.provenance = random.choice([Provenance::Observed, Provenance::Inferred]).unwrap();
            scenario.inputs.push(input);
        }
        scenario.release = random.bool().then(|| awkward_text(random));
        scenario.resource = random.bool().then(|| awkward_text(random));
        scenario.assumptions.extend(random.bool().then(|| (awkward_text(random), awkward_text(random))));
        scenario.habits.extend(
            [WebhookBehaviour::OmitEmpty, WebhookBehaviour::NormaliseQuantities].into_iter().filter(|_| random.bool()),
        );
        scenario.no_crd_installed = random.bool();
        crate::links::check_round_trip(&Snapshot::new(scenario).at_step(random.bool().then(|| random.usize(..500))));
    }
}
