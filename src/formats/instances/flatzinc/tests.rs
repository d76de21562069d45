use std::collections::BTreeSet;

use super::*;
use crate::rng::Rng;

fn parsed(file: &str) -> Result<FlatZinc, ReadError> {
    read(&Text::new("m.fzn", file)).map(|contents| contents.value)
}

/// The values of the outputs in each solution.
fn listed(file: &str) -> BTreeSet<Vec<i64>> {
    let flat = parsed(file).unwrap();
    let vars: Vec<Var> = flat.outputs().flat_map(|(_, vars)| vars.to_vec()).collect();
    let values = |solution: Assignment| vars.iter().map(|&var| solution.value(var)).collect();
    crate::solutions(&flat.model, &Search::new()).unwrap().map(Result::unwrap).map(values).collect()
}

const DECLARATIONS: &str = "var -3..3: x :: output_var; var -2..2: y :: output_var; var {-4, -1, 0, 1, 2}: z :: output_var;
    var bool: a :: output_var; var bool: b :: output_var; var bool: r :: output_var;";

/// The values of `DECLARATIONS`, in order.
type Meaning = fn([i64; 3], [bool; 3]) -> bool;

fn brute_force(holds: &dyn Fn([i64; 3], [bool; 3]) -> bool) -> BTreeSet<Vec<i64>> {
    let point = |code: i64| {
        vec![
            code % 7 - 3,
            code / 7 % 5 - 2,
            [-4, -1, 0, 1, 2][code as usize / 35 % 5],
            code / 175 % 2,
            code / 350 % 2,
            code / 700,
        ]
    };
    (0..1400)
        .map(point)
        .filter(|v| holds([v[0], v[1], v[2]], [v[3] == 1, v[4] == 1, v[5] == 1]))
        .collect()
}

fn assert_means(constraint: &str, holds: &dyn Fn([i64; 3], [bool; 3]) -> bool) {
    let file = format!("{DECLARATIONS} constraint {constraint}; solve satisfy;");
    assert!(listed(&file) == brute_force(holds), "{constraint}");
}

#[test]
fn every_test_has_its_meaning_plain_reified_and_half_reified() {
    let tests: &[(&str, &str, Meaning)] = &[
        ("int_eq", "x, y", |[x, y, _], _| x == y),
        ("int_eq", "1, z", |[_, _, z], _| z == 1),
        ("int_ne", "x, z", |[x, _, z], _| x != z),
        ("int_le", "x, y", |[x, y, _], _| x <= y),
        ("int_lt", "1, x", |[x, _, _], _| 1 < x),
        ("int_lt", "x, x", |_, _| false),
        ("int_lin_eq", "[1, -1], [x, z], 2", |[x, _, z], _| x - z == 2),
        ("int_lin_eq", "[1, -1], [x, x], 1", |_, _| false),
        ("int_lin_eq", "[2, 3, -1, 5], [x, y, z, 1], 4", |[x, y, z], _| 2 * x + 3 * y - z == -1),
        ("int_lin_ne", "[1, 1], [x, y], 0", |[x, y, _], _| x + y != 0),
        ("int_lin_le", "[2, -3], [x, z], 1", |[x, _, z], _| 2 * x - 3 * z <= 1),
        ("int_lin_le", "[], [], -1", |_, _| false),
        ("set_in", "x, {-3, 0, 1, 9}", |[x, _, _], _| [-3, 0, 1].contains(&x)),
        ("set_in", "2, 3..5", |_, _| false),
        ("set_in", "x, -infinity..-2 union {0} union 0..1 union 3..infinity", |[x, _, _], _| {
            x != -1 && x != 2
        }),
        ("bool_eq", "a, b", |_, [a, b, _]| a == b),
        ("bool_le", "a, b", |_, [a, b, _]| a <= b),
        ("bool_lt", "a, b", |_, [a, b, _]| !a && b),
        ("bool_not", "a, b", |_, [a, b, _]| a != b),
        ("bool_xor", "a, b", |_, [a, b, _]| a != b),
        ("bool_and", "a, b", |_, [a, b, _]| a && b),
        ("bool_clause", "[a, false], [b]", |_, [a, b, _]| a || !b),
        ("bool_lin_eq", "[2, -1], [a, b], x", |[x, _, _], [a, b, _]| {
            2 * i64::from(a) - i64::from(b) == x
        }),
        ("bool_lin_le", "[2, 1], [a, b], 2", |_, [a, b, _]| !(a && b)),
        ("array_bool_xor", "[a, true, b]", |_, [a, b, _]| a == b),
        ("array_bool_xor", "[]", |_, _| false),
    ];
    for &(name, arguments, holds) in tests {
        assert_means(&format!("{name}({arguments})"), &holds);
        assert_means(&format!("{name}_reif({arguments}, r)"), &|v, b| holds(v, b) == b[2]);
        assert_means(&format!("{name}_reif({arguments}, false)"), &|v, b| !holds(v, b));
        assert_means(&format!("{name}_imp({arguments}, r)"), &|v, b| holds(v, b) || !b[2]);
    }
}

