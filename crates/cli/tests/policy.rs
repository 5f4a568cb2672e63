//! What fails a run: `--fail-on`, `--allow-undetermined` and ignore comments.

use crate::{Folder, QUOTA, call, quota_of_variable, widget};

const IGNORE: &str = "# morphscope:ignore value-normalised until March\n";

#[test]
fn the_options_change_the_status_and_not_what_is_listed() {
    let folder = Folder::with(&[("main.tf", &widget("sise = 1"))]);
    folder.run("check").ends(3);
    folder
        .run("check --allow-undetermined --fail-on warning --format short")
        .ends(0)
        .prints("main.tf:1:1: undetermined");
    folder.write(
        "main.tf",
        QUOTA
            .replace("ResourceQuota", "Service")
            .replace(r#"hard = { cpu = "1000m", pods = "10" }"#, "ports = [{ port = 80, target-port = 1 }]"),
    );
    folder.run("check").ends(0).prints("attribute-dropped");
    folder.run("check --fail-on warning").ends(1);
}

#[test]
fn a_comment_covers_its_line_what_that_line_opens_or_a_whole_resource() {
    let covering = [
        format!("{IGNORE}\n# why\n{QUOTA}"),
        QUOTA.replace("    spec", &format!("    {IGNORE}    spec")),
        QUOTA.replace("      hard", &format!("{}      hard", IGNORE.replace('#', "//"))),
        QUOTA.replace("# one core\n", IGNORE),
        format!("{IGNORE}{QUOTA}").replace('\n', "\r\n"),
    ];
    for main in covering {
        let folder = Folder::with(&[("main.tf", &main)]);
        folder.run("check --fail-on warning --fix").ends(0).prints("ignored: [value-normalised] until March");
        assert_eq!(folder.resource("check")["findings"][0]["ignored"], "until March");
        assert_eq!(folder.read("main.tf"), main);
    }
    let elsewhere = QUOTA.replace("    kind", &format!("    {IGNORE}    kind"));
    Folder::with(&[("main.tf", &elsewhere)]).run("check").ends(1).prints("main.tf:4:5: This comment silences nothing");
    let in_string = QUOTA.replace("\"10\"", &format!("\"10\" }}, a = {{ b = \"{}\"", IGNORE.trim_end()));
    Folder::with(&[("main.tf", &in_string)]).run("check").ends(1).lacks("silences nothing");
}

#[test]
fn a_comment_that_silences_nothing_is_a_warning_and_one_in_a_link_is_not_heeded() {
    let folder =
        Folder::with(&[("main.tf", &format!("# morphscope:ignore value-normalized\n{}", QUOTA.replace("1000m", "1")))]);
    folder.run("check --format short").ends(0).prints("Did you mean `value-normalised`? [unused-ignore]");
    folder.run("check --fail-on warning").ends(1);
    folder.write("main.tf", QUOTA.replace("# one core\n", IGNORE));
    folder.run("share -o case.json").ends(0);
    folder.run("check case.json").ends(1);
}

#[test]
fn a_comment_in_a_shared_module_is_needed_if_one_caller_needs_it() {
    let folder = Folder::with(&[
        ("quota/main.tf", &format!("{IGNORE}{}", quota_of_variable(""))),
        ("north/main.tf", &call("../quota", "1")),
        ("south/main.tf", &call("../quota", "0.5")),
    ]);
    folder.run("check -r --fail-on warning").ends(0).prints("1 ignored, 1 applied.");
    folder.write("quota/main.tf", quota_of_variable(""));
    folder.write("south/main.tf", format!("{IGNORE}{}", call("../quota", "0.5")));
    folder.run("check -r --fail-on warning").ends(0);
}
