//! Choosing a release, the sweep over all of them, and the evidence for each boundary.

use morphscope::{Analyzer, Outcome, Role, Scenario, Stage, releases};
use morphscope_provider::release::Change;

use crate::case::{Case, Recording, verdict};

#[test]
fn every_boundary_is_recorded_on_both_sides() {
    let versions: Vec<String> = releases().into_iter().map(|release| release.version).collect();
    let seen = |it: Recording| ["outcome", "diagnostics", "panic", "plan", "request"].map(|key| it.json[key].clone());
    for change in Change::all() {
        let since = change.since().to_string();
        let before = &versions[versions.iter().position(|version| *version == since).unwrap() - 1];
        let shows_it =
            |case: &Case| case.on(before).zip(case.on(&since)).is_some_and(|(old, new)| seen(old) != seen(new));
        assert!(Case::all().iter().any(shows_it), "no case differs between {before} and {since}");
    }
}

#[test]
fn the_sweep_agrees_with_a_run_of_each_release() {
    for case in Case::all().iter().filter(|case| case.name.starts_with("release-")) {
        let mut scenario = case.unrecorded();
        for swept in Analyzer::new().sweep(&scenario).remove(0).releases {
            scenario.release = Some(swept.version.clone());
            let run = verdict(&scenario);
            let (ours, whole) =
                ((swept.outcome, swept.panics, swept.next_plan), (run.outcome, run.panic.is_some(), run.next_plan));
            assert_eq!(ours, whole, "{} on {}", case.name, swept.version);
        }
    }
}

#[test]
fn the_sweep_is_summed_up_in_a_line() {
    let table = [
        ("classic-unknown-annotation", "panics up to 2.18.1; an error from 2.19.0; never succeeds"),
        ("release-fraction", "an error up to 2.10.0; succeeds from 2.11.0"),
        ("release-unknown-kind", "an error on every release"),
    ];
    for (name, summary) in table {
        assert_eq!(Analyzer::new().sweep(&Case::named(name).unrecorded())[0].summary, summary);
    }
}

#[test]
fn two_releases_part_at_the_step_that_changed() {
    let scenario = Case::named("release-single-tuple").unrecorded();
    let compare = |one, other| Analyzer::new().compare_releases(&scenario, one, other).map(|mut all| all.remove(0));

    let difference = compare("2.29.0", "~> 2.30.0").unwrap();
    assert_eq!(difference.outcomes, [Outcome::Applied, Outcome::PlanFailed]);
    let event = difference.events[1].as_ref().unwrap();
    assert_eq!((event.stage, event.path.to_string().as_str()), (Stage::Backfill, "spec.l[0]"));
    assert_eq!(difference.changes, [format!("2.30.0: {}", Change::ConcreteObjects.sentence())]);

    assert_eq!(compare("2.27.0", "2.29.0").unwrap().step, None);
    assert!(compare("2.29.0", "newest").unwrap_err().message.contains("`newest`"));
}

#[test]
fn a_first_difference_shows_both_releases_at_the_same_place() {
    let scenario = Case::named("classic-pod-volume-injected").unrecorded();
    let difference = Analyzer::new().compare_releases(&scenario, "2.7.1", "3.1.0").unwrap().remove(0);
    let steps = difference.events.map(|event| event.map(|it| (it.rule, it.path.to_string())).unwrap());
    assert_eq!(steps, [("array-to-list", "spec.volumes".into()), ("array-to-tuple", "spec.volumes".into())]);
}

#[test]
fn the_release_comes_from_the_choice_then_the_lock_file_then_the_configuration() {
    let required = r#"terraform {
      required_providers {
        kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.25.0" }
      }
    }"#;
    let lock = "provider \"registry.terraform.io/hashicorp/kubernetes\" {\n  version = \"2.25.1\"\n}\n";
    let chosen = |scenario: &Scenario| Analyzer::new().analyze(scenario).release.version;

    let mut scenario = Case::named("release-fraction").configured();
    assert_eq!(chosen(&scenario), "3.1.0");
    scenario = scenario.with(Role::Config, "versions.tf", required);
    assert_eq!(chosen(&scenario), "2.25.2");
    scenario = scenario.with(Role::Config, ".terraform.lock.hcl", lock);
    assert_eq!(chosen(&scenario), "2.25.1");
    scenario.release = Some("< 2.12".into());
    assert_eq!(chosen(&scenario), "2.11.0");
}

#[test]
fn a_release_outside_the_table_is_said_to_be_so() {
    let report = |release: &str| {
        let mut scenario = Case::named("release-fraction").configured();
        scenario.release = Some(release.into());
        Analyzer::new().analyze(&scenario)
    };
    let future = report("4.1.0");
    assert_eq!((future.release.version.as_str(), future.exit_status()), ("3.2.1", 0));
    assert!(future.notices[0].contains("newer than every known release"));
    assert!(future.notices[1].contains("source only"));

    let ancient = report("1.13.4");
    assert_eq!(ancient.exit_status(), 2);
    assert!(ancient.problems[0].message.contains("from 2.4.0"));
}
