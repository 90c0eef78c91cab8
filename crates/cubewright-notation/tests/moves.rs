//! Moves, as people write them.

use cubewright_cube::{Amount, Face, Move, Size, Stickers};
use cubewright_notation::{Alg, Notation, ReadError, Reading, Style};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn sized(layers: usize) -> Reading {
    Reading { size: Size::new(layers).ok(), ..Reading::default() }
}

fn flat(text: &str, reading: &Reading) -> Result<String, ReadError> {
    Alg::read(text, reading).map(|alg| alg.to_string())
}

#[test]
fn every_spelling_gives_its_moves() {
    for (layers, text, moves) in [
        (3, "", ""),
        (3, "R’ U′ R´ F` B‘", "R' U' R' F' B'"),
        (3, "RUR'U'F2D", "R U R' U' F2 D"),
        (3, "R1 U3 F2 (3f)", "R U' F2"),
        (3, "R U . F (3f*, 3q)", "R U F"),
        (3, "R U (2f) ", "R U"),
        (3, "R (2f)", "R Fw"),
        (3, "Ri U² Bi2 R4 R2' U'2", "R' U2 B2 R2 U2"),
        (3, "R, U;\tF,\u{a0}D", "R U F D"),
        (3, "Scramble #1: R U", "R U"),
        (3, "#1 R U", "R U"),
        (3, "E1. R U", "R U"),
        (3, r#"{"scramble":"R U'"}"#, "R U'"),
        (3, r#"c("R", "U'")"#, "R U'"),
        (4, r#"[1] "R"  "1x'""#, "R 2L"),
        (3, "\u{feff}12) R U", "R U"),
        (3, "3\tR U", "R U"),
        (3, "Scramble 2: R U", "R U"),
        (3, "\"R U' F\"", "R U' F"),
        (3, "['R', \"U'\", 'F2']", "R U' F2"),
        (3, "R /* U */ F // D\nL # B", "R F L"),
        (3, "[R,U][F: (R U)2]", "R U R' U' F R U R U F'"),
        (3, "[D: R, U]", "D R U R' U' D'"),
        (3, "[R U]2' 2(F D)", "U' R' U' R' F D F D"),
        (3, "(R U)x3", "R U R U R U"),
        (3, "(R) x3 (U)*2 (F)×2", "R R R U U F F"),
        (3, "(R U) x2 (F)x (D)x'", "R U x2 F x D x'"),
        (3, "r M' e S2 X y' z2 [u']", "Rw M' E S2 x y' z2 y'"),
        (3, "r2", "Rw2"),
        (3, "r0.-d1", "R E'"),
        (4, "r 3Rw 2R 2-3Rw m 4R 4Rw", "Rw 3Rw 2R 2-3Rw 2-3Rw' L' x"),
        (4, "2x U 1z'", "2R U 2B"),
        (4, "r1.-d3.-f1", "2R U 2F'"),
        (4, "-r1", "2R'"),
        (4, "r2.r2", "2L' 2L'"),
        (4, "R2'U R2m", "R2 U R2 2-3Rw'"),
        (5, "M E S", "3R' 3U' 3F"),
        (256, "128Rw 129R 256R", "128Rw 128L' L'"),
    ] {
        assert_eq!(flat(text, &sized(layers)).as_deref(), Ok(moves), "{text}");
    }
    assert_eq!(flat("r Rw", &Reading { notation: Notation::Wca2010, ..sized(4) }).unwrap(), "2R Rw");
}

#[test]
fn a_fault_is_named_and_pointed_at() {
    let deep = "(".repeat(65) + "R" + &")".repeat(65);
    let chained = format!("[{}R]", "R:".repeat(100_000));
    for (layers, text, kind, token, words) in [
        (3, "U' 4L2 U", "no-such-layer", "4L2", "3x3x3"),
        (3, "R é U", "bad-move", "é", "not a move"),
        (3, "R R'' U", "bad-move", "R''", "not a move"),
        (3, "R 2 U", "bad-move", "2", "not a move"),
        (3, "R 0R", "bad-move", "0R", "from 1"),
        (3, "R (U F", "bad-move", "(", "not closed"),
        (3, "(R U]", "bad-move", "(", "not closed"),
        (3, "R) U", "bad-move", ")", "closes no"),
        (3, "[R, U, F]", "bad-move", ",", "two parts"),
        (3, "(R)0", "bad-move", "(R)0", "no times"),
        (3, "r0.x1", "bad-move", "x1", "Santa"),
        (3, "r0.-d3", "no-such-layer", "-d3", "3x3x3"),
        (3, "(R U)x2", "ambiguous", "x2", "(R U)2 to repeat, or (R U) x2"),
        (4, "R2U", "ambiguous", "R2U", "R2 U or R 2U"),
        (4, "R2x", "ambiguous", "R2x", "R2 x or R 2x"),
        (3, "R U F,F' U' R'", "ambiguous", ",", "columns"),
        (3, "R U (9f)", "bad-move", "(9f)", "2 moves"),
        (4, "r1", "ambiguous", "r1", "--notation"),
        (4, "M", "bad-move", "M", "m turns"),
        (3, "((((R U)999)999)999)999", "limit", "(((R U)999)999)999", "10 million"),
        (3, "(R)99999999999999999999999", "limit", "(R)99999999999999999999999", "10 million"),
        (3, &deep, "limit", "(", "64"),
        (3, &chained, "limit", ":", "64"),
    ] {
        let fault = flat(text, &sized(layers)).unwrap_err();
        assert_eq!((fault.kind, &text[fault.span.clone().unwrap()]), (kind, token), "{fault}");
        assert!(fault.message.contains(words), "{fault}");
    }
    let text = "R’ \x1b[2J U";
    assert_eq!(flat(text, &sized(3)).unwrap_err().pointer(text).unwrap(), "R’ \u{fffd}[2J U\n   ^");
}

#[test]
fn a_bigger_cubes_scramble_needs_its_size() {
    let doubting = Reading { doubt_size: true, ..Reading::default() };
    for text in ["R Uw2 F' Rw D", "2R U", "U 2x", "R 3Rw"] {
        assert_eq!(flat(text, &doubting).unwrap_err().kind, "ambiguous", "{text}");
        assert!(flat(text, &Reading { size: Some(Size::THREE), ..doubting }).is_ok());
    }
    for text in ["B' R Rw Uw'", "r U R' U' M F"] {
        assert!(flat(text, &doubting).is_ok(), "{text}");
    }
}

fn alg() -> impl Strategy<Value = Alg> {
    prop_oneof![2..8_usize, 8..40_usize].prop_flat_map(|n| {
        let turn = (0..6_usize, 0..n, 0..n, 0..3_usize).prop_map(|(face, a, b, amount)| Move {
            face: Face::ALL[face],
            first: a.min(b) as u8,
            last: a.max(b) as u8,
            amount: Amount::ALL[amount],
        });
        prop::collection::vec(turn, 0..12).prop_map(move |moves| Alg::new(Size::new(n).unwrap(), moves))
    })
}

fn effect(alg: &Alg) -> Stickers<u32> {
    Stickers::numbered(alg.size).after(&alg.moves)
}

fn nested() -> impl Strategy<Value = String> {
    let turn = "([URFDLBurfdlbxyzMES]|[URF]w|[23][DLB]w?|2-[34][RL]w)(2|3)?'?";
    turn.prop_recursive(3, 20, 3, |inner| {
        let sequence = prop::collection::vec(inner, 1..4).prop_map(|items| items.join(" "));
        prop_oneof![
            (sequence.clone(), "[23]?'?").prop_map(|(a, suffix)| format!("({a}){suffix}")),
            (sequence.clone(), "[,:]", sequence).prop_map(|(a, sign, b)| format!("[{a}{sign} {b}]")),
        ]
    })
}

/// The other parser's tree, written out flat.
fn expanded(alg: &cubing_core::alg::Alg) -> Vec<cubing_core::alg::Move> {
    use cubing_core::alg::AlgNode;
    let node = |node: &AlgNode| match node {
        AlgNode::MoveNode(turn) => vec![turn.clone()],
        AlgNode::GroupingNode(group) => {
            let once = if group.amount < 0 { expanded(&group.alg.invert()) } else { expanded(&group.alg) };
            vec![once; group.amount.unsigned_abs() as usize].concat()
        }
        AlgNode::CommutatorNode(pair) => {
            [&pair.a, &pair.b, &pair.a.invert(), &pair.b.invert()].map(expanded).concat()
        }
        AlgNode::ConjugateNode(pair) => [&pair.a, &pair.b, &pair.a.invert()].map(expanded).concat(),
        _ => Vec::new(),
    };
    alg.nodes.iter().flat_map(node).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_style_reads_back(alg in alg()) {
        for (style, notation) in [(Style::Sign, Notation::Auto), (Style::CayleyR, Notation::Auto), (Style::Santa, Notation::Santa)] {
            let text = alg.clone().written(style).to_string();
            let read = Alg::read(&text, &Reading { size: Some(alg.size), notation, ..Reading::default() }).unwrap();
            prop_assert_eq!(effect(&read), effect(&alg), "{}", text);
            prop_assert_eq!(read.written(style).to_string(), text);
        }
    }

    #[test]
    fn cubing_core_reads_the_same_moves(text in nested()) {
        let reading = Reading { notation: Notation::Sign, ..sized(5) };
        let theirs: Vec<_> = expanded(&text.parse().unwrap()).iter().map(ToString::to_string).collect();
        prop_assert_eq!(Alg::read(&text, &reading).unwrap(), Alg::read(&theirs.join(" "), &reading).unwrap());
    }
}
