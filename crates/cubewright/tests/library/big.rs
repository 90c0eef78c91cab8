use std::time::Duration;

use cubewright::cube::Stickers;
use cubewright::*;
use rand::SeedableRng;

use crate::config;

fn quick(metric: Metric) -> Request {
    Request {
        method: Some(Method::Commutators),
        metric,
        time: Some(Duration::from_millis(20)),
        ..Request::default()
    }
}

/// Single layers, so that the fixed centres move too.
fn mixed(solver: &Solver, stickers: &Stickers<u32>) -> Stickers<u32> {
    let series =
        Scrambles { size: Some(stickers.size()), length: Some(300), seed: 4, ..Scrambles::default() };
    let moves = solver.scramble(&series, 0).unwrap().moves;
    let middle = (stickers.size().layers() / 2) as u8;
    stickers.after(&moves).after(&[cube::Move { first: middle, last: middle, ..moves[0] }])
}

#[test]
fn random_cubes_of_any_size_are_solved_in_any_metric() {
    let (solver, mut rng) = (Solver::new(config()), rand_chacha::ChaCha8Rng::seed_from_u64(5));
    for (layers, metric) in [2, 3, 4, 5, 6, 7, 8, 35, 40].into_iter().zip(Metric::ALL.into_iter().cycle()) {
        let [cube, target] = [(); 2].map(|()| Cube::random(Size::new(layers).unwrap(), &mut rng));
        let answer = solver.solve_cube(&cube, &quick(metric)).unwrap();
        assert!(cube.stickers().after(&answer.solution.moves).is_solved());
        let answer = solver
            .solve_cube(&cube, &Request { target: Some(target.clone().into()), ..quick(metric) })
            .unwrap();
        assert_eq!(cube.stickers().after(&answer.solution.moves), *target.stickers());
    }
}

#[test]
fn stripes_checks_and_numbers_are_reached() {
    let solver = Solver::new(config());
    for size in [2, 3, 4, 5, 6, 7, 35].map(|layers| Size::new(layers).unwrap()) {
        let (numbered, area) = (Stickers::numbered(size), size.area() as u32);
        for goal in [numbered.relabelled(|place| (place / area + place % area % 2) % 6), numbered] {
            let start = mixed(&solver, &goal);
            let answer = solver.solve_pattern(&start, &goal, &quick(Metric::Ssqtm)).unwrap();
            assert_eq!(start.after(&answer.solution.moves), goal);
        }
    }
}

#[test]
fn a_supercube_needs_its_centres_back_and_cannot_swap_two() {
    let (solver, size) = (Solver::new(config()), Size::FOUR);
    let reading = Reading { size: Some(size), ..Reading::default() };
    let (text, numbered) = ("(U R L U2 R' L')2", Stickers::numbered(size));
    let answer = solver.solve(text, &Request { supercube: true, reading, ..quick(Metric::Htm) }).unwrap();
    assert!(answer.length > 0);
    assert_eq!(
        numbered.after(&Alg::read(text, &reading).unwrap().moves).after(&answer.solution.moves),
        numbered
    );
    let mut swapped = numbered.clone();
    swapped.labels_mut().swap(5, 6);
    assert_eq!(
        solver.solve_pattern(&swapped, &numbered, &quick(Metric::Htm)).unwrap_err().kind(),
        "out-of-reach"
    );
}

#[test]
fn a_submission_keeps_its_better_rows_and_a_wrong_one_is_named() {
    let (solver, folder) = (Solver::new(config()), tempfile::tempdir().unwrap());
    let file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let (solved, turned) = (
        "A;A;A;A;B;B;B;B;C;C;C;C;D;D;D;D;E;E;E;E;F;F;F;F",
        "A;A;A;A;B;B;E;E;C;C;B;B;D;D;C;C;E;E;D;D;F;F;F;F",
    );
    let puzzles = file(
        "puzzles",
        &format!(
            "\u{feff}num_wildcards,ID,puzzle_type,initial_state,solution_state\r\n0,0,cube_2/2/2,\"{turned}\",{solved}\r\n,,,,\r\n\
             8,1,cube_2/2/2,{turned},{solved}\r\n0,2,wreath_6/6,A;B,B;A\r\n"
        ),
    );
    let (submission, base) =
        (file("submission", "id,moves\n0,f0\n1,\n9,x\n"), file("base", "id,moves\n2,l.-r\n"));
    let before = santa_score(&puzzles, &submission).unwrap();
    assert_eq!((before.wrong.len(), before.wrong[0].id.as_str(), before.missing), (1, "0", 1));
    let after = solver.santa_solve(&puzzles, &submission, Some(&base), Duration::from_millis(10)).unwrap();
    assert_eq!((after.total, after.wrong.len(), after.unchecked), (3, 0, 1));
    assert_eq!(std::fs::read_to_string(&submission).unwrap(), "id,moves\n0,-d0\n1,\n2,l.-r\n9,x\n");
    let solved = |text: &str| {
        let result = solver.santa_solve(&puzzles, &file("submission", text), Some(&base), Duration::ZERO);
        (result.is_ok(), std::fs::read_to_string(&submission).unwrap())
    };
    assert_eq!(santa_score(&puzzles, &file("submission", "id,moves\n0,-D0\n1,\n")).unwrap().wrong.len(), 1);
    assert_eq!(solved("id,moves\n0.0,-D0\n1,\n2,\n"), (true, "id,moves\n0,-d0\n1,\n2,l.-r\n".into()));
    for text in ["id,moves\n0,\"f0\n2,l\n", "id,moves,note\n2,l,mine\n"] {
        assert_eq!(solved(text), (false, text.into()));
    }
    assert_eq!(solver.santa_solve(&puzzles, &puzzles, None, Duration::ZERO).unwrap_err().kind(), "io");
}
