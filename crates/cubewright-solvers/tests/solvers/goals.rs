//! Goals, move sets and the 2x2x2 against a search of every sequence on the stickers.

use std::collections::BTreeSet;
use std::sync::Arc;

use cubewright_cube::{Cube3, Face, Metric, Move, Size, Stickers, Symmetry};
use cubewright_notation::{Alg, Reading};
use cubewright_search::{Allowance, Context, Goal, MoveSet, Run, Stage, bits};
use cubewright_solvers::goals::{NamedGoal, Quest, Task};
use cubewright_solvers::optimal::Wanted;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{one_thread, random_cubes};

fn moves(text: &str) -> Vec<Move> {
    Alg::read(text, &Reading::default()).unwrap().moves
}

fn set(generators: &str, metric: Metric) -> MoveSet {
    MoveSet::new(Size::THREE, moves(generators), |turn| metric.cost(Size::THREE, turn))
}

fn task(goal: Goal, generators: &str, metric: Metric) -> Task {
    Task {
        size: Size::THREE,
        goal,
        places: vec![Symmetry::IDENTITY],
        any_hold: false,
        generators: moves(generators),
        metric,
    }
}

/// How many sequences of just that cost pass the test.
fn plain(
    set: &MoveSet,
    start: &Stickers,
    path: &mut Vec<usize>,
    left: usize,
    test: &dyn Fn(&Stickers) -> bool,
) -> usize {
    if left == 0 {
        return usize::from(test(start));
    }
    let choices: Vec<_> = bits(set.successors(path.last().copied()))
        .filter(|&step| usize::from(set.costs()[step]) <= left)
        .collect();
    let mut found = 0;
    for step in choices {
        path.push(step);
        found +=
            plain(set, &start.after(&[set.moves()[step]]), path, left - usize::from(set.costs()[step]), test);
        path.pop();
    }
    found
}

/// The quest's shortest solutions pass the test, and are as short and as many as there are.
fn agrees(task: &Task, generators: &str, scramble: &[Move], test: &dyn Fn(&Stickers) -> bool) {
    let (set, start) = (set(generators, task.metric), Stickers::solved(Size::THREE).after(scramble));
    let wanted = Wanted { count: usize::MAX, ..Wanted::SHORTEST };
    let outcome = Quest::new(task, None).solve(
        Cube3::of_moves(scramble),
        wanted,
        &mut Run::new(&Context::default(), None),
    );
    let (cost, count) = (0..)
        .map(|cost| (cost, plain(&set, &start, &mut Vec::new(), cost, test)))
        .find(|found| found.1 > 0)
        .unwrap();
    let distinct: BTreeSet<_> = outcome.solutions.iter().map(|(moves, _)| moves).collect();
    assert_eq!(
        (outcome.lower_bound, outcome.solutions.len(), distinct.len()),
        (cost, count, count),
        "{generators}: {scramble:?}"
    );
    assert!(
        distinct
            .iter()
            .all(|moves| test(&start.after(moves)) && task.metric.length(Size::THREE, moves) == cost)
    );
}

#[test]
fn any_mask_has_the_solutions_that_the_plain_search_finds() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let groups = [
        ("U R F D L B", Metric::Htm, 4),
        ("U R M", Metric::Stm, 5),
        ("Rw U F2", Metric::Qtm, 3),
        ("R E", Metric::Htm, 4),
    ];
    for (generators, metric, length) in groups.into_iter().cycle().take(80) {
        let set = set(generators, metric);
        let undone: Vec<_> = (0..length).map(|_| *set.moves().choose(&mut rng).unwrap()).collect();
        let scramble = moves("R U F' D2 L B U'");
        let (end, share) =
            (Stickers::solved(Size::THREE).after(&scramble).after(&undone), rng.random_range(0.1..1.0));
        let face = |letter| Face::ALL.into_iter().find(|face| face.letter() == letter);
        let mask = std::array::from_fn(|place| face(end.labels()[place]).filter(|_| rng.random_bool(share)));
        let fits = |end: &Stickers| {
            end.labels()
                .iter()
                .zip(mask)
                .all(|(&colour, face)| face.is_none_or(|face: Face| face.letter() == colour))
        };
        agrees(&task(Goal::of_mask(&mask).unwrap(), generators, metric), generators, &scramble, &fits);
    }
}

