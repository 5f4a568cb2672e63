//! The mark of a value that depends on something that Morphscope made up.

/// Which made-up values another one depends on, by their numbers. Only the first three are kept, which is as many as a
/// sentence names, and lets every [`Value`](crate::Value) carry the mark at no cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MadeUp([u16; 3]);

impl MadeUp {
    pub const NONE: MadeUp = MadeUp([0; 3]);

    /// A number too large to hold still marks a value, and has no name.
    pub fn number(number: usize) -> MadeUp {
        MadeUp([u16::try_from(number + 1).unwrap_or(u16::MAX), 0, 0])
    }

    pub fn is_none(self) -> bool {
        self == MadeUp::NONE
    }

    #[must_use]
    pub fn and(mut self, other: MadeUp) -> MadeUp {
        for entry in other.0.into_iter().take_while(|entry| *entry != 0) {
            if let Some(slot) = self.0.iter_mut().find(|slot| **slot == entry || **slot == 0) {
                *slot = entry;
            }
        }
        self
    }

    pub fn numbers(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().filter(|entry| (1..u16::MAX).contains(entry)).map(|entry| usize::from(entry) - 1)
    }
}
