//! The Web Worker in which the page runs its analyses.
