//! Bounds that follow from the rules, by arithmetic that knows sides without end.

use super::{Draft, LARGEST};
use crate::model::propagate::precedences::Precedences;
use crate::model::ranges::{OPEN, Ranges, Span};
use crate::model::rule::{Function, Linear, Rule, Test, Truth, Variable};
use crate::model::{Operation, Var, rule};
use crate::search::{Meter, Stop};

const MOST_SWEEPS: usize = 16;

impl Draft {
    /// Gives the loose variables their first bounds. The units of stored counts rest on just these.
    pub(super) fn derive_bounds(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if self.is_loose.contains(&true) { self.sweep(false, meter) } else { Ok(()) }
    }

    /// Narrows all variables as far as a few sweeps do.
    pub(in crate::model) fn tighten(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let mut precedences = Precedences::default();
        for (linear, sign) in self.rules.iter().flat_map(inequalities) {
            if let [(a, x), (b, y)] = linear.terms[..]
                && [a, b].iter().all(|factor| (1..LARGEST).contains(&factor.unsigned_abs().into()))
            {
                precedences
                    .add([(sign * a, x), (sign * b, y)], i128::from(sign) * i128::from(linear.rhs));
            }
        }
        if precedences.lower(&|_| 0).is_err() {
            self.variables[0].domain = Ranges::range(1, 0);
        }
        self.sweep(true, meter)
    }

    fn sweep(&mut self, is_thorough: bool, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let Self { variables, is_loose, rules, .. } = self;
        let mut deducer = Deducer { variables, is_loose, is_thorough, has_gained: true };
        for sweep in 0..MOST_SWEEPS {
            if !std::mem::take(&mut deducer.has_gained) {
                break;
            }
            // Definitions mostly come in order, or in the reverse of it.
            for place in 0..rules.len() {
                meter.poll()?;
                let rule = &rules[if sweep % 2 == 0 { place } else { rules.len() - 1 - place }];
                deducer.apply(rule);
                if is_thorough {
                    deducer.apply_more(rule);
                }
            }
        }
        Ok(())
    }
}

/// A sum with each sign for which the rule says that it is at most its right side.
fn inequalities(rule: &Rule) -> impl Iterator<Item = (&Linear, i64)> {
    let linear = if let Rule::Test(Test::Linear(linear), Truth::Always) = rule {
        Some(linear)
    } else {
        None
    };
    linear
        .into_iter()
        .flat_map(|linear| linear.relation.signs().iter().map(move |&sign| (linear, sign)))
}

struct Deducer<'a> {
    variables: &'a mut [Variable],
    is_loose: &'a [bool],
    is_thorough: bool,
    /// Whether a side has got its first bound, or in a thorough sweep a better one.
    has_gained: bool,
}

