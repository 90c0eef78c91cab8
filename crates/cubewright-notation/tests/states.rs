//! States and files of cubes, as people write them.

use std::io::{Cursor, Read};

use cubewright_cube::{Amount, Cube, Face, Move, Size, Stickers};
use cubewright_notation::{Batch, Form, Input, Layout, Picture, ReadError, Reading, State, View, read};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SCRAMBLE: &str = "F R2 D' B U2 L F' D2 R B' U L2";
const FACELETS: &str = "FBLDUFDRULRBDRLBDULUBDFFUBRRLDRDLULLRBFULRRBFDUDFBFFUB";

fn state(text: &str) -> Result<State, ReadError> {
    read(text, &Reading::default()).map(|read| read.input.state())
}

/// The stickers, lettered by their centres.
fn lettered(text: &str) -> String {
    let cube =
        Cube::try_from(state(text).unwrap_or_else(|fault| panic!("{text}: {fault}")).stickers).unwrap();
    cube.stickers()
        .labels()
        .iter()
        .map(|colour| b"URFDLB"[cube.scheme().iter().position(|c| c == colour).unwrap()] as char)
        .collect()
}

fn recoloured(symbols: [&str; 6], separator: &str) -> String {
    FACELETS.chars().map(|c| symbols["URFDLB".find(c).unwrap()]).collect::<Vec<_>>().join(separator)
}

fn grouped(text: &str, length: usize, separator: &str) -> String {
    text.as_bytes()
        .chunks(length)
        .map(|chunk| str::from_utf8(chunk).unwrap())
        .collect::<Vec<_>>()
        .join(separator)
}

fn face(index: usize) -> &'static str {
    &FACELETS[9 * index..][..9]
}

fn net() -> String {
    Picture::new(&state(FACELETS).unwrap()).text(false)
}

fn wrapped_as_r_does(vector: &str) -> String {
    let numbers: Vec<_> = vector.split(' ').collect();
    numbers
        .chunks(25)
        .enumerate()
        .map(|(row, numbers)| format!(" [{}] {}\n", 25 * row + 1, numbers.join(" ")))
        .collect()
}

fn several_lines() -> Vec<String> {
    let named = |layout: fn(&str) -> String| {
        [2, 0, 4, 1, 3, 5].map(|i| format!("{}:{}\n", Face::ALL[i], layout(face(i)))).concat()
    };
    vec![
        net(),
        net().replace(' ', ""),
        net().lines().map(|line| format!("|{line}|\n+-----+\n")).collect(),
        grouped(FACELETS, 9, "\n"),
        grouped(FACELETS, 3, "\r\n"),
        grouped(FACELETS, 18, "\n"),
        grouped(&grouped(FACELETS, 1, " "), 6, "\n"),
        (0..6).map(|i| format!("{} {}\n", Face::ALL[i], face(i))).collect(),
        (0..6).map(|i| format!("{}\n{}\n", Face::ALL[i], grouped(face(i), 3, "\n"))).collect(),
        (0..6).map(|i| format!("{}. {} # a face\n", i + 1, face(i))).collect(),
        (0..6).map(|i| format!("{}={}{}", Face::ALL[i], face(i), if i == 2 { "\n" } else { " " })).collect(),
        format!("[\n '{}'\n]", grouped(FACELETS, 1, "',\n '")),
        format!("/* two\nlines */ {FACELETS}"),
        grouped(&state(FACELETS).unwrap().write(Form::Reid).unwrap(), 36, "\n"),
        wrapped_as_r_does(&state(FACELETS).unwrap().write(Form::CayleyR).unwrap()),
        named(|face| face.into()),
        named(|face| format!("\n{}", grouped(face, 3, "\n"))),
        state(FACELETS).unwrap().write(Form::KPattern).unwrap().replace('{', "{\n").replace('}', "\n}"),
    ]
}

#[test]
fn every_spelling_is_the_same_cube() {
    let one_line = [
        SCRAMBLE.into(),
        FACELETS.to_lowercase(),
        FACELETS[..20].to_lowercase() + &FACELETS[20..],
        format!(" \"{FACELETS}\" // mine"),
        format!("7. {FACELETS}"),
        grouped(FACELETS, 1, " "),
        grouped(FACELETS, 3, " / "),
        grouped(FACELETS, 1, ";"),
        format!("['{}']", grouped(FACELETS, 1, "', '")),
        recoloured(["0", "1", "2", "3", "4", "5"], ", "),
        recoloured(["D", "n", "d", "c", "f", "b"], ""),
        recoloured(["R", "2", "U", "3", "F", "1"], ""),
        recoloured(["#", ".", "/", "*", "-", "<"], ""),
        recoloured(["White", "red", "green", "yellow", "orange", "blue"], " "),
        recoloured(["⬜\u{fe0f}", "🟥", "🟩", "🟨", "🟧", "🟦"], ""),
        recoloured(["白", "红", "绿", "黄", "橙", "蓝"], ""),
        recoloured(["10", "20", "30", "40", "50", "60"], ","),
        [2, 0, 4, 1, 3, 5].map(|i| format!("{}={}", Face::ALL[i], face(i))).join(" "),
        format!(
            r#"{{"up": "{}", "right": "{}", "front": "{}", "down": "{}", "left": "{}", "back": "{}"}}"#,
            face(0),
            face(1),
            face(2),
            face(3),
            face(4),
            face(5)
        ),
    ];
    for text in one_line.into_iter().chain(several_lines()) {
        assert_eq!(lettered(&text), FACELETS, "{text}");
    }
}

