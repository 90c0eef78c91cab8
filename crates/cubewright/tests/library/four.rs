//! The 4x4x4's three methods.

use std::collections::BTreeSet;
use std::time::Duration;

use cubewright::cube::{Face, Stickers};
use cubewright::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{config, scrambles};

fn random_cubes(count: usize) -> Vec<Cube> {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    (0..count).map(|_| Cube::random(Size::FOUR, &mut rng)).collect()
}

fn after(text: &str) -> Cube {
    check(text, &Reading { size: Some(Size::FOUR), ..Reading::default() }).unwrap().cube
}

fn is_reduced(stickers: &Stickers) -> bool {
    Cube::try_from(stickers.clone()).unwrap().is_reduced()
}

fn has_centres(stickers: &Stickers) -> bool {
    Face::ALL
        .iter()
        .all(|&face| [6, 9, 10].iter().all(|&place| stickers.face(face)[place] == stickers.face(face)[5]))
}

/// The stages, the two parts and the solution all solve the cube, and the first part reduces it.
fn is_sound(cube: &Cube, answer: &Answer) -> bool {
    let reduced = cube.stickers().after(&answer.reduction.as_ref().unwrap().moves);
    let by_stages =
        answer.stages.iter().fold(cube.stickers().clone(), |end, stage| end.after(&stage.moves.moves));
    is_reduced(&reduced)
        && reduced.after(&answer.finish.as_ref().unwrap().moves).is_solved()
        && by_stages.is_solved()
        && cube.stickers().after(&answer.solution.moves).is_solved()
}

#[test]
fn every_finish_solves_all_four_parity_cases() {
    let (solver, cubes) = (Solver::new(config()), random_cubes(40));
    for finish in [
        Method::TwoPhase,
        Method::Cfop,
        Method::Lbl,
        Method::M2,
        Method::Pochmann,
        Method::Thistlethwaite,
        Method::Reid,
    ] {
        let parities = cubes.iter().map(|cube| {
            let answer = solver
                .solve_cube(
                    cube,
                    &Request { finish: Some(finish), orientations: Some(1), ..Request::default() },
                )
                .unwrap();
            let centres = cube.stickers().after(&answer.stages[0].moves.moves);
            assert!(
                is_sound(cube, &answer)
                    && has_centres(&centres)
                    && is_reduced(&centres.after(&answer.stages[1].moves.moves))
            );
            ["OLL parity", "PLL parity"].map(|name| answer.stages.iter().any(|stage| stage.name == name))
        });
        assert_eq!(BTreeSet::from_iter(parities).len(), 4, "{finish}");
    }
}

/// cayleyR's mean with 8 orientations is 205.
#[test]
fn more_orientations_give_shorter_reductions() {
    let (solver, cubes) = (Solver::new(config()), random_cubes(16));
    let total = |orientations| {
        let request =
            Request { orientations: Some(orientations), metric: Metric::Ssqtm, ..Request::default() };
        cubes.iter().map(|cube| solver.solve_cube(cube, &request).unwrap().length).sum::<usize>()
    };
    assert!(total(8) < total(1) && total(8) <= 120 * cubes.len());
}

#[test]
fn the_search_reaches_the_length_that_it_is_given_in_both_metrics() {
    let solver = Solver::new(config());
    for (metric, most) in [(Metric::Htm, 44), (Metric::Ssqtm, 57)] {
        for cube in random_cubes(6) {
            let answer = solver
                .solve_cube(
                    &cube,
                    &Request {
                        method: Some(Method::Search),
                        metric,
                        max_length: Some(most),
                        ..Request::default()
                    },
                )
                .unwrap();
            assert!(is_sound(&cube, &answer) && answer.length <= most && !answer.optimal);
            assert_eq!(
                Vec::from_iter(answer.stages.iter().map(|stage| stage.name)),
                ["phase 1", "phase 2", "phase 3", "finish"]
            );
            assert!(answer.stages.iter().all(|stage| stage.nodes > 0));
        }
    }
}

#[test]
fn without_time_the_search_says_where_it_stopped_and_the_cascade_still_answers() {
    let (solver, cube) = (Solver::new(config()), &random_cubes(1)[0]);
    let request = Request { time: Some(Duration::from_nanos(1)), ..Request::default() };
    let error =
        solver.solve_cube(cube, &Request { method: Some(Method::Search), ..request.clone() }).unwrap_err();
    assert!(error.is_beyond_limits() && error.to_string().contains("stopped in phase"));
    let answer = solver.solve_cube(cube, &request).unwrap();
    assert!(is_sound(cube, &answer) && answer.winner == Some(Method::Reduction));
    let answer = solver.solve_cube(cube, &Request { max_length: Some(46), ..Request::default() }).unwrap();
    assert_eq!((answer.method, answer.winner), (Method::Cascade, Some(Method::Search)));
    assert_eq!(
        Vec::from_iter(answer.steps[..3].iter().map(|step| step.name)),
        ["optimal", "reduction", "search"]
    );
    let cramped = Solver::new(Config { memory: Some(20 << 20), ..config() })
        .solve_cube(cube, &Request::default())
        .unwrap();
    assert!(cramped.winner == Some(Method::Reduction) && cramped.notes[0].contains("--memory"));
}

