//! Small parts that several components share.

mod checkbox;
mod copy;
mod dialog;
mod diff;
mod glossary;
mod icon;
mod menu;
mod nothing;
mod paged;
mod place;
mod prose;
mod select;
mod signs;
mod tabs;
mod tree;

pub use checkbox::Checkbox;
pub use copy::{CommandLine, CopyButton};
pub use dialog::Dialog;
pub use diff::view_diff;
pub use glossary::explained;
pub use icon::Icon;
pub use menu::Menu;
pub use nothing::nothing;
pub use paged::paged;
pub use place::{FieldLink, PlaceLink};
pub use prose::{breakable, capitalised, counted, notice, prose, size};
pub use select::Select;
pub use signs::Sign;
pub use tabs::{TabButton, TabList, move_within_row};
pub use tree::TreeView;
