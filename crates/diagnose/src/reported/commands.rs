//! Commands for a reporter to run. A command is given only if the report has every value in it.

use morphscope_cty::Path;
use morphscope_syntax::shell_word;
use morphscope_terraform_output::Tool;
use morphscope_trace::words::code;

use super::Reported;

impl Reported<'_> {
    /// `terraform ACTION ADDRESS ARGUMENT…`, as code.
    pub fn command(&self, action: &str, arguments: &[&str]) -> Option<String> {
        let program = if self.versions.iter().any(|it| it.of == Tool::OpenTofu) { "tofu" } else { "terraform" };
        let address = self.address.as_ref().filter(|it| !it.name.is_empty())?.to_string();
        let words = Vec::from_iter([address.as_str()].iter().chain(arguments).map(|word| shell_word(word)));
        Some(code(format!("{program} {action} {}", words.join(" "))))
    }

    /// A string in the manifest that is neither made up nor secret.
    pub fn written(&self, path: &str) -> Option<&str> {
        let (manifest, path) = (self.manifest?, Path::attrs(path.split('.')));
        manifest.at(&path).filter(|it| !it.is_sensitive() && manifest.made_up_along(&path).is_none())?.as_str()
    }

    /// The command that imports a manifest's object. `named` is the object as an error has it: `namespace/name`.
    pub fn import_command(&self, api_version: Option<&str>, named: Option<&str>) -> Option<String> {
        let (namespace, name) = match named.and_then(|it| it.split_once('/')) {
            Some(parts) => parts,
            None if self.manifest?.at(&Path::attrs(["metadata", "namespace"])).is_none() => {
                ("", self.written("metadata.name")?)
            }
            None => (self.written("metadata.namespace")?, self.written("metadata.name")?),
        };
        let namespace = if namespace.is_empty() { String::new() } else { format!("namespace={namespace},") };
        let (api_version, kind) = (api_version.or(self.written("apiVersion"))?, self.written("kind")?);
        self.command("import", &[&format!("apiVersion={api_version},kind={kind},{namespace}name={name}")])
    }

    pub fn untaint_advice(&self) -> String {
        let command = self.command("untaint", &[]).unwrap_or("`terraform untaint`".to_owned());
        format!("If this was a create, the object is tainted. {command} keeps the next apply from replacing it.")
    }
}
