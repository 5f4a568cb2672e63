//! The files under `tests/`, of which seeds are made.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::archive::part;

fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths
}

fn under_tests(folder: &str) -> Vec<PathBuf> {
    listing(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder))
}

/// The text of each file in a folder under `tests/`.
pub fn texts(folder: &str) -> impl Iterator<Item = String> + use<> {
    under_tests(folder).into_iter().filter_map(|path| fs::read_to_string(path).ok())
}

pub fn cases() -> impl Iterator<Item = Case> {
    under_tests("cases").into_iter().map(Case)
}

pub struct Case(PathBuf);

impl Case {
    pub fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.join(name)).ok()
    }

    pub fn about(&self) -> Json {
        self.file("case.json").and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// Each release with what the real tools did on it.
    pub fn recordings(&self) -> impl DoubleEndedIterator<Item = (String, Json)> + use<> {
        listing(&self.0.join("recorded")).into_iter().filter_map(|path| {
            let recording = serde_json::from_str(&fs::read_to_string(&path).ok()?).ok()?;
            Some((path.file_stem()?.to_str()?.to_owned(), recording))
        })
    }

    /// A file as a part of an archive, or nothing.
    pub fn part(&self, role: &str, name: &str) -> String {
        self.file(name).map(|text| part(&format!("{role} {name}"), &text)).unwrap_or_default()
    }

    /// An archive of the configuration.
    pub fn configuration(&self) -> String {
        self.file("main.tf").unwrap_or_default() + &self.part("config", "manifest.yaml")
    }
}

/// A recording's errors and panic, as a terminal shows them.
pub fn printed(recording: &Json) -> String {
    let text = |json: &Json| json.as_str().unwrap_or_default().to_owned();
    let boxed = |diagnostic: &Json| {
        let body = format!("Error: {}\n\n{}", text(&diagnostic["summary"]), text(&diagnostic["detail"]));
        format!("╷\n│ {}\n╵\n", body.replace('\n', "\n│ "))
    };
    let panic = recording["panic"].as_str().map(|panic| format!("\npanic: {panic}\n\ngoroutine 1 [running]:\n"));
    recording["diagnostics"].as_array().into_iter().flatten().map(boxed).chain(panic).collect()
}
