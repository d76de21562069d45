//! The picture of each problem's solutions.

use std::sync::Arc;

use super::board::LARGEST_PICTURE;
use super::graph::{Diagram, Sheet};
use super::scene::{Scene, Stage};
use super::{grid, pieces};
use crate::error::Error;
use crate::model::{Assignment, Model};
use crate::problems::grid::{Grid, Puzzle};
use crate::problems::hamilton::Shape;
use crate::problems::pieces::Placement;
use crate::problems::queens::Board;
use crate::problems::{
    Coloring, ExactCover, Hamilton, Keypad, LatinSquare, Pieces, Queens, SubsetSum, Sudoku,
};
use crate::search::tree::Tree;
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

/// A problem whose search can be shown: each of the built-in ones, a model, or a [`Tree`].
#[expect(private_bounds, reason = "the private supertrait seals it")]
pub trait Traceable: Problem + Clone + 'static + Paints<<Self as Problem>::Solution> {}

impl<P: Problem + Clone + 'static + Paints<P::Solution>> Traceable for P {}

/// A trace keeps no state with more cells.
const LARGEST_STAGED_GRID: usize = 22;

pub(crate) type Painter<'a, S> = Box<dyn Fn(&S) -> String + 'a>;

pub(crate) trait Paints<S> {
    /// What draws a solution, or why there is no picture. It can be asked before the search.
    fn painter(&self) -> Result<Painter<'_, S>, Error> {
        Err(Error::refused("this problem's solutions have nothing to draw"))
    }

    /// What draws the states of a search, if they are small enough. A graph's vertices may have their places.
    fn stage(&self, _sheet: Option<Sheet>) -> Option<Stage> {
        None
    }

    /// What the user calls the vertex, item or amount of this number.
    fn name_of(&self, number: u32) -> String {
        (number + 1).to_string()
    }
}

impl<T: Tree> Paints<T::Solution> for T {}
impl Paints<String> for Keypad {}
impl Paints<Assignment> for Model {}

impl Paints<Vec<u32>> for SubsetSum {
    fn name_of(&self, item: u32) -> String {
        self.money(self.amounts.values()[item as usize]).to_string()
    }
}

impl Paints<Vec<u32>> for ExactCover {
    fn name_of(&self, item: u32) -> String {
        self.name(item)
    }
}

impl Paints<Board> for Queens {
    fn painter(&self) -> Result<Painter<'_, Board>, Error> {
        Ok(Box::new(|board| self.picture(board)))
    }

    fn stage(&self, _: Option<Sheet>) -> Option<Stage> {
        let problem = (self.n <= LARGEST_PICTURE).then(|| self.clone())?;
        Some(Arc::new(move |scene| problem.scene(scene)))
    }
}

impl Paints<Vec<u32>> for Coloring {
    fn painter(&self) -> Result<Painter<'_, Vec<u32>>, Error> {
        let diagram = Diagram::new(&self.named)?;
        Ok(Box::new(move |colours| {
            diagram.coloured(&diagram.sheet(None), colours, false, &self.describe())
        }))
    }

    fn stage(&self, sheet: Option<Sheet>) -> Option<Stage> {
        let (diagram, title) = (Diagram::new(&self.named).ok()?, self.describe());
        let sheet = diagram.sheet_or(sheet);
        Some(Arc::new(move |scene| diagram.coloured(&sheet, scene.state, true, &title)))
    }

    fn name_of(&self, vertex: u32) -> String {
        self.named.names.of(vertex).to_string()
    }
}

impl Paints<Vec<u32>> for Hamilton {
    fn painter(&self) -> Result<Painter<'_, Vec<u32>>, Error> {
        let diagram = Diagram::new(&self.named)?;
        let is_closed = self.shape == Shape::Circuit;
        Ok(Box::new(move |route| {
            diagram.routed(
                &diagram.sheet(Some(route)),
                Scene::of(route),
                is_closed,
                &self.describe(),
            )
        }))
    }

    fn stage(&self, sheet: Option<Sheet>) -> Option<Stage> {
        let (diagram, title) = (Diagram::new(&self.named).ok()?, self.describe());
        let (sheet, is_closed) = (diagram.sheet_or(sheet), self.shape == Shape::Circuit);
        Some(Arc::new(move |scene| diagram.routed(&sheet, scene, is_closed, &title)))
    }

    fn name_of(&self, vertex: u32) -> String {
        self.named.names.of(vertex).to_string()
    }
}

impl Paints<Grid> for Sudoku {
    fn painter(&self) -> Result<Painter<'_, Grid>, Error> {
        Ok(Box::new(|filled| grid::picture(&self.0, filled, &self.describe())))
    }

    fn stage(&self, _: Option<Sheet>) -> Option<Stage> {
        Some(grid_stage(self.0.clone(), self.describe()))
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

    fn stage(&self, _: Option<Sheet>) -> Option<Stage> {
        (self.order <= LARGEST_STAGED_GRID)
            .then(|| grid_stage(self.puzzle().clone(), self.describe()))
    }
}

fn grid_stage(puzzle: Puzzle, title: String) -> Stage {
    Arc::new(move |scene| {
        let mut grid = puzzle.clues.clone();
        grid.cells.iter_mut().zip(scene.state).for_each(|(cell, &number)| *cell = number as u16);
        grid::picture(&puzzle, &grid, &title)
    })
}

impl Paints<Placement> for Pieces {
    fn painter(&self) -> Result<Painter<'_, Placement>, Error> {
        self.require_size(pieces::MOST_PICTURED, " for a picture")?;
        Ok(Box::new(|placement| pieces::picture(self.board, placement, &self.describe())))
    }
}
