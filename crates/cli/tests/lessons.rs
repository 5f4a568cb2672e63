//! `morphscope lesson check`

use crate::{Folder, QUOTA};

/// The file stands for the links that teachers have sent, so it is never changed.
#[test]
fn a_link_of_format_1_still_holds_its_lesson() {
    let link =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/links/v1-lesson.txt")).unwrap();
    let folder = Folder::with(&[]);
    folder.run(&format!("lesson check {link}")).ends(0).prints("refuses 3 wrong answers");
    folder.run(&format!("check {link}")).ends(2).remarks("This is a lesson");
}

#[test]
fn a_lesson_passes_fails_or_cannot_be_read() {
    let edit = |new: &str| format!("```hcl main.tf\n{}```\n", QUOTA.replace("cpu = \"1000m\", ", new));
    let lesson = format!(
        "# Cores\n> Verdict: apply fails\n\nOne core.\n```hcl manifest main.tf\n{QUOTA}```\n\
         ## Fix it\n> Sends: `spec.hard.cpu` as `\"1\"`\n\nKeep the core.\n### Solution\n{}### Wrong answer\nDeleted.\n{}",
        edit("cpu = \"1\", "),
        edit("")
    );
    let weak = lesson.replace("`spec.hard.cpu` as `\"1\"`", "`kind` as `ResourceQuota`");
    let folder = Folder::with(&[("good.md", &lesson), ("weak.md", &weak), ("bad.md", &lesson.replace("Sends", "Has"))]);
    folder.run("lesson check good.md").ends(0).prints("refuses 1 wrong answer");
    folder.run("lesson check good.md weak.md").ends(1).prints("Wrong answer 1 meets every goal. Deleted.");
    folder.run("lesson check bad.md good.md").ends(2).remarks("bad.md: Line 18: `Has` is no goal").prints("✓ good.md");
}
