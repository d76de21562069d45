//! A deterministic automaton accepts a word.
//!
//! It is unrolled into the smallest diagram of the words that the variables' bounds allow (Pesant; Bryant). Each layer
//! is a table of a state, a symbol and the next state, and together they leave only values that are in some such word.

use std::collections::HashMap;

use super::definition::{Definition, Plain};
use super::flat::Flat;
use crate::model::ranges::Span;
use crate::model::var::Var;

const MOST_MOVES: usize = 30_000_000;
/// Its states, times the symbols from the least to the greatest.
const LARGEST_TABLE: u128 = 10_000_000;

/// Its scope is the word. States and symbols count from 0.
pub(crate) struct Regular {
    /// For each state and symbol, the next state if there is one. There is at least one symbol.
    pub(crate) moves: Vec<Vec<Option<usize>>>,
    pub(crate) start: usize,
    pub(crate) accepts: Vec<bool>,
}

impl Regular {
    /// The automaton of moves from a state by a symbol to a state, and the symbol that is 0 to it.
    pub(crate) fn of(
        moves: &[(usize, i64, usize)],
        start: usize,
        accepting: &[usize],
    ) -> Result<(Self, i64), String> {
        let symbols = || moves.iter().map(|&(_, symbol, _)| symbol);
        let (least, greatest) = symbols().min().zip(symbols().max()).unwrap_or_default();
        let states =
            moves.iter().flat_map(|&(from, _, to)| [from, to]).chain(accepting.iter().copied());
        let (last, span) = (states.fold(start, usize::max), greatest.abs_diff(least));
        if (last as u128 + 1).saturating_mul(u128::from(span) + 1) > LARGEST_TABLE {
            return Err(
                "an automaton's states times the span of its symbols pass the limit of 10 million"
                    .into(),
            );
        }
        let mut own = Self {
            moves: vec![vec![None; span as usize + 1]; last + 1],
            start,
            accepts: vec![false; last + 1],
        };
        accepting.iter().for_each(|&state| own.accepts[state] = true);
        for &(from, symbol, to) in moves {
            if own.moves[from][symbol.abs_diff(least) as usize]
                .replace(to)
                .is_some_and(|other| other != to)
            {
                return Err(format!(
                    "an automaton has two moves from one state by the symbol {symbol}"
                ));
            }
        }
        Ok((own, least))
    }

    fn moves_from(
        &self,
        state: usize,
        symbol: Var,
        flat: &Flat,
    ) -> impl Iterator<Item = (i64, usize)> {
        let symbols = flat.bounds(symbol);
        let moves = (0..).zip(&self.moves[state]).filter(move |(own, _)| symbols.contains(own));
        moves.filter_map(|(own, next)| Some((own, (*next)?)))
    }
}

impl Definition for Regular {
    fn name(&self) -> &'static str {
        "a regular"
    }

    fn holds(&self, own: &[i64]) -> bool {
        let step =
            |state: usize, &symbol: &i64| *self.moves[state].get(usize::try_from(symbol).ok()?)?;
        own.iter().try_fold(self.start, step).is_some_and(|last| self.accepts[last])
    }

    fn post(&self, Plain { scope, .. }: Plain, flat: &mut Flat) {
        let (mut layers, mut unrolled) = (vec![vec![self.start]], 0);
        for (place, &symbol) in scope.iter().enumerate() {
            let moves =
                layers[place].iter().flat_map(|&state| self.moves_from(state, symbol, flat));
            let mut reached: Vec<usize> = moves.map(|(_, next)| next).collect();
            unrolled += reached.len();
            if unrolled > MOST_MOVES {
                flat.refuse(
                    "a regular has over 30 million moves along its word, which is the limit",
                );
            }
            if !flat.may_go_on() {
                return;
            }
            reached.sort_unstable();
            reached.dedup();
            layers.push(reached);
        }
        // From the end, states that accept the same rests of a word become one.
        let mut classes: Vec<_> = self.accepts.iter().map(|accepts| accepts.then_some(0)).collect();
        let mut tables = Vec::new();
        for (&symbol, states) in scope.iter().zip(&layers).rev() {
            if !flat.may_go_on() {
                return;
            }
            let (mut known, mut cells) = (HashMap::new(), Vec::new());
            let mut earlier = vec![None; classes.len()];
            for &state in states {
                let moves = self.moves_from(state, symbol, flat);
                let row: Vec<_> =
                    moves.filter_map(|(own, next)| Some((own, classes[next]?))).collect();
                let class = known.len() as i64;
                earlier[state] = (!row.is_empty()).then(|| {
                    *known.entry(row).or_insert_with_key(|row| {
                        cells.extend(row.iter().flat_map(|&(own, next)| [class, own, next]));
                        class
                    })
                });
            }
            classes = earlier;
            tables.push((known.len() as i64, cells));
        }
        if classes[self.start].is_none() {
            return flat.clause([]);
        }
        let mut state = Var::from(0);
        for symbol in scope {
            let Some((_, cells)) = tables.pop().filter(|_| flat.may_go_on()) else { break };
            let next = flat.int_var(0..=tables.last().map_or(0, |(count, _)| count - 1));
            flat.define(next);
            flat.table(&[state, symbol, next], &cells);
            state = next;
        }
    }

    fn span(&self, _position: usize, _arity: usize) -> Span {
        Span::new(0, self.moves[0].len() as i128 - 1)
    }
}
