use super::*;
use crate::search::Search;
use crate::search::optimiser::{Aim, Finding, Optimiser, Sense};

/// Solves after so many steps if it is a local search, and otherwise after so many nodes.
fn needing(method: Method, mut work: u64) -> Contender<'static, Option<Method>> {
    Contender::new(method, move |effort, meter| {
        for _ in 0..effort.buy(1).min(work) {
            if method.is_local() { meter.step() } else { meter.pay_nodes(1) }?;
            work -= 1;
        }
        Ok(if work == 0 { Turn::Solved(method) } else { Turn::Paused })
    })
}

/// The winner between a local search and a tree, with the steps and nodes of the race.
fn duel(steps: u64, nodes: u64, search: Search) -> (Result<Method, Stop>, u64, u64) {
    let mut meter = Meter::new(&search);
    let field = vec![needing(Method::Repair, steps), needing(Method::Backtrack, nodes)];
    (race(field, &mut meter).map(|verdict| verdict.method), meter.stats.steps, meter.stats.nodes)
}

#[test]
fn the_lowest_round_and_rank_wins_at_any_thread_count() {
    for threads in [1, 3] {
        let search = Search::new().threads(threads);
        let mut meter = Meter::new(&search);
        let field = vec![
            needing(Method::Repair, 5000),
            needing(Method::MinConflicts, 1000),
            needing(Method::Backtrack, 600),
        ];
        assert_eq!(race(field, &mut meter).unwrap().solution, Some(Method::MinConflicts));
        assert_eq!((meter.stats.steps, meter.stats.nodes), (1023 + 1000, 511));
    }
}

#[test]
fn a_contender_that_spends_its_budget_retires_and_the_rest_go_on() {
    let steps = Search::new().max_steps(5);
    assert_eq!(duel(9, 400, steps.clone()), (Ok(Method::Backtrack), 5, 400));
    assert_eq!(duel(9, 9000, steps.clone().max_nodes(9000)), (Ok(Method::Backtrack), 5, 9000));
    assert_eq!(duel(9, 9000, steps.max_nodes(8000)), (Err(Stop::Budget), 5, 8000));
}

#[test]
fn contenders_without_a_budget_get_a_bounded_overtime() {
    let never = u64::MAX;
    assert_eq!(duel(never, never, Search::new().max_nodes(5)), (Err(Stop::Budget), 511, 5));
    assert_eq!(duel(never, never, Search::new().max_steps(5000)), (Err(Stop::Budget), 5000, 16383));
}

#[test]
fn there_is_no_verdict_if_all_resign_or_the_allowance_ends() {
    let search = Search::new();
    let meter = &mut Meter::new(&search);
    let resigning = || Contender::new(Method::Sat, |_, _| Ok(Reply::<Option<Method>>::Resign));
    assert!(Portfolio::new(vec![resigning()]).verdict(meter).unwrap().is_none());
    let mut portfolio = Portfolio::new(vec![resigning(), needing(Method::Repair, 99)]);
    portfolio.allowance = 20 * Effort::MILLISECOND;
    assert!(portfolio.verdict(meter).unwrap().is_none());
    assert_eq!((meter.stats.steps, portfolio.allowance), (15, 4 * Effort::MILLISECOND));
}

type Known = Optimiser<Method, i64>;

/// Minimises a value from 0 to 100.
fn optimised(
    field: Vec<Improver<'_, Method, i64>>,
    favour: u64,
    meter: &mut Meter<'_>,
) -> (Known, Option<Method>, Result<bool, Stop>) {
    let mut known = Optimiser::new(Sense::Minimise, 0, ()).with_worst(100);
    let mut portfolio = Portfolio::new(field);
    portfolio.favour = favour;
    let mut ended = Ok(true);
    while ended == Ok(true) {
        ended = portfolio.improve(&mut known, meter);
    }
    (known, portfolio.leader(), ended)
}

