//! Fills a Sudoku, and proves that no other filling fits: `cargo run --release --example sudoku`.

use queenside::{Error, Search, Sudoku};

fn main() -> Result<(), Error> {
    let puzzle = Sudoku::new([
        [8, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 3, 6, 0, 0, 0, 0, 0],
        [0, 7, 0, 0, 9, 0, 2, 0, 0],
        [0, 5, 0, 0, 0, 7, 0, 0, 0],
        [0, 0, 0, 0, 4, 5, 7, 0, 0],
        [0, 0, 0, 1, 0, 0, 0, 3, 0],
        [0, 0, 1, 0, 0, 0, 0, 6, 8],
        [0, 0, 8, 5, 0, 0, 0, 1, 0],
        [0, 9, 0, 0, 0, 0, 4, 0, 0],
    ])?;

    let answer = queenside::solve(&puzzle, &Search::new())?;
    println!("unique: {}", answer.is_unique() == Some(true));
    if let Some(grid) = answer.solution() {
        println!("{grid}");
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
