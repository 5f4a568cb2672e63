//! A whole configuration as Terraform runs it: the plan, the apply and the plan after that.
//!
//! Each resource with a schema is planned by its provider, so what refers to it gets what Terraform would give. Any
//! other resource is known only by its block, as in [`evaluate`](crate::evaluate).

mod record;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use morphscope_cty::Value;
use morphscope_syntax::{Problem, SourceId, Span};
use morphscope_terraform::{Action, Mode, Providers};
pub use record::{Found, Record, Wait, WaitsFor};

use crate::eval::{Evaluator, Phase};
use crate::module::Whole;
use crate::project::Project;
use crate::{Assumption, Context, File};

/// What is known of a run besides its [`Context`]. Everything is by address.
#[derive(Clone)]
pub struct Surroundings<'a> {
    pub providers: &'a dyn Providers,
    pub tainted: BTreeSet<String>,
    /// What a plan does to the resources that have no schema here.
    pub actions: BTreeMap<String, Action>,
    /// What data sources gave when they were last read.
    pub reads: BTreeMap<String, Value>,
    /// Whether to list the resources without a schema that nothing needs.
    pub lists_all: bool,
}

#[derive(Clone, Debug, Default)]
pub struct WholeRun {
    /// Each resource and data source while planning, each after those that it needs.
    pub plan: Vec<Record>,
    /// The same during apply, by address.
    pub apply: BTreeMap<String, Record>,
    pub next_plan: BTreeMap<String, Record>,
    /// The [`Context::prior`] of a later run.
    pub state: BTreeMap<String, Value>,
    pub assumptions: Vec<Assumption>,
    /// As [`Evaluation::conditions`](crate::Evaluation::conditions).
    pub conditions: BTreeMap<usize, String>,
    /// As [`Evaluation::used`](crate::Evaluation::used).
    pub used: BTreeSet<Span>,
    pub files_read: HashSet<SourceId>,
    /// The limit that was passed, or the cycle that was found. There are no records then.
    pub refusal: Option<Problem>,
}

pub fn run_whole(files: &[File], context: &Context, surroundings: &Surroundings<'_>) -> WholeRun {
    let project = Project::new(files);
    let planning = |context, whole| Evaluator::walked(&project, context, Phase::Plan, whole, 0);
    let everything = Context { only: None, notes_use: false, ..context.clone() };
    let mut plan = planning(&everything, Whole::new(surroundings));
    // Only a whole plan shows that a data source looks for an object which is yet to be made.
    let unmade = plan.whole().objects_to_create();
    let is_read_early =
        |it: &Record| it.action == Action::NoOp && it.object.as_ref().is_some_and(|it| unmade.contains_key(it));
    let is_narrowed = context.only.is_some() || context.notes_use;
    if is_narrowed || plan.whole().records.iter().any(|it| it.mode == Mode::Data && is_read_early(it)) {
        plan = planning(context, Whole { unmade, ..Whole::new(surroundings) });
    }
    let planned = plan.whole().records.clone();
    let whole = Whole { plan: by_address(&planned), ..Whole::new(surroundings) };
    let mut apply = Evaluator::walked(&project, context, Phase::Apply, whole, plan.stand_ins.next_number());
    let mut run = WholeRun { assumptions: plan.assumptions(), ..WholeRun::default() };
    run.assumptions.extend(apply.assumptions().into_iter().filter(|it| !plan.stand_ins.is_listed(&it.reference)));
    for phase in [&mut plan, &mut apply] {
        phase.add_conditions(&mut run.conditions);
        run.used.append(&mut phase.used);

        run.files_read.extend(&phase.modules.files_read);
        run.refusal = run.refusal.or(phase.refusal.take());
    }
    if run.refusal.is_some() {
        return run;
    }
    let applied = &apply.whole().records;
    let managed = applied.iter().filter(|it| it.mode == Mode::Managed);
    run.state = managed.map(|it| (it.address.clone(), it.value.taken_as_given())).collect();
    if planned.iter().chain(applied).all(|it| !it.has_failed()) {
        let later = Context { prior: Some(run.state.clone()), trace: false, ..context.clone() };
        let surroundings = Surroundings { tainted: BTreeSet::new(), ..surroundings.clone() };
        let mut next = Evaluator::walked(&project, &later, Phase::NextPlan, Whole::new(&surroundings), 0);
        run.next_plan = by_address(&next.whole().records);
    }
    WholeRun { apply: by_address(applied), plan: planned, ..run }
}

fn by_address(records: &[Record]) -> BTreeMap<String, Record> {
    records.iter().map(|record| (record.address.clone(), record.clone())).collect()
}
