//! `morphscope share`. The link alone goes to standard output, and the account of what it holds to standard error.

use morphscope::{Options, Secret, Share, SharedInput, Snapshot};
use serde_json::json;

use crate::args::{self, DataFormat, LOCAL_PAGE};
use crate::error::{Error, UNDECIDED};
use crate::load::is_standard_input;
use crate::render::page::{CODE, DOUBTFUL, FAINT, PLAIN, Page};
use crate::render::report::note;
use crate::render::size;
use crate::{output, writing};

pub fn share(arguments: &args::Share) -> Result<u8, Error> {
    let analyzer = super::analyzer();
    let base = &arguments.base;
    let loaded = super::load_sound(analyzer, &arguments.inputs)?;
    let share = analyzer.share(&loaded.scenario, &arguments.secrets.to_keep());
    let is_listed = |name: &&String| share.secrets.iter().any(|secret| secret.placeholder == **name);
    if let Some(unknown) = arguments.secrets.keep.iter().find(|name| !is_listed(name)) {
        return Err(Error::about("--keep", format!("No secret has the placeholder `{unknown}`.")));
    }
    let (step, field) = match (arguments.step, &arguments.field) {
        (None, None) => (loaded.step, loaded.field.clone()),
        (step, field) => (step.map(|number| number.get() - 1), field.clone()),
    };
    if let Some(path) = &arguments.field {
        let report = analyzer.explain_with(&loaded.scenario, Options::verdict_only()).report;
        super::field::find(&report, path).map_err(|problem| Error::about("--field", problem))?;
    }
    let snapshot = Snapshot::new(share.scenario.clone()).at_step(step).at_field(field);
    let link = arguments.output.is_none().then(|| snapshot.to_link(base));
    if link.as_ref().is_some_and(|link| Snapshot::read(link).is_err()) {
        return Err(Error::new("This scenario is too large for a link.").with_hint(OFFER_FILE));
    }

    let wants_json = arguments.writing.format == DataFormat::Json;
    if !wants_json {
        output::remark(account(&share, link.as_deref()).text());
    }
    match &arguments.output {
        Some(path) if is_standard_input(path) => {
            return output::print_text(&snapshot.to_file()).map(|()| status(&share));
        }
        Some(path) => writing::save(path, snapshot.to_file().as_bytes(), arguments.writing.force)?,
        None => {}
    }
    if wants_json {
        let Share { contents, secrets, same_verdict, .. } = &share;
        output::print_json(
            &json!({"link": link, "contents": contents, "secrets": secrets, "same_verdict": same_verdict}),
        )?;
    } else if let Some(link) = link {
        output::print_text(&(link + "\n"))?;
    }
    Ok(status(&share))
}

const OFFER_FILE: &str = "Attach a scenario file instead: add --output bug.morphscope.json";

fn status(share: &Share) -> u8 {
    if share.same_verdict { 0 } else { UNDECIDED }
}

fn account(share: &Share, link: Option<&str>) -> Page {
    let mut page = Page::new(true);
    page.list(if link.is_some() { "The link holds:" } else { "The file holds:" }, &share.contents, draw_input);
    page.list("Secrets:", &share.secrets, draw_secret);
    page.gap();
    if share.secrets.is_empty() {
        note(&mut page, "No secret was found. Names, hosts and everything else are shared as they are.");
    }
    let mut warn = |text: &str| page.item((DOUBTFUL.bold(), "warning: "), PLAIN, text);
    if !share.same_verdict {
        warn("With its secrets replaced, this gives another verdict. If one is no secret, name it with --keep.");
    }
    if let Some(length) = link.map(str::len).filter(|&length| length > Snapshot::LONGEST_LINK) {
        warn(&format!("The link has {length} characters, and mail or chat may cut it. {OFFER_FILE}"));
    }
    if link.is_some_and(|link| link.starts_with(LOCAL_PAGE)) {
        note(&mut page, "The link opens a page on your own machine. --base or MORPHSCOPE_URL names a published one.");
    }
    page.gap();
    page
}

fn draw_input(page: &mut Page, input: &SharedInput) {
    let about = match input.bytes {
        0 => "left out, as nothing in it is needed".to_owned(),
        bytes if input.trimmed && bytes < input.original_bytes => {
            format!("{}, trimmed from {}", size(bytes), size(input.original_bytes))
        }
        bytes => size(bytes),
    };
    page.line(&[(CODE, &input.name), (PLAIN, "  "), (FAINT, &about)]);
}

fn draw_secret(page: &mut Page, secret: &Secret) {
    let about = format!("  {} ({}), in {}", secret.name, secret.reason.description(), secret.inputs.join(", "));
    let mark = match (secret.kept, secret.decides) {
        (true, _) => "  KEPT as it is",
        (_, true) => "  replacing it changes the verdict",
        _ => "",
    };
    page.line(&[(CODE, &secret.placeholder), (PLAIN, &about), (DOUBTFUL, mark)]);
}
