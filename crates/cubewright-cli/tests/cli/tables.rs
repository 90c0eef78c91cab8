//! Whatever happens to the table folder, the answer is right.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{PROGRAM, Ran, cubewright};

const SMALL: &str = "cubewright-two-phase-htm-small.table";

fn in_folder(folder: &Path, args: &[&str]) -> Command {
    let mut command = cubewright(args);
    command.env("CUBEWRIGHT_TABLES", folder);
    command
}

/// Returns what was said on stderr.
fn solves(folder: &Path) -> String {
    let ran = Ran::of(&mut in_folder(folder, &["solve", "R U F D L B R2 U2"]), "");
    assert_eq!((ran.status, ran.stdout.as_str()), (0, "U2 R2 B' L' D' F' U' R'\n"), "{ran:?}");
    ran.stderr
}

fn verified(folder: &Path) -> (i32, Vec<serde_json::Value>) {
    let ran = Ran::of(&mut in_folder(folder, &["tables", "verify", "--json"]), "");
    (ran.status, ran.json().iter().map(|table| table["status"].clone()).collect())
}

#[test]
fn an_unsound_table_is_reported_and_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join(SMALL));
    assert_eq!(solves(folder), "");
    let sound = fs::read(&path).unwrap();
    let version = sound.windows(9).position(|bytes| bytes == b"version: ").unwrap() + 9;
    let flipped = |place: usize| [&sound[..place], &[sound[place] ^ 1], &sound[place + 1..]].concat();
    for (bytes, fault) in [
        (sound[..1 << 20].to_vec(), "damaged"),
        (flipped(9_000_000), "damaged"),
        (flipped(version), "of another version"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(verified(folder), (1, vec![fault.into()]));
        assert!(solves(folder).contains(fault));
        assert!(fs::read(&path).unwrap() == sound);
    }
    assert_eq!(Ran::of(&mut in_folder(folder, &["tables", "clear"]), "").status, 0);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
}

#[test]
fn processes_that_start_together_share_one_table() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(|| solves(folder.path())))));
    assert_eq!(verified(folder.path()), (0, vec!["ok".into()]));
}

#[test]
fn a_build_that_was_killed_is_done_again() {
    let folder = tempfile::tempdir().unwrap();
    let build = || in_folder(folder.path(), &["tables", "build", "two-phase", "--memory", "100M"]);
    let mut child = build().spawn().unwrap();
    assert!(
        BufReader::new(child.stderr.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .contains("building two-phase-htm-medium")
    );
    child.kill().unwrap();
    child.wait().unwrap();
    fs::write(folder.path().join("cubewright-two-phase-htm-medium.partial"), "as if it had begun to write")
        .unwrap();
    solves(folder.path());
    assert_eq!(Ran::of(&mut build(), "").status, 0);
    assert_eq!(verified(folder.path()), (0, vec!["ok".into(); 2]));
}

/// Permissions do not stop root, but no one can make a folder under a file.
#[test]
fn a_folder_that_cannot_be_written_is_done_without() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(solves(&file.path().join("tables")).contains("lives in memory"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_part_of_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 100; exec \"$0\" solve 'R U'", PROGRAM])
        .env("CUBEWRIGHT_TABLES", folder.path());
    let ran = Ran::of(limited.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "");
    assert!(ran.stdout == "U' R'\n" && ran.stderr.contains("lives in memory"), "{ran:?}");
    assert!(fs::read_dir(folder.path()).unwrap().all(|entry| entry.unwrap().metadata().unwrap().len() == 0));
}
