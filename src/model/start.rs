//! The values that a search begins from, and how far a solution is from some values.

use super::{Assignment, Condition, Expr, Model, Var};

impl Model {
    /// Makes [`solve`](crate::solve) begin from these values, in place of any earlier start. They may be only some, and
    /// need not be a solution. An `&Assignment` of this model, or of an earlier state of it, gives all of its own.
    ///
    /// ```
    /// use queenside::{Search, model::Model};
    ///
    /// let mut model = Model::new();
    /// let slots = model.int_vars(5, 0..=9);
    /// model.all_different(slots.clone());
    /// let old = queenside::solve(&model, &Search::new())?.solution().unwrap();
    ///
    /// model.add(slots[2].differs_from(old.value(slots[2])));
    /// model.start(&old);
    /// assert_eq!(queenside::solve(&model, &Search::new().fewest_changes())?.changes, Some(1));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn start(&mut self, values: impl IntoIterator<Item = (Var, i64)>) {
        let values: Vec<_> = values.into_iter().collect();
        if values.iter().any(|(var, _)| var.index as usize >= self.variables.len()) {
            return self
                .refuse("the start belongs to another model, which has more variables".into());
        }
        self.start = Some(values.into());
    }

    /// The start, if it has every variable and is a solution.
    pub(super) fn valid_start(&self) -> Option<Assignment> {
        let mut values = vec![None; self.variables.len()];
        for &(var, value) in self.start.as_deref()? {
            values[var.index as usize] = value.checked_sub(var.offset);
        }
        values[0] = Some(0);
        let values: Vec<_> = values.into_iter().collect::<Option<_>>()?;
        self.violation(&values).is_none().then(|| Assignment { values, shown: self.shown.clone() })
    }

    /// The values of the start whose change counts: where outputs are not named, none that only follows from others.
    pub(super) fn counted_start(&self) -> impl Iterator<Item = (Var, i64)> {
        let values = self.start.as_deref().unwrap_or_default().iter().copied();
        values.filter(|(var, _)| {
            self.shown.is_some() || !self.variables[var.index as usize].is_defined
        })
    }

    /// The values that tell a solution from others.
    pub(super) fn telling(&self, solution: &Assignment) -> Vec<(Var, i64)> {
        let indices = match &self.shown {
            Some(shown) => shown.to_vec(),
            None => {
                (0..).zip(&self.variables).filter(|(_, it)| !it.is_defined).map(|it| it.0).collect()
            }
        };
        let vars = indices.into_iter().map(Var::plain).filter(|&var| self.occurs(var, solution));
        vars.map(|var| (var, solution.value(var))).collect()
    }

    /// An optional value that is absent has changed by its flag alone.
    pub(super) fn occurs(&self, var: Var, solution: &Assignment) -> bool {
        self.occurrences.get(&var.index).is_none_or(|&flag| solution.value(flag) != 0)
    }

    /// How many of these values a solution lacks.
    pub(crate) fn distance(&self, values: impl IntoIterator<Item = (Var, i64)>) -> Expr {
        let is_changed = |(var, value): (Var, i64)| {
            let is_possible = self.bounds(var).contains(&value);
            let differs = if is_possible { var.differs_from(value) } else { Condition::from(true) };
            match self.occurrences.get(&var.index) {
                Some(flag) => differs & flag.equals(1),
                None => differs,
            }
        };
        values.into_iter().map(is_changed).sum()
    }
}
