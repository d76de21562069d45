//! Strings, words and phrases from a telephone number.

use crate::support::Sandbox;

fn with_words() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "words",
        "\u{feff}good\r\nHome\r\n\r\n\"go\",me\r\ncafé\r\nwe're\r\nwere\r\ngood\r\n",
    );
    sandbox
}

#[test]
fn strings_are_listed_in_order_and_counted_at_any_length() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.output("list keypad '+(1) 2-0.'"), "1a0\n1b0\n1c0\n");
    let count = sandbox.output(&format!("count keypad {}", "27".repeat(30)));
    assert_eq!(count.trim(), 12u128.pow(30).to_string());
    assert_eq!(sandbox.json("count keypad 94 --method textbook", 0)["stats"]["checked"], 17);
    assert_eq!(sandbox.output("count keypad ''"), "0\n");
    sandbox.run("solve keypad ''").exits(1);
    sandbox.refuses("list keypad 2+3", "'+' is not a digit");
}

#[test]
fn words_are_matched_folded_and_shown_as_written() {
    let sandbox = with_words();
    for method in ["auto", "textbook"] {
        let list = |line: &str| {
            sandbox.output(&format!("list keypad {line} --words words --method {method}"))
        };
        assert_eq!(list("4663"), "good\nHome\n");
        assert_eq!(list("9373"), "we're\nwere\n");
        assert_eq!(list("1-2233-46 --phrases"), "1 café go\n");
    }
    let count =
        sandbox.output(&format!("count keypad {} --words words --phrases", "4663".repeat(70)));
    assert_eq!(count.trim(), 3u128.pow(70).to_string());
    sandbox.refuses("list keypad 46 --phrases", "--words");
}

#[test]
fn entries_that_are_no_words_are_reported() {
    let sandbox = Sandbox::new();
    let finished = sandbox.pipe("go\nR&D\nслово\n", "list keypad 46 --words - --quiet").exits(0);
    assert!(finished.err.contains("line 2: 'R&D'") && finished.err.contains("1 more"));
    sandbox.pipe("\n12\n", "list keypad 46 --words -").exits(2);
}

#[test]
fn verify_names_what_is_wrong() {
    let sandbox = with_words();
    let verdict = |typed, options: &str| {
        sandbox.pipe(typed, &format!("verify keypad 4663 --solution - {options}")).out
    };
    assert_eq!(verdict("GO me\n", "--words words --phrases"), "valid\n");
    assert_eq!(verdict("gone", "--words words"), "invalid: 'gone' is not in the word list\n");
    assert_eq!(verdict("goad", ""), "invalid: letter 3, 'a', is not on the key 6\n");
    assert_eq!(verdict("go", ""), "invalid: its length is 2, not 4\n");
}
