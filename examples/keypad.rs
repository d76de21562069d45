//! Spells a telephone number: `cargo run --release --example keypad`.

use queenside::{Error, Keypad, Search};

fn main() -> Result<(), Error> {
    let words = ["good", "home", "gone", "hood", "go", "in", "me", "of"];
    let number = Keypad::new("46-63")?;

    if let Some(count) = queenside::count(&number, &Search::new())?.solution() {
        println!("{count} strings of letters, and these phrases:");
    }
    for phrase in queenside::solutions(&number.phrases(words)?, &Search::new())? {
        println!("{}", phrase?);
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
