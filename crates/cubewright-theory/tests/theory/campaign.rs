//! A whole campaign on the corners alone, whose diameter is 11 (Winter, Cube Lovers, 8 June 1992). The subgroup is
//! that of the untwisted corners, and a search of the whole group stands in for the coset solver.

use std::time::Duration;

use cubewright_cube::{Cube3, Metric, Symmetry};
use cubewright_search::coordinate::{CORNERS, TWIST};
use cubewright_search::{Cancel, Context, Coordinate, DistanceTable, MoveSet, MoveTable, Product};
use cubewright_theory::campaign::{Ledger, Planner, SetGraph};
use rand::SeedableRng;

fn table(coordinate: Coordinate<Cube3>) -> MoveTable<Cube3> {
    MoveTable::new(coordinate, Cube3::SOLVED, &MoveSet::face_turns(Metric::Htm))
}

fn examples(coordinate: Coordinate<Cube3>) -> Vec<Cube3> {
    let (count, table) = (coordinate.count, table(coordinate));
    (0..count).filter_map(|value| table.example(value).copied()).collect()
}

/// A position's three twists depend only on one of them, and on which corners are in which tetrad.
fn graph() -> SetGraph {
    let tetrads = |cube: &Cube3| {
        cube.corners().iter().fold(0, |mask, corner| mask * 2 + usize::from((corner ^ corner >> 2) & 1))
    };
    let (tetrads, twists) = (examples(Coordinate { count: 256, of: tetrads }), examples(TWIST));
    let twisted = |cube: &Cube3, twists: &Cube3| {
        let corners = std::array::from_fn(|place| (cube.corners()[place], twists.twists()[place]));
        Cube3::from_pieces(corners, std::array::from_fn(|place| (place as u8, 0)))
    };
    let positions = tetrads.iter().flat_map(|cube| twists.iter().map(move |twists| twisted(cube, twists)));
    SetGraph::new(
        Product::new(table(TWIST), table(Coordinate { count: 1, of: |_| 0 }), Symmetry::upright()),
        positions,
        &Context::default(),
    )
    .unwrap()
}

#[test]
fn a_campaign_on_the_corners_proves_their_diameter_and_no_less() {
    let (context, folder) = (Context::default(), tempfile::tempdir().unwrap());
    let group = Product::new(table(TWIST), table(CORNERS), Symmetry::upright());
    let distances = DistanceTable::build(&group, &[group.vertex(&Cube3::SOLVED)], &context).unwrap();
    let solve = |cube: &Cube3| {
        *distances.distances()[group.row(cube) * group.width()..][..group.width()].iter().max().unwrap()
    };
    let bound = |solved: &[_]| Planner::new(graph(), solved, [11, 11, u8::MAX], &context).unwrap().bound();
    let (mut rng, mut needed) = (rand_chacha::ChaCha8Rng::seed_from_u64(3), Vec::new());
    for target in [13, 12, 11] {
        let path = folder.path().join(target.to_string());
        Ledger::create(&path, target).unwrap();
        let recorded = || {
            let entries = Ledger::open(&path).unwrap().entries(0, &context.cancel).unwrap();
            Vec::from_iter(entries.iter().filter_map(|entry| Some((entry.cube, entry.bound?))))
        };
        // It starts again from the file every few cosets.
        'resumed: for _ in 0..5 {
            let mut planner = Planner::new(graph(), &recorded(), [11, target, target], &context).unwrap();
            for _ in 0..40 {
                let Some(cube) = planner.choose(&mut rng, &context).unwrap() else { break 'resumed };
                Ledger::open(&path).unwrap().record([(cube, solve(&cube), 0.0)], &context.cancel).unwrap();
                planner.add(&cube, solve(&cube), &context).unwrap();
            }
        }
        let solved = recorded();
        assert_eq!(bound(&solved), Some(target.into()));
        assert!(bound(&solved[..solved.len() - 1]).is_none_or(|bound| bound > target.into()));
        needed.push(solved.len());
    }
    // The three axes spare many of the 168 classes, and with all of them solved the bound is no lower.
    assert!(needed.is_sorted() && needed[2] < 140, "{needed:?}");
    let all: Vec<_> = examples(TWIST).iter().map(|cube| (*cube, solve(cube))).collect();
    assert_eq!(bound(&all), Some(11));
    assert_eq!(bound(&[]), None);
}

#[test]
fn processes_share_claims() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let (mut first, second) = (Ledger::create(&path, 25).unwrap(), Ledger::open(&path).unwrap());
    let cubes = ["R", "R U F"].map(|text| Cube3::of_moves(&crate::moves(text)));
    assert_eq!(
        [first.claim(&cubes[0]), second.claim(&cubes[0]), second.claim(&cubes[1])].map(Result::unwrap),
        [true, false, true]
    );
    assert_eq!(second.reclaim(Duration::from_secs(3600)).unwrap(), None);
    first.record([(cubes[0], 19, 1.0), (cubes[0], 20, 2.0)], &Cancel::default()).unwrap();
    assert_eq!(second.reclaim(Duration::ZERO).unwrap(), Some(cubes[1]));
    let entries = second.entries(0, &Cancel::default()).unwrap();
    assert_eq!(Vec::from_iter(entries.iter().map(|entry| entry.bound)), [Some(19), None]);
    assert_eq!((second.target().unwrap(), second.removed().unwrap()), (25, 0));
}

#[test]
fn results_that_are_cancelled_halfway_are_not_entered() {
    let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::default());
    let mut ledger = Ledger::create(&folder.path().join("file"), 25).unwrap();
    let results = ["R", "R U F"].map(|text| (Cube3::of_moves(&crate::moves(text)), 20, 1.0));
    let cancelled = results.into_iter().inspect(|result| {
        if *result == results[1] {
            cancel.cancel();
        }
    });
    assert!(ledger.record(cancelled, &cancel).is_err());
    assert_eq!((ledger.count().unwrap(), ledger.removed().unwrap()), (0, 0));
}