#[test]
fn another_order_is_read_with_a_note() {
    for form in [Form::Ulfrbd, Form::Net] {
        let read = read(&state(FACELETS).unwrap().write(form).unwrap(), &Reading::default()).unwrap();
        assert!(read.notes[0].contains(form.name()));
        assert_eq!(read.input.state().stickers.labels(), FACELETS.as_bytes());
    }
}

#[test]
fn stickers_that_two_other_orders_fit_are_refused() {
    let texts = ["U", "U'", "U D", "U2 D", "U D2", "R2 L2 U", "F2 B2 U", "R2 U R2", "R2 F2 U F2 R2"];
    let written = texts.map(|scramble| state(&state(scramble).unwrap().write(Form::Ulfrbd).unwrap()));
    assert!(written.iter().any(|read| {
        read.as_ref().is_err_and(|fault| fault.message.contains("--layout ulfrbd or --layout santa"))
    }));
}

#[test]
fn a_sticker_too_few_or_too_many_is_never_a_scramble() {
    let checkerboard = state("U2 D2 F2 B2 R2 L2").unwrap().write(Form::Urfdlb).unwrap();
    for whole in [FACELETS, &checkerboard] {
        for text in [whole[1..].into(), whole[9..].into(), format!("{whole}U"), format!("{whole}2")] {
            for length in [1, 3, 9, 100] {
                assert_eq!(
                    state(&grouped(&text, length, " ")).unwrap_err().kind,
                    "sticker-count",
                    "{text} by {length}"
                );
            }
        }
    }
    let small = "D L U B R F R B L U F U D F D R F B L U R D B";
    assert_eq!(
        [small.into(), format!("{small} L F")].map(|text: String| state(&text).unwrap_err().kind),
        ["sticker-count"; 2]
    );
    assert_eq!(state(&"RU".repeat(10)).unwrap_err().kind, "sticker-count");
    assert_eq!(
        state("UF UR UB UL DF DR DB DL FR FL BR UFR URB UBL ULF DRF DFL DLB DBR").unwrap_err().kind,
        "bad-pieces"
    );
    assert_eq!(state(&"U".repeat(400_000)).unwrap_err().kind, "limit");
    assert!(state("U=UUUU R=RRRR F=FFFF D=DDDD L=LLLL").unwrap_err().message.contains("B is missing"));
}

#[test]
fn long_plain_scrambles_stay_scrambles() {
    let sized = Reading { size: Some(Size::THREE), ..Reading::default() };
    assert!(matches!(read(&"R R U F D L B ".repeat(4), &sized).unwrap().input, Input::Moves(_)));
    for text in [
        "R U ".repeat(105),
        "R U F D L B ".repeat(4),
        "R2 U2 F2 D2 L2 B2 ".repeat(9),
        "R2U2F2".repeat(9),
        "[R,U]".repeat(12),
    ] {
        assert!(matches!(read(&text, &Reading::default()).unwrap().input, Input::Moves(_)), "{text}");
    }
}

/// What cubing.js's own `cube3x3x3` puzzle gives for R.
#[test]
fn pieces_are_numbered_as_cubing_js_numbers_them() {
    let pattern = r#"{"EDGES":{"pieces":[0,8,2,3,4,10,6,7,5,9,1,11],"orientation":[0,0,0,0,0,0,0,0,0,0,0,0]},"CORNERS":{"pieces":[4,0,2,3,7,5,6,1],"orientation":[2,1,0,0,1,0,0,2]},"CENTERS":{"pieces":[0,1,2,3,4,5],"orientation":[0,0,0,0,0,0],"orientationMod":[1,1,1,1,1,1]}}"#;
    assert_eq!(state("R").unwrap().write(Form::KPattern).unwrap(), pattern);
    assert_eq!(
        state("R").unwrap().write(Form::Reid).unwrap(),
        "UF FR UB UL DF BR DB DL DR FL UR BL FDR FRU UBL ULF BRD DFL DLB BUR"
    );
}

fn records(bytes: impl Read + Send + 'static) -> Vec<(usize, Result<String, &'static str>)> {
    let records = Batch::new(bytes).flat_map(Result::unwrap);
    records.map(|record| (record.line, record.text.map_err(|fault| fault.kind))).collect()
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let file = b"\xef\xbb\xbfMy scrambles\r\n\r\n# note\r\nR U\r\n,,\n// more\n\xff\xfe\nF\rD";
    assert_eq!(
        records(&file[..]),
        [(4, Ok("R U".into())), (7, Err("not-text")), (8, Ok("F".into())), (9, Ok("D".into()))]
    );
    let long = std::io::repeat(b'R').take(65 << 20).chain(&b"\nU"[..]);
    assert_eq!(records(long), [(1, Err("limit")), (2, Ok("U".into()))]);
    assert_eq!(records(Cursor::new("R U F\n".repeat(100))).len(), 100);
}

