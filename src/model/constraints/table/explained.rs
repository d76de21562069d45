//! A table as clauses: each row has a flag, and each value needs one of its rows.

use super::CompactTable;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::propagate::reasoning::Atom;

impl Explained for CompactTable {
    fn name_values(&self, formula: &mut Formula<'_>) -> Encoded {
        formula.nominate(&self.scope)
    }

    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        formula.make(self.rows.len())?;
        let fits = |row: &&Vec<i64>| {
            row.iter().zip(&self.scope).all(|(&cell, &var)| formula.root.contains(var, cell))
        };
        let mut rows: Vec<&[i64]> = self.rows.iter().filter(fits).map(Vec::as_slice).collect();
        if formula.tuples(&self.scope) <= 3 * rows.len() as u64 / 2 {
            return formula.forbid(&self.scope, &|own| rows.binary_search(&own).is_err());
        }
        // Rows that differ only in the last column but one share a flag, as do the symbols of one move of an automaton.
        let shared = self.scope.len().saturating_sub(2);
        let key = |row: &'_ [i64]| row[row.len() - 1];
        rows.sort_by(|a, b| (&a[..shared], key(a)).cmp(&(&b[..shared], key(b))));
        let groups = rows.chunk_by(|a, b| a[..shared] == b[..shared] && key(a) == key(b));
        let mut supports = vec![Vec::new(); self.entries.len()];
        for group in groups {
            let last = formula.equals(self.scope[self.scope.len() - 1], key(group[0]))?;
            let flag = if shared == 0 { last } else { formula.flag() };
            for (column, &var) in self.scope.iter().enumerate() {
                let mut clause = vec![!flag];
                for row in if column == shared { group } else { &group[..1] } {
                    clause.push(formula.equals(var, row[column])?);
                    supports[self.place(column, row[column]).expect("a row's own value")]
                        .push(flag);
                }
                formula.plain_clause(clause)?;
            }
        }
        for (column, &var) in self.scope.iter().enumerate() {
            let mut values = Vec::new();
            for place in self.column(column).filter(|&place| !supports[place].is_empty()) {
                let value = *values.push_mut(self.entries[place].value);
                let lacks: Atom = !formula.equals(var, value)?;
                formula.plain_clause([&supports[place][..], &[lacks]].concat())?;
            }
            formula.among(var, &values)?;
        }
        Ok(())
    }
}
