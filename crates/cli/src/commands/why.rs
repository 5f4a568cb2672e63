//! `morphscope why`

use morphscope::Options;

use crate::args::{self, DataFormat};
use crate::error::Error;
use crate::load::Loaded;
use crate::output;
use crate::render::page::Page;
use crate::render::problems::report_problems;
use crate::render::why as render;

pub fn why(arguments: &args::Why) -> Result<u8, Error> {
    let analyzer = super::analyzer();
    let mut loaded = Loaded::from_arguments(analyzer, &arguments.inputs)?;
    let given = loaded.scenario.clone();
    let report = super::explained(analyzer, &mut loaded, Options::verdict_only()).report;
    if !arguments.show_sensitive {
        loaded.hide_secrets(&report);
    }
    let answer = arguments.place.as_ref().map(|place| analyzer.why(&given, place)).transpose();
    let mut page = Page::about(&loaded, true);
    let mut json = match answer {
        _ if !report.problems.is_empty() => {
            report_problems(&loaded, &report.problems);
            return Err(Error::new("There is no answer, as an input cannot be used."));
        }
        Err(problem) => {
            let error = Error::new(&problem.message);
            return Err(problem.hint.iter().fold(error, Error::with_hint));
        }
        Ok(None) => {
            let places = analyzer.unknown_places(&given);
            render::draw_places(&mut page, &places);
            serde_json::json!({"places": places})
        }
        Ok(Some(mut why)) => {
            if let Some((mask, fix)) = loaded.mask.as_ref().zip(why.fix.as_mut()) {
                mask.fix(&loaded.scenario, fix);
            }
            render::draw(&mut page, &loaded, &why);
            serde_json::to_value(why).map_err(Error::new)?
        }
    };
    match arguments.format {
        DataFormat::Text => output::print_styled(page.text())?,
        DataFormat::Json => {
            loaded.mask.iter().for_each(|mask| mask.json(&mut json));
            output::print_json(&json)?;
        }
    }
    Ok(0)
}
