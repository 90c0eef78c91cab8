//! Little memory, and long input.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use crate::{PROGRAM, Ran, cubewright, piped};

const SCRAMBLE: &str = "R U F' L2 D B R' U2 F";

fn limited(mebibytes: usize, args: &[&str]) -> Ran {
    let script = format!("ulimit -v {}; exec \"$0\" \"$@\" --threads 2", mebibytes << 10);
    Ran::of(piped(Command::new("sh").args(["-c", &script, PROGRAM]).args(args)), "")
}

#[test]
fn with_few_addresses_a_command_fits_or_refuses() {
    for args in [
        &["solve", SCRAMBLE][..],
        &["solve", SCRAMBLE, "--method", "optimal", "--memory", "8G"],
        &["solve", SCRAMBLE, "--size", "9", "--time", "0.1"],
        &["census", "--depth", "5"],
    ] {
        let ran = limited(300, args);
        assert_eq!(ran.status, 0, "{args:?}: {ran:?}");
    }
    for args in [&["coset", "R"][..], &["bound", "winter", "--memory", "8G"], &["census", "--depth", "9"]] {
        let ran = limited(300, args);
        assert!(ran.status == 1 && ran.stderr.contains("the system allows only"), "{args:?}: {ran:?}");
    }
}

#[test]
fn a_long_batch_takes_no_more_memory_than_a_short_one() {
    let mut child = cubewright(&["solve", "--method", "m2", "--threads", "2"]).spawn().unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut peak_after = |lines: usize| {
        std::thread::scope(|scope| {
            scope.spawn(|| input.write_all(format!("{SCRAMBLE}\n").repeat(lines).as_bytes()).unwrap());
            assert_eq!(answers.by_ref().take(lines).count(), lines);
        });
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<usize>().unwrap()
    };
    let (early, late) = (peak_after(20_000), peak_after(200_000));
    drop(input);
    assert!(child.wait().unwrap().success() && late < early + 4096, "{early} KiB, and then {late}");
}
