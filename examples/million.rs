//! Places a million queens: `cargo run --release --example million`.

use queenside::{Search, queens};

fn main() {
    let report = queens::solve(1_000_000, &Search::new().seed(7));
    let steps = report.stats.steps;
    let columns = report.solution().expect("a search without limits finds a board");
    assert_eq!(queens::verify(&columns), Ok(()));
    println!("{} queens after {steps} repairs, starting {:?}", columns.len(), &columns[..5]);
}

#[test]
fn the_board_passes_its_check() {
    main();
}
