//! Checks against other people's data and an independent sticker model. `CUBEWRIGHT_SHARED` names their folder.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::{printed, run};

fn shared(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CUBEWRIGHT_SHARED").expect("CUBEWRIGHT_SHARED is set")).join(name)
}

fn rows(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(shared(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(Into::into).collect()).collect()
}

fn cubecheck(args: &[&str]) -> String {
    let output = Command::new("python3").arg(shared("tools/cubecheck.py")).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn replay(states: &str, answers: &str) {
    let folder = tempfile::tempdir().unwrap();
    let paths = [("states", states), ("answers", answers)].map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    });
    cubecheck(&["solutions", &paths[0], &paths[1]]);
}

#[test]
#[ignore = "needs outside data"]
fn moves_agree_with_the_independent_model() {
    for layers in 2..10 {
        let size = &layers.to_string();
        let slices = if layers % 2 == 1 { " M E' S2 m" } else { "" };
        let scrambles =
            printed(&["scramble", "--size", size, "--length", "40", "--count", "20", "--seed", "1"]);
        let scrambles: String =
            scrambles.lines().map(|line| format!("x 2R y' 2D2 z{slices} {line}\n")).collect();
        let inverses = run(&["convert", "--size", size, "--inverse", "--json"], &scrambles).stdout;
        replay(
            &run(&["apply", "--size", size], &scrambles).stdout,
            &inverses.replace("\"text\"", "\"solution\""),
        );
        let ran = run(&["check"], &cubecheck(&["states", size, "10", "1"]));
        assert_eq!((ran.status, ran.stdout.lines().count(), ran.stderr.as_str()), (0, 10, ""));
    }
}

