use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "destroy-prevented",
    owner: Owner::Configuration,
    summary: "The plan would replace a resource that has `prevent_destroy`.",
    explanation: "A replacement destroys the old object. A new name, namespace, kind or `apiVersion` needs one, as does \
        any change to a kind without a schema.",
    what_to_do: "Undo the change that needs the replacement. If the old object may go, remove `prevent_destroy` for one apply.",
    examples: &[RunAndError("history-prevent-destroy")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InEnding(in_ending), InPlanError(&["Instance cannot be destroyed"], |error| error.finding(&CAUSE, TITLE))];

const TITLE: &str = "the object would be destroyed, and `prevent_destroy` forbids that";

fn in_ending(case: &Case<'_>, ending: &Ending) -> Option<Finding> {
    let Ending::Protected = ending else { return None };
    let why = case.events(Rule::Action).next().map(|(_, event)| event.sentence.clone());
    let finding = Finding::new(&CAUSE, &Path::root(), TITLE).reading([Path::root()]).shown_by(why);
    Some(finding.written_at(case.resource.lifecycle.protected).advising(CAUSE.what_to_do))
}
