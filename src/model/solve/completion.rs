//! A solution from elsewhere states only some variables, so a search finds the others.

use crate::error::Error;
use crate::model::{Assignment, Model, Relation, Var};
use crate::search::{Method, Outcome, Search};
use crate::verbs::checked::checked_solution;
use crate::verbs::{AnySolution, Solvable, VerbKind};

impl Model {
    /// A solution with these values, whatever its objective. If there is none, an [`Error::Invalid`]
    /// names the first constraint that cannot hold beside those before it.
    ///
    /// It is refused if a limit of `search` comes first.
    ///
    /// ```
    /// use queenside::{Search, model::Model};
    ///
    /// let mut model = Model::new();
    /// let [x, y] = [(); 2].map(|()| model.int_var(1..=9));
    /// model.label("the rule of the house");
    /// model.all_different([x, y]);
    ///
    /// let error = model.complete(&[(x, 4), (y, 4)], &Search::new()).unwrap_err();
    /// assert_eq!(error.to_string(), "the rule of the house, which is an all-different, does not hold");
    /// ```
    pub fn complete(&self, values: &[(Var, i64)], search: &Search) -> Result<Assignment, Error> {
        self.validate(VerbKind::Verify)?;
        if let Some(&(var, value)) =
            values.iter().find(|&&(var, value)| !self.bounds(var).contains(&value))
        {
            let (low, high) = self.bounds(var).into_inner();
            return Err(Error::Invalid(format!(
                "a variable from {low} to {high} cannot be {value}"
            )));
        }
        let search = search.started();
        let with_first = |count: usize| {
            let mut part = self.clone();
            part.statements.truncate(count);
            part.objective.take_if(|_| count <= self.statements.len());
            match part.solve_with(values, Method::Auto, &search)? {
                Outcome::Stopped(stop) => {
                    Err(Error::refused(format!("{stop} before the other variables were found")))
                }
                outcome => Ok(outcome.solution()),
            }
        };
        if let Some(solution) = with_first(usize::MAX)? {
            return Ok(solution);
        }
        let fewest =
            least_refuted(
                self.statements.len() + 1,
                &mut |count| Ok(with_first(count)?.is_none()),
            )?;
        Err(Error::Invalid(match fewest.checked_sub(1) {
            Some(number) if number == self.statements.len() => {
                "the objective is undefined".to_owned()
            }
            Some(number) => self.breach(number),
            None => "a variable has two values, or one that its domain lacks".to_owned(),
        }))
    }

    /// Searches for any solution with these values.
    pub(crate) fn solve_with(
        mut self,
        values: &[(Var, i64)],
        method: Method,
        search: &Search,
    ) -> Result<Outcome<Assignment>, Error> {
        self.drop_goal();
        self.start = None;
        for &(var, value) in values {
            // A value may be past the model's limit, which is no fault of the model.
            if self.bounds(var).contains(&value) {
                self.linear(vec![(1, var)], Relation::Equal, value);
            } else {
                self.clause(Vec::new());
            }
        }
        self.validate(VerbKind::Solve)?;
        Ok(checked_solution(&self, method, &search.aside())?.outcome.map(AnySolution::take))
    }
}

/// The least count below `end` that `is_refuted`, by bisection, or else `end`.
pub(crate) fn least_refuted(
    end: usize,
    is_refuted: &mut dyn FnMut(usize) -> Result<bool, Error>,
) -> Result<usize, Error> {
    let (mut low, mut high) = (0, end);
    while low < high {
        let middle = low.midpoint(high);
        if is_refuted(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(low)
}
