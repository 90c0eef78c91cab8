use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use cubewright_cube::{Cube3, Symmetry, Turn};
use cubewright_search::{Context, Stop};
use cubewright_solvers::optimal::{Optimal, Outcome, TableSet, Tables, Wanted};
use cubewright_solvers::two_phase::TwoPhase;
use cubewright_solvers::{Recipe, TableSource, Turning};
use fearless_simd::Level;

use crate::{ORACLES, built, parsed, random_cubes, two_phase, with_solution};

/// The set whose radius is `wider` than the least.
fn set(turning: Turning, wider: usize, bits: f64) -> TableSet {
    let radius = TableSet::all(turning).next().unwrap().radius() + wider;
    TableSet::all(turning).find(|set| set.radius() == radius && set.bits_per_key() == bits).unwrap()
}

/// For each metric, the least radius and the next.
static TABLES: LazyLock<[[Tables; 2]; 2]> =
    LazyLock::new(|| Turning::ALL.map(|turning| [0, 1].map(|wider| built(set(turning, wider, 12.0)))));

fn solve(tables: &dyn TableSource<Tables>, cube: Cube3, wanted: Wanted) -> Outcome {
    let outcome = Optimal::new(tables, &Context::default()).solve(cube, wanted, |_| None);
    assert!(outcome.solutions.iter().all(|turns| cube.after(turns.iter().copied()) == Cube3::SOLVED));
    outcome
}

fn all_up_to(tables: &Tables, cube: Cube3, longest: usize) -> Vec<Vec<Turn>> {
    solve(tables, cube, Wanted { count: usize::MAX, longest, only_shortest: false, time: None }).solutions
}

fn is_admissible(tables: &Tables, samples: u64) {
    let (turning, radius) = (tables.set().turning(), tables.set().radius());
    assert!(
        ORACLES[turning as usize]
            .near()
            .step_by(37)
            .all(|(cube, distance)| tables.lower_bound(cube) <= distance)
    );
    for index in 0..samples {
        let length = radius - index as usize % 3;
        let cube = with_solution(turning, index, length).0.mapped(Symmetry::from_index(index as usize % 48));
        assert!(tables.lower_bound(cube) <= length, "{} on scramble {index}", tables.set().id().name);
    }
    assert!(
        random_cubes(1000).filter(|&cube| tables.lower_bound(cube) == radius + 1).count() > 500,
        "it rules out too little"
    );
}

#[test]
fn no_table_says_more_than_the_true_distance() {
    for turning in Turning::ALL {
        let sets = TableSet::all(turning).take_while(|other| other.radius() == set(turning, 0, 3.0).radius());
        sets.chain([set(turning, 1, 3.0), set(turning, 1, 16.0)])
            .for_each(|set| is_admissible(&built(set), 20_000));
    }
}

#[test]
#[ignore = "slow: builds tables of up to 2 GiB"]
fn no_large_table_says_more_than_the_true_distance() {
    let sets = [
        (Turning::Half, 2, 8.0),
        (Turning::Half, 3, 12.0),
        (Turning::Quarter, 2, 8.0),
        (Turning::Quarter, 3, 8.0),
        (Turning::Quarter, 4, 3.0),
    ];
    sets.into_iter()
        .for_each(|(turning, wider, bits)| is_admissible(&built(set(turning, wider, bits)), 1_000_000));
}

#[test]
fn it_finds_just_the_solutions_that_the_plain_search_does() {
    agrees_with_the_plain_search(10);
}

#[test]
#[ignore = "slow: the table says little of cubes that are made of half turns"]
fn longer_and_more_symmetric_solutions_are_found_too() {
    agrees_with_the_plain_search(11);
    keeps_symmetric_solutions(0);
}

fn agrees_with_the_plain_search(half_turns: usize) {
    for turning in Turning::ALL {
        let longest = half_turns + turning as usize;
        let special = ["U2 D2 F2 B2 R2 L2", "U D' R L' F B' U D'", "R2 U2 R2 U2 R2 U2", "U D"].map(parsed);
        for cube in special
            .into_iter()
            .chain((0..3).map(|index| with_solution(turning, index, 3 + 2 * index as usize).0))
        {
            let expected: Vec<_> =
                (0..=longest).flat_map(|length| ORACLES[turning as usize].solutions(cube, length)).collect();
            assert!(!expected.is_empty() || turning == Turning::Quarter && longest < 12);
            assert!(
                TABLES[turning as usize].iter().all(|tables| all_up_to(tables, cube, longest) == expected)
            );
        }
    }
}

/// These lengths are past the plain search, and deep enough for every kind of plan.
#[test]
fn a_known_solution_is_always_among_them() {
    for (turning, index) in
        Turning::ALL.into_iter().flat_map(|turning| (0..240).map(move |index| (turning, index)))
    {
        let tables = &TABLES[turning as usize][0];
        let length = tables.set().radius() + 3 + index as usize % 3 + usize::from(index < 12);
        let (cube, turns) = with_solution(turning, index, length);
        assert!(all_up_to(tables, cube, length).contains(&turns), "{turning:?} {index}");
    }
}

