//! From queens to a magic square and back: `cargo run --example pandiagonal`.
//!
//! If n is coprime to 6, the columns 2r and 3r modulo n are both solutions on the torus. Shifting
//! either sideways n times fills the board with n solutions, so the shift that lands on a square is a
//! digit that comes once in every row, column and broken diagonal. The two digits of a square make its
//! number, and every line has the same sum. The numbers 1 to n have a first digit of 0: they stand on
//! the first solution.

use queenside::Queens;

/// The queens of a toroidal solution, each `slope` columns after the one above.
fn toroidal(n: u32, slope: u32) -> Vec<u32> {
    (0..n).map(|row| slope * row % n).collect()
}

fn pandiagonal(n: u32) -> Vec<Vec<u32>> {
    assert!(!n.is_multiple_of(2) && !n.is_multiple_of(3), "n must be coprime to 6");
    let row = |(high, low)| {
        let shift = |column, queen| (column + n - queen) % n;
        (0..n).map(|column| n * shift(column, high) + shift(column, low) + 1).collect()
    };
    toroidal(n, 2).into_iter().zip(toroidal(n, 3)).map(row).collect()
}

/// The columns of the numbers 1 to n, row by row.
fn smallest_cells(square: &[Vec<u32>]) -> Vec<u32> {
    let cells = square.iter().flat_map(|row| (0..).zip(row));
    cells
        .filter(|&(_, &number)| number as usize <= square.len())
        .map(|(column, _)| column)
        .collect()
}

fn main() {
    let square = pandiagonal(7);
    square.iter().for_each(|row| println!("{row:2?}"));
    let board = smallest_cells(&square);
    let verdict = queenside::verify(&Queens::new(7), &board.clone().into());
    println!("1 to 7 stand in columns {board:?}; as queens: {verdict:?}");
}

#[test]
fn the_square_is_pandiagonal_and_holds_a_board() {
    for n in [1, 5, 7, 11, 25, 35] {
        let square = pandiagonal(n as u32);
        let sum = (n * (n * n + 1) / 2) as u32;
        assert!(square.iter().all(|row| row.iter().sum::<u32>() == sum));
        for (start, slope) in (0..n).flat_map(|start| [0, 1, n - 1].map(|slope| (start, slope))) {
            assert_eq!((0..n).map(|row| square[row][(start + slope * row) % n]).sum::<u32>(), sum);
        }
        let mut numbers = square.concat();
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq(1..=(n * n) as u32));
        let board = smallest_cells(&square);
        assert_eq!(queenside::verify(&Queens::new(n as u32), &board.into()), Ok(()));
    }
}
