//! The commands in the docs and in the help, as a newcomer would type them.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{PROGRAM, Ran, cubewright, printed};

/// These take minutes or gigabytes, so the quick test only has them parsed.
const SLOW: [&str; 6] = ["campaign", "coset", "tables build", "--time 600", "--time 5", "--group \"<U,R>\""];
/// And these need a GPU, or write to the user's own folders.
const NEVER_RUN: [&str; 3] = ["benchmark", "--device gpu", "~/"];

struct Example {
    command: String,
    /// What it prints, where that is shown. `...` stands for any lines.
    shown: Vec<String>,
}

fn in_docs() -> Vec<Example> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut pages: Vec<_> =
        fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path()).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(root.join("README.md"));
    let mut examples = Vec::new();
    for text in pages.iter().map(|page| fs::read_to_string(page).unwrap()) {
        for block in text.split("```").skip(1).step_by(2) {
            let mut lines = block.lines();
            match lines.next() {
                Some("sh") => examples.extend(commands(&lines.collect::<Vec<_>>().join("\n"))),
                Some("console") => examples.push(Example {
                    command: lines.next().unwrap().strip_prefix("$ ").unwrap().into(),
                    shown: lines.map(Into::into).collect(),
                }),
                _ => {}
            }
        }
    }
    examples
}

fn commands(text: &str) -> Vec<Example> {
    let lines = text.lines().map(|line| line.split(" # ").next().unwrap().trim());
    lines
        .map(|line| line.replace("cargo run --release --", "cubewright"))
        .filter(|line| line.starts_with("cubewright "))
        .map(|command| Example { command, shown: Vec::new() })
        .collect()
}

fn in_help() -> Vec<Example> {
    let help = printed(&["--help"]);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let pages: Vec<_> = names.map(|name| printed(&[name, "--help"])).collect();
    assert!(pages.len() > 15);
    let examples = |page: &String| commands(page.split_once("Examples:").expect(page).1);
    pages.iter().chain([&help]).flat_map(examples).collect()
}

/// A folder with the files that the examples name.
fn desk() -> tempfile::TempDir {
    let desk = tempfile::tempdir().unwrap();
    let solved = "AAAABBBBCCCCDDDDEEEEFFFF".chars().map(String::from).collect::<Vec<_>>().join(";");
    let header = "id,puzzle_type,solution_state,initial_state,num_wildcards";
    for (name, text) in [
        ("cubes.txt", "R U F\nL2 D\n".into()),
        ("puzzles.csv", format!("{header}\n0,cube_2/2/2,{solved},{solved},0\n")),
        ("submission.csv", "id,moves\n0,r0.-r0\n".into()),
        ("sample_submission.csv", "id,moves\n0,f0.-f0\n".into()),
    ] {
        fs::write(desk.path().join(name), text).unwrap();
    }
    desk
}

fn try_all(examples: Vec<Example>, skipped: &[&str]) {
    let desk = desk();
    let path =
        format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for Example { command, shown } in examples {
        let is_run = !skipped.iter().any(|words| command.contains(words));
        let script =
            if is_run { command.clone() } else { format!("{} --help", command.split(" > ").next().unwrap()) };
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c", &script]).current_dir(&desk).env("PATH", &path);
        let ran = Ran::of(crate::piped(&mut shell), "");
        let is_refusal = shown.first().is_some_and(|line| line.starts_with("error: "));
        assert_eq!(ran.status, if is_refusal { 2 } else { 0 }, "{command}: {ran:?}");
        let mut lines = if is_refusal { ran.stderr.lines() } else { ran.stdout.lines() };
        for line in shown.iter().filter(|line| is_run && line.trim() != "...") {
            assert!(lines.any(|printed| printed.trim_end() == line), "{command} lacks {line:?}: {ran:?}");
        }
    }
}

#[test]
fn the_commands_in_the_docs_work() {
    let examples = in_docs();
    assert!(examples.len() > 25);
    try_all(examples, &[&SLOW[..], &NEVER_RUN].concat());
}

#[test]
fn every_command_has_examples_that_work() {
    try_all(in_help(), &[&SLOW[..], &NEVER_RUN].concat());
}

#[test]
#[ignore = "slow: runs two campaigns"]
fn the_slow_examples_work_too() {
    let mut examples: Vec<_> = in_docs().into_iter().chain(in_help()).collect();
    examples.retain(|example| SLOW.iter().any(|words| example.command.contains(words)));
    try_all(examples, &NEVER_RUN);
}

#[test]
fn the_shell_completes_commands_and_their_values() {
    let script = r#"eval "$("$0" completions bash)"
        complete() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _cubewright "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"; }
        complete cubewright scr; complete cubewright solve --method opt"#;
    let ran = Ran::of(crate::piped(Command::new("bash").args(["-c", script, PROGRAM])), "");
    assert_eq!(ran.stdout, "scramble\noptimal\n", "{ran:?}");
}

#[test]
fn each_command_has_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Ran::of(cubewright(&["man"]).arg(folder.path()), "").status, 0);
    let page = fs::read_to_string(folder.path().join("cubewright-campaign-run.1")).unwrap();
    assert!(page.contains(".TH") && page.contains("Stop after this many cosets"));
    assert!(printed(&["man"]).contains("Exit status"));
}
