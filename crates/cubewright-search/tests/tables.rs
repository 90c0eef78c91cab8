//! The table builder against published counts, and the store against damage.

use std::fs;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use cubewright_cube::{Amount, Cube3, Face, Metric, Symmetry, Turn};
use cubewright_search::coordinate::{FLIP_SLICE, SLICE, TWIST};
use cubewright_search::*;

fn histogram(
    moves: &MoveSet,
    rows: Coordinate<Cube3>,
    symmetries: impl Iterator<Item = Symmetry>,
) -> Vec<u64> {
    let [rows, columns] = [rows, TWIST].map(|coordinate| MoveTable::new(coordinate, Cube3::SOLVED, moves));
    let graph = Product::new(rows, columns, symmetries);
    DistanceTable::build(&graph, &[graph.vertex(&Cube3::SOLVED)], &Context::default())
        .unwrap()
        .histogram(&graph)
}

/// Michael Reid, Cube Lovers, 7 January 1995.
#[test]
#[ignore = "slow: 141 million entries"]
fn phase_1_has_the_published_distances() {
    assert_eq!(
        histogram(&MoveSet::face_turns(Metric::Htm), FLIP_SLICE, Symmetry::upright()),
        [1, 4, 50, 592, 7156, 87236, 1043817, 12070278, 124946368, 821605960, 1199128738, 58202444, 476]
    );
}

/// Thistlethwaite's second stage: 1,082,565 cosets, within 10 moves (Reid, Cube Lovers, 1992).
#[test]
fn a_subgroup_with_fewer_moves_has_the_published_size_and_depth() {
    let generators = Face::ALL.map(|face| {
        Turn::new(face, if matches!(face, Face::F | Face::B) { Amount::Half } else { Amount::Clockwise })
    });
    let counts =
        histogram(&MoveSet::of_turns(generators, Metric::Htm), SLICE, [Symmetry::IDENTITY].into_iter());
    assert_eq!((counts.iter().sum::<u64>(), counts.len() - 1), (1_082_565, 10));
}

#[test]
fn symmetry_changes_no_count() {
    for metric in [Metric::Htm, Metric::Qtm] {
        let moves = MoveSet::face_turns(metric);
        assert_eq!(
            histogram(&moves, SLICE, Symmetry::upright()),
            histogram(&moves, SLICE, [Symmetry::IDENTITY].into_iter())
        );
    }
}

/// Rokicki, Kociemba, Davidson and Dethridge, SIAM J. Discrete Math 27(2), table 5.1.
#[test]
fn canonical_sequences_are_as_many_as_published() {
    fn count(moves: &MoveSet, last: Option<usize>, length: usize) -> u64 {
        if length == 0 {
            1
        } else {
            bits(moves.successors(last)).map(|next| count(moves, Some(next), length - 1)).sum()
        }
    }
    let moves = MoveSet::face_turns(Metric::Htm);
    assert_eq!([1, 2, 3, 4, 5].map(|length| count(&moves, None, length)), [18, 243, 3240, 43254, 577368]);
}

#[test]
fn a_filter_finds_all_that_was_put_in_and_little_else() {
    let words: Vec<_> = (0..2500).map(|_| AtomicU64::new(0)).collect();
    let mut writer = FilterWriter::new(&words);
    (0..10_000).for_each(|key| writer.insert(key, key as usize % 18));
    drop(writer);
    let words: Vec<_> = words.into_iter().map(AtomicU64::into_inner).collect();
    let filter = MoveFilter(&words);
    let has = |key: &u64| filter.moves(filter.probe(*key)) >> (key % 18) & 1 == 1;
    assert!((0..10_000).all(|key| has(&key)));
    assert!((10_000..20_000).filter(has).count() < 200);
}

#[test]
fn nested_work_stays_within_its_threads() {
    let threads = Threads::new(3.try_into().unwrap());
    let [running, most, done] = [0; 3].map(AtomicUsize::new);
    let task = |_| {
        most.fetch_max(running.fetch_add(1, Relaxed) + 1, Relaxed);
        std::thread::yield_now();
        running.fetch_sub(1, Relaxed);
        done.fetch_add(1, Relaxed);
        Ok::<(), ()>(())
    };
    threads.run(5, |_| threads.run(200, task)).unwrap();
    assert_eq!(done.into_inner(), 1000);
    assert!(most.into_inner() <= 3);
    assert_eq!(threads.run(usize::MAX / 2, |index| if index == 50 { Err(index) } else { Ok(()) }), Err(50));
}

fn id(version: u32) -> TableId {
    TableId { name: "test".into(), version, parameters: "sevens".into(), bytes: 10_000 }
}

/// Whether the table had to be built.
fn fetch(store: &Store, id: &TableId) -> bool {
    let mut built = false;
    let fill = |bytes: &mut [u8]| {
        bytes.fill(7);
        built = true;
        Ok(())
    };
    assert_eq!(store.load_or_build(id, &Context::default(), fill).unwrap().bytes(), [7; 10_000]);
    built
}

#[test]
fn a_table_is_built_once_and_again_when_it_is_unsound() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(Some(folder.path().into()));
    assert_eq!([fetch(&store, &id(1)), fetch(&store, &id(1))], [true, false]);
    let path = store.path(&id(1)).unwrap();
    let sound = fs::read(&path).unwrap();
    let flipped = |place: usize| [&sound[..place], &[sound[place] ^ 1], &sound[place + 1..]].concat();
    for damaged in [
        vec![],
        sound[..9000].to_vec(),
        [&sound[..], &[0]].concat(),
        flipped(3),
        flipped(4000),
        flipped(14_095),
    ] {
        fs::write(&path, damaged).unwrap();
        assert_eq!([fetch(&store, &id(1)), fetch(&store, &id(1))], [true, false]);
    }
    assert_eq!(store.look_for(&id(2)), Err(Fault::OtherVersion));
    assert!(fetch(&store, &id(2)));
}

#[test]
fn clearing_leaves_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(Some(folder.path().into()));
    fetch(&store, &id(1));
    fs::write(folder.path().join("mine.table"), "keep").unwrap();
    assert_eq!(store.clear().unwrap().len(), 1);
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>(),
        ["mine.table"]
    );
}
