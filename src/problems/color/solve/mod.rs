//! Finding one colouring, or the one with the fewest colours.
//!
//! The best colouring and the proved bound close in on each other: first by greed, reductions and
//! quick bounds, and then by searches that take turns.

mod player;
mod question;
mod standing;
mod tactic;

use std::sync::Arc;

use self::player::Player;
use self::question::Question;
pub(crate) use self::standing::{Finding, Proof, Standing};
pub(crate) use self::tactic::MOST_CLAUSES;
use self::tactic::{Aim, Tactic};
use super::bounds::{clique, mycielski};
use super::dsatur::{Dsatur, Leaves};
use super::greedy::{peeling_order, put_back};
use super::reduce::Reduction;
use super::subgraph::Subgraph;
use super::{Colour, UNCOLOURED};
use crate::problems::graph::Graph;
use crate::search::portfolio::{self, Contender, Turn};
use crate::search::tree::Pruning;
use crate::search::{Meter, Method, Stop};

/// Turns stop growing at about a second, so that no player waits long for the others' news.
const LONGEST_ROUND: u32 = 10;

/// What is asked of a graph, and of which method.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    /// The colours allowed, or `None` for the fewest.
    pub(crate) k: Option<Colour>,
    pub(crate) method: Method,
    pub(crate) pruning: Pruning,
}

/// Searches until the request is settled, a limit comes, or the graph proves too large for the
/// method. The standing holds whatever was found by then.
pub(crate) fn solve(
    graph: &Arc<Graph>,
    request: Request,
    meter: &mut Meter<'_>,
) -> (Standing, Option<Stop>) {
    let mut standing = Standing::new(graph, request.k);
    let stop = settle(graph, request, &mut standing, meter).err();
    (standing, stop)
}

fn settle(
    graph: &Arc<Graph>,
    request: Request,
    standing: &mut Standing,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    // A named method gets a given k as it is, so that methods can be compared.
    let is_pure = request.k.is_some() && request.method != Method::Auto;
    let order = peeling_order(graph, meter)?;
    if !is_pure || graph.order() == 0 {
        let mut colouring = vec![UNCOLOURED; graph.order()];
        put_back(graph, &order, &mut colouring, meter)?;
        standing.improve(colouring, request.method, meter);
    }
    if !standing.is_settled() {
        let greedy = clique::greedy(graph, &order, meter)?;
        let clique = if is_pure { clique::improved(graph, greedy, meter)? } else { greedy };
        standing.note_clique(clique, meter);
    }
    if standing.is_settled() {
        return Ok(());
    }
    let reduction = if is_pure { None } else { Some(prepare(graph, request, standing, meter)?) };
    let ask = |k, standing: &Standing, meter: &mut Meter<'_>| match &reduction {
        Some(reduction) => Question::reduced(graph, reduction.clone(), k, standing, meter),
        None => Ok(Question::whole(graph, k, standing)),
    };
    take_turns(Player::team(&Tactic::roles(request)), ask, standing, meter)
}

/// Reduces the graph, and tries what takes a bounded time.
fn prepare<'a>(
    graph: &'a Arc<Graph>,
    request: Request,
    standing: &mut Standing,
    meter: &mut Meter<'_>,
) -> Result<Reduction<'a>, Stop> {
    let reduction = Reduction::new(graph).prune(standing.target(Aim::Bound), meter)?;
    let kernel = Subgraph::induced(graph, &reduction.kept, meter)?;
    standing.note_clique(kernel.widen(&clique::large(&kernel.graph, meter)?), meter);
    let k = standing.colours() - 1;
    if !standing.is_settled() && Dsatur::suits(&kernel.graph, k) {
        let clique = kernel.narrow(standing.clique());
        let tree = Dsatur::from_clique(kernel.graph.clone(), k, Leaves::Partitions, &clique);
        if let Some(own) = tree.dive(meter)? {
            let mut colouring = vec![UNCOLOURED; graph.order()];
            kernel.scatter(&own, &mut colouring);
            put_back(graph, &reduction.removed, &mut colouring, meter)?;
            standing.improve(colouring, request.method, meter);
        }
    }
    if !standing.is_settled() {
        standing.raise(mycielski::bound(graph, meter)?, Proof::Mycielski, meter);
    }
    Ok(reduction)
}