#[test]
fn a_state_on_several_lines_is_one_cube() {
    for text in several_lines() {
        let records = records(Cursor::new(format!("R' U\n{text}\n{text}\nF2\n")));
        assert_eq!(records.len(), 4, "{text}");
        assert_eq!(lettered(records[2].1.as_ref().unwrap()), FACELETS);
    }
    let records = records(Cursor::new(net().replacen('F', "", 1)));
    assert_eq!(
        (records.len(), state(records[0].1.as_ref().unwrap()).unwrap_err().kind),
        (1, "sticker-count")
    );
}

#[test]
fn a_damaged_state_on_several_lines_is_refused_as_one() {
    let cut =
        |text: String, lines| text.lines().take(lines).map(|line| format!("{line}\n")).collect::<String>();
    for text in [
        cut(net(), 8),
        net().replacen('F', "", 2),
        cut(grouped(FACELETS, 9, "\n"), 5),
        "UUUU\nRRRR\nFFFF\nDDDD\nLLLL\nBBBU".into(),
    ] {
        let records = records(Cursor::new(text.clone()));
        assert_eq!(records.len(), 1, "{text}");
        assert!(
            !state(records[0].1.as_ref().unwrap()).is_ok_and(|state| Cube::try_from(state.stickers).is_ok()),
            "{text}"
        );
    }
    assert_eq!(records(face(0).as_bytes()), [(1, Err("ambiguous"))]);
}

#[test]
fn lines_of_plain_moves_are_not_joined_and_a_bad_first_line_is_no_title() {
    let triples = (0..216)
        .map(|i| [i / 36, i / 6 % 6, i % 6].map(|face| Face::ALL[face]))
        .filter(|[a, b, c]| a != b && b != c);
    assert_eq!(
        records(Cursor::new(triples.map(|[a, b, c]| format!("{a} {b} {c}\n")).collect::<String>())).len(),
        150
    );
    for first in ["R U Q // first scramble", "Scramble 1 - R U F", &format!("{} # state 1", &FACELETS[1..])] {
        assert_eq!(records(Cursor::new(format!("{first}\nR U\n"))).len(), 2, "{first}");
    }
}

#[test]
fn a_state_may_come_a_line_at_a_time() {
    let faces = (0..6).map(|i| Box::new(Cursor::new(format!("{}\n", face(i)))) as Box<dyn Read + Send>);
    let records = records(faces.reduce(|all, next| Box::new(all.chain(next))).unwrap());
    assert_eq!((records.len(), lettered(records[0].1.as_ref().unwrap()).as_str()), (1, FACELETS));
}

#[test]
fn svg_holds_none_of_the_users_symbols() {
    let hostile = Picture::new(&state(&recoloured(["<", "&", ">", "\"", "s", "/"], "")).unwrap());
    for view in [View::Net, View::Solid] {
        assert_eq!(hostile.svg(view), Picture::new(&state(FACELETS).unwrap()).svg(view));
        assert_eq!(hostile.svg(view).matches("h1v1").count(), 54);
    }
}

fn scrambled() -> impl Strategy<Value = Stickers<u32>> {
    (prop_oneof![2..8_usize, Just(3), Just(24)], prop::collection::vec(any::<(u8, u8)>(), 60)).prop_map(
        |(n, picks)| {
            let turn = |&(face, layer): &(u8, u8)| {
                let layer = layer % (n / 2) as u8;
                Move {
                    face: Face::ALL[usize::from(face % 6)],
                    first: layer,
                    last: layer,
                    amount: Amount::Clockwise,
                }
            };
            Stickers::numbered(Size::new(n).unwrap()).after(&picks.iter().map(turn).collect::<Vec<_>>())
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default() })]

    #[test]
    fn every_form_reads_back(numbers in scrambled()) {
        let numbered = State::from(numbers.clone());
        for form in [Form::CayleyR, Form::Santa] {
            prop_assert_eq!(state(&numbered.write(form).unwrap()).unwrap().numbers, Some(numbers.clone()));
        }
        let coloured = State::from(numbered.stickers);
        for &form in Form::ALL.iter().filter(|form| numbers.size() == Size::THREE || !matches!(form, Form::Reid | Form::KPattern)) {
            let layout = form.name().parse().unwrap_or(Layout::Auto);
            let back = read(&coloured.write(form).unwrap(), &Reading { layout, ..Reading::default() }).unwrap().input.state();
            prop_assert_eq!(back.write(Form::CayleyR).unwrap(), coloured.write(Form::CayleyR).unwrap(), "{}", form);
        }
        let drawn = records(Cursor::new(Picture::new(&coloured).text(false)));
        prop_assert_eq!(state(drawn[0].1.as_ref().unwrap()).unwrap().stickers, coloured.stickers);
    }
}
