//! A board as a model: the column of each row's queen.

use std::borrow::Cow;

use super::Queens;
use crate::model::{Assignment, Expr, Model, Var};
use crate::problems::queens::completion::Diagonal;
use crate::problems::queens::min_conflicts::Start;
use crate::problems::queens::variants::Rules;
use crate::problems::queens::{Board, EMPTY, Square};
use crate::problems::restated::Restated;
use crate::search::{Halt, Meter, Method};
use crate::verbs::Answer;

/// What the model takes for each row.
const BYTES_EACH: u64 = 2000;

fn values(columns: &[u32]) -> impl Iterator<Item = (Var, i64)> {
    let placed = (0..).zip(columns).filter(|&(_, &column)| column != EMPTY);
    placed.map(|(row, &column)| (Var::nth(row), column.into()))
}

impl Restated for Queens {
    fn origin(&self) -> Option<Cow<'_, [u32]>> {
        if let Start::Board(columns) = &self.start { Some(columns[..].into()) } else { None }
    }

    fn mended(&self, method: Method, meter: &mut Meter<'_>) -> Result<Answer<Vec<u32>>, Halt> {
        Ok(self.solve_natively(method, meter)?.map(Board::into_vec))
    }

    fn model(&self, hint: &[u32]) -> Result<Model, Halt> {
        if self.rules != Rules::Plain {
            return Err(Halt::refused(
                "a torus and no three in line take no start, and have no alternatives",
            ));
        }
        self.require_memory(BYTES_EACH * u64::from(self.n), Method::Auto)?;
        let (mut model, last) = (Model::new(), i64::from(self.n) - 1);
        let queens = model.int_vars(self.n as usize, 0..=last);
        let place = |square: &Square| (queens[square.row as usize], i64::from(square.column));
        self.constraints
            .given()
            .iter()
            .map(place)
            .for_each(|(queen, column)| model.add(queen.equals(column)));
        self.constraints
            .blocked()
            .iter()
            .map(place)
            .for_each(|(queen, column)| model.add(queen.differs_from(column)));
        // An excluded diagonal is as one that has a queen.
        let mut lines = [0, 1, -1]
            .map(|slope| Vec::from_iter((0..).zip(&queens).map(|(row, &it)| it + slope * row)));
        for &diagonal in self.constraints.excluded() {
            match diagonal {
                Diagonal::Rising(number) => lines[1].push(i64::from(number).into()),
                Diagonal::Falling(number) => lines[2].push((last - i64::from(number)).into()),
            }
        }
        lines.into_iter().for_each(|lines| model.all_different(lines));
        model.start(values(hint));
        Ok(model)
    }

    fn read(&self, solution: &Assignment) -> Vec<u32> {
        solution.values().iter().map(|&column| column as u32).collect()
    }

    fn distance(&self, start: &[u32], model: &Model) -> Expr {
        // On a large board, propagation would not see that a queen on a blocked square must move.
        let mut start = start.to_vec();
        for &Square { row, column } in self.constraints.blocked() {
            start
                .get_mut(row as usize)
                .filter(|own| **own == column)
                .into_iter()
                .for_each(|own| *own = self.n);
        }
        model.distance(values(&start))
    }
}
