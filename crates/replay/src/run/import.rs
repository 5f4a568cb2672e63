//! An `import` block: the state that it gives the plan has an object, and no manifest.

use morphscope_config::Import;
use morphscope_cty::{Type, Value};
use morphscope_provider::{Arguments, Stored, Target, parse_import_id};
use morphscope_schema::is_refusal;
use morphscope_trace::Trace;

use super::{Prior, Replay, Step};
use crate::evidence::{Past, Resource};

impl Replay<'_> {
    /// The provider's call, which an import that a plan has made already goes through too.
    pub(super) fn look_up(&mut self, import: &Import, arguments: &Arguments, target: &Target) -> Step {
        let (id, found) = (import.id.as_deref(), self.resource.live.as_ref());
        let parts = id.and_then(|id| parse_import_id(id).ok());
        let named = parts
            .map(|parts| Value::object(parts.into_iter().map(|(key, it)| (key.into(), Value::string(it))).collect()));
        let named = named.map_or_else(|| Ok(Ok(target.clone())), |named| self.target(&named))?;
        let reply = self.provider(arguments).import(named.as_ref().ok(), id, found, &mut self.trace);
        self.accept(reply)
    }

    /// Without the live object, the one that came back stands in for it, or else the one that the manifest would make.
    pub(super) fn imported(&mut self, arguments: &Arguments, target: &Target) -> Step<Option<Prior>> {
        let resource = self.resource;
        let given = resource.live.as_ref().or(resource.response.as_ref().map(|response| &response.json));
        let live = given.filter(|it| !is_refusal(it)).cloned().or_else(|| {
            self.run
                .notices
                .push("The object to import was not given, so it is assumed to be as the manifest has it.".into());
            let fresh = Resource { past: Past::default(), live: None, response: None, ..resource.clone() };
            Some(self.apply_apart(&fresh).answer?.response).filter(|it| !is_refusal(it))
        });
        let Some(live) = live else { return Ok(None) };
        let reply = self.provider(arguments).refresh(target, &live, &mut Trace::off());
        let stored = Stored { manifest: Value::null(Type::Dynamic), object: self.accept(reply)? };
        Ok(Some(Prior::left_by(&Arguments::new(stored.manifest.clone()), stored, live, None)))
    }
}
