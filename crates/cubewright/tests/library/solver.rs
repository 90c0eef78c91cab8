//! Whole solutions, targets and limits.

use std::sync::{Arc, Mutex};

use cubewright::*;

use crate::{checked, config};

#[test]
fn a_cube_is_solved_as_it_is_held() {
    let solver = Solver::new(config());
    for (text, solution) in [("x y", ""), ("y R", "R'"), ("R y", "F'"), ("M", "R' L")] {
        let answer = solver.solve(text, &Request::default()).unwrap();
        assert_eq!((answer.solution.to_string().as_str(), answer.optimal), (solution, true), "{text}");
    }
}

#[test]
fn a_target_is_reached_exactly() {
    let solver = Solver::new(config());
    for (start, target) in [("U R F D B2", "R L' B F' L R' F B'"), ("R", "M2 E"), ("x", "y"), ("R U", "R U")]
    {
        let request = Request { target: Some(checked(target).cube.into()), ..Request::default() };
        let moves = solver.solve(start, &request).unwrap().solution.moves;
        assert_eq!(
            checked(start).state.stickers.after(&moves),
            checked(target).state.stickers,
            "{start} to {target}"
        );
    }
    let towards = |target: &str| Request { target: Some(checked(target).cube.into()), ..Request::default() };
    let coloured =
        |colours: &str| colours.chars().map(|colour| colour.to_string().repeat(9)).collect::<String>();
    assert_eq!(solver.solve(&coloured("wrgyob"), &towards("R U")).unwrap().solution.to_string(), "R U");
    assert_eq!(solver.solve(&coloured("wrgyob"), &towards(&coloured("wogyrb"))).unwrap_err().kind(), "usage");
    assert_eq!(solver.solve("R", &towards("UUUURRRRFFFFDDDDLLLLBBBB")).unwrap_err().kind(), "usage");
}

#[test]
fn a_batch_keeps_its_order_and_its_stages_make_its_solutions() {
    let solver = Solver::new(Config { threads: 4.try_into().ok(), ..config() });
    let series = Scrambles { seed: 5, ..Scrambles::default() };
    let cubes: Vec<_> = (0..200).map(|index| solver.scramble(&series, index).unwrap().to_string()).collect();
    for (cube, answer) in cubes.iter().zip(solver.solve_all(&cubes, &Request::default())) {
        let answer = answer.unwrap();
        assert!(checked(cube).state.stickers.after(&answer.solution.moves).is_solved());
        assert_eq!(
            answer.stages.iter().flat_map(|stage| stage.moves.moves.clone()).collect::<Vec<_>>(),
            answer.solution.moves
        );
        assert!(answer.length <= 20 && !answer.optimal);
    }
}

#[test]
fn larger_tables_come_only_with_work_that_repays_them_and_within_memory() {
    let built = Arc::new(Mutex::new(Vec::new()));
    let record = Arc::clone(&built);
    let progress = Progress::new(move |event| {
        if let Event::BuildStarted { table, .. } = event {
            record.lock().unwrap().push(table.name.clone());
        }
    });
    let solver = Solver::new(Config { folder: None, memory: Some(100 << 20), progress, ..Config::default() });
    let hard = "B' D2 U2 F' L B U F D F' R' F L' U2 F2 L2 B2 R B2 D2";
    solver.solve("R U F D L B", &Request::default()).unwrap();
    assert_eq!(*built.lock().unwrap(), ["two-phase-htm-small"]);
    for _ in 0..5000 {
        if built.lock().unwrap().len() == 1 {
            assert_eq!(solver.solve(hard, &Request::default()).unwrap().length, 20);
        }
    }
    assert_eq!(*built.lock().unwrap(), ["two-phase-htm-small", "two-phase-htm-medium"]);
}

#[test]
fn too_little_memory_is_refused_with_the_least_that_would_do() {
    let error = Solver::new(Config { memory: Some(1 << 20), ..config() })
        .solve("R", &Request::default())
        .unwrap_err();
    assert_eq!(error.to_string(), "this needs --memory 15M or more");
}

#[test]
fn random_moves_never_merge() {
    let solver = Solver::new(config());
    for size in (2..8).map(|layers| Size::new(layers).unwrap()) {
        let moves = solver
            .scramble(&Scrambles { size: Some(size), length: Some(500), seed: 1, ..Scrambles::default() }, 0)
            .unwrap()
            .moves;
        assert_eq!(cube::simplify(size, moves).len(), 500);
    }
}