impl Deducer<'_> {
    fn apply(&mut self, rule: &Rule) {
        inequalities(rule).for_each(|(linear, sign)| self.at_most(linear, sign));
        match *rule {
            Rule::Function(Function::Element(ref array, index), result) => {
                self.narrow(index, Span::new(0, array.len() as i128 - 1));
                self.among(result, array);
            }
            Rule::Function(Function::Maximum(ref vars) | Function::Minimum(ref vars), result) => {
                self.among(result, vars)
            }
            Rule::Function(Function::Abs(x), result) => {
                self.narrow(result, Span::new(0, self.size(x)));
                self.narrow(x, Span::within(self.size(result)));
            }
            Rule::Function(Function::Operation(operation, vars), result) => {
                let [x, y] = vars.map(|var| self.size(var));
                let size = match operation {
                    Operation::Times | Operation::Power if x.max(y) == OPEN => OPEN,
                    Operation::Times => x * y,
                    Operation::Distance => x + y,
                    Operation::Remainder if y < OPEN => y,
                    Operation::Divide | Operation::Remainder => x,
                    Operation::Power => x.max(1).saturating_pow(y.min(128) as u32),
                };
                self.narrow(result, Span::within(size));
            }
            Rule::Global(ref global, ref scope) => {
                for (position, &var) in scope.iter().enumerate() {
                    self.narrow(var, global.span(position, scope.len()));
                }
            }
            Rule::Test(..) => {}
        }
    }

    fn apply_more(&mut self, rule: &Rule) {
        match *rule {
            Rule::Test(Test::Member(var, ref set), Truth::Always) => {
                let (low, high) = set.bounds().unwrap_or((1, 0));
                self.narrow(var, Span::new(low, high));
            }
            Rule::Function(ref function, result) => {
                self.narrow(result, function.span(&|var| rule::span(self.variables, var)));
                self.invert(function, self.span(result));
            }
            Rule::Global(ref global, ref scope) => {
                let (count, length) = global.indices(scope.len());
                scope[..count]
                    .iter()
                    .for_each(|&var| self.narrow(var, Span::new(0, length as i128 - 1)));
            }
            Rule::Test(..) => {}
        }
    }

    /// Bounds the operands by the result.
    fn invert(&mut self, function: &Function, result: Span) {
        let size = result.abs().high;
        match *function {
            Function::Maximum(ref vars) => {
                vars.iter().for_each(|&var| self.narrow(var, Span::new(-OPEN, result.high)))
            }
            Function::Minimum(ref vars) => {
                vars.iter().for_each(|&var| self.narrow(var, Span::new(result.low, OPEN)))
            }
            _ if size == OPEN => {}
            Function::Operation(Operation::Times, [x, y]) if x == y => {
                self.narrow(x, Span::within(size.isqrt()))
            }
            Function::Operation(Operation::Times, [x, y]) => {
                for (own, other) in [(x, y), (y, x)] {
                    let least = self.span(other).abs().low.max((!result.has(0)).into());
                    self.narrow(own, size.checked_div(least).map_or(Span::ALL, Span::within));
                }
            }
            Function::Operation(Operation::Divide, [x, y]) => {
                self.narrow(x, Span::within((size + 1).saturating_mul(self.size(y))))
            }
            Function::Operation(Operation::Power, [x, y]) => {
                if self.span(y).low >= 1 {
                    self.narrow(x, Span::within(size));
                }
                if self.span(x).abs().low >= 2 {
                    self.narrow(y, Span::new(-OPEN, size.max(1).ilog2().into()));
                }
            }
            _ => {}
        }
    }

    /// Bounds each term by the least that the others add, with both sides times `sign`.
    fn at_most(&mut self, linear: &Linear, sign: i64) {
        let sign = i128::from(sign);
        let terms = || linear.terms.iter().map(|&(weight, var)| (sign * i128::from(weight), var));
        let least = |(weight, var): (i128, Var)| {
            let end = if weight > 0 { self.span(var).low } else { self.span(var).high };
            (weight == 0 || end.abs() < OPEN).then(|| weight * end)
        };
        let leasts: Vec<_> = terms().map(least).collect();
        let endless = leasts.iter().filter(|least| least.is_none()).count();
        let slack = leasts
            .iter()
            .flatten()
            .try_fold(sign * i128::from(linear.rhs), |slack, &least| slack.checked_sub(least));
        for ((weight, var), least) in terms().zip(leasts) {
            if let Some(room) = slack.and_then(|slack| slack.checked_add(least.unwrap_or(0)))
                && weight != 0
                && endless == usize::from(least.is_none())
            {
                let values = Span::new(-OPEN, room.div_euclid(weight.abs()));
                self.narrow(var, if weight > 0 { values } else { -values });
            }
        }
    }

    fn among(&mut self, result: Var, vars: &[Var]) {
        let hull = vars.iter().map(|&var| self.span(var)).reduce(Span::hull);
        self.narrow(result, hull.unwrap_or(Span::ALL));
    }

    /// An end past the model's limit counts as none.
    fn span(&self, var: Var) -> Span {
        let Span { low, high } = rule::span(self.variables, var);
        Span {
            low: if low.abs() > LARGEST { -OPEN } else { low },
            high: if high.abs() > LARGEST { OPEN } else { high },
        }
    }

    /// The greatest absolute value.
    fn size(&self, var: Var) -> i128 {
        self.span(var).abs().high
    }

    fn narrow(&mut self, var: Var, Span { low, high }: Span) {
        if self.is_thorough || self.is_loose[var.index as usize] {
            // An end that is open stays so under any offset.
            let [low, high] = [low, high].map(|end| if end.abs() == OPEN { 2 * end } else { end });
            let before = self.span(var);
            self.variables[var.index as usize]
                .domain
                .intersect(&Ranges::range(low, high), var.offset.into());
            let after = self.span(var);
            let has_closed = |before: i128, after: i128| before.abs() == OPEN && after != before;
            self.has_gained |= (self.is_thorough && after != before)
                || has_closed(before.low, after.low)
                || has_closed(before.high, after.high);
        }
    }
}
