//! The built command, run as a user runs it, in a folder of its own.

mod bad_input;
mod catalogue;
mod checking;
mod explaining;
mod files;
mod fixing;
mod kubernetes;
mod leaks;
mod lessons;
mod loopback;
mod modules;
mod passing_on;
mod policy;
mod reviews;
mod schemas;
mod unread;
mod values;
mod why;
mod writing;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value as Json;

/// It fails after apply: the cluster writes `1000m` as `1`.
const QUOTA: &str = r#"resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ResourceQuota"
    metadata   = { name = "demo", namespace = "default" }
    spec = {
      hard = { cpu = "1000m", pods = "10" } # one core
    }
  }
}
"#;

const WIDGET: &str = "\
apiVersion: example.test/v1
kind: Widget
metadata:
  name: demo
  namespace: default
spec:
  parts: []
";

const WIDGET_CRD: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.test
spec:
  group: example.test
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer}
              parts: {type: array, items: {type: string}}
";

/// A Widget in HCL.
fn widget(spec: &str) -> String {
    format!(
        "resource \"kubernetes_manifest\" \"test\" {{\n  manifest = {{\n    apiVersion = \"example.test/v1\"\n    kind = \"Widget\"\n    \
         metadata = {{ name = \"demo\", namespace = \"default\" }}\n    spec = {{ {spec} }}\n  }}\n}}\n"
    )
}

/// The quota, with its processors from a variable. It fails unless they are written as the cluster writes them.
fn quota_of_variable(declaration: &str) -> String {
    format!("{}variable \"cpu\" {{ {declaration} }}\n", QUOTA.replace("\"1000m\"", "var.cpu"))
}

fn call(source: &str, cpu: &str) -> String {
    format!("module \"quota\" {{\n  source = \"{source}\"\n  cpu    = \"{cpu}\"\n}}\n")
}

struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_morphscope"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        for name in ["COLUMNS", "CLICOLOR_FORCE", "MORPHSCOPE_CATALOG", "MORPHSCOPE_URL", "TF_WORKSPACE"] {
            command.env_remove(name);
        }
        command.env("XDG_CACHE_HOME", self.path(".cache")).env("LOCALAPPDATA", self.path(".cache"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    fn run_with(&self, environment: &[(&str, &str)], arguments: &str) -> Ran {
        Ran::of(self.command(arguments).envs(environment.iter().copied()), "")
    }

    fn pipe(&self, input: &str, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments), input)
    }

    fn json(&self, arguments: &str) -> Json {
        let ran = self.run(&format!("{arguments} --format json"));
        serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
    }

    /// The first resource of a report that has no problems.
    fn resource(&self, arguments: &str) -> Json {
        let mut report = self.json(arguments);
        assert_eq!(report["problems"], serde_json::json!([]), "{arguments}");
        report["resources"][0].take()
    }
}

impl Ran {
    fn of(command: &mut Command, input: &str) -> Ran {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn ends(self, status: i32) -> Ran {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn prints(self, text: &str) -> Ran {
        assert!(self.out.contains(text), "no {text:?} in:\n{}", self.out);
        self
    }

    #[track_caller]
    fn lacks(self, text: &str) -> Ran {
        assert!(!self.out.contains(text), "{text:?} is in:\n{}", self.out);
        self
    }

    #[track_caller]
    fn remarks(self, text: &str) -> Ran {
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.err);
        self
    }
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
