//! Boards as NumPy arrays.

use std::fs;

use crate::queens::valid_board;
use crate::support::Sandbox;

/// An array in version 1 of the format.
fn array(kind: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape}, }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes(), data].concat()
}

#[test]
fn an_array_holds_the_same_board_from_zero_and_is_read_back() {
    let sandbox = Sandbox::new();
    let columns = valid_board(&sandbox.output("solve queens 20000"), 20_000);
    let data: Vec<u8> = columns.iter().flat_map(|&it| (it as u32 - 1).to_le_bytes()).collect();
    sandbox.output("solve queens 20000 --output-format npy -o board.npy");
    assert!(fs::read(sandbox.path("board.npy")).unwrap() == array("<u4", "(20000,)", &data));
    let again = sandbox.json("solve queens 20000 --method min-conflicts --from board.npy", 0);
    assert_eq!(again["stats"]["conflicts_at_start"], 0);

    // Past a million rows a board is streamed.
    sandbox.output("solve queens 1000002 --method construct --output-format npy -o large.npy");
    let verify = "verify queens 1000002 --solution large.npy";
    assert_eq!(sandbox.output(verify), "valid\n");
    let mut bytes = fs::read(sandbox.path("large.npy")).unwrap();
    bytes.copy_within(128..132, 128 + 4 * 9);
    sandbox.write("large.npy", bytes);
    assert!(sandbox.run(verify).exits(1).out.contains("row 10, column 2 share a column"));
}

#[test]
fn a_name_in_npy_gets_an_array_or_a_refusal() {
    let sandbox = Sandbox::new();
    sandbox.output("solve queens 4 --method textbook -o a.npy");
    let columns = [1u32, 3, 0, 2].map(u32::to_le_bytes).concat();
    assert_eq!(fs::read(sandbox.path("a.npy")).unwrap(), array("<u4", "(4,)", &columns));
    sandbox.output("solve queens 4 --method textbook -o a.npy --output-format text");
    assert_eq!(sandbox.read("a.npy"), "2 4 1 3\n");
    sandbox.refuses("list queens 4 -o all.npy", "writes text");
    sandbox.refuses("solve latin 4 -o square.npy", "writes text");
}

#[test]
fn any_row_of_integers_is_judged_and_any_other_array_refused() {
    let (sandbox, verify) = (Sandbox::new(), "verify queens 4 --solution a.npy");
    let board = [1i64, 3, 0, 2];
    for (kind, shape, data, code) in [
        ("<i8", "(4,)", board.map(i64::to_le_bytes).concat(), 0),
        (">u2", "(4,)", board.map(|it| (it as u16).to_be_bytes()).concat(), 0),
        ("|u1", "(4,)", vec![2, 4, 1, 3], 0),
        ("|u1", "(4,)", vec![0, 1, 2, 3], 1),
        ("|i1", "(4,)", vec![1, 3, 0, 254], 1),
        ("|u1", "(3,)", vec![1, 3, 0], 1),
        ("|u1", "(5,)", vec![1, 3, 0, 2, 4], 1),
    ] {
        sandbox.write("a.npy", array(kind, shape, &data));
        sandbox.run(verify).exits(code);
    }
    for (bytes, cause) in [
        (array("<f8", "(4,)", &[0; 32]), "<f8"),
        (array("|u1", "(2, 2)", &[1, 3, 0, 2]), "(2,2)"),
        (array("|u1", "()", &[1]), "one row of integers"),
        (array("<u4", "(4,)", &[0; 9]), "ends too early"),
        (array("<u8", "(18446744073709551615,)", &[0; 8]), "ends too early"),
        (array("<u4", "(4,)", &[])[..40].to_vec(), "ends too early"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "damaged"),
        (b"\x93NUMPY\x09\x00\0\0\0\0".to_vec(), "later version"),
    ] {
        sandbox.write("a.npy", bytes);
        sandbox.refuses(verify, cause);
    }
    sandbox.refuses("solve queens 8 --output-format npy", "--output");
    sandbox.refuses("list queens 8 --output-format npy -o all.npy", "only to solve");
}
