//! The refusals that manifests commonly meet. The real server has thousands of rules; one that is missing here
//! lets a request pass.

use super::BuiltIn;
use crate::pointer::Lenient;
use crate::refusal::Faults;

pub fn check(kind: &BuiltIn, faults: &mut Faults) {
    let mut pending = vec![kind.root_site()];
    while let Some(site) = pending.pop() {
        pending.extend(site.children(faults.object.at(&site.pointer)).into_iter().rev());
    }
}