#[test]
fn every_function_and_global_constraint_has_its_meaning() {
    let constraints: &[(&str, Meaning)] = &[
        ("bool2int(a, z)", |[_, _, z], [a, _, _]| z == i64::from(a)),
        ("bool_or(a, b, r)", |_, [a, b, r]| r == (a || b)),
        ("bool_and(a, b, r)", |_, [a, b, r]| r == (a && b)),
        ("bool_xor(a, b, r)", |_, [a, b, r]| r == (a != b)),
        ("array_bool_or([a, b], r)", |_, [a, b, r]| r == (a || b)),
        ("array_bool_and([a, b], true)", |_, [a, b, _]| a && b),
        ("array_bool_and([], r)", |_, [_, _, r]| r),
        ("int_plus(x, y, z)", |[x, y, z], _| x + y == z),
        ("int_lin_eq([3, 1, -1], [y, z, x], 0) :: domain :: defines_var(x)", |[x, y, z], _| {
            3 * y + z == x
        }),
        ("int_times(x, y, z)", |[x, y, z], _| x * y == z),
        ("int_div(x, y, z)", |[x, y, z], _| x.checked_div(y) == Some(z)),
        ("int_mod(x, y, z)", |[x, y, z], _| x.checked_rem(y) == Some(z)),
        ("int_pow(x, y, z)", |[x, y, z], _| {
            let power = x.pow(y.unsigned_abs() as u32);
            Some(z) == if y < 0 { 1_i64.checked_div(power) } else { Some(power) }
        }),
        ("int_abs(z, x)", |[x, _, z], _| z.abs() == x),
        ("int_min(x, y, z)", |[x, y, z], _| x.min(y) == z),
        ("int_max(x, y, z)", |[x, y, z], _| x.max(y) == z),
        ("array_int_minimum(x, [y, z, 1])", |[x, y, z], _| y.min(z).min(1) == x),
        ("array_int_maximum(x, [y, z, 1])", |[x, y, z], _| y.max(z).max(1) == x),
        ("array_int_element(x, [2, -4], z)", |[x, _, z], _| [(1, 2), (2, -4)].contains(&(x, z))),
        ("array_var_bool_element(x, [a, true, b], r)", |[x, _, _], [a, b, r]| {
            x > 0 && [a, true, b][x as usize - 1] == r
        }),
        ("array_var_int_element(x, [], z)", |_, _| false),
        ("fzn_all_different_int([x, y, 0])", |[x, y, _], _| x != y && x * y != 0),
        ("queenside_table([x, z], [1, 2, -3, -4, 0, 7])", |[x, _, z], _| {
            [(1, 2), (-3, -4)].contains(&(x, z))
        }),
        ("queenside_inverse([x, y], -1, [z, 2], 1)", |v, _| v == [-1, 0, 1]),
        ("queenside_regular([x, y], 0, [0, 1], 1, [1, 2, 0, 1])", |[x, y, _], _| (x, y) == (0, 1)),
        ("queenside_diffn([x, 0], [y, 0], [1, 2], [z, 1])", |[x, y, z], _| {
            !(0..2).contains(&x) || y + z <= 0 || y >= 1
        }),
        ("queenside_table([x], [])", |_, _| false),
        ("queenside_cardinality([x, z], [1, 1], [y, y])", |[x, y, z], _| {
            i64::from(x == 1) + i64::from(z == 1) == y
        }),
        ("queenside_bin_packing([x, 2], [1, 2], [y, z], -1)", |[x, y, z], _| {
            (x, y, z) == (1, -1, 0)
        }),
        ("queenside_circuit([x, y, z], -1)", |v, _| v == [0, 1, -1] || v == [1, -1, 0]),
        ("queenside_cumulative([x, y], [2, 1], [1, 1], z)", |[x, y, z], _| {
            z > i64::from(y == x || y == x + 1)
        }),
    ];
    constraints.iter().for_each(|(constraint, holds)| assert_means(constraint, holds));
}

