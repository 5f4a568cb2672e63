//! Bounds on a configuration. Each is far above real use, and low enough that a refusal is quick and small.

/// The size of one HCL file or template.
pub const HCL_BYTES: usize = 4 << 20;
/// Expressions evaluated and values built, in each of plan and apply. Reading a value costs a tenth of a step.
pub const STEPS: usize = 2_000_000;
/// Expressions, references and module calls in progress at once.
pub const NESTING: usize = 256;
/// The members of one value at every depth, where 32 bytes of text count as one.
pub const VALUE_SIZE: usize = 1_000_000;
/// The levels of one value.
pub const VALUE_DEPTH: usize = morphscope_syntax::limits::DEPTH;
/// The bytes of one string.
pub const STRING_BYTES: usize = VALUE_SIZE * 32;
/// Instances of resources and modules.
pub const INSTANCES: usize = 50_000;
