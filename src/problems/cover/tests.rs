use super::census::{Recount, Running};
use super::compact::Compact;
use super::dense::Dense;
use super::masks::Masks;
use super::sparse::Sparse;
use super::tree::plant;
use super::*;
use crate::rng::Rng;
use crate::search::backtrack::audit::audited_solutions;
use crate::search::count::TreeCounter;
use crate::search::tree::AnyTree;
use crate::search::{Search, count};

/// The problem in each form that can hold it.
fn forms(cover: &Cover) -> Vec<AnyTree<Vec<u32>>> {
    let masks = || Masks::new(cover);
    let recount = masks().filter(|masks| masks.primaries <= 128);
    [
        Some(plant(Sparse::new(cover, &Search::new()).unwrap(), Numbers)),
        masks().map(|masks| plant(Dense::<Running>::new(masks), Numbers)),
        masks().filter(Compact::holds).map(|masks| plant(Compact::new(&masks), Numbers)),
        recount.map(|masks| plant(Dense::<Recount>::new(masks), Numbers)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn random(rng: &mut Rng, options: usize, has_multiplicities: bool) -> Cover {
    let (primaries, secondaries) = (1 + rng.below(5), rng.below(4));
    let bounds = (0..primaries).map(|_| match rng.below(3) as u32 {
        least if has_multiplicities => Bounds { least, most: (least + rng.below(3) as u32).max(1) },
        _ => Bounds::ONCE,
    });
    let mut cover = Cover::new(bounds.collect(), secondaries);
    for _ in 0..options {
        let entries = (0..primaries + secondaries).filter_map(|item| {
            let colour = Colour::new(rng.below(3) as u32).filter(|_| item >= primaries);
            (rng.below(3) == 0).then_some(Entry { item: item as u32, colour })
        });
        cover.add(entries);
    }
    cover
}

#[test]
fn every_form_finds_the_sets_that_brute_force_finds() {
    let mut found = 0;
    for seed in 0..400 {
        let mut rng = Rng::new(seed);
        let options = rng.below(11);
        let cover = random(&mut rng, options, seed % 2 == 0);
        let members = |set: u32| (0..options as u32).filter(|bit| set >> bit & 1 == 1).collect();
        let mut expected: Vec<Vec<u32>> = (0..1 << options).map(members).collect();
        expected.retain(|set| cover.check(set).is_ok());
        expected.sort();
        let search = Search::new().threads(1);
        let restated = crate::count(&cover.model().tree(&search).unwrap(), &search).unwrap();
        assert_eq!(
            restated.solution().unwrap_or(0.into()),
            (expected.len() as u64).into(),
            "seed {seed}"
        );
        for tree in forms(&cover) {
            let mut solutions = audited_solutions(&tree);
            solutions.sort();
            assert_eq!(solutions, expected, "seed {seed}");
        }
        found += expected.len();
    }
    assert!(found > 1000);
}

/// The dominoes on a board.
fn dominoes(rows: u32, columns: u32) -> Cover {
    let mut cover = Cover::new(vec![Bounds::ONCE; (rows * columns) as usize], 0);
    for cell in 0..rows * columns {
        if cell % columns + 1 < columns {
            cover.add([cell, cell + 1].map(Entry::plain));
        }
        if cell / columns + 1 < rows {
            cover.add([cell, cell + columns].map(Entry::plain));
        }
    }
    cover
}

/// Two copies of each number k, with k slots between them. Each option is there twice, so that
/// they fill more than two words.
fn langford(n: u32) -> Cover {
    let mut cover = Cover::new(vec![Bounds::ONCE; 3 * n as usize], 0);
    for k in (0..n).chain(0..n) {
        (n..3 * n - k - 2).for_each(|slot| cover.add([k, slot, slot + k + 2].map(Entry::plain)));
    }
    cover
}

#[test]
fn clause_learning_reports_a_cover_that_has_no_solution() {
    use crate::search::portfolio::race;

    let cover = langford(5);
    let (build, search) = (|| cover.model(), Search::new().threads(1));
    let translation = crate::model::Translation::new(&build, 0);
    let [_, learning] = translation.contenders(&|_| ());
    assert!(race(vec![learning], &mut crate::Meter::new(&search)).unwrap().solution.is_none());
}

#[test]
fn all_forms_walk_the_same_nodes() {
    let search = Search::new().threads(1);
    let walk = |tree| count::whole(&TreeCounter::new(tree, "", &search).unwrap(), &search);
    assert_eq!(walk(forms(&dominoes(6, 6)).remove(0)).solution(), Some(6728.into()));
    let mut covers: Vec<Cover> = (0..4).map(|seed| wide(&mut Rng::new(seed))).collect();
    covers.extend([dominoes(6, 6), dominoes(3, 14), langford(8)]);
    for cover in covers {
        let reports: Vec<_> = forms(&cover).into_iter().map(walk).collect();
        assert!(reports.len() >= 3 && reports[0].stats.nodes > 100);
        assert!(reports.iter().all(|report| *report == reports[0]));
    }
}

/// More primary items than a word holds, and more options than a block.
fn wide(rng: &mut Rng) -> Cover {
    let mut cover = Cover::new(vec![Bounds::ONCE; 70], 3);
    let mut items: Vec<u32> = (0..70).collect();
    for _ in 0..60 {
        rng.shuffle(&mut items);
        for part in items.chunks(7) {
            let shared = Entry { item: 70 + part[0] % 3, colour: Colour::new(1 + part[1] / 64) };
            cover.add(part.iter().copied().map(Entry::plain).chain([shared]));
        }
    }
    cover
}

#[test]
fn a_path_of_many_options_costs_no_more_than_its_length() {
    let cover = dominoes(2, 100_000);
    let search = Search::new().threads(1);
    let report = cover.tree::<_, Vec<u32>>(Numbers, &search).unwrap().solve(&search);
    assert_eq!(report.stats.checked, 100_001);
    assert_eq!(cover.check(&report.solution().unwrap()), Ok(()));
}

#[test]
fn the_checker_names_each_kind_of_violation() {
    let mut cover = Cover::new(vec![Bounds::ONCE, Bounds { least: 0, most: 2 }], 1);
    let shade = |colour| Entry { item: 2, colour: Colour::new(colour) };
    for (item, colour) in [(0, 1), (1, 1), (1, 2), (1, 0), (0, 1)] {
        cover.add([Entry::plain(item), shade(colour)]);
    }
    cover.add([shade(1)]);
    let verdicts = [
        (&[0, 1][..], Ok(())),
        (&[0, 2], Err(Violation::Clash { options: [0, 2], item: 2 })),
        (&[0, 3], Err(Violation::Clash { options: [0, 3], item: 2 })),
        (&[0, 4], Err(Violation::Miscovered { item: 0, times: 2 })),
        (&[1], Err(Violation::Miscovered { item: 0, times: 0 })),
        (&[1, 0, 1], Err(Violation::Repeated { option: 1 })),
        (&[0, 5], Err(Violation::Idle { option: 5 })),
        (&[6], Err(Violation::Unknown { option: 6 })),
    ];
    for (options, verdict) in verdicts {
        assert_eq!(cover.check(options), verdict);
    }
}
