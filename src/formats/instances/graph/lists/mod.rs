//! Formats that give each vertex's neighbours.

mod heads;
pub(super) mod lgl;
pub(super) mod lines;
pub(super) mod literal;
pub(super) mod multiline;