#[test]
#[ignore = "needs outside data"]
fn solutions_replay_in_the_independent_model() {
    let published: serde_json::Value =
        serde_json::from_slice(&fs::read(shared("data/published.json")).unwrap()).unwrap();
    let hardest = published["distance20"]["positions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|text| format!("{}\n", text.as_str().unwrap()));
    for cubes in [
        hardest.collect(),
        fs::read_to_string(shared("data/random-500.txt")).unwrap(),
        cubecheck(&["states", "3", "50", "1"]),
    ] {
        let ran = run(&["solve", "--json", "--tables", "cached"], &cubes);
        assert!(ran.json().iter().all(|answer| answer["length"].as_u64().unwrap() <= 20));
        replay(&cubes, &ran.stdout);
    }
}

#[test]
#[ignore = "needs outside data"]
fn cayleyr_and_santa_convert_as_cayleyr_does() {
    let listed = |text: String| text.replace('N', "").replace([' ', ';'], ",");
    let moves =
        rows("data/cayleyr/moves.tsv").into_iter().map(|row| [0, 1, 2, 3, 4, 5].map(|i| row[i].clone()));
    let scrambles = rows("data/cayleyr/scrambles4.tsv");
    let on_4 =
        scrambles.iter().map(|row| ["4", &row[1], &row[2], &row[3], &row[6], &row[8]].map(String::from));
    for [size, cayleyr, santa, sign, from_1, from_0] in moves.chain(on_4) {
        let names = [("cayleyr", &cayleyr), ("santa", &santa), ("sign", &sign)];
        for ((from, text), (to, expected)) in names.into_iter().flat_map(|from| names.map(|to| (from, to))) {
            assert_eq!(
                &printed(&["convert", text, "--size", &size, "--notation", from, "--output", to]),
                expected
            );
        }
        assert_eq!(listed(printed(&["apply", &cayleyr, "--size", &size, "--output", "cayleyr"])), from_1);
        assert_eq!(listed(printed(&["convert", &from_1, "--output", "santa"])), from_0);
        assert_eq!(listed(printed(&["convert", &from_0, "--output", "cayleyr"])), from_1);
    }
    for row in scrambles {
        assert_eq!(
            listed(printed(&["convert", &row[9], "--layout", "santa", "--output", "cayleyr"])),
            row[7]
        );
        let checked = &run(&["check", &row[7], "--json"], "").json()[0];
        assert_eq!([&checked["reduced"], &checked["solved"]], [row[4] == "TRUE", row[5] == "TRUE"]);
    }
}

#[test]
#[ignore = "needs outside data"]
fn cubes_as_people_enter_them_give_their_results() {
    for row in rows("data/inputs.tsv") {
        let (text, result) = (row[0].as_str(), row[2].as_str());
        let options: Vec<_> = match row[1].split_once(" \"") {
            Some((name, quoted)) => vec![name, quoted.trim_end_matches('"')],
            None => row[1].split_whitespace().collect(),
        };
        let with_options = |args: &[&str]| run(&[args, &options].concat(), "");
        if let Some((_, moves)) = result.split_once(" after ") {
            let moves = moves.split([';', '(']).next().unwrap();
            let size = if result.contains("4x4x4") || row[1].contains("--size 4") { "4" } else { "3" };
            let form = if size == "3" { "reid" } else { "urfdlb" };
            let ran = with_options(&["convert", text, "--output", form]);
            assert_eq!(
                ran.stdout.trim_end(),
                printed(&["convert", moves, "--size", size, "--output", form]),
                "{text}"
            );
            assert_eq!(ran.stderr.contains("ulfrbd"), result.contains("ulfrbd"));
        } else {
            let ran = with_options(&["solve", text]);
            assert_eq!(ran.status, if result.starts_with("refused") { 2 } else { 0 }, "{text}: {ran:?}");
            assert_eq!(
                ran.stdout.trim().is_empty(),
                result.starts_with("refused") || result.starts_with("no moves"),
                "{text}"
            );
        }
    }
}

#[test]
#[ignore = "needs outside data"]
fn states_of_known_distance_get_that_many_moves() {
    let rows: Vec<_> =
        rows("data/known-distance.tsv").into_iter().filter(|row| row[0] == "15").take(20).collect();
    let cubes: String = rows.iter().map(|row| format!("{}\n", row[1])).collect();
    let ran = run(&["solve", "--method", "optimal", "--json", "--memory", "256M"], &cubes);
    assert!(
        !rows.is_empty()
            && ran.json().iter().all(|answer| answer["length"] == 15 && answer["optimal"] == true)
    );
    replay(&cubes, &ran.stdout);
}

#[test]
#[ignore = "needs outside data"]
fn the_staged_methods_replay_in_the_independent_model() {
    let states = fs::read_to_string(shared("data/random-500.txt")).unwrap();
    for method in ["thistlethwaite", "kloosterman", "reid", "cfop", "lbl", "m2", "pochmann"] {
        replay(&states, &run(&["solve", "--method", method, "--json"], &states).stdout);
    }
    let pocket =
        run(&["apply", "--size", "2"], &printed(&["scramble", "--size", "2", "--count", "200"])).stdout;
    replay(&pocket, &run(&["solve", "--json"], &pocket).stdout);
}

#[test]
#[ignore = "needs outside data"]
fn the_4x4x4_replays_in_the_independent_model() {
    let states =
        run(&["apply", "--size", "4"], &printed(&["scramble", "--size", "4", "--count", "20"])).stdout;
    for options in [
        &["--time", "0.02"][..],
        &["--max-length", "58", "--metric", "ssqtm"],
        &["--finish", "cfop"],
        &["--finish", "m2"],
    ] {
        replay(
            &states,
            &run(&[&["solve", "--json", "--tables", "cached"], options].concat(), &states).stdout,
        );
    }
}

#[test]
#[ignore = "needs outside data"]
fn santas_cubes_replay_in_the_independent_model() {
    let (folder, puzzles) = (tempfile::tempdir().unwrap(), shared("data/santa2023/puzzles.csv"));
    let submission = folder.path().join("submission.csv");
    let files = [&puzzles, &submission].map(|path| path.to_str().unwrap());
    let score =
        run(&["santa", "solve", files[0], "-o", files[1], "--time", "8", "--json", "--tables", "cached"], "");
    let total = score.json()[0]["total"].to_string();
    assert!(cubecheck(&["santa", files[0], files[1]]).replace(',', "").contains(&total));
}
