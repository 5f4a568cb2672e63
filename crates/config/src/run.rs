//! A whole evaluation: the plan, and the apply if the plan left anything unknown.

use std::collections::HashMap;

use morphscope_cty::Value;

use crate::eval::{Evaluator, Phase};
use crate::file::Role;
use crate::project::Project;
use crate::{Assumption, Context, Evaluation, File, History, Instance};

/// Evaluates every `kubernetes_manifest` of the files. It always gives what it can.
pub fn evaluate(files: &[File], context: &Context) -> Evaluation {
    let project = Project::new(files);
    let mut plan = Evaluator::new(&project, context, Phase::Plan);
    let invalid_assumptions = plan.check_choices();
    let mut instances = plan.instances();
    let (installers, looked_into) = plan.installers(&instances);
    let mut evaluation = Evaluation {
        installers,
        assumptions: plan.assumptions(),
        problems: project.problems.clone(),
        invalid_assumptions,
        provider_version: project.provider_version(),
        terraform_version: project.terraform_version(),
        has_blocks: project.with_role(Role::Configuration).any(|file| !file.body().blocks.is_empty()),
        ..Evaluation::default()
    };
    plan.add_defaults(&mut evaluation.assumptions);
    plan.note_unused_choices(&instances);
    plan.note_what_is_passed_over(&looked_into);
    plan.add_conditions(&mut evaluation.conditions);
    evaluation.state = std::mem::take(&mut plan.modules.state);
    let arguments =
        instances.iter().flat_map(|it| [&it.planned.manifest, &it.planned.computed_fields, &it.planned.settings]);
    let is_settled = arguments.chain(evaluation.state.values()).all(Value::is_wholly_known);
    if plan.refusal.is_none() && !is_settled {
        let (apply, mut applied) = plan.later(Phase::Apply);
        for instance in instances.iter_mut().filter(|instance| instance.planned.errors.is_empty()) {
            instance.applied =
                applied.remove(&instance.address).map_or_else(|| instance.planned.clone(), |it| it.planned);
            instance.invented = apply.invented && !instance.planned.manifest.is_wholly_known();
        }
        // What an unknown hid from the plan can lead to more that is missing.
        let more = apply.assumptions().into_iter().filter(|it| !plan.stand_ins.is_listed(&it.reference));
        evaluation.assumptions.extend(more);
        apply.add_conditions(&mut evaluation.conditions);
        evaluation.state = apply.modules.state;
        plan.unchecked.extend(apply.unchecked);
        plan.used.extend(apply.used);
        plan.modules.files_read.extend(apply.modules.files_read);
        plan.wanted.extend(apply.wanted);
        plan.refusal = apply.refusal;
    }
    if plan.refusal.is_none() && plan.volatile {
        let context = Context { prior: Some(evaluation.state.clone()), ..context.clone() };
        let (_, mut next) = Evaluator::new(&project, &context, Phase::Plan).later(Phase::NextPlan);
        for instance in &mut instances {
            let Some(next) = next.remove(&instance.address) else { continue };
            instance.lifecycle.is_always_triggered = next.lifecycle.trigger().is_some_and(|trigger| trigger.is_certain);
            instance.afterwards = Some(next.planned).filter(|it| it.manifest != instance.applied.manifest);
        }
    }
    if plan.refusal.is_none() {
        evaluation.instances = instances;
    }
    evaluation.problems.extend(plan.refusal);
    evaluation.unchecked = plan.unchecked.into_values().collect();
    evaluation.unchecked.sort_by_key(|problem| problem.span);
    Evaluation {
        history: History { has_several_clusters: project.has_several_clusters(), ..plan.modules.history },
        used: plan.used,
        files_read: plan.modules.files_read,
        notices: plan.notices,
        wanted: plan.wanted.into_iter().collect(),
        ..evaluation
    }
}

impl<'a> Evaluator<'a> {
    /// The same configuration in a later phase, and each instance then.
    fn later(&self, phase: Phase) -> (Evaluator<'a>, HashMap<String, Instance>) {
        let mut later = Evaluator::new(self.project, self.context, phase);
        later.check_choices();
        later.stand_ins.first_number = self.stand_ins.next_number();
        let instances = later.instances().into_iter().map(|it| (it.address.clone(), it)).collect();
        (later, instances)
    }

    /// Tells each choice what it replaced, which only an evaluation without the choices can find.
    fn add_defaults(&self, assumptions: &mut [Assumption]) {
        if !assumptions.iter().any(|it| it.chosen) {
            return;
        }
        let mut unaided = Evaluator::new(self.project, self.context, Phase::Plan);
        unaided.instances();
        let mut defaults: HashMap<_, _> =
            unaided.assumptions().into_iter().map(|it| (it.reference, it.default)).collect();
        for choice in assumptions.iter_mut().filter(|it| it.chosen) {
            choice.default = defaults.remove(&choice.reference).unwrap_or_default();
        }
    }

    fn note_unused_choices(&mut self, instances: &[Instance]) {
        for reference in self.context.assumptions.keys() {
            if !self.stand_ins.is_listed(reference) && !instances.is_empty() {
                self.notice(format!("No manifest uses `{reference}`, so the assumption about it has no effect."));
            }
        }
    }
}
