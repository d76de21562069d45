//! Finds a closed knight's tour: `cargo run --release --example hamilton`.

use queenside::{Error, Graph, Hamilton, Search};

fn main() -> Result<(), Error> {
    let is_leap = |&(u, v): &(u32, u32)| (u / 8).abs_diff(v / 8) * (u % 8).abs_diff(v % 8) == 2;
    let pairs = (0..64).flat_map(|u| (0..u).map(move |v| (u, v)));
    let board = Graph::from_edges(64, pairs.filter(is_leap))?;

    let answer = queenside::solve(&Hamilton::new(board), &Search::new())?;
    if let Some(reason) = &answer.reason {
        println!("there is no tour: {reason}");
    }
    let mut turns = [0; 64];
    for (turn, square) in (1..).zip(answer.solution().unwrap_or_default()) {
        turns[square as usize] = turn;
    }
    for rank in turns.chunks(8) {
        println!("{rank:2?}");
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
