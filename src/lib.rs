//! Local and exhaustive search.
