//! The order in which a Go map gives up its entries.

use std::collections::BTreeMap;

use morphscope_cty::Name;

/// A Go map of up to this many entries is one bucket, which is read round from a random slot.
const BUCKET: usize = 8;

#[derive(Clone, Debug)]
pub(crate) enum Order {
    /// What Go gives most often for a small map, and what is reported first.
    Sorted,
    /// Go need not ever give this. It shows cheaply whether the order matters at all.
    Reversed,
    /// From the second entry round. It shows the same where the entries read alike from both ends.
    Turned,
    /// One of the orders that Go can give, with the state of a generator.
    Drawn(u64),
}

impl Order {
    pub fn of<'a, T>(&mut self, map: &'a BTreeMap<Name, T>) -> Vec<(&'a Name, &'a T)> {
        let mut entries: Vec<_> = map.iter().collect();
        match self {
            Order::Sorted => {}
            Order::Reversed => entries.reverse(),
            _ if entries.len() < 2 => {}
            Order::Turned => entries.rotate_left(1),
            Order::Drawn(state) if entries.len() <= BUCKET => entries.rotate_left(draw(state, map.len())),
            Order::Drawn(state) => (1..map.len()).for_each(|last| entries.swap(last, draw(state, last + 1))),
        }
        entries
    }
}

/// A number below `limit`, from the high bits of a linear congruential generator.
fn draw(state: &mut u64, limit: usize) -> usize {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*state >> 33) as usize % limit
}
