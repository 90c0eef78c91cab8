use std::time::Duration;

use cubewright::*;

use crate::{checked, config, scrambles};

fn without_b() -> Option<Alg> {
    Some(Alg::read_generators("<U, R, F, D, L>", &Reading::default()).unwrap())
}

#[test]
fn five_faces_solve_any_cube_in_any_metric() {
    let solver = Solver::new(config());
    let cubes = scrambles(&solver, Scrambles::default(), 3)
        .into_iter()
        .map(|alg| alg.to_string())
        .chain(["B".into()]);
    for (cube, metric) in cubes.zip([Metric::Atm, Metric::Qtm, Metric::Stm, Metric::Htm]) {
        let answer =
            solver.solve(&cube, &Request { moves: without_b(), metric, ..Request::default() }).unwrap();
        assert!(checked(&cube).cube.stickers().after(&answer.solution.moves).is_solved());
        assert!(answer.solution.to_string().chars().all(|symbol| "URFDL2' ".contains(symbol)));
        assert_eq!(answer.method, Method::TwoPhase);
    }
}

#[test]
fn costs_are_minimised_and_reported_as_they_were_given() {
    let solver = Solver::new(config());
    let solve = |cube, cost: &str| {
        let request = Request {
            cost: Some(cost.parse().unwrap()),
            time: Some(Duration::from_secs(60)),
            ..Request::default()
        };
        solver.solve(cube, &request).unwrap()
    };
    let answer = solve("R2 L2 U D F", "1,1.5");
    assert_eq!((answer.cost, answer.length, answer.grouped, answer.optimal), (Some(6.0), 5, None, false));
    let answer = solve("R2 L U D F", "30 50 40");
    assert_eq!(answer.cost, Some(130.0));
    assert_eq!(answer.grouped.unwrap().matches('(').count(), 2);
    assert_eq!(solve("R U F", "0.1,0.2").cost, Some(0.3));
    assert!(solve("", "1,2").cost.unwrap().is_sign_positive());
    for wrong in ["1", "1,3", "0,0", "1,1,0.5", "nan,1", "inf,inf", "1,1,1,1"] {
        assert!(wrong.parse::<Cost>().is_err(), "{wrong}");
    }
}

#[test]
fn a_time_alone_never_leaves_a_cube_unsolved() {
    let solver = Solver::new(config());
    let request = Request { metric: Metric::Atm, time: Some(Duration::from_nanos(1)), ..Request::default() };
    for cube in scrambles(&solver, Scrambles::default(), 10) {
        let answer = solver.solve(&cube.to_string(), &request).unwrap();
        let grouped = answer.grouped.unwrap();
        assert_eq!(grouped.split(' ').count() - grouped.matches('(').count(), answer.length);
    }
}

#[test]
fn the_sixth_face_is_never_turned() {
    let solver = Solver::new(config());
    let five = Request { moves: without_b(), ..Request::default() };
    let rotated = Some(Target::read("z", &Reading::default()).unwrap());
    for request in [
        Request { supercube: true, ..five.clone() },
        Request { target: rotated, style: Style::CayleyR, ..five },
    ] {
        assert_eq!(solver.solve("R U", &request).unwrap_err().kind(), "usage");
    }
    let moves = Alg::read_generators("<U, U', U2, R, F, D, L>", &Reading::default()).ok();
    let answer = solver.solve("R U", &Request { moves, metric: Metric::Atm, ..Request::default() }).unwrap();
    assert_eq!(answer.solution.to_string(), "U' R'");
}
