//! What to place, as in `queen=9,pawn=1`.

use crate::formats::io::quantity;
use crate::human::quoted;
use crate::problems::pieces::{Amount, Order, PIECES, Piece};

pub(crate) fn orders(typed: &str) -> Result<Vec<Order>, String> {
    let mut orders: Vec<Order> = Vec::new();
    // A comma before a digit belongs to a number, such as 1,000.
    let commas = typed.match_indices(',').map(|(at, _)| at);
    let ends = commas.filter(|at| !typed[at + 1..].starts_with(|next: char| next.is_ascii_digit()));
    let mut start = 0;
    for end in ends.chain([typed.len()]) {
        let order = order(&typed[start..end])?;
        orders.push(order);
        start = end + 1;
    }
    Ok(orders)
}

fn order(typed: &str) -> Result<Order, String> {
    let (name, amount) = typed.split_once('=').ok_or_else(|| {
        format!("{} should be a piece and a count, such as queen=8", quoted(typed))
    })?;
    let piece = Piece::named(name.trim()).ok_or_else(|| {
        let names: Vec<&str> = PIECES.iter().map(|piece| piece.name).collect();
        format!("{} is no piece; the pieces are {}", quoted(name.trim()), names.join(", "))
    })?;
    let amount = match amount.trim() {
        word if word.eq_ignore_ascii_case("max") => Amount::Max,
        word if word.eq_ignore_ascii_case("min") => Amount::Min,
        number => Amount::Exactly(
            quantity::count(number).map_err(|cause| format!("{}: {cause}", quoted(typed)))?,
        ),
    };
    Ok(Order { piece, amount })
}
