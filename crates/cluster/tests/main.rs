//! The model against recorded answers, and its own edges.
