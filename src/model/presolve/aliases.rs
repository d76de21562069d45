//! Variables that differ by a constant become one, by union-find with offsets.

use crate::model::ranges::{Ranges, saturated};
use crate::model::rule::{Linear, Rule, Test, Truth, Variable};
use crate::model::{Relation, Var};

/// Takes the equations `x = y + c` and `x = c` out of `rules`. It gives the variables that are left
/// and not fixed, in their order, and what each of the old ones has become.
pub(super) fn merge(
    mut variables: Vec<Variable>,
    rules: &mut Vec<Rule>,
) -> (Vec<Variable>, Vec<Var>) {
    let mut aliases = Aliases { links: (0..variables.len()).map(|var| (var, 0)).collect() };
    rules.retain(|rule| match rule {
        Rule::Test(Test::Linear(linear), Truth::Always) => {
            !difference(linear).is_some_and(|(x, y, gap)| aliases.join(x, y, gap))
        }
        _ => true,
    });
    let links: Vec<_> = (0..variables.len()).map(|var| aliases.find(var)).collect();
    for (var, &(root, offset)) in links.iter().enumerate().filter(|&(var, link)| link.0 != var) {
        let own = std::mem::replace(&mut variables[var].domain, Ranges::range(1, 0));
        variables[root].domain.intersect(&own, offset);
        // An alias alone defines only all but one of its class.
        variables[root].is_defined &= variables[var].is_defined;
    }
    let (mut left, mut views) = (Vec::new(), Vec::<Var>::with_capacity(links.len()));
    for (variable, (root, offset)) in variables.into_iter().zip(links) {
        views.push(match variable.domain.bounds() {
            _ if root != views.len() => views[root] + saturated(offset),
            Some((low, high)) if low == high && root != 0 => Var::from(saturated(low)),
            _ => {
                left.push(variable);
                Var::plain(left.len() as u32 - 1)
            }
        });
    }
    (left, views)
}

/// Each variable is a root plus an offset. A root is the first of its class.
struct Aliases {
    links: Vec<(usize, i128)>,
}

impl Aliases {
    /// It halves the path that it walks.
    fn find(&mut self, mut var: usize) -> (usize, i128) {
        let mut total = 0;
        while self.links[var].0 != var {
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
        gap = gap.checked_sub(i128::from(weight) * i128::from(term.offset))?;
        match weight {
            _ if term.index == 0 => {}
            1 if x == 0 => x = term.index as usize,
            -1 if y == 0 => y = term.index as usize,
            _ => return None,
        }
    }
    (linear.relation == Relation::Equal && i64::try_from(gap).is_ok()).then_some((x, y, gap))
}
