//! Seeded random models without bounds, against brute force near 0.

use super::{Draft, Guess};
use crate::model::ranges::{OPEN, Ranges};
use crate::model::rule::Variable;
use crate::model::{Condition, Expr, Model, Var};
use crate::search::Meter;
use crate::{Outcome, Rng, Search};

const NEAR: i64 = 7;

fn unbounded(seed: u64) -> Model {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let open = Variable { domain: Ranges::range(-OPEN, OPEN), is_defined: false };
    model.variables.extend([open.clone(), open]);
    let vars = [Var::nth(0), Var::nth(1), model.int_var(-2..=2)];
    let mut test = || {
        let [x, y, z] = [(); 3].map(|()| rng.pick(&vars) + rng.pick(&[0, 0, 1, -2]));
        let [a, b, c] = [(); 3].map(|()| rng.below(9) as i64 - 4);
        let left: Expr = match rng.below(12) {
            0 => x * y,
            1 => x / y,
            2 => x % y,
            3 => x.abs().pow(y),
            4 => Expr::maximum([x, y]),
            5 => Expr::minimum([x, y]),
            6 => Expr::element([x, y], z),
            7 | 8 => x.into(),
            _ => a * x + b * y,
        };
        match rng.below(6) {
            0 => left.equals(z),
            1 => left.differs_from(c),
            2 => left.at_most(c),
            3 => left.at_least(c),
            _ => left.among([c..=c + 3, a..=a]),
        }
    };
    model.add(test());
    model.add(Condition::any([test(), !test() & test()]));
    for &var in &vars[..2] {
        let [a, b] = [(); 2].map(|()| rng.below(9) as i64 - 4);
        let ways = [
            (2 * var).equals(a),
            (var + vars[2]).at_least(a) & var.at_most(b),
            var.among([b..=b + 2]),
        ];
        model.add(
            Condition::any(ways.into_iter().filter(|_| rng.below(4) > 0)) | (rng.below(6) == 0),
        );
    }
    model
}

#[test]
fn no_solution_escapes_the_bounds_or_the_relaxation() {
    let (search, mut proofs) = (Search::new().threads(1).max_nodes(2000), 0);
    for seed in 0..1000 {
        let (model, meter) = (unbounded(seed), &mut Meter::new(&search));
        let mut draft = Draft::new(&model, meter).unwrap();
        draft.tighten(meter).unwrap();
        let mut guess = Guess(vec![[(-5, 5), (-40, 40)][seed as usize % 2]; draft.variables.len()]);
        draft.views.iter().for_each(|view| guess.0[view.index as usize] = (-5, 5));
        let relaxed = crate::solve(&draft.outside(&guess), &search).unwrap();
        let is_confined = relaxed.outcome == Outcome::NoSolution;
        let near = || -NEAR..=NEAR;
        let all =
            near().flat_map(|x| near().flat_map(move |y| (-2..=2).map(move |z| [0, x, y, z])));
        for values in all.filter(|values| model.violation(values).is_none()) {
            for (view, value) in draft.views.iter().zip(values) {
                let own = value - view.offset;
                assert!(
                    draft.variables[view.index as usize].domain.contains(own.into()),
                    "seed {seed}"
                );
                assert!(own.abs() <= 5 || !is_confined, "seed {seed}");
            }
            proofs += u32::from(is_confined);
        }
    }
    assert!(proofs > 20, "{proofs}");
}
