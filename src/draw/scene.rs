//! The state of a search, as each problem's picture takes it.

use std::any::Any;
use std::sync::Arc;

use crate::problems::grid::Grid;
use crate::problems::queens::Board;
use crate::search::story::Prospects;

/// A solution that may be unfinished or wrong. Without any numbers it is the bare problem.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    /// As [`numbers`] gives them.
    pub(crate) state: &'a [u32],
    pub(crate) prospects: Option<&'a Prospects>,
    /// Whether it is a node of a tree, whose choices rule others out.
    pub(crate) is_node: bool,
}

impl<'a> Scene<'a> {
    pub(crate) fn of(state: &'a [u32]) -> Self {
        Self { state, prospects: None, is_node: false }
    }
}

/// Draws scenes as SVG. All of them have one size and one layout.
pub(crate) type Stage = Arc<dyn Fn(Scene<'_>) -> String + Send + Sync>;

/// The columns, colours, vertices, items, cells or letters of a state or a solution.
pub(crate) fn numbers(state: &dyn Any) -> Option<Vec<u32>> {
    let cells = |grid: &Grid| grid.cells.iter().map(|&cell| cell.into()).collect();
    let letters = |text: &String| text.chars().map(u32::from).collect();
    (state.downcast_ref().cloned())
        .or_else(|| state.downcast_ref().map(|board: &Board| board.columns().collect()))
        .or_else(|| state.downcast_ref().map(cells))
        .or_else(|| state.downcast_ref().map(letters))
}
