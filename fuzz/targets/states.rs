//! Any text that is read as a state can be diagnosed, drawn and written.
#![no_main]

use cubewright::notation::{Input, View, read};
use cubewright::{Form, Reading, check, draw};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, reading) = (String::from_utf8_lossy(bytes), Reading::default());
    match read(&text, &reading).map(|read| read.input) {
        Ok(Input::State(state)) => {
            assert!(draw(&text, &reading).unwrap().picture.svg(View::Solid).ends_with("</svg>\n"));
            let solvable = check(&text, &reading).is_ok();
            for &form in Form::ALL {
                if let Ok(written) = state.write(form) {
                    assert!(!solvable || form != Form::CayleyR || check(&written, &reading).is_ok());
                }
            }
        }
        Ok(Input::Moves(_)) => {}
        Err(fault) => assert_eq!(fault.pointer(&text).is_some(), fault.span.is_some()),
    }
});
