//! A board that is too large for the window, while it is watched.

use console::style;

use crate::cli::terminal::Window;
use crate::human::{counted, grouped};
use crate::problems::queens::EMPTY;

const MOST_ROWS: usize = 16;
const MOST_NAMED: usize = 6;

/// The rows of the queens that share a column or a diagonal, which on a torus wraps round.
fn attacked(columns: &[u32], is_torus: bool) -> Vec<usize> {
    let n = columns.len();
    let wrapped = |line: usize| if is_torus && line >= n { line - n } else { line };
    let lines = |row: usize| {
        let column = columns[row] as usize;
        [column, n + wrapped(column + row), 3 * n + wrapped(column + n - row)]
    };
    let placed = || (0..n).filter(|&row| columns[row] != EMPTY);
    let mut queens = vec![0u8; 5 * n];
    for line in placed().flat_map(lines) {
        queens[line] = queens[line].saturating_add(1);
    }
    placed().filter(|&row| lines(row).iter().any(|&line| queens[line] > 1)).collect()
}

/// The numbers of queens and of attacked ones, below a map of both if there is room for one.
pub(super) fn overview(columns: &[u32], is_torus: bool, room: Window) -> String {
    let (n, attacked) = (columns.len(), attacked(columns, is_torus));
    let placed = columns.iter().filter(|&&column| column != EMPTY).count();
    let mut words = format!("· {} on {}\n", counted(placed, "queen"), counted(n, "row"));
    if !attacked.is_empty() {
        let rows: Vec<_> =
            attacked.iter().take(MOST_NAMED).map(|row| (row + 1).to_string()).collect();
        let more = if attacked.len() > MOST_NAMED { " …" } else { "" };
        words +=
            &format!("× {} attacked, in rows {}{more}", grouped(attacked.len()), rows.join(" "));
    }
    words.push('\n');
    // The frame takes two lines and two columns, and the words two more lines.
    let down = room.height.saturating_sub(4).min(room.width.saturating_sub(2) / 2);
    let down = down.min(MOST_ROWS).min(n / 2);
    if down < 3 {
        return words;
    }
    let across = 2 * down;
    let block = |row: usize| row * down / n * across + columns[row] as usize * across / n;
    let mut blocks = vec![" ".to_owned(); down * across];
    let mut mark = |rows: &mut dyn Iterator<Item = usize>, sign: String| {
        let mut is_marked = vec![false; blocks.len()];
        rows.for_each(|row| is_marked[block(row)] = true);
        (0..blocks.len()).filter(|&it| is_marked[it]).for_each(|it| blocks[it].clone_from(&sign));
    };
    mark(&mut (0..n).filter(|&row| columns[row] != EMPTY), "·".into());
    mark(&mut attacked.into_iter(), style('×').color256(166).bold().to_string());
    let rows: String = blocks.chunks(across).map(|row| format!("│{}│\n", row.concat())).collect();
    format!("┌{0}┐\n{rows}└{0}┘\n{words}", "─".repeat(across))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn it_names_the_attacked_queens_and_fits_its_room() {
        let mut rng = Rng::new(3);
        for n in 1..60 {
            let column = |_| if rng.below(3) > 0 { EMPTY } else { rng.below(n) as u32 };
            let columns: Vec<u32> = (0..n).map(column).collect();
            let placed = || (0..n).filter(|&row| columns[row] != EMPTY);
            for is_torus in [false, true] {
                let attacks = |a: usize, b: usize| {
                    let (down, across) = (a.abs_diff(b), columns[a].abs_diff(columns[b]) as usize);
                    a != b && (across == 0 || across == down || (is_torus && across + down == n))
                };
                let pairwise = placed().filter(|&a| placed().any(|b| attacks(a, b)));
                assert_eq!(attacked(&columns, is_torus), pairwise.collect::<Vec<_>>());
            }
            let text = overview(&columns, false, Window { width: 40, height: 12 });
            assert!(text.lines().count() <= 12);
        }
    }
}
