//! The picture of each problem's solutions.

use super::graph::Diagram;
use super::{grid, pieces};
use crate::error::Error;
use crate::model::{Assignment, Model};
use crate::problems::grid::Grid;
use crate::problems::hamilton::Shape;
use crate::problems::pieces::Placement;
use crate::problems::queens::Board;
use crate::problems::{
    Coloring, ExactCover, Hamilton, Keypad, LatinSquare, Pieces, Queens, SubsetSum, Sudoku,
};
use crate::verbs::checked::verify;
use crate::verbs::{Problem, Solvable};

/// A problem whose solutions have a picture.
#[expect(private_bounds, reason = "the private supertrait seals it")]
pub trait Drawable: Problem + Paints<<Self as Problem>::Solution> {}

impl Drawable for Queens {}
impl Drawable for Coloring {}
impl Drawable for Hamilton {}
impl Drawable for Sudoku {}
impl Drawable for LatinSquare {}
impl Drawable for Pieces {}

/// The picture of a solution, as the command draws it. The solution is checked first.
///
/// ```
/// use queenside::{Queens, Search};
///
/// let problem = Queens::new(8);
/// let board = queenside::solve(&problem, &Search::new())?.solution().unwrap();
/// assert!(queenside::draw::svg(&problem, &board)?.contains("<svg"));
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn svg<P: Drawable>(problem: &P, solution: &P::Solution) -> Result<String, Error> {
    verify(problem, solution)?;
    Ok(problem.painter()?(solution))
}

pub(crate) type Painter<'a, S> = Box<dyn Fn(&S) -> String + 'a>;

pub(crate) trait Paints<S> {
    /// What draws a solution, or why there is no picture. It can be asked before the search.
    fn painter(&self) -> Result<Painter<'_, S>, Error> {
        Err(Error::refused("this problem's solutions have nothing to draw"))
    }
}

impl Paints<Vec<u32>> for SubsetSum {}
impl Paints<Vec<u32>> for ExactCover {}
impl Paints<String> for Keypad {}
impl Paints<Assignment> for Model {}

impl Paints<Board> for Queens {
    fn painter(&self) -> Result<Painter<'_, Board>, Error> {
        Ok(Box::new(|board| board.picture(&self.constraints, &self.describe())))
    }
}

impl Paints<Vec<u32>> for Coloring {
    fn painter(&self) -> Result<Painter<'_, Vec<u32>>, Error> {
        let diagram = Diagram::new(&self.named.graph, &self.named.names)?;
        Ok(Box::new(move |colours| diagram.coloured(colours, &self.describe())))
    }
}

impl Paints<Vec<u32>> for Hamilton {
    fn painter(&self) -> Result<Painter<'_, Vec<u32>>, Error> {
        let diagram = Diagram::new(&self.named.graph, &self.named.names)?;
        let is_closed = self.shape == Shape::Circuit;
        Ok(Box::new(move |route| diagram.routed(route, is_closed, &self.describe())))
    }
}

impl Paints<Grid> for Sudoku {
    fn painter(&self) -> Result<Painter<'_, Grid>, Error> {
        Ok(Box::new(|filled| grid::picture(&self.0, filled, &self.describe())))
    }
}

impl Paints<Grid> for LatinSquare {
    fn painter(&self) -> Result<Painter<'_, Grid>, Error> {
        if self.order > grid::LARGEST_PICTURE {
            let largest = grid::LARGEST_PICTURE;
            return Err(Error::refused(format!("a picture shows squares up to order {largest}")));
        }
        Ok(Box::new(|square| grid::picture(self.puzzle(), square, &self.describe())))
    }
}

impl Paints<Placement> for Pieces {
    fn painter(&self) -> Result<Painter<'_, Placement>, Error> {
        self.require_size(pieces::MOST_PICTURED, " for a picture")?;
        Ok(Box::new(|placement| pieces::picture(self.board, placement, &self.describe())))
    }
}
