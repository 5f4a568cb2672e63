//! Causes, `--fix` and replies.

use crate::{Folder, QUOTA, utf16};

#[test]
fn a_cause_comes_with_its_fix_as_a_diff() {
    (Folder::with(&[("main.tf", QUOTA)]).run("check main.tf").ends(1))
        .prints("[value-normalised]")
        .prints("Fix (verified): ")
        .prints(r#"+      hard = { cpu = "1", pods = "10" } # one core"#);
}

#[test]
fn fix_edits_the_file_as_it_was_saved_and_checks_again() {
    let saved = |text: &str| utf16(&text.replace('\n', "\r\n"));
    let folder = Folder::with(&[]);
    folder.write("main.tf", saved(QUOTA));
    folder.run("check main.tf --fix").ends(0).remarks("Wrote main.tf").prints("✓ ");
    assert_eq!(std::fs::read(folder.path("main.tf")).unwrap(), saved(&QUOTA.replace("1000m", "1")));
    folder.run("check main.tf --fix").ends(0).remarks("no file was changed");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn fix_refuses_what_is_not_a_file() {
    Folder::with(&[]).pipe(QUOTA, "check - --fix").ends(2).remarks("from a pipe or a link");
}

#[test]
fn a_reply_has_the_fix_and_a_link_that_replays() {
    let folder = Folder::with(&[("main.tf", QUOTA)]);
    let reply =
        folder.run("check main.tf --format markdown --base https://example.test/").ends(1).prints("```diff").out;
    let link = reply[reply.find("https://example.test/#v1.").unwrap()..].split([')', '>', '\n']).next().unwrap();
    folder.run(&format!("check {link}")).ends(1).prints("┌─ shared main.tf:7:22");
    assert!(!folder.run("check main.tf --format markdown").out.contains("#v1."));
    folder.run("check main.tf --format bug-report").ends(1).remarks("not at fault");
}
