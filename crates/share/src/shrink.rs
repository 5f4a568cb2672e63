//! Hierarchical delta debugging. A collection's members are tried all at once, then by halves; then the same is done
//! inside each member that had to stay.

use morphscope_syntax::Collection;

/// The way to a collection: at each level, a member and one of the collections inside it.
type Route = Vec<(usize, usize)>;

pub struct Shrinker<'a> {
    pub text: &'a str,
    pub root: Collection,
    /// Whether to try a member, by the names from the top down to it.
    pub may_remove: &'a dyn Fn(&[&str]) -> bool,
    /// Whether a smaller text will do.
    pub accepts: &'a mut dyn FnMut(String) -> bool,
}

impl Shrinker<'_> {
    /// Leaves the root with its members marked. Whether any could go.
    pub fn shrink(&mut self) -> bool {
        let mut has_shrunk = false;
        let mut pending = std::collections::VecDeque::from([Route::new()]);
        while let Some(route) = pending.pop_front() {
            has_shrunk |= self.remove_some(&route, &self.candidates(&route));
            let kept = self.at(&route).members.iter().enumerate().filter(|(_, member)| !member.removed);
            let inner = kept.flat_map(|(index, member)| (0..member.inner.len()).map(move |inner| (index, inner)));
            pending.extend(inner.map(|step| [&route[..], &[step]].concat()));
        }
        has_shrunk
    }

    fn at(&mut self, route: &Route) -> &mut Collection {
        route.iter().fold(&mut self.root, |collection, &(member, inner)| &mut collection.members[member].inner[inner])
    }

    fn candidates(&self, route: &Route) -> Vec<usize> {
        let (mut collection, mut names) = (&self.root, Vec::new());
        for &(member, inner) in route {
            names.push(collection.members[member].name.as_str());
            collection = &collection.members[member].inner[inner];
        }
        let members = collection.members.iter().enumerate();
        let free = members
            .filter(|(_, member)| !member.removed && (self.may_remove)(&[&names[..], &[&*member.name]].concat()));
        free.map(|(index, _)| index).collect()
    }

    fn remove_some(&mut self, route: &Route, members: &[usize]) -> bool {
        if members.is_empty() {
            return false;
        }
        self.mark(route, members, true);
        if (self.accepts)(self.root.render(self.text)) {
            return true;
        }
        self.mark(route, members, false);
        let (first, second) = members.split_at(members.len() / 2);
        !first.is_empty() && (self.remove_some(route, second) | self.remove_some(route, first))
    }

    fn mark(&mut self, route: &Route, members: &[usize], removed: bool) {
        let collection = self.at(route);
        members.iter().for_each(|&member| collection.members[member].removed = removed);
    }
}
