//! Linear constraints, rewritten into the simplest kind that says the same.

use num_integer::Integer;

use super::equal::Equal;
use super::flat::Flat;
use super::linear::Linear;
use crate::model::limits::{LARGEST, LARGEST_SUM};
use crate::model::operation::Relation;
use crate::model::var::{Literal, Var};

/// Terms of open variables, each once and without an offset, plus a constant.
struct Form {
    terms: Vec<(i64, Var)>,
    constant: i64,
}

impl Flat {
    /// The sum of each factor times its variable stands in `relation` to `number`.
    pub(crate) fn linear(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        relation: Relation,
        number: i64,
    ) {
        self.linear_iff(terms, relation, number, Literal::TRUE);
    }

    /// `condition` holds exactly when that [`linear`](Self::linear) constraint does.
    pub(crate) fn linear_iff(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        relation: Relation,
        number: i64,
        condition: Literal,
    ) {
        let form = self.form(terms.into_iter().collect(), -i128::from(number));
        let condition = self.simplest(condition);
        self.compare(form, relation, condition);
    }

    /// An equation that also removes inner values, where a small table can do that.
    pub(crate) fn equation_on_domains(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        number: i64,
    ) {
        const MOST_ROWS: usize = 1 << 11;
        const MOST_ROWS_IN_ALL: usize = 1 << 19;
        let Form { mut terms, constant } =
            self.form(terms.into_iter().collect(), -i128::from(number));
        self.linear(terms.clone(), Relation::Equal, -constant);
        let size = |var: Var| self.bounds(var).size_hint().0;
        terms.sort_by_cached_key(|&(_, var)| size(var));
        let [ref others @ .., (factor, _)] = terms[..] else { return };
        let rows = others.iter().fold(1, |rows: usize, &(_, var)| rows.saturating_mul(size(var)));
        if !(2..=3).contains(&others.len())
            || rows > MOST_ROWS
            || self.helping_rows > MOST_ROWS_IN_ALL
        {
            return;
        }
        let row = |mut number: usize| {
            let (mut row, mut rest) = (Vec::new(), -constant);
            for &(factor, var) in others {
                let value = self.bounds(var).start() + (number % size(var)) as i64;
                (number, rest) = (number / size(var), rest - factor * value);
                row.push(value);
            }
            row.push(rest / factor);
            (rest % factor == 0).then_some(row)
        };
        let cells: Vec<_> = (0..rows).filter_map(row).flatten().collect();
        self.helping_rows += cells.len() / terms.len();
        self.imply(|flat| flat.table(&Vec::from_iter(terms.iter().map(|&(_, var)| var)), &cells));
    }

    fn form(&mut self, mut terms: Vec<(i64, Var)>, mut constant: i128) -> Form {
        let mut reach = constant.abs();
        for (factor, var) in &mut terms {
            *var = self.admit(*var);
            let (low, high) = self.layout.bounds[var.index as usize];
            let (own, shift) = if low == high {
                (0, low + var.offset)
            } else {
                (low.abs().max(high.abs()), var.offset)
            };
            reach += i128::from(*factor).abs() * i128::from(own + shift.abs());
            constant += i128::from(*factor) * i128::from(shift);
            (*factor, var.offset) = (if low == high { 0 } else { *factor }, 0);
        }
        if reach >= LARGEST_SUM {
            self.refuse(format_args!("the terms of a linear constraint can add up to {reach}, and the limit is 2^62; narrow their variables"));
            return Form { terms: Vec::new(), constant: 0 };
        }
        terms.sort_by_cached_key(|&(_, var)| var.index as usize);
        let merged = terms
            .chunk_by(|a, b| a.1 == b.1)
            .map(|same| (same.iter().map(|term| term.0).sum(), same[0].1));
        Form {
            terms: merged.filter(|&(factor, _)| factor != 0).collect(),
            constant: constant as i64,
        }
    }

    /// `control` holds exactly when the form stands in `relation` to 0.
    fn compare(&mut self, Form { terms, constant }: Form, relation: Relation, control: Literal) {
        let is_equation = matches!(relation, Relation::Equal | Relation::NotEqual);
        let control = if relation == Relation::NotEqual { !control } else { control };
        let divisor = terms.iter().fold(0, |divisor, (factor, _)| divisor.gcd(factor)).max(1);
        let sign = if relation == Relation::AtLeast { -1 } else { 1 };
        let (bound, rest) = (-sign * constant).div_mod_floor(&divisor);
        let (factors, mut scope): (Vec<i64>, Vec<Var>) =
            terms.into_iter().map(|(factor, var)| (sign * factor / divisor, var)).unzip();
        match (&factors[..], is_equation) {
            (_, true) if rest != 0 => self.clause([!control]),
            ([], _) => self.clause([if bound == 0 || (bound > 0 && !is_equation) {
                control
            } else {
                !control
            }]),
            (&[factor], true) => {
                self.member_iff(scope[0], [factor * bound..=factor * bound], control)
            }
            ([1], false) => self.member_iff(scope[0], [i64::MIN..=bound], control),
            ([_], false) => self.member_iff(scope[0], [-bound..=i64::MAX], control),
            (&[factor, other], true) if factor == -other && bound.abs() <= LARGEST => {
                self.post(Equal {
                    scope: [scope[0], scope[1] + factor * bound, control.var],
                    control,
                });
            }
            _ => {
                scope.push(control.var);
                self.post(Linear { scope, factors, is_equation, bound, control });
            }
        }
    }
}
