//! Shares out shifts as an exact cover: `cargo run --release --example cover`.

use queenside::{Error, ExactCover, Item, Search};

fn main() -> Result<(), Error> {
    // Each day needs one person, and each person works one or two days.
    let days = ["monday", "tuesday", "wednesday"].map(Item::from);
    let people = ["early bird", "night owl"].map(|name| Item::repeated(name, 1..=2));
    let mut rota = ExactCover::new(days.into_iter().chain(people))?;

    let offers = [
        ["monday", "early bird"],
        ["tuesday", "early bird"],
        ["tuesday", "night owl"],
        ["wednesday", "night owl"],
    ];
    for offer in offers {
        rota.option(offer)?;
    }

    for options in queenside::solutions(&rota, &Search::new())? {
        let shifts: Vec<_> = options?.iter().map(|&option| offers[option as usize]).collect();
        println!("{shifts:?}");
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