/// Plays rounds, which grow while they bring nothing new. Players share news only between rounds,
/// so threads change nothing but the time.
fn take_turns(
    mut players: Vec<Player>,
    ask: impl Fn(Colour, &Standing, &mut Meter<'_>) -> Result<Question, Stop>,
    standing: &mut Standing,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let mut questions: Vec<Arc<Question>> = Vec::new();
    let mut round = 0;
    while !standing.is_settled() {
        let targets = [Aim::Bound, Aim::Best].map(|aim| standing.target(aim));
        questions.retain(|question| targets.contains(&question.k));
        for k in targets {
            if questions.iter().all(|question| question.k != k) {
                questions.push(Arc::new(ask(k, standing, meter)?));
            }
        }
        players.iter_mut().for_each(|player| player.brief(&questions, standing));
        if players.iter().all(Player::is_idle) {
            break;
        }
        let played = play_round(&mut players, round, standing, meter);
        // Those after a winner may have been cut short, at a point that depends on the threads.
        let heard = played.ok().flatten().map_or(players.len(), |winner| winner + 1);
        players[..heard].iter_mut().for_each(|player| player.report(standing, meter));
        if standing.is_settled() {
            break;
        }
        played?;
        let has_news = targets != [Aim::Bound, Aim::Best].map(|aim| standing.target(aim));
        round = if has_news { round.saturating_sub(1) } else { LONGEST_ROUND.min(round + 1) };
    }
    Ok(())
}

/// Gives every player a turn, and names the first whose finding settles the request.
fn play_round(
    players: &mut [Player],
    round: u32,
    standing: &Standing,
    meter: &mut Meter<'_>,
) -> Result<Option<usize>, Stop> {
    let contender = |(rank, player): (usize, _)| {
        let player: &mut Player = player;
        Contender::new(Method::Auto, move |length, meter| {
            player.play(length, meter)?;
            Ok(if player.settles(standing) { Turn::Solved(rank) } else { Turn::Paused })
        })
    };
    let mut contenders: Vec<_> = players.iter_mut().enumerate().map(contender).collect();
    Ok(portfolio::play(&mut contenders, round, meter)?.and_then(|verdict| verdict.solution))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::color::tests::{chromatic_number, graphs, is_proper};
    use crate::search::Search;

    // On small graphs greed would settle everything before any of these had a turn.
    #[test]
    fn each_tactic_alone_tells_only_the_truth() {
        let search = Search::new().threads(1).max_steps(500);
        let graphs = graphs(80, 4..11).into_iter().map(|graph| (chromatic_number(&graph), graph));
        let graphs: Vec<_> = graphs.collect();
        let request = Request { k: None, method: Method::Auto, pruning: Pruning::EveryNode };
        for (tactic, aim) in Tactic::roles(request) {
            let mut settled = 0;
            for (least, graph) in &graphs {
                for k in [*least - 1, *least] {
                    let (mut standing, meter) =
                        (Standing::new(graph, Some(k)), &mut Meter::new(&search));
                    let ask = |k, standing: &Standing, _: &mut Meter<'_>| {
                        Ok(Question::whole(graph, k, standing))
                    };
                    let _ = take_turns(Player::team(&[(tactic, aim)]), ask, &mut standing, meter);
                    assert!(standing.bound <= *least, "{tactic:?}, {graph:?}");
                    assert!(standing.best.iter().all(|best| is_proper(graph, k, &best.colouring)));
                    settled += usize::from(standing.is_settled());
                }
            }
            let may_resign = matches!(tactic, Tactic::Clique | Tactic::Classes);
            assert!(settled >= if may_resign { 70 } else { 150 }, "{tactic:?} settled {settled}");
        }
    }
}
