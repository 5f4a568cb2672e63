//! A whole evaluation: the plan, and the apply if the plan left anything unknown.

use std::collections::HashMap;

use morphscope_cty::Value;

use crate::eval::{Evaluator, Phase};
use crate::file::Role;
use crate::project::Project;
use crate::{Arguments, Assumption, Context, Evaluation, File, Instance};

/// Evaluates every `kubernetes_manifest` of the files. It always gives what it can.
pub fn evaluate(files: &[File], context: &Context) -> Evaluation {
    let project = Project::new(files);
    let mut plan = Evaluator::new(&project, context, Phase::Plan);
    let invalid_assumptions = plan.check_choices();
    let mut instances = plan.instances();
    let mut evaluation = Evaluation {
        assumptions: plan.assumptions(),
        problems: project.problems.clone(),
        invalid_assumptions,
        provider_version: project.provider_version(),
        ..Evaluation::default()
    };
    plan.add_defaults(&mut evaluation.assumptions);
    plan.note_what_is_unused(&instances);
    evaluation.state = std::mem::take(&mut plan.modules.state);
    let arguments = instances.iter().flat_map(|it| [&it.planned.manifest, &it.planned.computed_fields]);
    let is_settled = arguments.chain(evaluation.state.values()).all(Value::is_wholly_known);
    if plan.refusal.is_none() && !is_settled {
        let (apply, mut applied) = plan.later(Phase::Apply);
        for instance in instances.iter_mut().filter(|instance| instance.planned.errors.is_empty()) {
            instance.applied = applied.remove(&instance.address).unwrap_or_else(|| instance.planned.clone());
            instance.invented = apply.invented && !instance.planned.manifest.is_wholly_known();
        }
        // What an unknown hid from the plan can lead to more that is missing.
        let more = apply.assumptions().into_iter().filter(|it| !plan.stand_ins.is_listed(&it.reference));
        evaluation.assumptions.extend(more);
        evaluation.state = apply.modules.state;
        plan.wanted.extend(apply.wanted);
        plan.refusal = apply.refusal;
    }
    if plan.refusal.is_none() && plan.volatile {
        let context = Context { prior: Some(evaluation.state.clone()), ..context.clone() };
        let (_, mut next) = Evaluator::new(&project, &context, Phase::Plan).later(Phase::NextPlan);
        for instance in &mut instances {
            instance.afterwards = next.remove(&instance.address).filter(|it| it.manifest != instance.applied.manifest);
        }
    }
    if plan.refusal.is_none() {
        evaluation.instances = instances;
    }
    evaluation.problems.extend(plan.refusal);
    Evaluation { notices: plan.notices, wanted: plan.wanted.into_iter().collect(), ..evaluation }
}

impl<'a> Evaluator<'a> {
    /// The same configuration in a later phase, and each instance's arguments then.
    fn later(&self, phase: Phase) -> (Evaluator<'a>, HashMap<String, Arguments>) {
        let mut later = Evaluator::new(self.project, self.context, phase);
        later.check_choices();
        let arguments = later.instances().into_iter().map(|it| (it.address, it.planned)).collect();
        (later, arguments)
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

    fn note_what_is_unused(&mut self, instances: &[Instance]) {
        for reference in self.context.assumptions.keys() {
            if !self.stand_ins.is_listed(reference) && !instances.is_empty() {
                self.notice(format!("No manifest uses `{reference}`, so the assumption about it has no effect."));
            }
        }
        for name in self.project.modules.values().flat_map(|module| &module.overridden) {
            self.notice(format!("An override file's changes to `{name}` are left out."));
        }
        for file in self.project.with_role(Role::Documents) {
            let id = file.source().id;
            if !self.modules.files_read.contains(&id) && !self.project.documents_are_manifests {
                self.notice(format!("`{}` is left out, as no manifest reads it.", file.source().name));
            }
        }
    }
}
