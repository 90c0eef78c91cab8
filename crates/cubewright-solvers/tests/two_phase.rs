//! Two-phase against a plain search, and on the cubes that are hard for it.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use cubewright_cube::{Amount, Cube3, Face, Size, Turn, simplify};
use cubewright_search::{Context, Stop, Store};
use cubewright_solvers::scramble::{Draw, random_moves};
use cubewright_solvers::two_phase::{Limits, Outcome, TableSet, Tables, TwoPhase};
use fearless_simd::Level;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

fn tables(set: TableSet) -> Tables {
    Tables::load_or_build(set, &Store::new(None), &Context::default()).unwrap()
}

static SMALL: LazyLock<Tables> = LazyLock::new(|| tables(TableSet::SMALL));

fn random_cubes(count: usize) -> impl Iterator<Item = Cube3> {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    std::iter::repeat_with(move || Cube3::random(&mut rng)).take(count)
}

fn scrambled(index: u64, length: usize) -> Cube3 {
    Cube3::SOLVED.after(
        random_moves(Draw { seed: 3, index }, Size::THREE, length)
            .iter()
            .map(|turn| Turn::new(turn.face, turn.amount)),
    )
}

fn parsed(text: &str) -> Cube3 {
    Cube3::SOLVED.after(text.split(' ').map(|word| {
        let face = Face::ALL.into_iter().find(|face| face.letter() == word.as_bytes()[0]).unwrap();
        Turn::new(face, Amount::ALL[["", "2", "'"].iter().position(|&suffix| suffix == &word[1..]).unwrap()])
    }))
}

fn solve(tables: &Tables, cube: Cube3, limits: Limits) -> Outcome {
    let outcome = TwoPhase::new(tables, &Context::default()).solve(cube, limits);
    if let Some(solution) = &outcome.solution {
        assert_eq!(cube.after(solution.turns.iter().copied()), Cube3::SOLVED);
        assert_eq!(
            simplify(Size::THREE, solution.turns.iter().map(|turn| turn.to_move())).len(),
            solution.turns.len()
        );
        assert!((outcome.lower_bound..=limits.longest).contains(&solution.turns.len()));
    }
    outcome
}

fn length(tables: &Tables, cube: Cube3, limits: Limits) -> Option<usize> {
    solve(tables, cube, limits).solution.map(|solution| solution.turns.len())
}

/// Every position within five turns, with its distance.
static BALL: LazyLock<HashMap<Cube3, usize>> = LazyLock::new(|| {
    let (mut ball, mut shell) = (HashMap::from([(Cube3::SOLVED, 0)]), vec![Cube3::SOLVED]);
    for depth in 1..=5 {
        let next = shell.iter().flat_map(|cube| Turn::all().map(|turn| cube.after([turn])));
        shell =
            next.filter(|&cube| !ball.contains_key(&cube) && ball.insert(cube, depth).is_none()).collect();
    }
    ball
});

/// The distance of a cube within nine turns, by meeting in the middle.
fn distance(cube: Cube3) -> usize {
    static NEAR: LazyLock<Vec<(Cube3, usize)>> = LazyLock::new(|| {
        BALL.iter().map(|(&cube, &depth)| (cube, depth)).filter(|near| near.1 <= 4).collect()
    });
    NEAR.iter().filter_map(|&(turns, depth)| Some(depth + BALL.get(&(cube * turns))?)).min().unwrap()
}

#[test]
fn random_cubes_get_at_most_twenty() {
    assert!(random_cubes(1000).all(|cube| length(&SMALL, cube, Limits::at_most(20)).is_some()));
    assert!(random_cubes(10).all(|cube| length(&SMALL, cube, Limits::at_most(19)).is_some()));
    for limit in 21..32 {
        assert!(random_cubes(30).all(|cube| length(&SMALL, cube, Limits::at_most(limit)).is_some()));
    }
}

#[test]
fn the_portable_path_finds_the_same_solutions() {
    let context =
        Context { threads: cubewright_search::Threads::new(1.try_into().unwrap()), ..Context::default() };
    let best = TwoPhase::new(&*SMALL, &context);
    for cube in random_cubes(30) {
        let portable = TwoPhase { level: Level::fallback(), ..best };
        assert_eq!(
            portable.solve(cube, Limits::at_most(20)).solution,
            best.solve(cube, Limits::at_most(20)).solution
        );
    }
}

#[test]
fn cubes_within_eight_get_a_shortest_solution() {
    for (&cube, &depth) in BALL.iter().filter(|&(_, &depth)| depth <= 4) {
        assert_eq!(length(&SMALL, cube, Limits::at_most(20)), Some(depth));
    }
    for cube in (0..150)
        .map(|index| scrambled(index, 6 + index as usize % 3))
        .chain([parsed("U2 D2 F2 B2 R2 L2"), parsed("R2 U F2 D' L2 U B2 D2")])
    {
        let outcome = solve(&SMALL, cube, Limits::at_most(20));
        assert_eq!([outcome.solution.unwrap().turns.len(), outcome.lower_bound], [distance(cube); 2]);
    }
}

/// A filter that dropped a pair, or a round that skipped a way into H, would miss these solutions.
fn finds_every_known_solution(tables: &Tables, count: u64) {
    for index in 0..count {
        let known = 9 + index as usize % 5;
        assert!(
            length(tables, scrambled(index, known), Limits::at_most(known)).is_some(),
            "scramble {index}"
        );
    }
}

#[test]
fn no_solution_is_missed() {
    finds_every_known_solution(&SMALL, 500);
}

#[test]
#[ignore = "slow: builds the large tables"]
fn larger_tables_miss_no_solution() {
    for set in [TableSet::MEDIUM, TableSet::LARGE] {
        let tables = tables(set);
        finds_every_known_solution(&tables, 20_000);
        assert!(random_cubes(20_000).all(|cube| length(&tables, cube, Limits::at_most(20)).is_some()));
    }
}

#[test]
fn too_short_a_limit_is_proved_so() {
    for cube in (0..10).map(|index| scrambled(index, 9)) {
        let outcome = solve(&SMALL, cube, Limits::at_most(distance(cube) - 1));
        assert_eq!((outcome.solution, outcome.stopped, outcome.lower_bound), (None, None, distance(cube)));
    }
}

/// The superflip, and two positions of distance 20 from cube20.org.
#[test]
fn the_hardest_cubes_get_twenty() {
    for text in [
        "R L U2 F U' D F2 R2 B2 L U2 F' B' U R2 D F2 U R2 U",
        "B' D2 U2 F' L B U F D F' R' F L' U2 F2 L2 B2 R B2 D2",
        "U2 B' R2 B2 D2 L2 U2 L2 U' R2 F R B' L D2 F' L D L F'",
    ] {
        assert_eq!(length(&SMALL, parsed(text), Limits::at_most(20)), Some(20));
    }
}

#[test]
fn a_search_stops_when_told() {
    let cube = random_cubes(1).next().unwrap();
    let outcome =
        solve(&SMALL, cube, Limits { longest: 30, enough: 0, time: Some(Duration::from_millis(200)) });
    assert_eq!((outcome.solution.is_some(), outcome.stopped), (true, Some(Stop::TimeUp)));
    let context = Context::default();
    context.cancel.cancel();
    assert_eq!(
        TwoPhase::new(&*SMALL, &context).solve(cube, Limits::at_most(16)).stopped,
        Some(Stop::Cancelled)
    );
}
