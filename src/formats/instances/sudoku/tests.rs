use super::*;

const PUZZLE: &str =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9.........";

fn parse(content: &str) -> Result<Vec<Grid>, String> {
    read(&Text::new("f", content)).map(|read| read.grids).map_err(|error| error.to_string())
}

fn rows(shape: impl Fn(&str) -> String) -> String {
    (0..9).map(|row| shape(&PUZZLE[9 * row..][..9]) + "\n").collect()
}

#[test]
fn every_layout_gives_the_same_puzzle() {
    let fields = |row: &str, separator: &str| {
        row.chars().map(String::from).collect::<Vec<_>>().join(separator).replace('.', "")
    };
    let spaced = |row: &str, gap: &str| fields(&row.replace('.', " "), gap);
    let boxes = |row: &str| [0, 3, 6].map(|at| spaced(&row[at..at + 3], " ")).join(" | ");
    let clean = parse(PUZZLE).unwrap();
    assert_eq!((clean.len(), &clean[0].cells[..5]), (1, &[0, 0, 3, 0, 2][..]));
    for layout in [
        PUZZLE.replace('.', "0"),
        format!("# hard\n\n{} ED=1.2/1.2\n", PUZZLE.replace('.', "_")),
        format!("id,puzzle,solution\n17,\"{PUZZLE}\",{}\n", "1".repeat(81)),
        format!("Grid 01\n{}", rows(str::to_owned)),
        rows(|row| format!(".---+---.\n| {} | {} | {} |", &row[..3], &row[3..6], &row[6..])),
        rows(|row| fields(row, ",")),
        rows(|row| fields(row, "\t")),
        rows(str::to_owned).replace('\n', " "),
        PUZZLE.replace('.', "-"),
        rows(|row| row.replace('.', "X")),
        rows(|row| format!("-----------\n{}", row.replace('.', "-"))),
        rows(|row| format!("---------\n|   |   |   |\n{row}")),
        rows(|row| format!("*-----*\n{}", row.replace('.', "* "))),
        rows(|row| format!("╟───┼───╢\n║ {} ║", spaced(row, " │ "))),
        rows(|row| format!("+-------+\n| {} |", boxes(row))),
        rows(|row| boxes(row).trim_end().to_owned()),
    ] {
        assert_eq!(parse(&layout).as_ref(), Ok(&clean), "{layout}");
        assert_eq!(parse(&format!("{layout}\n{layout}")).unwrap().len(), 2, "{layout}");
    }
}

#[test]
fn other_kinds_of_sudoku_are_named() {
    for (file, kind) in [
        ("1.A..F.B...9.C.7\n".repeat(16), "16×16"),
        ("1 0 10 0 | 0 15 0 11 | 0 0 0 9 | 0 12 0 7\n".repeat(16), "16×16"),
        ("1,,10,,,15,,11,,,,9,,12,,7\n".repeat(16), "16×16"),
        ("1.A..F.B...9.C.7".repeat(16), "16×16"),
        ("1..4\n".repeat(4), "4×4"),
        ("| 128 4 37 | 5 69 69 | 12 378 2 |\n".repeat(9), "candidates"),
        ("1.3..6..9".repeat(81), "candidates"),
    ] {
        assert!(parse(&file).unwrap_err().contains(kind), "{file}");
    }
}

#[test]
fn a_damaged_puzzle_is_never_passed_over() {
    let grid = rows(str::to_owned);
    for (damaged, message) in [
        (PUZZLE[1..].to_owned(), "line 2: a puzzle has 81 cells and a row 9, not 80"),
        (PUZZLE.replace("3.2", "lo2"), "line 2: 'l' is not a digit"),
        (PUZZLE.replace('.', "x").replace("3x2", "lo2"), "line 2: 'l' is not a digit"),
        (grid.replace('.', "k"), "line 2: 'k' is not a digit"),
        (grid[10..].to_owned(), "line 2: the grid that begins here ends after row 8"),
        (format!("{}Grid 2\n{grid}", &grid[20..]), "line 2: the grid that begins here ends"),
    ] {
        let error = parse(&format!("{PUZZLE}\n{damaged}")).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    assert!(parse("Sudoku\n").unwrap_err().contains("no puzzle"));
}
