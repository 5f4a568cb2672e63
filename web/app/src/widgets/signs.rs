//! How verdicts and effects are shown: each has a colour, a shape and a name, so that colour is never alone.

use morphscope_protocol::{Effect, Verdict};
use yew::prelude::*;

use super::Icon;

#[derive(Clone, Copy)]
pub struct Sign {
    /// The class that sets the `--tone` colours.
    pub tone: &'static str,
    pub icon: Icon,
    pub name: &'static str,
}

impl Sign {
    pub fn of_verdict(verdict: Verdict) -> Sign {
        let (tone, icon, name) = match verdict {
            Verdict::Crashes => ("tone-panic", Icon::Bolt, "Terraform crashes"),
            Verdict::Panics => ("tone-panic", Icon::Bolt, "Provider panics"),
            Verdict::PlanFails => ("tone-bad", Icon::Alert, "Plan fails"),
            Verdict::ApplyFails => ("tone-bad", Icon::Cross, "Apply fails"),
            Verdict::NeverSettles => ("tone-warn", Icon::Loop, "Never settles"),
            Verdict::Undetermined => ("tone-muted", Icon::Question, "Undetermined"),
            Verdict::Applies => ("tone-good", Icon::Check, "Applies"),
        };
        Sign { tone, icon, name }
    }

    /// `None` is a stage that was not reached.
    pub fn of_effect(effect: Option<Effect>) -> Sign {
        let (tone, icon, name) = match effect {
            None => ("tone-muted", Icon::Dash, "not reached"),
            Some(Effect::Kept | Effect::Changed) => ("tone-good", Icon::Check, "passes"),
            Some(Effect::Warning) => ("tone-warn", Icon::Alert, "has a surprise"),
            Some(Effect::Failure) => ("tone-bad", Icon::Cross, "fails"),
        };
        Sign { tone, icon, name }
    }

    /// The shape in a disc, named for those who do not see it.
    pub fn disc(self) -> Html {
        html! { <span class={classes!("disc", self.tone)} role="img" aria-label={self.name}>{self.icon}</span> }
    }
}
