//! Finding a most conflicted queen among very many, without looking at each.
//!
//! Queens are filed by their conflicts, and a move files again those on its lines. A start may put
//! nearly all on one line, so such a line is its queens' home, and they are filed by their other
//! conflicts. A queen who has become safe stays filed, below every one who is not.

use std::collections::HashMap;

use super::board::Board;
use crate::problems::queens::{Square, memory};
use crate::rng::Rng;
use crate::search::Search;

/// The queens who have one home, or none.
struct Group {
    home: Option<usize>,
    /// By the number of queens on their other lines. The last bucket is never empty.
    buckets: Vec<Vec<u32>>,
}

/// A queen's group, her bucket, and her place in it from 1; or 0 if she is not filed.
type Slot = [u32; 3];

pub(super) struct Ranking {
    groups: Vec<Group>,
    /// The groups that have queens.
    inhabited: Vec<usize>,
    slots: Vec<Slot>,
    /// For each line, a list of the filed queens who are not at home on it. Rows count from 1.
    heads: Vec<u32>,
    links: Vec<[u32; 3]>,
}

impl Ranking {
    pub(super) fn new(board: &Board) -> Self {
        let n = board.columns.len();
        let groups = vec![Group { home: None, buckets: Vec::new() }];
        let search = &Search::new().threads(1);
        let never = "a search without limits is never stopped";
        let mut ranking = Self {
            groups,
            inhabited: Vec::new(),
            slots: memory::zeros(n, search).expect(never),
            heads: memory::zeros(5 * n, search).expect(never),
            links: memory::zeros(n, search).expect(never),
        };
        let mut homes = HashMap::new();
        for &row in board.suspects.numbers() {
            let lines = board.lines.through(board.queen(row));
            // At most 3√n lines have more than √n queens, and the others are short enough to walk.
            let home = lines.into_iter().find(|&line| board.queens_on(line) as usize > n.isqrt());
            let group = home.map_or(0, |line| {
                *homes.entry(line).or_insert_with(|| {
                    ranking.groups.push(Group { home, buckets: Vec::new() });
                    ranking.groups.len() - 1
                })
            });
            ranking.enter(row, group, board);
        }
        ranking.inhabited = (0..ranking.groups.len()).collect();
        ranking
    }

    /// A uniformly random one of the most conflicted queens.
    pub(super) fn pick(&mut self, board: &Board, rng: &mut Rng) -> u32 {
        self.inhabited.retain(|&group| group == 0 || !self.groups[group].buckets.is_empty());
        let tops = self.inhabited.iter().filter_map(|&group| {
            let Group { home, buckets } = &self.groups[group];
            Some((
                buckets.last()?,
                buckets.len() + home.map_or(0, |line| board.queens_on(line)) as usize,
            ))
        });
        let most = tops.clone().map(|(_, queens)| queens).max();
        let mut best = tops.filter(|&(_, queens)| Some(queens) == most).map(|(bucket, _)| bucket);
        let mut place = rng.below(best.clone().map(Vec::len).sum());
        let bucket =
            best.find(|bucket| place.checked_sub(bucket.len()).map(|rest| place = rest).is_none());
        bucket.expect("some queen is in conflict")[place]
    }

    /// Follows a queen who has left `from`, and has met the `disturbed` where she stands now.
    pub(super) fn follow(&mut self, from: Square, disturbed: [Option<u32>; 3], board: &Board) {
        let (row, home) = (from.row, self.unfile(from.row));
        for (family, line) in board.lines.through(from).into_iter().enumerate() {
            if Some(line) != home {
                self.unlink(row, family, line);
            }
        }
        for square in [from, board.queen(row)] {
            for (family, line) in board.lines.through(square).into_iter().enumerate() {
                let mut next = self.heads[line];
                while let Some(other) = next.checked_sub(1) {
                    self.unfile(other);
                    self.file(other, board);
                    next = self.links[other as usize][family];
                }
            }
        }
        for row in disturbed.into_iter().flatten().chain([row]) {
            if self.slots[row as usize][2] == 0 {
                self.enter(row, 0, board);
            }
        }
    }

    fn enter(&mut self, row: u32, group: usize, board: &Board) {
        for (family, line) in board.lines.through(board.queen(row)).into_iter().enumerate() {
            if Some(line) != self.groups[group].home {
                self.links[row as usize][family] =
                    std::mem::replace(&mut self.heads[line], row + 1);
            }
        }
        self.slots[row as usize][0] = group as u32;
        self.file(row, board);
    }

    fn unlink(&mut self, row: u32, family: usize, line: usize) {
        let (after, mut link) = (self.links[row as usize][family], &mut self.heads[line]);
        while *link != row + 1 {
            let next = *link as usize - 1;
            link = &mut self.links[next][family];
        }
        *link = after;
    }

    fn file(&mut self, row: u32, board: &Board) {
        let slot = &mut self.slots[row as usize];
        let Group { home, buckets } = &mut self.groups[slot[0] as usize];
        let others =
            board.lines.through(board.queen(row)).into_iter().filter(|&line| Some(line) != *home);
        let bucket = others.map(|line| board.queens_on(line) as usize).sum::<usize>();
        buckets.resize_with(buckets.len().max(bucket + 1), Vec::new);
        buckets[bucket].push(row);
        (slot[1], slot[2]) = (bucket as u32, buckets[bucket].len() as u32);
    }

    /// Takes a queen out of her bucket, and gives her home.
    fn unfile(&mut self, row: u32) -> Option<usize> {
        let [group, bucket, place] = self.slots[row as usize];
        let Group { home, buckets } = &mut self.groups[group as usize];
        let bucket = &mut buckets[bucket as usize];
        bucket.swap_remove(place as usize - 1);
        if let Some(&moved) = bucket.get(place as usize - 1) {
            self.slots[moved as usize][2] = place;
        }
        self.slots[row as usize][2] = 0;
        while buckets.pop_if(|bucket| bucket.is_empty()).is_some() {}
        *home
    }
}