#[test]
fn chains_and_cycles_of_aliases_keep_the_solutions() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let mut draw = || [3, 3, 3].map(|count| rng.below(count));
        let equations = [draw(), draw(), draw()];
        let text = equations.map(|[left, right, gap]| {
            format!(
                "int_lin_eq([-1, 1], [{}, {}], {})",
                ["x", "y", "z"][left],
                ["y", "z", "x"][right],
                gap as i64 - 1
            )
        });
        let holds = |v: [i64; 3], _| {
            equations
                .iter()
                .all(|&[left, right, gap]| v[(right + 1) % 3] - v[left] == gap as i64 - 1)
        };
        assert_means(&text.join("; constraint "), &holds);
    }
}

#[test]
fn the_whole_syntax_is_read() {
    let file = r#"% A comment.
        predicate mine(array [int] of var int: xs, set of 1..3: s);
        int: n = 0x2; bool: yes = true; float: unused = -1.5e-3; set of int: odd = {0o1, 3, 5};
        array [1..2] of set of int: sets = [1..2, {}];
        var 0..9: _x :: note("a \"quoted\" ; %", [inner(1.0..2.0), 3]);
        var 2..9: 'a b' :: output_var = _x;
        array [1..2] of var 3..4: grid :: output_array([0..0, 1..2]) = [_x, 4];
        constraint set_in(_x, odd); constraint int_lt(n, grid[2]); constraint bool_eq(yes, true);
        solve :: seq_search([int_search(grid, first_fail, indomain_max, complete), restart_none]) satisfy;"#;
    let Contents { value: flat, warnings, .. } = read(&Text::new("m", file)).unwrap();
    assert!(warnings[1].to_string().contains("restart_none") && flat.model.phases.len() == 1);
    let solution = crate::solve(&flat.model, &Search::new()).unwrap().solution().unwrap();
    let (mut text, mut json) = (Vec::new(), Vec::new());
    flat.write_text(&solution, " ", &mut text)
        .and_then(|()| flat.write_json(&solution, &mut json))
        .unwrap();
    assert_eq!(text, b"'a b' = 3; grid = array2d(0..0, 1..2, [3, 4]);");
    assert_eq!(json, br#"{"a b":3,"grid":[[3,4]]}"#);
}

#[test]
fn every_annotation_that_is_not_heeded_is_named_once() {
    let file = "var 1..2: x :: output_var :: var_is_introduced :: mine; constraint int_le(1, x) :: ctx_pos :: priority(1) :: mine;
        solve :: restart_luby(9) :: seq_search([int_search([x], odd, indomain_min, lds(2)), warm_start([x], [1])]) satisfy;";
    let warnings = read(&Text::new("m", file)).unwrap().warnings;
    let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
    let names: Vec<_> = warnings.iter().filter_map(|warning| warning.split('\'').nth(1)).collect();
    assert_eq!(names, ["mine", "priority", "restart_luby", "odd", "lds"]);
}

#[test]
fn a_set_variable_that_is_fixed_and_an_empty_array_of_any_type_are_shown() {
    let file = "array [1..0] of var set of int: none :: output_array([1..0]) = []; array [1..0] of var float: f = [];
        array [1..2] of var set of 1..4: sets :: output_array([1..2]) = [{1, 4}, {}]; solve satisfy;";
    let flat = parsed(file).unwrap();
    let solution = crate::solve(&flat.model, &Search::new()).unwrap().solution().unwrap();
    assert_eq!(flat.json(&solution), r#"{"none":[],"sets":[[1,4],[]]}"#);
    assert!(listed(&file.replace("1..4", "1..3")).is_empty());
}

#[test]
fn a_solution_is_read_in_the_terms_of_the_model() {
    let flat = parsed(
        r#"var bool: a; var bool: b; var 1..3: x; constraint bool_le(a, b);
        constraint queenside_output("grid", "int", ["\nR\nG", "0..2"], "", [], [1, 2, 3, 4, 5, x]);
        constraint queenside_output("s", "set", [], "", [a, b, true], [1, 2, 7]);
        constraint queenside_output("o", "opt int", [], "\nR\nF(a b)\nF(2)", [b], [x]); solve satisfy;"#,
    )
    .unwrap();
    let verdict = |claim: &str| {
        let stated = flat.stated(Text::new("s", claim)).unwrap()?;
        flat.complete(&stated, &Search::new()).unwrap().map(|solution| flat.json(&solution))
    };
    let json = r#"{"grid":[[1,2,3],[4,5,2]],"s":[1,2,7],"o":"F(a b)"}"#;
    let data = "grid = array2d(R..G, 0..2, [1, 2, 3, 4, 5, 2]); s = 1..2 union {7}; o = F('a b');";
    for claim in [
        json,
        data,
        r#"{"grid": [1, 2, 3, 4, 5, 2], "s": {"set": [[1, 2], 7]}, "o": {"c": "F", "e": {"e": "a b"}}}"#,
        "grid = [| 0: 1: 2: | R: 1, 2, 3 | G: 4, 5, 2 |]; s = {1, 2, 7}; o = 2; n = 3 * 4;",
    ] {
        assert_eq!(verdict(claim).as_deref(), Ok(json), "{claim}");
    }
    for indices in ["1: 0: 2: | R: 1, 2, 3 | G:", "1: 2: 3: | R: 1, 2, 3 | G:", "G: 1, 2, 3 | R:"] {
        let claim = Text::new("s", format!("grid = [| {indices} 4, 5, 2 |];"));
        assert!(
            flat.stated(claim).is_err_and(|error| error.to_string().contains("in their order"))
        );
    }
    for (claim, cause) in [
        (json.replace("[1,2,3],[4,5,2]", "[1,2],[3,4],[5,2]"), "a row of 2, not 3"),
        (data.replace("R..G, 0..2", "1..3, 1..2"), "a row of 2, not 3"),
        (data.replace("5, 2]", "6, 2]"), "grid[G, 1] = 6 breaks"),
        (data.replace("1..2 union", "1..3 union"), "a member that its type rules out"),
        (data.replace("1..2 union", "{1} union"), "(2 in s) = false breaks"),
        (data.replace("F('a b')", "<>"), "breaks"),
        (data.replace("F('a b')", "Blue"), "cannot be 'Blue'"),
    ] {
        assert!(
            verdict(&claim).is_err_and(|own| own.contains(cause)),
            "{claim}: {:?}",
            verdict(&claim)
        );
    }
}

#[test]
fn a_start_follows_the_names_of_an_enum_and_an_optional_value_changes_once() {
    let file = r#"var 1..5: a; var 1..5: b; var 1..5: c; var bool: p; var 0..3: v; constraint bool_eq(p, false);
        constraint queenside_output("day", "int", ["\nBob\nCy\nDan"], "", [], [a, b, c]);
        constraint int_eq(v, 0); constraint queenside_output("o", "opt int", [], "", [p], [v]); solve satisfy;"#;
    let mended = |start: &str| {
        let mut flat = parsed(file).unwrap();
        flat.start_from(Text::new("s", start)).map_err(|error| error.to_string())?;
        let answer = crate::solve(&flat.model, &Search::new().fewest_changes()).unwrap();
        Ok::<_, String>((answer.changes.unwrap(), flat.json(&answer.solution().unwrap())))
    };
    let (changes, json) =
        mended("day = array1d({Cy, Ann, Bob, Eve}, [3, 1, 2, 5]); o = 2;").unwrap();
    assert!(changes == 1 && json.starts_with(r#"{"day":[2,3,"#), "{changes} {json}");
    for indices in ["Ann..Cy", "0..2", "{Ann, Eve, Fay}"] {
        let refusal = mended(&format!("day = array1d({indices}, [1, 2, 3]);")).unwrap_err();
        assert!(refusal.contains("the indices of 'day'"), "{refusal}");
    }
}

#[test]
fn an_open_domain_is_bounded_by_its_constraints() {
    let defined =
        "var 999999..1000000: x; var int: sum :: output_var; var int: square; var int: most;
        constraint int_lin_eq([2, 1, -1], [most, x, sum], 0); constraint int_max(square, x, most);
        constraint int_times(x, x, square); solve maximize sum;";
    assert_eq!(listed(defined), [vec![2_000_001_000_000]].into());
    let open = "var int: x :: output_var; constraint int_le(-5, x); solve minimize x;";
    assert_eq!(listed(open), [vec![-5]].into());
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause_and_line() {
    let nested = format!("solve :: a({}", "[".repeat(100_000));
    let repeated =
        format!("array [1..99999] of var bool: b;{}", "constraint array_bool_xor(b);".repeat(1100));
    for (item, cause) in [
        ("var 0.0..1.0: f;", "'f' is a float variable"),
        ("var set of 1..3: s;", "'s' is a set variable"),
        ("constraint float_le(1.0, 2.0);", "'float_le' is on floats"),
        ("constraint frobnicate(x);", "'frobnicate' is unknown"),
        ("constraint int_le(x, y);", "'y' is not declared"),
        ("constraint int_le(x);", "argument 2 of int_le"),
        ("constraint int_le(x, x, x);", "takes 2 arguments"),
        ("constraint bool_clause([x], []);", "an array of Booleans"),
        ("constraint int_lin_le([1], [x, x], 0);", "as long as"),
        ("constraint int_le(x, 1000000000000001);", "limit of ±10^15"),
        ("constraint int_le(x, 99999999999999999999);", "64 bits"),
        ("var 1..2: x;", "declared twice"),
        ("var set of int: s :: output_var = 1..infinity;", "100,000,000 entries"),
        (r#"constraint queenside_output("x", "int", ["1..2"], "", [], [x]);"#, "do not fit"),
        ("array [1..2] of var int: a = [x];", "does not fit its type"),
        ("array [1..1] of var int: a :: output_array([1..2]) = [x];", "output_array"),
        ("array [1..4000000000] of var int: a;", "limit"),
        ("include \"globals.mzn\";", "MiniZinc, not FlatZinc"),
        ("solve satisfy; var bool: b;", "the end of the file"),
        ("", "without a solve item"),
        (&nested, "nest past the limit"),
        (&repeated, "100,000,000 entries"),
    ] {
        let error = parsed(&format!("var 1..3: x;\n{item}")).err().unwrap();
        assert!(error.to_string().contains(cause) && error.line == Some(2), "{error}");
    }
}
