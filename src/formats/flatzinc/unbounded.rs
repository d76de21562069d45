//! Bounds for the variables that a file leaves without, from their constraints where those give any.

use super::aliases::Aliases;
use super::domain::{Domain, LARGEST, OPEN};
use super::rule::{Linear, Rule, Term, Test, Truth};
use crate::problems::model::{Operation, Relation};

/// How far a side without a bound reaches.
const ASSUMED: i128 = i32::MAX as i128;
const MOST_SWEEPS: usize = 16;

/// The least and the greatest value. An end past the model's limit counts as none.
type Span = (Option<i128>, Option<i128>);

/// Gives every root a domain within the model's limit, and lists those whose domain is a guess.
pub(super) fn close(aliases: &mut Aliases, rules: &[Rule]) -> Vec<usize> {
    let is_open = |domain: &Domain| {
        domain.bounds().is_some_and(|(low, high)| low < -LARGEST || high > LARGEST)
    };
    let was_open: Vec<bool> = aliases.domains.iter().map(is_open).collect();
    let mut deducer =
        Deducer { aliases, was_open: &was_open, has_closed: was_open.contains(&true) };
    for sweep in 0..MOST_SWEEPS {
        if !std::mem::take(&mut deducer.has_closed) {
            break;
        }
        // Definitions mostly come in order, or in the reverse of it.
        for place in 0..rules.len() {
            deducer.apply(&rules[if sweep % 2 == 0 { place } else { rules.len() - 1 - place }]);
        }
    }
    let mut guessed = Vec::new();
    for (var, domain) in aliases.domains.iter_mut().enumerate() {
        let Some((low, high)) = domain.bounds().filter(|_| is_open(domain)) else { continue };
        // A domain that lies wholly past the limit stays there, for the model to refuse.
        let reach = |end: i128, other: i128| {
            if end > OPEN / 2 { (other.max(0) + ASSUMED).min(LARGEST) } else { LARGEST }.max(other)
        };
        domain.intersect(&Domain::range(-reach(-low, -high), reach(high, low)), 0);
        guessed.push(var);
    }
    guessed
}

struct Deducer<'a> {
    aliases: &'a mut Aliases,
    was_open: &'a [bool],
    /// Whether a side has got its first bound.
    has_closed: bool,
}

impl Deducer<'_> {
    fn apply(&mut self, rule: &Rule) {
        match rule {
            Rule::Test(Test::Linear(linear), Truth::Always)
                if linear.relation != Relation::NotEqual =>
            {
                self.at_most(linear, 1);
                if linear.relation == Relation::Equal {
                    self.at_most(linear, -1);
                }
            }
            Rule::Element { index, array, result } => {
                self.narrow(*index, (Some(1), Some(array.len() as i128)));
                self.among(*result, array);
            }
            Rule::Maximum(terms, result) | Rule::Minimum(terms, result) => {
                self.among(*result, terms)
            }
            Rule::Abs(x, result) => {
                self.narrow(*result, (Some(0), self.size(*x)));
                self.within(*x, self.size(*result));
            }
            Rule::Operation(operation, [x, y, result]) => {
                let (x, y) = (self.size(*x), self.size(*y));
                let power = |(x, y): (i128, i128)| x.max(1).checked_pow(y.try_into().ok()?);
                let size = match operation {
                    Operation::Times => x.zip(y).map(|(x, y)| x * y),
                    Operation::Distance => x.zip(y).map(|(x, y)| x + y),
                    Operation::Divide => x,
                    Operation::Remainder => y.or(x),
                    Operation::Power => x.zip(y).and_then(power),
                };
                self.within(*result, size);
            }
            Rule::Table { vars, rows } => {
                for (place, &var) in vars.iter().enumerate() {
                    let column =
                        || rows.iter().skip(place).step_by(vars.len()).map(|&value| value.into());
                    self.narrow(var, (column().min(), column().max()));
                }
            }
            Rule::Cardinality { vars, counts, .. } => {
                counts
                    .iter()
                    .for_each(|&count| self.narrow(count, (Some(0), Some(vars.len() as i128))));
            }
            Rule::BinPacking { loads, weights, .. } => {
                let total = weights.iter().map(|&weight| i128::from(weight.abs())).sum();
                loads.iter().for_each(|&load| self.within(load, Some(total)));
            }
            _ => {}
        }
    }

    /// Bounds each term by the least that the others add, with both sides times `sign`.
    fn at_most(&mut self, linear: &Linear, sign: i128) {
        let terms = || linear.terms.iter().map(|&(weight, term)| (sign * i128::from(weight), term));
        let least = |(weight, term): (i128, Term)| match self.span(term) {
            _ if weight == 0 => Some(0),
            (low, high) => if weight > 0 { low } else { high }.map(|end| weight * end),
        };
        let leasts: Vec<_> = terms().map(least).collect();
        let endless = leasts.iter().filter(|least| least.is_none()).count();
        let slack = sign * i128::from(linear.rhs) - leasts.iter().flatten().sum::<i128>();
        for ((weight, term), least) in terms().zip(leasts) {
            if weight != 0 && endless == usize::from(least.is_none()) {
                let end = (slack + least.unwrap_or(0)).div_euclid(weight.abs());
                self.narrow(term, if weight > 0 { (None, Some(end)) } else { (Some(-end), None) });
            }
        }
    }

    fn among(&mut self, result: Term, terms: &[Term]) {
        if self.was_open[self.aliases.resolve(result).0] {
            let hull =
                terms.iter().map(|&term| self.span(term)).reduce(|(low, high), (from, to)| {
                    (low.min(from), high.zip(to).map(|(high, to)| high.max(to)))
                });
            self.narrow(result, hull.unwrap_or_default());
        }
    }

    fn span(&self, term: Term) -> Span {
        let (root, offset) = self.aliases.resolve(term);
        let (low, high) = self.aliases.domains[root].bounds().unwrap_or_default();
        let [low, high] =
            [low, high].map(|end| Some(end + offset).filter(|end| end.abs() <= LARGEST));
        (low, high)
    }

    /// The greatest absolute value.
    fn size(&self, term: Term) -> Option<i128> {
        let (low, high) = self.span(term);
        Some(low?.abs().max(high?.abs()))
    }

    fn within(&mut self, term: Term, size: Option<i128>) {
        self.narrow(term, (size.map(|size| -size), size));
    }

    fn narrow(&mut self, term: Term, (low, high): Span) {
        let (root, offset) = self.aliases.resolve(term);
        if self.was_open[root] {
            let before = self.span(term);
            let [low, high] =
                [low.unwrap_or(-OPEN), high.unwrap_or(OPEN)].map(|end| end.clamp(-OPEN, OPEN));
            self.aliases.domains[root].intersect(&Domain::range(low, high), offset);
            let after = self.span(term);
            self.has_closed |= (before.0.is_none() && after.0.is_some())
                || (before.1.is_none() && after.1.is_some());
        }
    }
}
