//! How much work an analysis does.

/// What to work out besides the verdict. By default, everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Every decision, in [`ResourceReport::trace`](crate::ResourceReport::trace).
    pub trace: bool,
    /// The causes, in [`ResourceReport::findings`](crate::ResourceReport::findings).
    pub findings: bool,
    /// Edits for the findings, each of which is verified by another run, and the releases that they affect.
    pub fixes: bool,
    /// Whether to try other assumptions, for [`Assumption::otherwise`](crate::Assumption::otherwise).
    pub sensitivity: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { trace: true, findings: true, fixes: true, sensitivity: true }
    }
}

impl Options {
    /// Nothing besides the verdict, which is the quickest.
    pub fn verdict_only() -> Options {
        Options { trace: false, findings: false, fixes: false, sensitivity: false }
    }

    #[doc(hidden)]
    pub fn causes_only() -> Options {
        Options { findings: true, ..Options::verdict_only() }
    }
}
