//! Subset sums, spellings, exact covers and models.

use super::{Claims, by, counting, parsed, pruned, solving};
use crate::model::wording::OPEN;
use crate::model::{Assignment, Model};
use crate::problems::cover::named::{ExactCover, Item};
use crate::problems::{Keypad, SubsetSum};
use crate::rng::Rng;
use crate::search::Level;
use crate::search::Method::{Backtrack, Repair, Textbook};
use crate::search::story::Kind;
use crate::search::tree::Pruning;

#[test]
fn a_sum_is_pruned_by_the_arithmetic_given() {
    let (amounts, mut claims) = ([3i64, 4, 7, 9, 12, 15, 20], Claims::default());
    for (target, most, pruning) in
        [(31, 7, Pruning::EveryNode), (31, 3, Pruning::EveryNode), (26, 2, Pruning::LeavesOnly)]
    {
        let mut problem = SubsetSum::new(amounts, target.into()).unwrap().max_size(most);
        problem.pruning = pruning;
        for seen in pruned(counting::<Vec<u32>>(&problem, &by(Textbook))) {
            let (taken, tried) = (seen.state.unwrap(), parsed(&seen.story.action).1);
            let sum: i64 = taken.iter().map(|&item| amounts[item as usize]).sum();
            let rest: Vec<i64> = amounts.into_iter().filter(|&amount| amount > tried[0]).collect();
            assert_eq!(tried[1], sum);
            claims.hold(&seen.story.reason, |shape, said| match shape {
                "the sum exceeds the target #" => said == [target] && sum > target,
                "nothing is left, and the sum is short of the target #" => {
                    rest.is_empty() && sum < target
                }
                "all the rest would make only #, short of the target #" => {
                    said[0] == sum + rest.iter().sum::<i64>() && said[0] < target
                }
                "even the lightest of the rest, #, would exceed the target #" => {
                    said[0] == rest[0] && sum + rest[0] > target
                }
                "a match may have at most # items" => said == [most as i64] && taken.len() >= most,
                _ => false,
            });
        }
    }
    claims.include(&["exceeds", "nothing", "all the rest", "lightest", "at most"]);
}

#[test]
fn a_spelling_is_pruned_where_the_list_has_no_such_word() {
    let (words, mut claims) =
        (["go", "gone", "goner", "good", "home", "in", "me", "of"], Claims::default());
    let number = || Keypad::new("4663").unwrap();
    for problem in [number().words(words).unwrap(), number().phrases(words).unwrap()] {
        for seen in pruned(counting::<String>(&problem, &by(Textbook))) {
            let (typed, begun) =
                (seen.state.unwrap(), seen.story.reason.split('\'').nth(1).unwrap());
            assert!(typed.ends_with(begun));
            claims.hold(&seen.story.reason, |shape, _| {
                match shape.starts_with("no word goes on") {
                    true => !words.iter().any(|word| word.starts_with(begun) && *word != begun),
                    false => typed.len() == 4 && !words.contains(&begun),
                }
            });
        }
    }
    claims.include(&["goes on", "not in the list"]);
}

/// The three sizes take the three forms of the tree.
#[test]
fn the_item_named_has_too_few_options() {
    let mut rng = Rng::new(4);
    for (items, count, spare) in [(12, 40, 1), (40, 300, 1), (12, 40, 2)] {
        let item = |number: usize| {
            Item::repeated(number.to_string(), 1..=if number == 0 { spare } else { 1 })
        };
        let mut problem = ExactCover::new((0..items).map(item)).unwrap();
        let mut options = Vec::new();
        for _ in 0..count {
            let mut option: Vec<usize> = (1..items).collect();
            rng.shuffle(&mut option);
            option.truncate(3 + rng.below(2));
            options.push(option);
        }
        options.push(vec![0]);
        for option in &options {
            problem.option(option.iter().map(usize::to_string)).unwrap();
        }
        let mut claims = Claims::default();
        for seen in pruned(counting::<Vec<u32>>(&problem, &by(Backtrack).max_nodes(200))) {
            let covered: Vec<usize> =
                seen.state.unwrap().iter().flat_map(|&it| options[it as usize].clone()).collect();
            claims.hold(&seen.story.reason, |_, said| {
                let item = said[0] as usize - 1;
                let is_possible =
                    |option: &&Vec<usize>| option.iter().all(|it| !covered.contains(it));
                !covered.contains(&item)
                    && !options.iter().filter(is_possible).any(|option| option.contains(&item))
            });
        }
        claims.include(&["too few options"]);
    }
}

#[test]
fn a_model_blames_the_constraint_that_cannot_hold() {
    // Three pigeons have two holes, which only search finds out. The table always holds.
    let mut model = Model::new();
    let [a, b] = [(); 2].map(|()| model.int_var(1..=2));
    let pigeons = [(); 3].map(|()| model.int_var(1..=2));
    model.satisfies([a, b], |_| true);
    for (first, second) in [(0, 1), (1, 2), (0, 2)] {
        model.all_different([pigeons[first], pigeons[second]]);
    }
    let name = |var: crate::model::Var| i64::from(var.index) + 1;
    let is_about_pigeons =
        |said: &[i64]| said.len() == 2 && said.iter().all(|it| pigeons.map(name).contains(it));
    let mut claims = Claims::default();
    for seen in pruned(counting::<Assignment>(&model, &by(Backtrack))) {
        claims.hold(&seen.story.reason, |_, said| is_about_pigeons(said));
        assert_eq!(seen.state.unwrap().values[parsed(&seen.story.action).1[0] as usize - 1], OPEN);
    }
    let dives = solving::<Vec<i64>>(&model, &by(Backtrack));
    for seen in &dives {
        let said = parsed(&seen.story.action).1;
        match seen.level {
            Level::Pruned(_) => claims.hold(&seen.story.reason, |_, said| is_about_pigeons(said)),
            _ => claims.hold(&seen.story.action, |shape, _| {
                (seen.state.as_ref().unwrap()[said[0] as usize - 1] == said[1])
                    == (shape == "# = #")
            }),
        }
    }
    for [before, after] in solving::<Vec<i64>>(&model, &by(Repair)).array_windows() {
        let [old, new] = [before, after].map(|it| it.state.as_ref().unwrap());
        if after.story.kind == Kind::Moved {
            claims.hold(&after.story.action, |shape, said| {
                let (changes, scope) = said.split_at(3 * shape.matches("# from # to #").count());
                let place = |name: i64| name as usize - 1;
                (!shape.contains("to mend") || old[place(scope[0])] == old[place(scope[1])])
                    && changes.chunks(3).all(|it| [old[place(it[0])], new[place(it[0])]] == it[1..])
            });
        }
    }
    claims.include(&["cannot hold", "# = #", "# ≠ #", "to mend", "as propagation suggests"]);
}