#[test]
fn a_cube_within_six_moves_gets_a_shortest_solution() {
    let solver = Solver::new(config());
    for (text, metric, length) in [
        ("x y", Metric::Htm, 0),
        ("Rw Lw'", Metric::Htm, 0),
        ("2R", Metric::Htm, 2),
        ("2R", Metric::Ssqtm, 1),
        ("3Rw U", Metric::Ssqtm, 2),
        ("Dw L2 Bw' D Lw2 B", Metric::Htm, 6),
        ("z 2D L 3F' B2 2L", Metric::Ssqtm, 6),
    ] {
        let answer = solver.solve_cube(&after(text), &Request { metric, ..Request::default() }).unwrap();
        assert_eq!(
            (answer.length, answer.optimal, answer.winner),
            (length, true, Some(Method::Optimal)),
            "{text}"
        );
    }
    for scramble in
        scrambles(&solver, Scrambles { size: Some(Size::FOUR), length: Some(6), ..Scrambles::default() }, 40)
    {
        let answer = solver.solve_cube(&after(&scramble.to_string()), &Request::default()).unwrap();
        assert!(answer.optimal && answer.length <= 6, "{scramble}");
    }
}

#[test]
fn any_target_is_reached_exactly() {
    let (solver, random) = (Solver::new(config()), random_cubes(2));
    let near = Cube::try_from(random[0].stickers().after(
        &Alg::read("R Uw2 y", &Reading { size: Some(Size::FOUR), ..Reading::default() }).unwrap().moves,
    ))
    .unwrap();
    for (cube, target, most) in [
        (&random[0], &after("R U F x"), 48),
        (&after("R U"), &random[0], 48),
        (&random[0], &random[1], 96),
        (&random[0], &near, 2),
    ] {
        let request =
            Request { target: Some(target.clone().into()), max_length: Some(most), ..Request::default() };
        assert_eq!(
            &cube.stickers().after(&solver.solve_cube(cube, &request).unwrap().solution.moves),
            target.stickers()
        );
    }
}

#[test]
fn random_scrambles_do_not_depend_on_threads_and_have_both_parities() {
    let series = Scrambles { size: Some(Size::FOUR), ..Scrambles::default() };
    let all = scrambles(&Solver::new(config()), series, 20);
    assert_eq!(
        all[..3],
        scrambles(&Solver::new(Config { threads: Some(1.try_into().unwrap()), ..config() }), series, 3)
    );
    let parity = |alg: &Alg| {
        alg.moves.iter().filter(|turn| turn.last == 1).map(|turn| turn.amount.quarters()).sum::<usize>() % 2
    };
    assert!(
        all.iter().all(|alg| (35..52).contains(&alg.moves.len()))
            && BTreeSet::from_iter(all.iter().map(parity)).len() == 2
    );
}

#[test]
#[ignore = "slow: about five minutes on 2 cores"]
fn ten_thousand_states_are_solved() {
    let (solver, cubes) =
        (Solver::new(Config { tables: TablePolicy::Auto, ..config() }), random_cubes(10_000));
    let request = Request { time: Some(Duration::from_millis(50)), ..Request::default() };
    let check = |index: usize| is_sound(&cubes[index], &solver.solve_cube(&cubes[index], &request).unwrap());
    solver.in_order(cubes.len(), check, |is_sound| if is_sound { Ok(()) } else { Err(()) }).unwrap();
}

#[test]
fn limits_and_lengths_hold_as_the_answer_is_written() {
    let solver = Solver::new(config());
    let proved =
        solver.solve_cube(&random_cubes(1)[0], &Request { max_length: Some(5), ..Request::default() });
    assert_eq!(proved.unwrap_err().kind(), "no-solution");
    let request = Request {
        target: Some(after("x").into()),
        style: Style::Santa,
        metric: Metric::Ssqtm,
        ..Request::default()
    };
    let answer = solver.solve_cube(&after("R U"), &request).unwrap();
    assert_eq!(
        (answer.solution.to_string().as_str(), answer.length, answer.optimal),
        ("d3.r1.r2.r3", 4, false)
    );
}
