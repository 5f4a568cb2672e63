//! The readable output.

mod excerpt;
pub mod explanation;
pub mod field;
pub mod finding;
pub mod page;
pub mod problems;
pub mod releases;
pub mod report;
mod trace;

pub fn size(bytes: usize) -> String {
    match bytes {
        ..1000 => format!("{bytes} bytes"),
        1000..1_000_000 => format!("{:.1} KB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
pub mod why;
