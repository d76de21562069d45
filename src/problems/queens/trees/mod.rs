//! The trees of n-Queens, for n of at least 1.

mod centre;
mod in_order;
mod narrow;
mod textbook;
mod wide;

pub(super) use centre::centre_out;
pub(crate) use in_order::InOrder;
pub(crate) use narrow::Narrow;
pub(crate) use textbook::{Rungs, Textbook};
pub(crate) use wide::Wide;

use crate::search::tree::AnyTree;

/// The largest board for a tree. The choices on one path can take memory in the square of this.
pub(crate) const LARGEST: u32 = 10_000;

/// The best tree: forward checking, and the row with the fewest open squares first.
pub(crate) fn best<S: From<Vec<u32>>>(n: u32) -> AnyTree<S> {
    if n <= Narrow::LARGEST { AnyTree::new(Narrow::new(n)) } else { AnyTree::new(Wide::new(n)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::queens::verify;
    use crate::search::backtrack::audit::audited_solutions;
    use crate::search::{Restarts, Search};

    const PUBLISHED: [usize; 9] = [1, 0, 0, 2, 10, 4, 40, 92, 352];

    #[test]
    fn every_tree_holds_each_board_once() {
        for (n, published) in (1..).zip(PUBLISHED) {
            let textbook = Textbook::new(n, Rungs::default());
            let trees: [AnyTree<Vec<u32>>; 3] =
                [AnyTree::new(textbook), AnyTree::new(Narrow::new(n)), AnyTree::new(Wide::new(n))];
            for tree in trees {
                let mut boards = audited_solutions(&tree);
                boards.sort();
                boards.dedup();
                assert_eq!(boards.len(), published, "n = {n}");
                assert!(boards.iter().all(|board| verify(board).is_ok()));
            }
        }
    }

    #[test]
    fn the_textbook_rungs_match_the_books() {
        let work = |n, no_prune, unused_columns| {
            let stats =
                crate::count(&Textbook::new(n, Rungs { no_prune, unused_columns }), &Search::new())
                    .unwrap()
                    .stats;
            (stats.checked, stats.nodes)
        };
        assert_eq!(work(4, false, false), (61, 17));
        assert_eq!(work(8, false, false), (15_721, 2057));
        assert_eq!(work(8, false, true), (5509, 2057));
        assert_eq!(work(4, true, false).0, 341);
        assert_eq!(work(8, true, true).0, 109_601);
    }

    #[test]
    fn the_first_textbook_solution_costs_what_the_books_say() {
        let report = crate::solve(&Textbook::new(8, Rungs::default()), &Search::new()).unwrap();
        assert_eq!((report.stats.checked, report.stats.nodes), (877, 114));
        assert_eq!(report.solution().unwrap(), [0, 4, 7, 5, 2, 6, 1, 3]);
    }

    #[test]
    fn shuffling_with_restarts_places_200_queens() {
        for seed in 0..3 {
            let search = Search::new()
                .seed(seed)
                .shuffle(true)
                .restarts(Restarts::Luby(400))
                .max_nodes(100_000);
            let columns: Vec<u32> = best(200).solve(&search).solution().unwrap();
            assert_eq!(verify(&columns), Ok(()));
        }
    }
}
