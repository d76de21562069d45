//! Guards a chessboard with the fewest queens, and fits nine onto it: `cargo run --release --example pieces`.

use queenside::{Error, Piece, Pieces, Search};

fn main() -> Result<(), Error> {
    let guards = Pieces::new(8).dominate().fewest(Piece::QUEEN);
    for queen in queenside::solve(&guards, &Search::new())?.solution().unwrap_or_default() {
        println!("a guard on row {}, column {}", queen.square / 8, queen.square % 8);
    }

    // A pawn attacks nothing, but it shields the queens from one another.
    let nine = Pieces::new(8).place(Piece::QUEEN, 9).place(Piece::PAWN, 1);
    if let Some(count) = queenside::count(&nine, &Search::new())?.solution() {
        println!("nine queens and a pawn: {count} ways");
    }
    Ok(())
}

#[test]
fn it_runs() {
    assert_eq!(main(), Ok(()));
}
