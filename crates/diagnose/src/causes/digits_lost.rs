use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "digits-lost",
    owner: Owner::Provider,
    summary: "A conversion between a number and a string loses digits: `111122223333` becomes `\"1.111222233e+11\"`.",
    explanation: "The schema wants a string here, and the manifest has a number. The provider converts it with at \
        most ten significant digits, which ruins an account id. A string is passed on as it is.",
    what_to_do: "Write the value in the type that the schema wants, or wrap it in `tostring()` or `tonumber()`.",
    examples: &[Run("morph-long-number-to-string")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InRun(in_run)];

fn in_run(case: &Case<'_>) -> Vec<Finding> {
    case.events(Rule::DigitsLost).filter_map(|(step, event)| finding(case, step, event)).collect()
}

fn finding(case: &Case<'_>, step: usize, event: &Event) -> Option<Finding> {
    let (Some(Subject::Value(before)), Some(Subject::Value(after))) = (&event.before, &event.after) else {
        return None;
    };
    let (exact, function, explanation) = match before.as_number() {
        Some(number) => (Value::string(number.to_plain_string()), "tostring", CAUSE.explanation),
        None => (
            Value::number(Number::parse(before.as_str()?).filter(Number::is_integer)?),
            "tonumber",
            "The schema wants a number here, and the manifest has a string. The provider reads it as a 64-bit float, \
             which holds about sixteen digits. A number is passed on as it is.",
        ),
    };
    let (path, here) = (&event.path, place(&event.path));
    let title = format!("the provider turns {} into {} at {here}", case.show(path, before), case.show(path, after));
    let write = Remedy::new(
        Approach::Convert,
        format!("write {here} as {}", case.show(path, &exact)),
        [Edit::Set(path.clone(), exact)],
    );
    let caveat = "This changes what is deployed: the cluster gets all the digits.";
    let finding = Finding::new(&CAUSE, path, title).weighing(Weight::Silent).explained(explanation);
    Some(
        finding
            .on_releases("every release")
            .at_step(Some(step))
            .fixed_by([write.but(caveat), Remedy::call(path, function).but(caveat)]),
    )
}
