//! Arithmetic for clause learning: as sums where it is linear, as clauses where it is small, and else by its bounds.

use super::Arithmetic;
use crate::model::learning::formula::{Encoded, Explained, Formula};
use crate::model::learning::rules::Tier;
use crate::model::operation::Operation;
use crate::model::propagate::reasoning::{Atom, Bounds, Reasoner, Signed};
use crate::model::propagate::store::Pruned;
use crate::model::var::Var;

/// The most pairs of operands that get a clause each.
const MOST_PAIRS: u64 = 1 << 10;

impl Explained for Arithmetic {
    fn encode(&self, formula: &mut Formula<'_>) -> Encoded {
        let [x, y, z] = self.scope.map(Signed::from);
        let ((x_low, x_high), (y_low, y_high)) = (formula.range(x), formula.range(y));
        let sizes = self.scope.map(|var| formula.root.size(var));
        match self.operation {
            Operation::Distance => {
                let is_above = formula.flag();
                for (condition, [a, b]) in [(is_above, [x, y]), (!is_above, [y, x])] {
                    formula.at_most(Atom::TRUE, [(1, a), (-1, b), (-1, z)], 0)?;
                    formula.at_most(condition, [(1, z), (-1, a), (1, b)], 0)?;
                    formula.at_most(
                        condition,
                        [(-1, a), (1, b)],
                        -i64::from(condition != is_above),
                    )?;
                }
                formula.rule_on(self.clone(), Tier::Optional, &self.scope)
            }
            Operation::Times if sizes[0].min(sizes[1]) <= 2 => {
                let [few, other] = if sizes[0] <= sizes[1] { [0, 1] } else { [1, 0] };
                for value in formula.values(self.scope[few])? {
                    let condition = formula.equals(self.scope[few], value)?;
                    formula.exactly(condition, [(value, self.scope[other].into()), (-1, z)], 0)?;
                }
                self.envelope(formula)
            }
            Operation::Times if x_low >= 0 && y_low >= 0 => self.envelope(formula),
            _ if sizes[0].saturating_mul(sizes[1]) <= MOST_PAIRS => self.spell_out(formula),
            Operation::Divide | Operation::Remainder
                if x_low >= 0 && y_low > 0 && y_low == y_high =>
            {
                let [quotient, rest] = match self.operation {
                    Operation::Divide => [z, formula.variable(0, y_low - 1)],
                    _ => [formula.variable(x_low / y_low, x_high / y_low), z],
                };
                formula.exactly(Atom::TRUE, [(y_low, quotient), (1, rest), (-1, x)], 0)
            }
            _ => formula.rule_on(self.clone(), Tier::Cheap, &self.scope),
        }
    }
}

impl Arithmetic {
    /// A product by its bounds, and for the relaxation McCormick's planes through the corners.
    fn envelope(&self, formula: &mut Formula<'_>) -> Encoded {
        let [x, y, z] = self.scope.map(Signed::from);
        let ((a, b), (c, d)) = (formula.range(x), formula.range(y));
        for (sign, p, q) in [(1, a, c), (1, b, d), (-1, a, d), (-1, b, c)] {
            if let Some(bound) = p.checked_mul(sign * q) {
                formula.relax([(sign * q, x), (sign * p, y), (-sign, z)], bound, false);
            }
        }
        match a >= 0 && c >= 0 {
            true => formula.rule_on(Product(self.scope), Tier::Cheap, &self.scope),
            false => formula.rule_on(self.clone(), Tier::Cheap, &self.scope),
        }
    }

    fn spell_out(&self, formula: &mut Formula<'_>) -> Encoded {
        let [x, y, z] = self.scope;
        let (xs, ys) = (formula.values(x)?, formula.values(y)?);
        for (&a, &b) in xs.iter().flat_map(|a| ys.iter().map(move |b| (a, b))) {
            let follows =
                self.operation.apply(a, b).map_or(Ok(Atom::FALSE), |c| formula.equals(z, c))?;
            let (a, b) = (formula.equals(x, a)?, formula.equals(y, b)?);
            formula.plain_clause([!a, !b, follows])?;
        }
        formula.rule_on(self.clone(), Tier::Optional, &self.scope)
    }
}

/// The range of the result, and of each operand, because of all the bounds of the three.
impl Reasoner for Arithmetic {
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        bounds.spend(150)?;
        let ranges = self.scope.map(|var| (bounds.low(var), bounds.high(var)));
        let ends = self.scope.map(|var| bounds.ends(var));
        let mut narrow = |place: usize, (low, high): (i64, i64), because_of: &[[Atom; 2]]| {
            let own = Signed::from(self.scope[place]);
            let (low, high) = (low.min(ranges[place].1 + 1), high.max(ranges[place].0 - 1));
            [own.at_least(low), own.at_most(high)].into_iter().try_for_each(|atom| {
                bounds.deduce(atom, |_, because| because.extend(because_of.as_flattened()))
            })
        };
        narrow(2, self.image(ranges[0], ranges[1]), &ends[..2])?;
        (0..2).try_for_each(|operand| narrow(operand, self.trimmed(operand, ranges), &ends))
    }
}

/// The last is the product of the others, which are not negative.
struct Product([Var; 3]);

impl Reasoner for Product {
    fn reason(&self, bounds: &mut impl Bounds) -> Pruned {
        let [x, y, z] = self.0.map(Signed::from);
        bounds.spend(30)?;
        let past = bounds.high(z) + 1;
        let least = bounds.low(x).saturating_mul(bounds.low(y)).min(past);
        deduce(bounds, z.at_least(least), [x, y])?;
        let most = bounds.high(x).saturating_mul(bounds.high(y)).min(past);
        deduce(bounds, z.at_most(most), [-x, -y])?;
        for (own, other) in [(x, y), (y, x)] {
            if let Some(most) = bounds.high(z).checked_div(bounds.low(other)) {
                deduce(bounds, own.at_most(most), [-z, other])?;
            }
            if bounds.low(z) > 0 && bounds.high(other) > 0 {
                let least = (bounds.low(z) - 1) / bounds.high(other) + 1;
                deduce(bounds, own.at_least(least), [z, -other])?;
            }
        }
        Ok(())
    }
}

/// An atom follows from the lower bounds of two terms.
fn deduce(bounds: &mut impl Bounds, atom: Atom, terms: [Signed; 2]) -> Pruned {
    bounds.deduce(atom, |bounds, because| because.extend(terms.map(|term| bounds.lower_end(term))))
}
