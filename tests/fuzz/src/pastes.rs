//! Whatever is pasted into the one box: errors, logs and whole bug reports.

use morphscope::{Analyzer, Role, Scenario};

use crate::{material, report};

/// Logs are cut into pieces of this many lines.
const PIECE: usize = 12;

pub fn check(bytes: &[u8]) {
    thread_local!(static ANALYZER: Analyzer = Analyzer::new());
    let paste = Scenario::new().with(Role::Error, "paste", String::from_utf8_lossy(bytes));
    let explanation = ANALYZER.with(|analyzer| analyzer.explain(&paste));
    report::check(&explanation.scenario, &explanation.report);
    for span in explanation.findings.iter().filter_map(|finding| finding.span) {
        report::check_span(&explanation.scenario, span);
    }
    assert_eq!(explanation.scenario.inputs[0].text, paste.inputs[0].text, "the paste was not kept");
}

pub fn seeds() -> Vec<String> {
    let mut seeds = Vec::new();
    for text in material::texts("pastes").chain(material::texts("browser/reports")) {
        seeds.extend(text.lines().collect::<Vec<_>>().chunks(PIECE).map(|lines| lines.join("\n")));
        seeds.push(text);
    }
    for case in material::cases() {
        let fenced = |name| case.file(name).map(|text| format!("```\n{text}```\n")).unwrap_or_default();
        for (release, recording) in case.recordings() {
            let error = material::printed(&recording);
            if !error.is_empty() {
                let versions = format!("Terraform v1.15.5\n+ provider hashicorp/kubernetes v{release}");
                seeds.extend([format!("{versions}\n\n{}\n{error}", fenced("main.tf")), error]);
            }
        }
    }
    seeds
}
