//! Every placement of the queens of one colour, found by vector expansion.
//!
//! The squares of one colour in one row are its even columns or its odd ones, so 16 bits hold them
//! on any board up to 32. Bit `i` stands for column `2i` or `2i + 1`, counting from 0.

use std::cmp::Reverse;

use super::lanes;
use super::squares::Squares;
use super::step::{Attack, Level, RUN, Step};
use crate::search::cpu::Instructions;
use crate::search::{Meter, Stop};

/// A row, and whether its queen stands in an even column (0) or an odd one (1).
#[derive(Clone, Copy)]
struct Row {
    index: usize,
    parity: usize,
    allowed: u16,
}

impl Row {
    /// What a queen in this row closes in `other`, a row of the same colour.
    fn attack(self, other: Self) -> Attack {
        let distance = self.index.abs_diff(other.index) as isize;
        let shift = self.parity as isize - other.parity as isize;
        let diagonals = [(shift + distance) / 2, (shift - distance) / 2];
        Attack::at(diagonals.into_iter().chain((shift == 0).then_some(0)))
    }

    /// What a queen in this row closes in the key: her column, if it is odd.
    fn attack_on_key(self) -> Attack {
        Attack::at((self.parity == 1).then_some(0))
    }
}

/// Where a search for placements starts.
#[derive(Clone, Copy)]
pub(super) struct Root {
    /// The even columns to use, all of them.
    pub(super) even_columns: u16,
    /// Each queen in an odd column clears that column's bit from this.
    pub(super) key: u16,
}

/// The rows of one colour, and the buffers in which their queens are placed.
pub(super) struct Half {
    instructions: Instructions,
    /// In the reverse of the order in which they are filled.
    rows: Vec<Row>,
    /// `attacks[i]` says what a queen in `rows[i]` closes in the key, and then in `rows[..i]`.
    attacks: [[Attack; 32]; 32],
    /// `levels[i]` has the nodes with `rows[..i]` still to fill.
    levels: Vec<Level>,
}

impl Half {
    pub(super) fn new(instructions: Instructions) -> Self {
        Self {
            instructions,
            rows: Vec::new(),
            attacks: [[Attack::default(); 32]; 32],
            levels: Vec::new(),
        }
    }

    /// Takes the rows in `members`, of which those in `to_even` have their queens in even columns.
    pub(super) fn prepare(&mut self, squares: &Squares, members: u32, to_even: u32) {
        let n = squares.size();
        self.rows.clear();
        self.rows.extend((0..n).filter(|index| members >> index & 1 == 1).map(|index| {
            let parity = (!to_even >> index & 1) as usize;
            Row { index, parity, allowed: squares.half_row(index, parity) }
        }));
        // The tree is smallest with the fewest choices first. A root leaves few even columns, and
        // a queen near the centre closes the most squares.
        self.rows.sort_unstable_by_key(|row| {
            Reverse((row.parity, (2 * row.index).abs_diff(n - 1), row.index))
        });
        for (i, (row, attacks)) in self.rows.iter().zip(&mut self.attacks).enumerate() {
            attacks[0] = row.attack_on_key();
            for (attack, &later) in attacks[1..].iter_mut().zip(&self.rows[..i]) {
                *attack = row.attack(later);
            }
        }
        self.levels.extend((self.levels.len()..=self.rows.len()).map(Level::new));
    }

    /// Gives `found` the key of every placement that grows from `roots`, of which there is at most a run.
    pub(super) fn place(
        &mut self,
        roots: impl Iterator<Item = Root>,
        meter: &mut Meter<'_>,
        mut found: impl FnMut(&[u16]),
    ) -> Result<(), Stop> {
        self.plant(roots);
        // A level waits for a whole run, which keeps the vectors full, until nothing is left above
        // it to add to it. Going down after every step bounds each level by two runs.
        let mut top = self.rows.len();
        let mut at = top;
        loop {
            let waiting = self.levels[at].len();
            if waiting >= RUN || (at == top && waiting > 0) {
                if at == 0 {
                    found(self.levels[0].keys());
                    self.levels[0].clear();
                } else {
                    self.step(at, meter)?;
                    at -= 1;
                }
            } else if at < top {
                at += 1;
            } else if top > 0 {
                (top, at) = (top - 1, top - 1);
            } else {
                return Ok(());
            }
        }
    }

    fn plant(&mut self, roots: impl Iterator<Item = Root>) {
        self.levels.iter_mut().for_each(Level::clear);
        let top = &mut self.levels[self.rows.len()];
        for root in roots {
            let columns = [root.even_columns, u16::MAX];
            top.push(root.key, self.rows.iter().map(|row| row.allowed & columns[row.parity & 1]));
        }
    }

    fn step(&mut self, at: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        meter.poll()?;
        meter.nodes_left()?;
        let [children, parents] = self.levels.get_disjoint_mut([at - 1, at]).expect("two levels");
        let (tried, before) = (parents.len().min(RUN), children.len());
        lanes::run(
            self.instructions,
            Step { parents, children, attacks: &self.attacks[at - 1][..at] },
        );
        meter.stats.checked += tried as u64;
        meter.stats.nodes += (children.len() - before) as u64;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::queens::Square;
    use crate::problems::queens::count::subsets::EVEN;
    use crate::search::Search;

    #[test]
    fn any_two_rows_of_the_largest_board_attack_each_other_as_queens_do() {
        let (squares, search) = (Squares::whole_board(32), Search::new());
        let mut half = Half::new(Instructions::fastest());
        let pairs = (0..32).flat_map(|first| (0..first).map(move |second| (first, second)));
        for ((first, second), to_even) in pairs.flat_map(|pair| [(pair, EVEN), (pair, !EVEN)]) {
            let row = |row: u32| {
                (!to_even >> row & 1..32).step_by(2).map(move |column| Square { row, column })
            };
            let peaceful =
                row(first).flat_map(|a| row(second).filter(move |&b| !a.attacks(b))).count();
            half.prepare(&squares, 1 << first | 1 << second, to_even);
            let (root, mut found) = (Root { even_columns: u16::MAX, key: 0 }, 0);
            half.place([root].into_iter(), &mut Meter::new(&search), |keys| found += keys.len())
                .unwrap();
            assert_eq!(found, peaceful, "rows {first} and {second}");
        }
    }
}