#[test]
fn symmetry_loses_no_solution() {
    keeps_symmetric_solutions(2);
}

/// A wider table leaves too few turns to enumerate for symmetry to be used, so it is the oracle here.
fn keeps_symmetric_solutions(skipped: usize) {
    let halves = ["F2 B2 U D' R2 L2 U D'", "U R L' F2 U2 F2 R' L U2 F2 U", "D F2 D' R B2 R' D F2 D' R B2 R'"];
    let quarters = ["U2 D2 F2 B2 R2 L2 U", "F2 B2 U D' R2 L2 D'", "R L F B R L F B R L F B U"];
    for (turning, texts) in Turning::ALL.into_iter().zip([halves, quarters]) {
        let [narrow, wide] = &TABLES[turning as usize];
        let longest = narrow.set().radius() + 5;
        let mut deepest = 0;
        for cube in texts.map(parsed).into_iter().skip(skipped) {
            assert!(Symmetry::all().filter(|&symmetry| cube.mapped(symmetry) == cube).count() > 1);
            let solutions = all_up_to(narrow, cube, longest);
            assert!(solutions == all_up_to(wide, cube, longest));
            deepest += solutions.iter().filter(|turns| turning.length(turns) == longest).count();
        }
        assert!(deepest > 0);
    }
}

/// Michael Reid's optimal lengths, from Cube Lovers, 1997.
#[test]
fn famous_positions_have_their_published_distances() {
    for (text, distances) in [
        ("U2 D2 F2 B2 R2 L2", [6, 12]),
        ("F2 B2 U D' R2 L2 U D'", [8, 12]),
        ("U R L' F2 U2 F2 R' L U2 F2 U", [11, 16]),
        ("D F2 D' R B2 R' D F2 D' R B2 R'", [12, 14]),
        ("L U B' U' R L' B R' F B' D R D' F'", [14, 14]),
        ("F L F U' R U F2 L2 U' L' B D' B' L2 U", [15, 18]),
    ] {
        for (turning, distance) in Turning::ALL.into_iter().zip(distances) {
            let (cube, context) = (parsed(text), Context::default());
            let quick = TwoPhase::new(&two_phase::SMALL[turning as usize], &context);
            let guess = |limits| Some(quick.solve(cube, limits).solution?.turns);
            let outcome =
                Optimal::new(&TABLES[turning as usize][1], &context).solve(cube, Wanted::SHORTEST, guess);
            assert_eq!([turning.length(&outcome.solutions[0]), outcome.lower_bound], [distance; 2], "{text}");
        }
    }
    let pons =
        solve(&TABLES[0][0], parsed("U2 D2 F2 B2 R2 L2"), Wanted { count: usize::MAX, ..Wanted::SHORTEST });
    assert_eq!(pons.solutions.len(), 6);
}

#[test]
fn many_cubes_at_once_get_the_answers_that_each_would() {
    for turning in Turning::ALL {
        let (tables, context) = (&TABLES[turning as usize][0], Context::default());
        let cubes: Vec<_> =
            (0..1100).map(|index| with_solution(turning, index, 1 + index as usize % 14).0).collect();
        for (longest, count) in [(0, 1100), (5, 1100), (9, 1100), (11, 100), (13, 14)] {
            let portable = Optimal { level: Level::fallback(), ..Optimal::new(tables, &context) };
            for (&cube, found) in cubes.iter().zip(portable.within(&cubes[..count], longest).unwrap()) {
                let alone = solve(tables, cube, Wanted { longest, ..Wanted::SHORTEST }).solutions.pop();
                assert_eq!(
                    found.as_ref().map(|turns| turning.length(turns)),
                    alone.map(|turns| turning.length(&turns))
                );
                assert!(found.is_none_or(|turns| cube.after(turns) == Cube3::SOLVED));
            }
        }
    }
}

#[test]
fn wider_tables_may_come_at_any_time() {
    struct Later(AtomicUsize);
    impl TableSource<Tables> for Later {
        fn tables(&self) -> &Tables {
            &TABLES[0][usize::from(
                self.0.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_err(),
            )]
        }
    }
    let (cube, turns) = with_solution(Turning::Half, 1, 13);
    for calls in 0..60 {
        assert!(
            solve(&Later(calls.into()), cube, Wanted { count: usize::MAX, ..Wanted::SHORTEST })
                .solutions
                .contains(&turns)
        );
    }
}

#[test]
fn a_stopped_search_gives_its_guess_and_claims_no_more_than_it_proved() {
    let (cube, turns) = with_solution(Turning::Half, 0, 20);
    let wanted = Wanted { time: Some(Duration::from_millis(50)), ..Wanted::SHORTEST };
    let outcome =
        Optimal::new(&TABLES[0][0], &Context::default()).solve(cube, wanted, |_| Some(turns.clone()));
    assert_eq!((outcome.solutions, outcome.stopped), (vec![turns], Some(Stop::TimeUp)));
    assert!(outcome.lower_bound < 17);
}
