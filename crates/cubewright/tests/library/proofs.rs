use std::path::Path;

use cubewright::*;

use crate::config;

fn solver() -> Solver {
    Solver::new(Config { tables: TablePolicy::Auto, ..config() })
}

/// A copy of a whole campaign for 28, as format version 1 has it.
fn fixture(folder: &Path, name: &str) -> std::path::PathBuf {
    std::fs::write(folder.join(name), include_bytes!("../fixtures/version-1.campaign")).unwrap();
    folder.join(name)
}

#[test]
fn a_file_of_version_1_opens_whole_and_merges() {
    let (folder, solver) = (tempfile::tempdir().unwrap(), solver());
    let path = fixture(folder.path(), "old");
    let solved = Campaign::open(&solver, &path, None).unwrap().solved().unwrap();
    assert!(solved[0].0.stickers().is_solved());
    assert_eq!(Vec::from_iter(solved.iter().map(|coset| coset.1)), [18, 20, 20, 20, 20, 20]);
    let mut merged = Campaign::create(&solver, &folder.path().join("new"), 27).unwrap();
    merged.record(&solved[0].0, 20, 1.0).unwrap();
    (0..2).for_each(|_| merged.merge(&path).unwrap());
    assert_eq!(merged.solved().unwrap(), solved);
}

#[test]
fn a_file_that_cannot_be_used_is_left_as_it_is() {
    let (folder, solver) = (tempfile::tempdir().unwrap(), solver());
    let path = fixture(folder.path(), "file");
    let mut newer = std::fs::read(&path).unwrap();
    // SQLite keeps `user_version` in bytes 60 to 63.
    newer[63] = 2;
    for (bytes, cause) in [
        (newer, "format version 2"),
        (b"R U R' U'\n".repeat(30), "not a database"),
        (Vec::new(), "not a campaign file"),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        let error = Campaign::open(&solver, &path, None).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(Campaign::create(&solver, &path, 27).is_err());
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
    assert_eq!(Campaign::create(&solver, &folder.path().join("other"), 19).err().unwrap().kind(), "usage");
    assert!(!folder.path().join("other").exists());
}

#[test]
fn a_file_with_a_coset_removed_fails_verify() {
    let (folder, solver) = (tempfile::tempdir().unwrap(), solver());
    let path = fixture(folder.path(), "file");
    rusqlite::Connection::open(&path).unwrap().execute("DELETE FROM cosets WHERE id = 3", []).unwrap();
    assert_eq!(Campaign::open(&solver, &path, None).unwrap().verify(0).unwrap_err().kind(), "unproved");
    rusqlite::Connection::open(&path).unwrap().execute("UPDATE cosets SET bound = 255", []).unwrap();
    assert_eq!(Campaign::open(&solver, &path, None).unwrap().status().unwrap_err().kind(), "io");
}

#[test]
fn too_little_memory_is_refused_at_once() {
    let solver = Solver::new(Config { memory: Some(1 << 30), ..config() });
    assert_eq!(solver.bound(BoundName::Reid1995, Metric::Htm).unwrap_err().kind(), "out-of-memory");
    assert_eq!(solver.coset(&crate::checked("R").cube, None).unwrap_err().kind(), "out-of-memory");
}

#[test]
#[ignore = "slow: minutes, and 5 GiB"]
fn the_proofs_of_the_whole_cube_hold() {
    // With the smallest tables, the superflip would take hours.
    let (folder, solver) = (tempfile::tempdir().unwrap(), Solver::new(Config::default()));
    let path = fixture(folder.path(), "file");
    let verify = |sample| Campaign::open(&solver, &path, None).unwrap().verify(sample);
    assert_eq!(verify(2).unwrap().bound, Some(28));
    let tamper = |change: &str| rusqlite::Connection::open(&path).unwrap().execute_batch(change).unwrap();
    tamper("DELETE FROM cosets WHERE id > 1; UPDATE campaign SET entered = 1");
    assert!(verify(0).unwrap_err().to_string().contains("prove only 30"));
    Campaign::open(&solver, &path, None).unwrap().run(None, |_, _| {}).unwrap();
    assert!(verify(0).is_ok());
    tamper("UPDATE cosets SET bound = 17 WHERE id = 1");
    assert!(verify(1).unwrap_err().to_string().contains("recorded as within 17"));

    // Kunkle and Cooperman, ISSAC 2007, tables 1 and 2.
    let found = solver.bound(BoundName::KunkleCooperman, Metric::Htm).unwrap().derivation;
    assert_eq!(found.stages[0].distribution, [1, 1, 2, 5, 18, 62, 214, 693, 1871, 4093, 5394, 2774, 620, 4]);
    assert_eq!(found.stages[1].distribution, [1, 1, 3, 23, 241, 3002, 38336, 490879, 6298864, 80741117]);
    assert!(found.argument[1].ends_with("saves just 1.") && found.bound == 26 && found.assumed.len() == 3);
    assert_eq!(solver.bound(BoundName::Superflip, Metric::Htm).unwrap().derivation.bound, 20);
}
