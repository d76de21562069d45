//! One target for all readers, so that the crate is compiled once. `READER` names the one to feed.

#![no_main]

use std::sync::LazyLock;

use queenside::cli::fuzzing::Reader;

static READER: LazyLock<Reader> =
    LazyLock::new(|| Reader::named(&std::env::var("READER").expect("a name in READER")));

libfuzzer_sys::fuzz_target!(|input: &[u8]| READER.feed(input));
