//! Any bytes, in any two pieces, are cut into records on rising lines.
#![no_main]

use std::io::{Cursor, Read};

use cubewright::notation::Batch;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [cut, bytes @ ..] = bytes else { return };
    let (first, second) = bytes.split_at(bytes.len().min(usize::from(*cut)));
    let lines: Vec<_> = Batch::new(Cursor::new(first.to_vec()).chain(Cursor::new(second.to_vec())))
        .flat_map(Result::unwrap)
        .map(|record| record.line)
        .collect();
    assert!(lines.is_sorted_by(|a, b| a < b));
});
