//! Local search: the evaluator, its moves and the landscape.

mod dependencies;
pub(crate) mod evaluator;
pub(crate) mod landscape;
pub(crate) mod violation;
