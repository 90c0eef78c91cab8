//! Larger cubes, other colourings and Santa's files.

use std::fs;

use crate::{printed, run};

const STRIPES: &str = "aaabbbaaa bbbcccbbb cccdddccc dddeeeddd eeefffeee fffaaafff";

#[test]
fn a_target_may_have_any_colouring() {
    let start = printed(&["apply", "R M' U2 F E", "--to", STRIPES]);
    for target in [STRIPES.into(), STRIPES.to_uppercase()] {
        let solution =
            printed(&["solve", &start, "--target", &target, "--metric", "ssqtm", "--time", "0.05"]);
        assert_eq!(printed(&["apply", &solution, "--to", &start]), STRIPES.replace(' ', ""));
    }
    let ran = run(&["solve", "R U", "--target", STRIPES], "");
    assert!(ran.status == 2 && ran.stderr.contains("in the target"), "{ran:?}");
    assert_eq!(run(&["solve", &start, "--target", &STRIPES.replacen('a', "b", 1)], "").status, 2);
    // In another order than Santa's, these checks would be a cube with plain faces.
    let checks = (0..54)
        .map(|place| ["A", "B", "C", "D", "E", "F"][(place / 9 + place % 9 % 2) % 6])
        .collect::<Vec<_>>()
        .join(";");
    let mixed =
        printed(&["apply", "R U M F D' B", "--to", &checks, "--layout", "santa", "--output", "santa"]);
    assert_eq!(printed(&["solve", &mixed, "--target", &checks, "--metric", "ssqtm"]).split(' ').count(), 6);
    assert_eq!(run(&["solve", &start, "--target", STRIPES, "--method", "cfop"], "").status, 2);
    assert_eq!(run(&["solve", &start, "--target", &STRIPES.replacen("aab", "baa", 1)], "").status, 1);
}

#[test]
fn a_supercube_reaches_numbered_stickers() {
    let numbers = |moves: &str| printed(&["apply", moves, "--size", "5", "--output", "cayleyr"]);
    let scramble = printed(&["scramble", "--size", "5", "--seed", "1"]);
    assert_eq!(scramble.split(' ').count(), 60);
    for target in ["", "Rw U"] {
        let solution = printed(&[
            "solve",
            &numbers(&scramble),
            "--supercube",
            "--target",
            &numbers(target),
            "--time",
            "0.05",
        ]);
        assert_eq!(numbers(&format!("{scramble} {solution}")), numbers(target));
    }
}

#[test]
fn santa_reads_any_separator_and_names_a_wrong_row() {
    let folder = tempfile::tempdir().unwrap();
    let [puzzles, submission] =
        ["puzzles", "submission"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let state = |moves| printed(&["apply", moves, "--notation", "santa", "--output", "santa"]);
    let (start, goal) = (state("r1.-d1.f0"), state(""));
    for separator in [",", ";", "\t"] {
        let text = format!(
            "Santa\nid,puzzle_type,solution_state,initial_state,num_wildcards\n7,cube_3/3/3,\"{goal}\",\"{start}\",0\n"
        );
        fs::write(&puzzles, text.replace(',', separator)).unwrap();
        fs::write(&submission, "id,moves\n7,f0\n".replace(',', separator)).unwrap();
        let ran = run(&["santa", "score", &puzzles, &submission], "");
        assert!(ran.status == 2 && ran.stderr.contains("puzzle 7"), "{ran:?}");
        let ran = run(&["santa", "solve", &puzzles, "-o", &submission, "--time", "2", "--json"], "");
        assert_eq!((ran.status, &ran.json()[0]["total"]), (0, &3.into()));
        assert_eq!(fs::read_to_string(&submission).unwrap(), "id,moves\n7,-f0.d1.-r1\n");
    }
}
