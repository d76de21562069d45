//! Boards up to rotation and reflection: the *fundamental* solutions.

use crate::magnitude::Magnitude;
use crate::search::count::Formula;
use crate::search::story::Namer;
use crate::search::tree::{Node, Tree};

/// The least rotation that leaves a solution unchanged. No reflection does, beyond size 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// Its class has 8 boards.
    Whole,
    /// Its class has 4.
    Half,
    /// Its class has 2.
    Quarter,
}

impl Turn {
    /// The symmetry of the board of size `n` that has its queens in `column_of(row)`.
    pub(crate) fn of(n: usize, column_of: impl Fn(usize) -> usize) -> Self {
        if (0..n).all(|row| column_of(column_of(row)) == n - 1 - row) {
            Self::Quarter
        } else if (0..n).all(|row| column_of(n - 1 - row) == n - 1 - column_of(row)) {
            Self::Half
        } else {
            Self::Whole
        }
    }

    /// Names the numbers of classes with each symmetry, given in the order of this enum.
    pub(crate) fn breakdown(classes: [Formula; 3]) -> Vec<(String, Formula)> {
        ["asymmetric", "half_turn", "quarter_turn"]
            .map(str::to_owned)
            .into_iter()
            .zip(classes)
            .collect()
    }
}

/// Whether a solution comes first, in dictionary order, among its eight images.
pub(crate) fn is_least(columns: &[u32]) -> bool {
    let mut rows = vec![0; columns.len()];
    (0..).zip(columns).for_each(|(row, &column)| rows[column as usize] = row);
    let mirror = |&column: &u32| columns.len() as u32 - 1 - column;
    [columns, &rows].into_iter().all(|image| {
        let board = || columns.iter().copied();
        board().le(image.iter().copied())
            && board().le(image.iter().rev().copied())
            && board().le(image.iter().map(mirror))
            && board().le(image.iter().rev().map(mirror))
    })
}

/// A tree that keeps only the least board of each class. The class of a solution is its [`Turn`].
#[derive(Clone)]
pub(crate) struct LeastBoards<T>(pub(crate) T);

impl<T: Tree<Solution = Vec<u32>>> Tree for LeastBoards<T> {
    type Choice = T::Choice;
    type Choices = T::Choices;
    type Solution = Vec<u32>;

    fn root(&self) -> Node {
        self.0.root()
    }

    #[inline(always)]
    fn choices(&mut self) -> T::Choices {
        self.0.choices()
    }

    #[inline(always)]
    fn enter(&mut self, choice: T::Choice) -> Node {
        let node = self.0.enter(choice);
        if node == Node::Solution && !is_least(&self.0.solution()) {
            self.0.leave(choice);
            return Node::Pruned;
        }
        node
    }

    #[inline(always)]
    fn leave(&mut self, choice: T::Choice) {
        self.0.leave(choice);
    }

    fn solution(&self) -> Vec<u32> {
        self.0.solution()
    }

    fn label(&self, choice: T::Choice, name: Namer<'_>) -> String {
        self.0.label(choice, name)
    }

    fn partial(&self) -> Option<Vec<u32>> {
        self.0.partial()
    }

    fn class(&self) -> usize {
        let columns = self.0.solution();
        Turn::of(columns.len(), |row| columns[row] as usize) as usize
    }

    fn unpruned(&self) -> Option<Magnitude> {
        self.0.unpruned()
    }

    fn describe(&self, choice: T::Choice, name: Namer<'_>) -> String {
        self.0.describe(choice, name)
    }

    fn objection(&self, choice: T::Choice, name: Namer<'_>) -> String {
        match self.0.clone().enter(choice) {
            Node::Pruned => self.0.objection(choice, name),
            _ => "a rotation or a reflection of this solution comes before it".into(),
        }
    }

    fn attempt(&self, choice: T::Choice) -> Option<Vec<u32>> {
        self.0.attempt(choice)
    }
}
