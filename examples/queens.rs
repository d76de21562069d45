//! Places, completes and counts queens: `cargo run --release --example queens`.

use queenside::{Error, Queens, Search};

fn main() -> Result<(), Error> {
    let search = Search::new().seed(7);

    let answer = queenside::solve(&Queens::new(1_000_000), &search)?;
    println!("a million queens took {} repairs", answer.stats.steps);

    // Nauck's puzzle of 1850: finish the board that has queens on b4 and d5.
    let nauck = Queens::new(8).given([(3, 1), (4, 3)]);
    for board in queenside::solutions(&nauck, &search)? {
        println!("Nauck's board: {:?}", board?.into_vec());
    }

    if let Some(count) = queenside::count(&Queens::new(12).fundamental(), &search)?.solution() {
        println!("12 queens, up to symmetry: {count}");
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
