//! Latin squares as the verbs see them.

use std::sync::OnceLock;

use num_bigint::BigUint;

use super::grid::{Grid, Puzzle};
use crate::error::Error;
use crate::human::grouped;
use crate::rng::Rng;
use crate::search::backtrack::Sink;
use crate::search::count::{Formula, TreeCounter};
use crate::search::tree::AnyTree;
use crate::search::{Halt, Meter, Method, Search, Stop};
use crate::verbs::{Answer, Counting, Problem, Solvable, Uniformity, VerbKind, Verdict, samples};

pub(crate) const LARGEST: usize = 2000;
/// A tree has an option for each number in each cell.
pub(crate) const LARGEST_SEARCHED: usize = 100;

/// The numbers from 1 to n, once in every row and column of an n×n square.
#[derive(Clone, Debug)]
#[must_use]
pub struct LatinSquare {
    pub(crate) order: usize,
    pub(crate) is_reduced: bool,
    /// It waits until the order is known to be within the limit.
    puzzle: OnceLock<Puzzle>,
}

impl LatinSquare {
    /// Asks for a square of this order, from 1 to 2,000. Exhaustive search takes up to 100.
    pub fn new(order: usize) -> Self {
        Self { order, is_reduced: false, puzzle: OnceLock::new() }
    }

    /// Allows only squares whose first row and first column are in order.
    pub fn reduced(self) -> Self {
        Self { is_reduced: true, ..Self::new(self.order) }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        let make = if self.is_reduced { Puzzle::reduced_latin } else { Puzzle::latin };
        self.puzzle.get_or_init(|| make(self.order))
    }
}

/// Any of the n!·(n − 1)! squares that reduce to `square`, each as likely as another.
fn unreduced(square: &Grid, rng: &mut Rng) -> Grid {
    let mut rows: Vec<&[u16]> = square.rows().collect();
    let mut columns: Vec<usize> = (0..square.order).collect();
    rng.shuffle(&mut rows[1..]);
    rng.shuffle(&mut columns);
    let cells = rows.iter().flat_map(|row| columns.iter().map(|&column| row[column]));
    Grid { order: square.order, cells: cells.collect() }
}

impl Problem for LatinSquare {
    type Solution = Grid;
}

impl Solvable<Grid> for LatinSquare {
    const NAME: &'static str = "latin";
    const METHODS: &'static [Method] = &[Method::Backtrack, Method::Construct];

    fn describe(&self) -> String {
        let kind = if self.is_reduced { "reduced " } else { "" };
        format!("a {kind}Latin square of order {}", grouped(self.order))
    }

    fn validate(&self, _verb: VerbKind) -> Result<(), Error> {
        match self.order {
            1..=LARGEST => Ok(()),
            _ => {
                Err(Error::refused(format!("a square has an order from 1 to {}", grouped(LARGEST))))
            }
        }
    }

    fn methods(&self) -> Vec<Method> {
        let searched = (self.order <= LARGEST_SEARCHED).then_some(Method::Backtrack);
        searched.into_iter().chain([Method::Construct]).collect()
    }

    fn solve(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Grid>, Halt> {
        if method != Method::Backtrack {
            return Ok(Answer::solved(Method::Construct, Grid::cyclic(self.order)));
        }
        let tree = self.tree(method, meter.search)?;
        Ok(Answer::of(method, meter.charge(|search| tree.solve(search))))
    }

    fn tree(&self, _method: Method, search: &Search) -> Result<AnyTree<Grid>, Halt> {
        if self.order > LARGEST_SEARCHED {
            let limit = format!("exhaustive search takes squares up to order {LARGEST_SEARCHED}");
            return Err(Halt::refused(limit));
        }
        Ok(self.puzzle().tree(search)?)
    }

    fn counter(&self, method: Method, meter: &mut Meter<'_>) -> Result<Counting<'_>, Halt> {
        let search = meter.search;
        if method != Method::Auto || self.is_reduced {
            return Counting::of_tree(self.tree(method, search)?, Method::Backtrack, search);
        }
        // Ordering the columns and then the rows below the first reduces n!·(n − 1)! squares to each.
        let factorial = |n: usize| (1..=n).map(BigUint::from).product::<BigUint>();
        let tree = Self::new(self.order).reduced().tree(method, search)?;
        let scale = factorial(self.order) * factorial(self.order - 1);
        let counter = TreeCounter::new(tree, "reduced squares", search)?;
        let formula = Formula { scale, ..Formula::first_sum() };
        Ok(Counting::new(Method::Backtrack, counter.with_formula(formula)))
    }

    fn sample(
        &self,
        count: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_, Grid>,
    ) -> Result<Answer<Uniformity>, Halt> {
        let tree = Self::new(self.order).reduced().tree(Method::Backtrack, meter.search)?;
        let mut rng = Rng::stream(meter.search.seed, "unreduce", 0);
        samples::by_rank(&tree, count, meter, &mut |square| {
            sink(if self.is_reduced { square } else { unreduced(&square, &mut rng) })
        })
    }

    fn check(&self, square: &Grid, _search: &Search) -> Result<Verdict, Stop> {
        Ok(self.puzzle().check(square))
    }
}
