//! The secrets of what was loaded, so that text output can hide them.

use std::ops::Range;

use morphscope::{Finding, InputProblem, Mask, Report, Role, SourceId};
use morphscope_config::TERRAGRUNT;
use morphscope_syntax::Source;

use super::Loaded;
use crate::args::View;

impl Loaded {
    /// From here on, text about the inputs hides their secrets, as far as the view asks for that.
    pub fn hide_for(&mut self, view: &View, report: &mut Report) {
        // Problems are printed as text beside any format.
        if view.hides_secrets() || !view.show_sensitive && !report.problems.is_empty() {
            self.hide_secrets(report);
        }
        if view.hides_secrets() {
            report.resources.iter_mut().for_each(|resource| self.hide_in_fixes(&mut resource.findings));
        }
    }

    pub fn hide_secrets(&mut self, report: &Report) {
        self.mask = Some(Mask::new(&self.scenario, report).into());
        self.secret_places.take();
    }

    pub fn hide_in_fixes(&self, findings: &mut [Finding]) {
        let Some(mask) = &self.mask else { return };
        findings.iter_mut().flat_map(|finding| &mut finding.fixes).for_each(|fix| mask.fix(&self.scenario, fix));
    }

    /// A part of an input. Its secrets are looked for in the whole, since one may start or end outside the part.
    pub fn masked_part(&self, source: &Source, part: Range<usize>) -> String {
        let is_searched = self.scenario.input(source.id).is_some_and(Mask::searches);
        let Some(mask) = self.mask.as_ref().filter(|_| is_searched) else { return source.text[part].to_owned() };
        let mut places = self.secret_places.borrow_mut();
        let places = places.entry(source.id).or_insert_with(|| mask.places(&source.text));
        let (mut shown, mut copied) = (String::new(), part.start);
        let later = &places[places.partition_point(|place| place.end <= part.start)..];
        for place in later.iter().take_while(|place| place.start < part.end && !part.is_empty()) {
            shown.extend([&source.text[copied..place.start.max(copied)], Mask::WORDS]);
            copied = place.end.min(part.end);
        }
        shown + &source.text[copied..part.end]
    }

    /// Whether a line of an input may hold a secret that nothing has looked for.
    pub fn is_unsearched(&self, id: SourceId) -> bool {
        self.mask.is_some()
            && self.scenario.input(id).is_some_and(|input| input.role != Role::Schema && !Mask::searches(input))
    }

    pub fn masked(&self, text: &str) -> String {
        self.mask.as_ref().map_or_else(|| text.to_owned(), |mask| mask.text(text))
    }

    /// In a broken line of values, nothing tells where a sensitive one starts or ends.
    pub fn may_quote_secret(&self, problem: &InputProblem) -> bool {
        let is_in_values =
            [".tfvars", TERRAGRUNT].iter().any(|name| problem.input.contains(name)) && problem.line.is_some();
        is_in_values && self.mask.as_ref().is_some_and(|mask| mask.has_sensitive_variables())
    }
}
