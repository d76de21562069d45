//! Draws a Latin square, and counts and estimates them: `cargo run --release --example latin`.

use queenside::{Error, LatinSquare, Method, Probes, Search};

fn main() -> Result<(), Error> {
    let shuffled = Search::new().method(Method::Backtrack).shuffle(true).seed(3);
    if let Some(square) = queenside::solve(&LatinSquare::new(6), &shuffled)?.solution() {
        println!("{square}");
    }

    if let Some(count) = queenside::count(&LatinSquare::new(6), &Search::new())?.solution() {
        println!("order 6: {count} squares");
    }

    let probes = Probes::new(20).width(100);
    let answer = queenside::estimate(&LatinSquare::new(9).reduced(), &Search::new(), probes)?;
    if let Some(figure) = answer.solution().and_then(|estimate| estimate.solutions) {
        println!("order 9: about {:.2} reduced squares", figure.mean);
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
