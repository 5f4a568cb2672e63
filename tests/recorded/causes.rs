//! A file in `tests/causes` shows a cause on recorded cases: the verdict, and the fix as a diff.
//!
//! A line such as `== classic-pod-volume-injected on 3.1.0` starts a case. `MORPHSCOPE_BLESS=1` rewrites what follows it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use morphscope::{Analyzer, NextPlan, Options, Outcome, ResourceReport, Role};

use crate::case::{Case, Recording, analysed};

fn told(report: &ResourceReport, cause: &str) -> String {
    let Some(finding) = report.findings.iter().find(|finding| finding.cause == cause) else {
        return format!("NO SUCH FINDING: {}\n", report.headline);
    };
    let mut text = format!("{}\n{:?}, at `{}`: {}\n", report.headline, finding.owner, finding.path, finding.title);
    for fix in &finding.fixes {
        text += &format!("\n{}: {}\n", if fix.verified { "Verified" } else { "Not verified" }, fix.title);
        text.extend(fix.caveat.iter().map(|caveat| format!("{caveat}\n")));
        text += &fix.diff;
    }
    text
}

fn files() -> Vec<(String, std::path::PathBuf)> {
    let paths =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("causes")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), path)).collect()
}

#[test]
fn each_cause_is_told_and_mended_as_its_file_shows() {
    for (cause, path) in files() {
        let expected = fs::read_to_string(&path).unwrap();
        let sections =
            expected.lines().filter_map(|line| line.strip_prefix("== ")?.split_once(" on ")).map(|(name, release)| {
                let mut scenario = Case::named(name).unrecorded();
                scenario.release = Some(release.to_owned());
                format!("== {name} on {release}\n{}", told(&analysed(&scenario, Options::default()), &cause))
            });
        let actual = sections.collect::<Vec<_>>().join("\n");
        if std::env::var_os("MORPHSCOPE_BLESS").is_some() {
            fs::write(&path, &actual).unwrap();
        } else {
            assert!(actual == expected, "{cause} is now told so:\n{actual}");
            assert!(!actual.is_empty() && !actual.contains("NO SUCH FINDING"), "{cause}");
        }
    }
}

#[test]
fn every_recorded_trouble_has_a_cause() {
    let (analyzer, mut options, mut misses) = (Analyzer::new(), Options::verdict_only(), BTreeSet::new());
    options.findings = true;
    let is_trouble = |it: &Recording| {
        it.json["outcome"] != "applied" || it.json["next_plan"].as_str().is_some_and(|next| next != "no-changes")
    };
    for recording in Recording::all().into_iter().filter(is_trouble) {
        let scenario = recording.given(recording.case.configured(), &[Role::State, Role::Live, Role::Response]);
        let report = analyzer.analyze_with(&scenario, options);
        let resource = report.resources.iter().find(|resource| resource.address.ends_with(".test")).unwrap();
        let is_named = resource
            .findings
            .first()
            .is_some_and(|top| top.cause != "unexplained" && top.fatal == resource.outcome.is_failure());
        if !is_named {
            misses.insert(format!("{} on {}: {}", recording.case.name, recording.release, resource.headline));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn a_verified_fix_leaves_a_scenario_that_settles() {
    let (analyzer, mut verified) = (Analyzer::new(), 0);
    for case in Case::all() {
        let scenario = case.unrecorded();
        let report = analyzer.analyze(&scenario);
        let fixes = report.resources.iter().flat_map(|resource| &resource.findings).flat_map(|finding| &finding.fixes);
        for fix in fixes.filter(|fix| fix.verified) {
            verified += 1;
            for fixed in analyzer.analyze_with(&scenario.clone().with_fix(fix), Options::verdict_only()).resources {
                assert_eq!(
                    (fixed.outcome, fixed.next_plan),
                    (Outcome::Applied, Some(NextPlan::NoChanges)),
                    "{}",
                    case.name
                );
            }
        }
    }
    assert!(verified > 100, "{verified}");
}
