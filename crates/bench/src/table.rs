//! The figures, as a Markdown table that is printed row by row.

use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// The figure is for information.
    None,
}

impl Target {
    fn is_met(self, figure: f64) -> bool {
        match self {
            Target::AtLeast(least) => figure >= least,
            Target::AtMost(most) => figure <= most,
            Target::None => true,
        }
    }
}

pub struct Table {
    missed: usize,
}

impl Table {
    pub fn start() -> Table {
        println!("| Measure | Input | Measured | Figure | Target |\n|---|---|---|--:|---|");
        Table { missed: 0 }
    }

    pub fn row(&mut self, measure: &str, input: &str, measured: &str, figure: f64, target: Target) {
        let wanted = match target {
            Target::AtLeast(least) => format!("≥ {least}"),
            Target::AtMost(most) => format!("≤ {most}"),
            Target::None => String::new(),
        };
        let verdict = if target.is_met(figure) { "" } else { ", **missed**" };
        self.missed += usize::from(!target.is_met(figure));
        println!("| {measure} | {input} | {measured} | {figure:.1} | {wanted}{verdict} |");
    }

    /// A row for the first time divided by the second.
    pub fn times(&mut self, measure: &str, input: &str, [over, under]: [Duration; 2], target: Target) {
        let measured = format!("{} / {}", milliseconds(over), milliseconds(under));
        self.row(measure, input, &measured, over.div_duration_f64(under), target);
    }

    /// Whether every target was met.
    pub fn finish(self) -> bool {
        println!("\nTargets missed: {}.", self.missed);
        self.missed == 0
    }
}

fn milliseconds(time: Duration) -> String {
    let count = time.as_secs_f64() * 1000.0;
    format!("{count:.*} ms", usize::from(count < 100.0))
}

pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / 1e6
}

/// The least sample that this many in a hundred do not exceed. There must be a sample.
pub fn percentile<T: Ord>(samples: impl IntoIterator<Item = T>, percent: usize) -> T {
    let mut samples: Vec<T> = samples.into_iter().collect();
    samples.sort();
    samples.swap_remove((samples.len() * percent).div_ceil(100) - 1)
}

pub fn median<T: Ord>(samples: impl IntoIterator<Item = T>) -> T {
    percentile(samples, 50)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        assert_eq!([percentile(1..=100, 95), percentile(1..=10, 95), median([9, 1, 5]), median([7])], [95, 10, 5, 7]);
    }

    #[test]
    fn a_figure_that_is_no_number_meets_no_target() {
        let verdicts = [2.0, 2.1, f64::NAN].map(|it| [Target::AtMost(2.0), Target::AtLeast(2.1)].map(|t| t.is_met(it)));
        assert_eq!(verdicts, [[true, false], [false, true], [false, false]]);
    }
}