/// Takes a step a millisecond, and beats the incumbent by one every so many, down to `least`.
fn descending(method: Method, period: u64, least: i64) -> Improver<'static, Method, i64> {
    let mut steps = 0_u64;
    let turn = in_steps(move |known: &mut Known, effort, meter| {
        meter.step()?;
        effort.spend(Effort::MILLISECOND);
        steps += 1;
        let target = known.target(Aim::Incumbent);
        if steps.is_multiple_of(period) && target >= least {
            known.keep(Finding::Solution(method, target));
        }
        Ok(Reply::Pause)
    });
    Improver::improving(method, turn)
}

/// Raises the bound by one a turn, up to `most`.
fn bounding(most: i64) -> Improver<'static, Method, i64> {
    let turn = move |known: &mut Known, _: &mut Effort, _: &mut Meter<'_>| {
        let refutation = known.refutation(known.bound(), ());
        Ok(if known.bound() < most { Reply::Answer(refutation) } else { Reply::Resign })
    };
    Improver::improving(Method::Sat, Box::new(turn))
}

#[test]
fn solutions_and_bounds_from_several_contenders_meet_alike_at_any_thread_count() {
    let [one, three] = [1, 3].map(|threads| {
        let search = Search::new().threads(threads);
        let mut meter = Meter::new(&search);
        let field = vec![
            descending(Method::Repair, 30, 60),
            descending(Method::Anneal, 70, 40),
            bounding(40),
        ];
        let (known, leader, ended) = optimised(field, 3, &mut meter);
        assert_eq!((known.best(), known.bound(), ended), (Some(40), 40, Ok(false)));
        assert_eq!((known.incumbent(), leader), (Some(&Method::Anneal), Some(Method::Anneal)));
        meter.stats
    });
    assert_eq!(one, three);
}

#[test]
fn whoever_improved_last_gets_more() {
    let [plain, favoured] = [1, 3].map(|favour| {
        let search = Search::new().threads(1);
        let mut meter = Meter::new(&search);
        let field =
            vec![descending(Method::Repair, 20, 0), descending(Method::Anneal, u64::MAX, 0)];
        assert_eq!(optimised(field, favour, &mut meter).0.best(), Some(0));
        meter.stats.steps - 101 * 20
    });
    assert!(2 * favoured < plain, "the other took {favoured} steps, and without favour {plain}");
}

#[test]
fn a_bound_past_the_worst_value_proves_that_there_is_no_solution() {
    let search = Search::new();
    for (most, is_settled) in [(100, false), (101, true)] {
        let (known, leader, ended) = optimised(vec![bounding(most)], 1, &mut Meter::new(&search));
        assert_eq!((known.best(), known.is_settled(), ended), (None, is_settled, Ok(false)));
        assert_eq!(leader, is_settled.then_some(Method::Sat));
    }
}

#[test]
fn a_contender_that_resigned_is_asked_again_once_more_is_known() {
    let turn = |known: &mut Known, _: &mut Effort, _: &mut Meter<'_>| {
        Ok(if known.best() == Some(90) {
            Reply::Answer(known.exhaustion(()))
        } else {
            Reply::Resign
        })
    };
    let field =
        vec![Improver::improving(Method::Sat, Box::new(turn)), descending(Method::Repair, 5, 90)];
    let (known, leader, _) = optimised(field, 1, &mut Meter::new(&Search::new()));
    assert_eq!((known.best(), known.bound(), leader), (Some(90), 90, Some(Method::Repair)));
}

#[test]
fn what_a_turn_found_before_its_budget_ended_is_kept() {
    let search = Search::new().max_steps(5);
    let field = vec![descending(Method::Repair, 1, 0).with_share(|_| 9 * Effort::MILLISECOND)];
    let (known, _, ended) = optimised(field, 1, &mut Meter::new(&search));
    assert_eq!((known.best(), ended), (Some(96), Err(Stop::Budget)));
}
