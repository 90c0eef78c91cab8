use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;
use std::time::Duration;

use cubewright_cube::{Amount, Cube, Cube3, Face, Hold, Metric, Size, Stickers, Turn, simplify};
use cubewright_search::{Context, Cosets, Stop};
use cubewright_solvers::chains::historical::domino;
use cubewright_solvers::two_phase::{Limits, Outcome, Prices, TableSet, Tables, TwoPhase, is_in_h};
use cubewright_solvers::{Turning, with_slices};
use fearless_simd::{Level, dispatch};

use crate::{ORACLES, built, one_thread, parsed, random_cubes, with_solution};

pub static SMALL: LazyLock<[Tables; 2]> =
    LazyLock::new(|| Turning::ALL.map(|turning| built(TableSet::all(turning)[0])));

fn solve(tables: &Tables, cube: Cube3, limits: Limits) -> Outcome {
    let outcome = TwoPhase::new(tables, &Context::default()).solve(cube, limits);
    if let Some(solution) = &outcome.solution {
        assert_eq!(cube.after(solution.turns.iter().copied()), Cube3::SOLVED);
        assert_eq!(
            simplify(Size::THREE, solution.turns.iter().map(|turn| turn.to_move())).len(),
            solution.turns.len()
        );
        assert!(Turning::ALL.iter().any(|turning| turning.length(&solution.turns) == solution.length));
        assert!((outcome.lower_bound..=limits.longest).contains(&solution.length));
    }
    outcome
}

fn length(tables: &Tables, cube: Cube3, longest: usize) -> Option<usize> {
    solve(tables, cube, Limits::at_most(longest)).solution.map(|solution| solution.length)
}

#[test]
fn random_cubes_are_solved_within_gods_number() {
    for (turning, count, limits) in
        [(Turning::Half, 1000, 20..21), (Turning::Half, 10, 19..32), (Turning::Quarter, 30, 26..31)]
    {
        for (limit, cube) in limits.flat_map(|limit| random_cubes(count).map(move |cube| (limit, cube))) {
            let solution = solve(&SMALL[turning as usize], cube, Limits::at_most(limit)).solution.unwrap();
            assert_eq!(turning.length(&solution.turns), solution.length);
        }
    }
}

#[test]
fn the_portable_path_finds_the_same_solutions() {
    let context = one_thread();
    for (tables, limits) in SMALL.iter().zip([20, 28].map(Limits::at_most)) {
        let best = TwoPhase::new(tables, &context);
        let portable = TwoPhase { level: Level::fallback(), ..best };
        assert!(
            random_cubes(30)
                .all(|cube| portable.solve(cube, limits).solution == best.solve(cube, limits).solution)
        );
    }
}

#[test]
fn cubes_within_eight_get_a_shortest_solution() {
    for turning in Turning::ALL {
        let (tables, oracle) = (&SMALL[turning as usize], &ORACLES[turning as usize]);
        assert!(
            oracle
                .near()
                .filter(|near| near.1 <= 4)
                .all(|(cube, distance)| length(tables, cube, 26) == Some(distance))
        );
        let cubes = (0..150).map(|index| with_solution(turning, index, 6 + index as usize % 3).0);
        for cube in cubes.chain([parsed("U2 D2 F2 B2"), parsed("R2 U F2 D' L2")]) {
            let outcome = solve(tables, cube, Limits::at_most(26));
            assert_eq!([outcome.solution.unwrap().length, outcome.lower_bound], [oracle.distance(cube); 2]);
        }
    }
}

/// A filter that dropped a pair, or a round that skipped a way into H, would miss these solutions.
fn finds_every_known_solution(turning: Turning, tables: &Tables, count: u64) {
    for index in 0..count {
        let known = 9 + index as usize % (5 + 2 * turning as usize);
        assert!(length(tables, with_solution(turning, index, known).0, known).is_some(), "scramble {index}");
    }
}

#[test]
fn no_solution_is_missed() {
    Turning::ALL
        .into_iter()
        .for_each(|turning| finds_every_known_solution(turning, &SMALL[turning as usize], 500));
}

#[test]
#[ignore = "slow: builds the large tables"]
fn larger_tables_miss_no_solution() {
    for turning in Turning::ALL {
        TableSet::all(turning)[1..]
            .iter()
            .for_each(|&set| finds_every_known_solution(turning, &built(set), 10_000));
    }
}

#[test]
fn too_short_a_limit_is_proved_so() {
    for (turning, index) in
        Turning::ALL.into_iter().flat_map(|turning| (0..10).map(move |index| (turning, index)))
    {
        let cube = with_solution(turning, index, 9).0;
        let distance = ORACLES[turning as usize].distance(cube);
        let outcome = solve(&SMALL[turning as usize], cube, Limits::at_most(distance - 1));
        assert_eq!((outcome.solution, outcome.stopped, outcome.lower_bound), (None, None, distance));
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
        assert_eq!(length(&SMALL[0], parsed(text), 20), Some(20));
    }
}

#[test]
fn a_search_stops_when_told() {
    let cube = random_cubes(1).next().unwrap();
    let outcome =
        solve(&SMALL[0], cube, Limits { longest: 30, enough: 0, time: Some(Duration::from_millis(200)) });
    assert_eq!((outcome.solution.is_some(), outcome.stopped), (true, Some(Stop::TimeUp)));
    let context = Context::default();
    context.cancel.cancel();
    assert_eq!(
        TwoPhase::new(&SMALL[0], &context).solve(cube, Limits::at_most(16)).stopped,
        Some(Stop::Cancelled)
    );
}

