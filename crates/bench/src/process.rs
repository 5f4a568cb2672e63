//! What one whole process costs.
//!
//! Linux counts a parent's peak memory into that of a child that it starts. So the measured program is started by a
//! fresh copy of this one, which holds nothing.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::table::median;

/// The first argument of the copy that measures.
pub const MEASURE: &str = "--measure";

#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: Duration,
    /// User and system time, which other work on the machine disturbs less.
    pub processor: Duration,
    pub peak_bytes: u64,
}

impl Cost {
    pub fn median(costs: &[Cost]) -> Cost {
        Cost {
            wall: median(costs.iter().map(|cost| cost.wall)),
            processor: median(costs.iter().map(|cost| cost.processor)),
            peak_bytes: median(costs.iter().map(|cost| cost.peak_bytes)),
        }
    }
}

pub struct Invocation {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    /// Any other exit status means that something else was measured, such as a refusal.
    pub status: i32,
}

impl Invocation {
    /// One that must succeed.
    pub fn new(program: &Path, arguments: &str, folder: &Path) -> Invocation {
        let arguments = arguments.split(' ').map(str::to_owned).collect();
        Invocation { program: program.to_owned(), arguments, folder: folder.to_owned(), status: 0 }
    }

    pub fn measure(&self) -> Result<Cost> {
        let mut command = Command::new(env::current_exe()?);
        let output =
            command.arg(MEASURE).arg(&self.program).args(&self.arguments).current_dir(&self.folder).output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{complaint}");
        let (status, wall, processor, peak_bytes): (Option<i32>, _, _, _) = serde_json::from_slice(&output.stdout)?;
        ensure!(
            status == Some(self.status),
            "`{}` in {} ended with {status:?}, not {}: {complaint}",
            self.arguments.join(" "),
            self.folder.display(),
            self.status
        );
        Ok(Cost { wall, processor, peak_bytes })
    }
}

/// The median cost of each, over rounds in which they take turns.
pub fn in_turn(one: &Invocation, other: &Invocation, rounds: usize) -> Result<[Cost; 2]> {
    let pairs = (0..rounds).map(|_| Ok((one.measure()?, other.measure()?)));
    let (ones, others): (Vec<Cost>, Vec<Cost>) = pairs.collect::<Result<_>>()?;
    Ok([Cost::median(&ones), Cost::median(&others)])
}

pub fn measure_here(program: &str, arguments: &[&str]) -> Result<()> {
    let start = Instant::now();
    let child = Command::new(program).args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).spawn();
    let used = child.with_context(|| format!("could not start {program}"))?.wait4()?;
    let figures = (used.status.code(), start.elapsed(), used.rusage.utime + used.rusage.stime, used.rusage.maxrss);
    println!("{}", serde_json::to_string(&figures)?);
    Ok(())
}
