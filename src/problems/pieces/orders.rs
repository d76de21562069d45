//! What to place, as the caller states it.

use super::{Goal, MOST_PIECES, Piece, Troop};
use crate::human::grouped;
use crate::message::{Message, Setting};
use crate::search::optimiser::Proved;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Exactly(u64),
    Max,
    Min,
    /// What `Max` or `Min` turned out to be.
    Optimal(Proved<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Order {
    pub(crate) piece: &'static Piece,
    pub(crate) amount: Amount,
}

/// The troops, and the piece whose number is to be optimised. That one has a count of 0.
pub(super) fn army(
    orders: &[Order],
    goal: Goal,
) -> Result<(Vec<Troop>, Option<&'static Piece>), Message> {
    let (mut army, mut open, mut total) = (Vec::new(), None, 0u64);
    for (place, &Order { piece, amount }) in orders.iter().enumerate() {
        if orders[..place].iter().any(|earlier| earlier.piece == piece) {
            return Err(format!("{piece} is given twice").into());
        }
        let count = match (amount, goal) {
            (Amount::Exactly(0), _) => continue,
            (_, Goal::Dominate) if piece.is_pawn() => {
                return Err("pawns attack nothing, so they have no part in domination".into());
            }
            (Amount::Exactly(count), _) => count,
            (Amount::Optimal(count), _) => count.value().into(),
            _ if piece.is_pawn() => return Err("pawns need a number, and not max or min".into()),
            (Amount::Max, Goal::Dominate) => {
                return Err(
                    "max has no meaning in domination, since a full board dominates; use min"
                        .into(),
                );
            }
            (Amount::Min, Goal::Peace) => {
                let words = "min is for domination, since an empty board has no attacks; use max, or ask for domination";
                return Err(Message::new(words).see(Setting::DOMINATE.switched(true)));
            }
            _ if open.replace(piece).is_some() => {
                return Err("only one count may be max or min; give the others as numbers".into());
            }
            _ => 0,
        };
        total = total.saturating_add(count);
        if total > MOST_PIECES.into() {
            return Err(format!("the limit is {} pieces", grouped(MOST_PIECES)).into());
        }
        army.push(Troop { piece, count: count as u32 });
    }
    Ok((army, open))
}