#[test]
fn slices_may_leave_the_cube_held_another_way() {
    for generators in ["U R F D L B M E S", "U R L D M", "R L Uw Dw"] {
        for scramble in ["U R L'", "U D' R2 L2", "U' D R2"] {
            let task = Task { any_hold: true, ..task(Goal::whole(), generators, Metric::Stm) };
            agrees(&task, generators, &moves(scramble), &Stickers::is_solved);
        }
    }
}

#[test]
fn a_cross_on_any_face_is_the_shortest_of_the_six() {
    let has_cross = |end: &Stickers| {
        let matches = |name: &str| {
            Goal::stickers_of(name)
                .unwrap()
                .into_iter()
                .all(|place| end.labels()[place] == end.labels()[place / 9 * 9 + 4])
        };
        Face::ALL.iter().any(|face| {
            Goal::EDGES.split(' ').filter(|edge| edge.contains(char::from(face.letter()))).all(matches)
        })
    };
    for (generators, scramble) in
        [("U R F D L B", "R U F' D2 L B U'"), ("U R F D L B", "F2 D' L B' R"), ("U R F", "R U F' R2 U")]
    {
        let task = Task {
            places: NamedGoal::Cross.places(Some(&[])),
            ..task(NamedGoal::Cross.goal(), generators, Metric::Htm)
        };
        agrees(&task, generators, &moves(scramble), &has_cross);
    }
}

#[test]
fn each_named_goal_has_as_many_places_as_a_cube_has_room_for() {
    let places = NamedGoal::ALL.iter().map(|named| named.places(Some(&[])).len());
    assert_eq!(Vec::from_iter(places), [1, 6, 24, 3, 12, 8, 12, 24, 6, 3, 1, 1]);
}

#[test]
fn a_cube_outside_the_group_is_known_without_a_search() {
    let t_perm = "R U R' U' R' F R2 U' R' U' R U R' F'";
    for (goal, generators, scramble, reachable) in [
        (NamedGoal::Solved, "R U", t_perm, false),
        (NamedGoal::Solved, "R U F", t_perm, true),
        (NamedGoal::Solved, "R U", "M2 U M2 U2 M2 U M2", true),
        (NamedGoal::Corners, "R U", t_perm, false),
        (NamedGoal::Eo, "R U L D", "F", false),
        (NamedGoal::Cross, "R U L D", "F R U R' U' F' D R", true),
        (NamedGoal::HalfTurns, "U R2 L2 F2 B2", "R", false),
    ] {
        let stage = Stage::new(set(generators, Metric::Htm), goal.goal(), None);
        assert_eq!(stage.may_reach(Cube3::of_moves(&moves(scramble))), reachable, "{goal} by {generators}");
    }
}

#[test]
fn neither_memory_nor_threads_change_an_answer() {
    struct AtMost(u64);
    impl Allowance for AtMost {
        fn grant(&self, bytes: u64) -> bool {
            bytes <= self.0
        }
        fn give_back(&self, _: u64) {}
    }
    let answers = |context: Context, allowance: Option<Arc<dyn Allowance>>| {
        let stage = Stage::new(set("U R F D L B", Metric::Htm), NamedGoal::XCross.goal(), allowance);
        let found = random_cubes(10)
            .map(|cube| stage.shortest(cube, 20, &mut Run::new(&context, None)).unwrap().unwrap());
        (Vec::from_iter(found), stage.bytes())
    };
    let (free, tight) =
        (answers(one_thread(), None), answers(Context::default(), Some(Arc::new(AtMost(2000)))));
    assert!(free.0 == tight.0 && free.1 > 10 * tight.1);
}
