//! Variables that differ by a constant become one, by union-find with offsets.

use super::domain::Domain;
use super::rule::{Linear, Rule, Term, Test, Truth, Variable};
use crate::problems::model::Relation;

/// Each variable is a root plus an offset. A root is the first of its class, and has its domain.
pub(super) struct Aliases {
    links: Vec<(usize, i128)>,
    pub(super) domains: Vec<Domain>,
    /// Whether a whole class follows from others. An alias alone defines only all but one of it.
    pub(super) is_defined: Vec<bool>,
}

impl Aliases {
    /// Takes the equations `x = y + c` and `x = c` out of `rules`.
    pub(super) fn extract(variables: Vec<Variable<'_>>, rules: &mut Vec<Rule>) -> Self {
        let links = (0..variables.len()).map(|var| (var, 0)).collect();
        let parts = variables.into_iter().map(|variable| (variable.domain, variable.is_defined));
        let (domains, is_defined) = parts.unzip();
        let mut aliases = Self { links, domains, is_defined };
        rules.retain(|rule| match rule {
            Rule::Test(Test::Linear(linear), Truth::Always) => {
                !difference(linear).is_some_and(|(x, y, gap)| aliases.join(x, y, gap))
            }
            _ => true,
        });
        for var in 0..aliases.links.len() {
            let (root, offset) = aliases.find(var);
            aliases.links[var] = (root, offset);
            if root != var {
                let own = std::mem::replace(&mut aliases.domains[var], Domain::range(1, 0));
                aliases.domains[root].intersect(&own, offset);
                aliases.is_defined[root] &= aliases.is_defined[var];
            }
        }
        aliases
    }

    /// The root of a term, and what the term adds to it.
    pub(super) fn resolve(&self, term: Term) -> (usize, i128) {
        let (root, offset) = self.links[term.var];
        (root, offset + i128::from(term.offset))
    }

    pub(super) fn is_root(&self, var: usize) -> bool {
        self.links[var].0 == var
    }

    /// It halves the path that it walks.
    fn find(&mut self, mut var: usize) -> (usize, i128) {
        let mut total = 0;
        while !self.is_root(var) {
            let (parent, first) = self.links[var];
            let (grandparent, second) = self.links[parent];
            self.links[var] = (grandparent, first + second);
            (var, total) = (grandparent, total + first + second);
        }
        (var, total)
    }

    /// Makes `x - y = gap` hold, unless that contradicts earlier equations.
    fn join(&mut self, x: usize, y: usize, gap: i128) -> bool {
        let ((x, above_x), (y, above_y)) = (self.find(x), self.find(y));
        let gap = gap - above_x + above_y;
        if x > y {
            self.links[x] = (y, gap);
        } else if y > x {
            self.links[y] = (x, -gap);
        }
        x != y || gap == 0
    }
}

/// The equation as `x - y = gap`, where either may be variable 0.
fn difference(linear: &Linear) -> Option<(usize, usize, i128)> {
    let (mut x, mut y, mut gap) = (0, 0, i128::from(linear.rhs));
    for &(weight, term) in &linear.terms {
        gap -= i128::from(weight) * i128::from(term.offset);
        match weight {
            _ if term.var == 0 => {}
            1 if x == 0 => x = term.var,
            -1 if y == 0 => y = term.var,
            _ => return None,
        }
    }
    (linear.relation == Relation::Equal && i64::try_from(gap).is_ok()).then_some((x, y, gap))
}
