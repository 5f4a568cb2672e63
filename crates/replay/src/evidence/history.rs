//! Which entry of the state is whose. Terraform goes by addresses, as `moved` changes them, and never by the object.

use std::collections::{HashMap, HashSet};

use morphscope_config::{History, Import};
use morphscope_provider::{kind_name, parse_import_id};
use morphscope_terraform::read::Plan;
use morphscope_terraform::{Action, Address};

use super::matching::{Identity, Index, is_manifest};
use super::{Earlier, Resource};

const UNTYPED: &str = "The prior state is plain JSON, so its types are taken from the schema and the new manifest. \
                       `terraform state pull` keeps them.";

/// How a resource comes by its object, besides being in the state under its own address.
#[derive(Clone, Debug, Default)]
pub struct Past {
    /// It is imported in this run.
    pub import: Option<Import>,
    pub moved_from: Option<String>,
    /// Another entry of the state has the object that this resource is to make.
    pub holder: Option<Holder>,
    /// The addresses that leave the state in this run and bear on this resource. Their objects stay.
    pub forgotten: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Holder {
    pub address: String,
    /// Its object outlasts the run. If not, or if that cannot be told, one resource may destroy what the other makes.
    pub stays: bool,
}

struct Entry {
    written: String,
    /// After all moves.
    address: String,
    identity: Identity,
    earlier: Earlier,
    is_forgotten: bool,
}

pub(super) fn join(
    entries: Vec<(String, Earlier)>,
    mut history: History,
    plan: Option<&Plan>,
    resources: &mut [Resource],
) {
    let changes = plan.iter().flat_map(|plan| &plan.changes).filter(|change| is_manifest(&change.address));
    for change in changes {
        history.moves.extend(change.moved_from.clone().map(|from| (from, change.address.to_string())));
        history.forgotten.extend((change.action == Action::Forget).then(|| without_keys(&change.address.to_string())));
    }
    let clusters = plan.iter().flat_map(|plan| &plan.providers).filter(|it| it.source.ends_with("/kubernetes"));
    history.has_several_clusters |= clusters.count() > 1;

    let entry = |(written, earlier): (String, Earlier)| {
        let address = moved(&written, &history.moves);
        let is_forgotten = history.forgotten.iter().any(|it| is_within(&without_keys(&address), it, "."));
        Entry { identity: earlier.identity(), written, address, earlier, is_forgotten }
    };
    let entries: Vec<Entry> = entries.into_iter().map(entry).collect();
    let own = own_entries(&entries, resources);
    let is_kept = |(resource, own): (&Resource, &Option<usize>)| {
        Some(&entries[(*own)?]).filter(|it| it.identity == Identity::of_resource(resource)).map(|it| &*it.address)
    };
    let kept: HashSet<&str> = resources.iter().zip(&own).filter_map(is_kept).collect();
    let by_identity: HashMap<&Identity, &Entry> = entries.iter().map(|entry| (&entry.identity, entry)).collect();
    let is_alone = resources.len() == 1;

    for (resource, own) in resources.iter_mut().zip(own) {
        let (own, identity) = (own.map(|position| &entries[position]), Identity::of_resource(resource));
        resource.earlier = own.map(|entry| entry.earlier.clone()).or(resource.earlier.take());
        let is_moved = |entry: &&Entry| !resource.is_unnamed && !entry.written.ends_with(&resource.address);
        resource.past.moved_from = own.filter(is_moved).map(|entry| entry.written.clone());
        match &resource.earlier {
            None => resource.past.import = history.imports.remove(&resource.address),
            Some(Earlier::Recorded(recorded)) if !recorded.is_typed => resource.notices.push(UNTYPED.to_owned()),
            Some(_) => {}
        }
        let is_new = identity.name.is_some() && own.is_none_or(|own| own.identity != identity);
        let holder =
            by_identity.get(&identity).filter(|it| is_new && !history.has_several_clusters && it.is_of_group(resource));
        resource.past.holder = holder
            .map(|it| Holder { address: it.written.clone(), stays: it.is_forgotten || kept.contains(&*it.address) });
        let forgotten: Vec<&Entry> = if is_alone { entries.iter().collect() } else { Vec::from_iter(holder.copied()) };
        resource.past.forgotten = forgotten.iter().filter(|it| it.is_forgotten).map(|it| it.written.clone()).collect();
        resource.past.forgotten.dedup();
    }
}

/// The position of each resource's entry.
fn own_entries(entries: &[Entry], resources: &[Resource]) -> Vec<Option<usize>> {
    let index = |wanted: fn(&Entry) -> bool| {
        let wanted = entries.iter().zip(0..).filter(|(it, _)| !it.is_forgotten && wanted(it));
        Index::new(wanted.map(|(it, position)| (Some(it.address.clone()), it.identity.clone(), position)))
    };
    let all = index(|_| true);
    let configured = index(|it| matches!(&it.earlier, Earlier::Configured(_)));
    let unnamed = index(|it| matches!(&it.earlier, Earlier::Configured(before) if before.is_unnamed));
    let find = |resource: &Resource| {
        let (address, identity, is_alone) = (&resource.address, Identity::of_resource(resource), resources.len() == 1);
        // To add or to remove a `count` moves the first instance.
        let twin = address.strip_suffix("[0]").map_or_else(|| format!("{address}[0]"), str::to_owned);
        let by_address = all.find_by_address(address, &identity).or_else(|| all.find_by_address(&twin, &identity));
        let by_object = || match resource.is_unnamed {
            true => all.find("", &identity, false).or_else(|| configured.find("", &identity, is_alone)),
            false => unnamed.find("", &identity, is_alone),
        };
        by_address.or_else(by_object).copied()
    };
    resources.iter().map(find).collect()
}

/// Follows a chain of moves, each at most once.
fn moved(address: &str, moves: &[(String, String)]) -> String {
    let (mut address, mut left) = (address.to_owned(), Vec::from_iter(moves));
    // A move with a key is of one instance. Without any, it is of all.
    let applies = |address: &str, (from, to): &(String, String)| {
        is_within(address, from, if from.ends_with(']') || to.ends_with(']') { "." } else { ".[" })
    };
    while let Some(position) = left.iter().position(|it| applies(&address, it)) {
        let (from, to) = left.swap_remove(position);
        address = format!("{to}{}", &address[from.len()..]);
    }
    address
}

fn is_within(address: &str, start: &str, joints: &str) -> bool {
    address.strip_prefix(start).is_some_and(|rest| rest.chars().next().is_none_or(|next| joints.contains(next)))
}

fn without_keys(address: &str) -> String {
    let modules = |it: &Address| it.module_path().iter().map(|name| format!("module.{name}.")).collect::<String>();
    Address::parse(address).map_or_else(|| address.to_owned(), |it| modules(&it) + &it.local())
}

impl Entry {
    /// Two API groups may have a kind of one name.
    fn is_of_group(&self, resource: &Resource) -> bool {
        let object = match &self.earlier {
            Earlier::Recorded(recorded) => Some(&recorded.stored.object),
            Earlier::Configured(before) => before.manifest(),
        };
        let group = |object| Some(kind_name(object?).ok()?.group().to_owned());
        group(object) == group(resource.manifest())
    }
}

impl Earlier {
    fn identity(&self) -> Identity {
        match self {
            Earlier::Recorded(recorded) => Identity::of(&recorded.stored.object),
            Earlier::Configured(before) => Identity::of_resource(before),
        }
    }
}

impl Resource {
    /// The object that a refresh or an import reads, which need not be the one that the manifest names.
    pub(super) fn former_identity(&self) -> Option<Identity> {
        let imported = || {
            let parts = parse_import_id(self.past.import.as_ref()?.id.as_deref()?).ok()?;
            Some(Identity::read(|keys| Some((*parts.get(keys.last()?)?).to_owned())))
        };
        self.earlier.as_ref().map(Earlier::identity).or_else(imported)
    }
}
