//! Local search: the evaluator, its moves and the landscape.

pub(crate) mod definitions;
pub(crate) mod evaluator;
pub(crate) mod landscape;
