//! Why a graph needs so many colours.

use super::Colouring;
use crate::problems::adjacency::Vertex;
use crate::search::Method;
use crate::search::portfolio::{Reply, Turn};

/// Why fewer colours will not do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// Its vertices are in ascending order.
    Clique(Vec<Vertex>),
    Mycielski,
    /// No independent set is large enough to be the largest class.
    SmallClasses,
    Search(Method),
}

/// The answer to whether k colours will do.
pub(super) type Decision = Result<Colouring, Proof>;

/// The reply after a turn of a search by `method`.
pub(super) fn searched(turn: Turn<Colouring>, method: Method) -> Reply<Decision> {
    turn.reply(|colouring| colouring.ok_or(Proof::Search(method)))
}
