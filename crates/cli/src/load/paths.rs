//! Paths on disk, and the names by which a configuration knows them.

use std::path::{Component, Path, PathBuf};

use morphscope_config::TERRAGRUNT;
use morphscope_syntax::is_configuration_name;

pub fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// Without its `.` steps.
pub fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|step| *step != Component::CurDir).collect()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The way from a folder to a file, with forward slashes.
pub fn relative(folder: &Path, file: &Path) -> String {
    let resolve = |folder: &Path| or_here(folder).canonicalize().ok();
    let (Some(from), Some(to)) = (resolve(folder), file.parent().and_then(resolve)) else { return file_name(file) };
    let shared = from.components().zip(to.components()).take_while(|(left, right)| left == right).count();
    let up = from.components().skip(shared).map(|_| "..".to_owned());
    let down = to.components().skip(shared).map(|step| step.as_os_str().to_string_lossy().into_owned());
    up.chain(down).chain([file_name(file)]).collect::<Vec<_>>().join("/")
}

/// Terraform passes over hidden files and editors' backups.
pub fn is_terraform(name: &str) -> bool {
    !name.starts_with(['.', '#']) && is_configuration_name(name)
}

/// Whether a file of this name makes its folder a module.
pub fn is_of_module(name: &str) -> bool {
    is_terraform(name) || name == TERRAGRUNT
}

pub fn is_document(name: &str) -> bool {
    !name.starts_with('.') && [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending))
}

pub fn tells_language(name: &str) -> bool {
    [".tf", ".tofu", ".tfvars", ".hcl", ".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending))
}

/// Whether the name says that Terraform itself reads the file.
pub fn is_loaded(name: &str) -> bool {
    is_configuration_name(name)
        || [".tfvars", ".tfvars.json", ".lock.hcl", TERRAGRUNT].iter().any(|ending| name.ends_with(ending))
}

/// Whether a folder is, through a link, one of those on the way to it. A module there would call itself without end.
pub fn leads_back(root: &Path, folder: &str) -> bool {
    let resolve = |way: &Path| or_here(&root.join(way)).canonicalize().ok();
    let target = resolve(Path::new(folder));
    let is_link = Path::new(folder).ancestors().any(|way| root.join(way).is_symlink());
    is_link && target.is_some() && Path::new(folder).ancestors().skip(1).any(|way| resolve(way) == target)
}
