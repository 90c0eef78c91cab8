//! Any text is moves that read back as themselves, or an error that points into it.
#![no_main]

use cubewright::{Alg, Notation, Reading, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [layers, notation, text @ ..] = bytes else { return };
    let text = String::from_utf8_lossy(text);
    let notation = Notation::ALL[usize::from(*notation) % Notation::ALL.len()];
    let reading = Reading {
        size: Size::new(usize::from(*layers)).ok(),
        notation,
        doubt_size: true,
        ..Reading::default()
    };
    match Alg::read(&text, &reading) {
        Ok(mut alg) => {
            alg.moves.truncate(100);
            let again = Alg::read(&alg.to_string(), &Reading { size: Some(alg.size), ..Reading::default() });
            assert_eq!(again.unwrap().to_string(), alg.to_string());
        }
        Err(fault) => assert_eq!(fault.pointer(&text).is_some(), fault.span.is_some()),
    }
});