/// With the turns of H after them, they make all that a plain search finds in H.
#[test]
fn every_way_into_h_is_found() {
    let domino = Cosets::of(&domino());
    let ball = |start: Cube3, radius| {
        let step = |ball: BTreeSet<Cube3>, _| {
            ball.iter()
                .flat_map(|cube| Turn::all().map(|turn| cube.after([turn])))
                .chain(ball.clone())
                .collect()
        };
        (0..radius).fold(BTreeSet::from([start]), step)
    };
    let mut endings: HashMap<Cube3, Vec<Cube3>> = HashMap::new();
    ball(Cube3::SOLVED, 4)
        .into_iter()
        .for_each(|word| endings.entry(domino.name(word.inverse())).or_default().push(word));
    for cube in ["R U F", "R U2 F' L D B2 R"].map(parsed) {
        let joined = |middle: Cube3| {
            endings.get(&domino.name(middle)).into_iter().flatten().map(move |&word| middle * word)
        };
        let expected: BTreeSet<_> = ball(cube, 4).into_iter().flat_map(joined).collect();
        let mut found = BTreeSet::new();
        for length in 1..=8 {
            let passed = Turn::all()
                .filter(|&turn| is_in_h(turn))
                .flat_map(|turn| found.iter().map(move |end: &Cube3| end.after([turn])));
            found.extend(passed.collect::<Vec<_>>());
            let keep = |ends: &[(Cube3, _)]| {
                found.extend(ends.iter().map(|end| end.0));
                Ok(())
            };
            dispatch!(Level::new(), simd => SMALL[0].ways_into_h(simd, (cube, None), length, keep)).unwrap();
        }
        assert!(found == expected && found.len() > 10);
    }
}

/// The cheapest words of at most `most`, by trying them all.
fn cheapest(prices: Prices, barred: Option<Face>, most: usize) -> BTreeMap<Cube3, usize> {
    let (mut costs, mut words) = (BTreeMap::new(), vec![Vec::<Turn>::new()]);
    while let Some(word) = words.pop() {
        let known = costs.entry(Cube3::SOLVED.after(word.iter().copied())).or_insert(most);
        *known = prices.length(&word).min(*known);
        let follows = |next: &Turn| {
            word.last()
                .is_none_or(|last| last.face().axis() != next.face().axis() || last.face() < next.face())
        };
        let longer = Turn::all().filter(|next| follows(next) && Some(next.face()) != barred);
        words.extend(
            longer.map(|next| [&word[..], &[next]].concat()).filter(|word| prices.length(word) <= most),
        );
    }
    costs
}

#[test]
fn pairs_and_slices_are_searched_at_their_prices() {
    let context = one_thread();
    for (metric, usual) in [(Metric::Atm, 18), (Metric::Aqtm, 24), (Metric::Stm, 20), (Metric::Ssqtm, 25)] {
        let (prices, tables) = (Prices::of(metric), built(TableSet::all(Prices::of(metric))[0]));
        let solve = |cube: Cube3, most| {
            let solution =
                TwoPhase::new(&tables, &context).solve(cube, Limits::at_most(most)).solution.unwrap();
            assert_eq!(cube.after(solution.turns.iter().copied()), Cube3::SOLVED);
            let counts_slices = matches!(metric, Metric::Stm | Metric::Ssqtm);
            let faces = solution.turns.iter().map(|turn| turn.to_move()).collect();
            let moves = if counts_slices { with_slices(metric, &solution.turns, None) } else { faces };
            assert_eq!(metric.length(Size::THREE, &moves), solution.length);
            solution.length
        };
        assert!(
            cheapest(prices, None, 3).into_iter().step_by(7).all(|(cube, cost)| solve(cube, usual) == cost)
        );
        assert!(random_cubes(10).all(|cube| solve(cube, usual) <= usual));
        for index in 0..150 {
            let (cube, word) = with_solution(Turning::Half, index, 7 + index as usize % 4);
            assert!(solve(cube, prices.length(&word)) <= prices.length(&word));
        }
    }
}

#[test]
fn a_barred_face_never_turns() {
    let context = one_thread();
    for face in Face::ALL {
        let solver = TwoPhase { barred: Some(face), ..TwoPhase::new(&SMALL[0], &context) };
        let solve = |cube, most| solver.solve(cube, Limits::at_most(most)).solution.unwrap().turns;
        for cube in random_cubes(5).chain([Cube3::of_turn(Turn::new(face, Amount::Half))]) {
            assert!(solve(cube, 23).iter().all(|turn| turn.face() != face));
        }
        let near = cheapest(Turning::Half.into(), Some(face), 4);
        assert!(near.into_iter().step_by(61).all(|(cube, cost)| solve(cube, 23).len() == cost));
    }
}

#[test]
fn slices_can_end_in_any_hold() {
    let (cube, turns) = with_solution(Turning::Half, 3, 12);
    let start = Cube::from(cube).stickers().clone();
    for (hold, rotations) in Hold::all(Size::THREE) {
        let end = start.after(&with_slices(Metric::Ssqtm, &turns, Some(hold)));
        assert_eq!(end, Stickers::solved(Size::THREE).after(&rotations));
    }
}

#[test]
#[ignore = "slow: builds a table for each"]
fn no_prices_miss_a_solution() {
    let context = one_thread();
    for &prices in Prices::all() {
        let tables = built(TableSet::all(prices)[0]);
        let length = |cube, most| {
            Some(TwoPhase::new(&tables, &context).solve(cube, Limits::at_most(most)).solution?.length)
        };
        assert!(random_cubes(3).all(|cube| length(cube, usize::MAX).is_some()), "{prices}");
        for (cube, word) in (0..60).map(|index| with_solution(Turning::Half, index, 2 + index as usize % 9)) {
            assert!(length(cube, prices.length(&word)).is_some(), "{prices}: {word:?}");
        }
    }
}
