//! Ranks within contests, so that no instance's scale counts.

use std::cmp::Ordering;

use super::intervals::{sign_test, student};

/// The chance of naming a winner among equals.
const RISK: f64 = 0.05;

/// One entrant over all contests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing {
    pub(crate) entrant: usize,
    pub(crate) mean: f64,
    /// At 95%.
    pub(crate) interval: (f64, f64),
    /// The contests in which it was first alone, and with others.
    pub(crate) wins: usize,
    pub(crate) ties: usize,
    /// Whether the sign test puts it behind the first, with the risk shared among all pairs.
    pub(crate) is_behind: bool,
}

/// The rank of each entrant in each contest. Equal scores share the mean of their ranks.
pub(crate) struct Ranks {
    ranks: Vec<Vec<f32>>,
    firsts: Vec<[usize; 2]>,
}

impl Ranks {
    pub(crate) fn new(entrants: usize) -> Self {
        Self { ranks: vec![Vec::new(); entrants], firsts: vec![[0; 2]; entrants] }
    }

    pub(crate) fn contests(&self) -> usize {
        self.ranks[0].len()
    }

    /// Adds a contest, with a score for each entrant. Less is better.
    pub(crate) fn add(&mut self, scores: &[[f64; 2]]) {
        let mut order = Vec::from_iter(0..scores.len());
        order.sort_by(|&a, &b| scores[a].partial_cmp(&scores[b]).unwrap_or(Ordering::Equal));
        let mut ahead = 0;
        for equals in order.chunk_by(|&a, &b| scores[a] == scores[b]) {
            for &entrant in equals {
                self.ranks[entrant].push(ahead as f32 + (equals.len() + 1) as f32 / 2.0);
                self.firsts[entrant][usize::from(equals.len() > 1)] += usize::from(ahead == 0);
            }
            ahead += equals.len();
        }
    }

    /// The best first, after at least one contest.
    pub(crate) fn standings(&self) -> Vec<Standing> {
        let (n, worst) = (self.contests() as f64, self.ranks.len() as f64);
        let standing = |(entrant, ranks): (usize, &Vec<f32>)| {
            let ranks = || ranks.iter().map(|&rank| f64::from(rank));
            let (mean, [wins, ties]) = (ranks().sum::<f64>() / n, self.firsts[entrant]);
            let variance = ranks().map(|rank| (rank - mean).powi(2)).sum::<f64>() / (n - 1.0);
            // Even where all agree, another rank may have a chance of 3 in n.
            let reach =
                student(n - 1.0).map_or(worst, |t| (t * (variance / n).sqrt()).max(3.0 / n));
            let interval = ((mean - reach).max(1.0), (mean + reach).min(worst));
            Standing { entrant, mean, interval, wins, ties, is_behind: false }
        };
        let mut standings = Vec::from_iter(self.ranks.iter().enumerate().map(standing));
        standings.sort_by(|a, b| a.mean.total_cmp(&b.mean).then(b.wins.cmp(&a.wins)));
        let (first, pairs) = (&self.ranks[standings[0].entrant], worst * (worst - 1.0) / 2.0);
        for own in &mut standings {
            let meetings = || self.ranks[own.entrant].iter().zip(first);
            let won = meetings().filter(|(own, first)| own < first).count();
            let lost = meetings().filter(|(own, first)| own > first).count();
            own.is_behind = 2.0 * sign_test(won, won + lost) * pairs <= RISK;
        }
        standings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn ties_share_their_ranks_and_six_wins_of_six_tell() {
        let mut ranks = Ranks::new(3);
        ranks.add(&[[2.0, 0.0], [1.0, 5.0], [1.0, 5.0]]);
        ranks.add(&[[1.0, 4.0], [1.0, 3.0], [f64::INFINITY, 0.0]]);
        let figures =
            ranks.standings().into_iter().map(|it| (it.entrant, it.mean, it.wins, it.ties));
        assert!(figures.eq([(1, 1.25, 1, 1), (2, 2.25, 0, 1), (0, 2.5, 0, 0)]));
        let mut duel = Ranks::new(2);
        for contest in 1..=6 {
            duel.add(&[[1.0, 0.0], [0.0, 0.0]]);
            assert_eq!(duel.standings()[1].is_behind, contest == 6);
        }
    }

    #[test]
    fn equals_seldom_have_a_loser_and_intervals_cover_the_middle() {
        let (mut rng, mut losers, mut misses) = (Rng::new(1), 0, 0);
        for _ in 0..1000 {
            let mut ranks = Ranks::new(4);
            (0..20).for_each(|_| ranks.add(&[(); 4].map(|()| [rng.below(1000) as f64, 0.0])));
            let standings = ranks.standings();
            losers += u32::from(standings.iter().any(|it| it.is_behind));
            let own = standings.iter().find(|it| it.entrant == 0).unwrap().interval;
            misses += u32::from(!(own.0..=own.1).contains(&2.5));
        }
        assert!(losers <= 50 && (25..=75).contains(&misses), "{losers} {misses}");
    }
}
