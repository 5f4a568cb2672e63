//! `cty` and `tftypes` dumps, as errors quote them.

use morphscope_terraform_output::dump::Dump;

use crate::material;

pub fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut end = 0;
    for dump in Dump::find_all(&text) {
        assert!(end <= dump.range.start && text.get(dump.range.clone()).is_some(), "{:?} is misplaced", dump.range);
        end = dump.range.end;

        let printed = dump.ty().go_string();
        assert_eq!(Dump::read(&printed).as_ref().map(Dump::ty), Some(dump.ty()), "{printed} does not read back");
        if let Some(value) = dump.value() {
            // The page prints what was read in each of these ways.
            drop((value.go_string(), value.to_string(), value.to_json(), value.unknown_mask()));
        }
    }
}

pub fn seeds() -> Vec<String> {
    let errors = material::cases().flat_map(|case| case.recordings()).map(|(_, it)| material::printed(&it));
    let texts: Vec<String> = errors.chain(material::texts("pastes")).collect();
    let lines = texts.iter().flat_map(|text| text.lines());
    lines.filter(|line| !Dump::find_all(line).is_empty()).map(str::to_owned).collect()
}
