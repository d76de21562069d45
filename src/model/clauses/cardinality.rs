//! How many of some literals hold, as clauses.

use super::encoder::{Encoded, Encoder};
use crate::search::sat::Lit;

impl Encoder {
    /// Pairs for a few literals, and Sinz's counter for more.
    pub(crate) fn at_most_one(&mut self, mut literals: &[Lit]) -> Encoded {
        const MOST_PAIRED: usize = 6;
        let mut earlier = !self.truth;
        loop {
            let (group, rest) = literals.split_at(literals.len().min(MOST_PAIRED));
            let any = if rest.is_empty() { self.truth } else { self.sat.variable() };
            for (place, &literal) in group.iter().enumerate() {
                group[..place]
                    .iter()
                    .chain([&earlier])
                    .try_for_each(|&other| self.clause([!literal, !other]))?;
                self.clause([!literal, any])?;
            }
            if rest.is_empty() {
                return Ok(());
            }
            self.clause([!earlier, any])?;
            (literals, earlier) = (rest, any);
        }
    }

    /// There must be more than `count` literals.
    pub(crate) fn exactly(&mut self, count: usize, literals: &[Lit]) -> Encoded {
        /// More literals are counted by new variables.
        const MOST_SPELLED_OUT: usize = 7;
        if literals.len() <= MOST_SPELLED_OUT {
            let negated: Vec<Lit> = literals.iter().map(|&literal| !literal).collect();
            self.no_fewer(literals.len() - count, &negated)?;
            return self.no_fewer(count, literals);
        }
        // Sinz's sequential counter: `reached[k]` says that at least k of the literals so far hold.
        let mut reached = vec![!self.truth; count + 1];
        reached[0] = self.truth;
        for &literal in literals {
            self.clause([!reached[count], !literal])?;
            for k in (1..=count).rev() {
                let (now, before, one_short) = (self.sat.variable(), reached[k], reached[k - 1]);
                self.clause([!before, now])?;
                self.clause([!one_short, !literal, now])?;
                self.clause([!now, before, literal])?;
                self.clause([!now, one_short])?;
                reached[k] = now;
            }
        }
        self.clause([reached[count]])
    }

    /// At least `count` hold. Each way to fall short gets a clause, so the ways must be few.
    pub(crate) fn no_fewer(&mut self, count: usize, literals: &[Lit]) -> Encoded {
        self.omitting(count - 1, literals, &mut Vec::new())
    }

    /// A clause of `chosen` and `literals`, for each way to omit so many of those.
    fn omitting(&mut self, count: usize, literals: &[Lit], chosen: &mut Vec<Lit>) -> Encoded {
        if count == 0 {
            return self.clause([chosen, literals].concat());
        }
        if count == literals.len() {
            return self.clause(chosen);
        }
        chosen.push(literals[0]);
        self.omitting(count, &literals[1..], chosen)?;
        chosen.pop();
        self.omitting(count - 1, &literals[1..], chosen)
    }
}
