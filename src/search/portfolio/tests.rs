use super::*;
use crate::search::Search;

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
