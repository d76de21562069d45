//! Boards, trees and charts, as SVG and as terminal text.

pub(crate) mod board;
pub(crate) mod chart;
pub(crate) mod density;
pub(crate) mod graph;
pub(crate) mod grid;
mod layout;
pub(crate) mod outline;
pub(crate) mod svg;
pub(crate) mod table;
