//! Variables without bounds, whose answers lie outside any first guess.

use super::read;
use crate::formats::io::Text;
use crate::model::Model;
use crate::{Outcome, Search, Stop};

fn model(file: &str) -> Model {
    read(&Text::new("m.fzn", format!("var int: x :: output_var; {file};"))).unwrap().value.model
}

const EITHER: &str = "var bool: a; var bool: b; constraint bool_clause([a, b], []);
    constraint int_eq_reif(x, 3000000000, a); constraint int_eq_reif(x, 4000000000, b);";

#[test]
fn an_optimum_is_proved_wherever_it_lies() {
    for (file, optimum) in [
        (&*format!("{EITHER} solve minimize x"), 3_000_000_000),
        (&format!("{EITHER} solve maximize x"), 4_000_000_000),
        (
            "var int: y; var int: z; var 1..2: i; constraint array_var_int_element(i, [y, z], x);
            constraint int_abs(y, 5000000000); constraint int_max(z, z, -6000000000); solve minimize x",
            -6_000_000_000,
        ),
        (
            "var int: y; var bool: a; var bool: b; constraint bool_clause([a, b], []);
            constraint int_eq_reif(y, 3, a); constraint int_eq_reif(y, -5, b);
            constraint int_times(y, y, x); solve maximize x",
            25,
        ),
        (
            "var 70000..80000: w; var int: h; constraint int_le(70000, h);
            constraint int_times(w, h, x); solve minimize x",
            4_900_000_000,
        ),
        (
            "var int: y; var bool: a; var bool: b; constraint bool_clause([a, b], []);
            constraint int_le_reif(y, 9, a); constraint int_le_reif(y, 7000000000, b);
            constraint int_lin_le([1, -2], [x, y], 0); solve maximize x",
            14_000_000_000,
        ),
        (
            "var int: y; constraint int_le(7, x);
            constraint int_lin_le([1, -9000000000000], [x, y], 0); solve minimize x",
            7,
        ),
        (
            "var int: y; constraint int_times(x, x, y); constraint int_le(y, 99); solve minimize x",
            -9,
        ),
    ] {
        let bounds = crate::solve(&model(file), &Search::new()).unwrap().bounds.unwrap();
        assert_eq!((bounds.best, bounds.bound, bounds.optimal), (optimum, optimum, true), "{file}");
    }
}

#[test]
fn a_count_has_the_solutions_past_the_first_guess() {
    let count = crate::count(&model(&format!("{EITHER} solve satisfy")), &Search::new());
    assert_eq!(count.unwrap().solution(), Some(2.into()));
}

#[test]
fn none_is_proved_only_for_all_integers() {
    let outcome = |file: &str| crate::solve(&model(file), &Search::new()).unwrap().outcome;
    for refuted in [
        "var int: y; constraint int_lt(x, y); constraint int_lt(y, x); solve satisfy",
        "var 1..2: a; var 1..2: b; var 1..2: c; constraint int_le(a, x);
        constraint all_different_int([a, b, c]); solve minimize x",
    ] {
        assert_eq!(outcome(refuted), Outcome::NoSolution, "{refuted}");
    }
    let far = "var int: y; constraint int_le(1000000000, y); constraint int_times(y, y, x); solve satisfy";
    assert_eq!(outcome(far), Outcome::Stopped(Stop::Range));
}

#[test]
fn what_goes_on_without_end_has_no_optimum_no_count_and_no_whole_list() {
    let (search, rising) = (Search::new(), model("constraint int_le(0, x); solve maximize x"));
    let bounds = crate::solve(&rising, &search).unwrap().bounds.unwrap();
    assert_eq!((bounds.optimal, bounds.proved_bound()), (false, None));
    let endless = model("constraint int_le(999999999999998, x); solve satisfy");
    for model in [&rising, &endless] {
        assert!(crate::count(model, &search).unwrap_err().to_string().contains("'x' may pass"));
    }
    let mut listing = crate::solutions(&endless, &search).unwrap();
    assert_eq!((listing.by_ref().count(), listing.stopped()), (3, Some(Stop::Range)));
}
