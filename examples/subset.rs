//! Finds the invoices that a payment settles: `cargo run --release --example subset`.

use queenside::{Error, Search, SubsetSum};

fn main() -> Result<(), Error> {
    let cents = [129_900, 45_050, 8_999, 210_000, 74_950, 19_900, -5_000];
    let payment = SubsetSum::new(cents, 330_000)?.tolerance(5).fewest();

    let answer = queenside::solve(&payment, &Search::new())?;
    if let Some(reason) = &answer.reason {
        println!("nothing matches: {reason}");
    }
    let is_unique = answer.is_unique();
    if let Some(invoices) = answer.solution() {
        println!("invoices {invoices:?}; the only such match: {}", is_unique == Some(true));
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
