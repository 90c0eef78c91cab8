use cubewright::cube::invert;
use cubewright::theory::Inspection;
use cubewright::*;

use crate::{checked, config, scrambles};

fn inspect(solver: &Solver, text: &str, metric: Metric) -> Inspection {
    solver.inspect(&checked(text).cube, metric).unwrap()
}

fn names(moves: &[Alg]) -> String {
    moves.iter().map(Alg::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_short_position_is_described() {
    let solver = Solver::new(config());
    let half = inspect(&solver, "R L U2", Metric::Htm);
    assert_eq!(
        (half.distance, names(&half.starts_with), names(&half.ends_with)),
        (3, "R L".into(), "U2".into())
    );
    assert_eq!((half.left_branching, half.right_branching, half.local_maximum), (12, 15, false));
    let quarter = inspect(&solver, "R L U2", Metric::Qtm);
    assert_eq!(
        (quarter.distance, names(&quarter.ends_with), quarter.right_branching),
        (4, "U U'".into(), 10)
    );
    let turn = inspect(&solver, "F", Metric::Htm);
    let cycles: Vec<_> = turn.cycles.iter().map(ToString::to_string).collect();
    assert_eq!(cycles, ["(URF DFR DLF UFL)", "(UF FR DF FL)"]);
    assert_eq!((turn.order, turn.symmetries, turn.antisymmetries), (4, 4, 4));
    assert_eq!(inspect(&solver, "R U", Metric::Htm).cycles.iter().filter(|cycle| cycle.twist > 0).count(), 2);
    let solved = inspect(&solver, "", Metric::Htm);
    assert_eq!((solved.distance, solved.right_branching, solved.symmetries), (0, 18, 48));
}

/// Bryan and Reid, Cube Lovers, 1995 to 1998.
#[test]
fn the_published_local_maxima_are_confirmed() {
    let solver = Solver::new(config());
    let kind = |text, metric| inspect(&solver, text, metric).local_maximum_kind;
    for text in [
        "U U F' B' R L R L F B",
        "U D' F' B' R L R L F B",
        "U D F' B' R L R L F B",
        "U D' F B' L R' F B' F B'",
    ] {
        assert_eq!(kind(text, Metric::Qtm), Some("strong"), "{text}");
    }
    for text in ["D2 F2 L2 D' U L2 F2 D' U'", "U2 B2 L2 D U' R2 B2 D' U'"] {
        assert_eq!(kind(text, Metric::Htm), Some("strong"), "{text}");
    }
    // The last is one that Bryan's count leaves out.
    for text in ["U2 D2 F2 B2 R2 L2", "L2 R2 D2 U2 B' F", "L2 R2 B F' D2 U2 F2"] {
        assert_eq!(kind(text, Metric::Htm), Some("weak"), "{text}");
    }
    for (text, starts) in [
        ("F F L L F F B B R R B B", 12),
        ("U U R L F' B' U D' R R L L", 10),
        ("R R U D F' B U' D F B' U' D", 8),
        ("U' D' R L' F F B B L L U' D", 4),
        ("B' U' D R' L B' U' D R R L L", 6),
        ("U' F' U' D F B' U' D R R L L", 2),
        ("F F R R F' B' U' D' L L U D", 8),
    ] {
        let found = inspect(&solver, text, Metric::Qtm);
        assert_eq!(
            (found.distance, found.local_maximum, found.starts_with.len()),
            (12, true, starts),
            "{text}"
        );
        assert_eq!(found.inverse_local_maximum, starts == 12);
    }
}

#[test]
fn the_right_branching_factor_is_the_inverses_left_one() {
    let solver = Solver::new(config());
    for scramble in scrambles(&solver, Scrambles { length: Some(5), ..Scrambles::default() }, 12) {
        for metric in [Metric::Htm, Metric::Qtm] {
            let inverse = Alg::new(Size::THREE, invert(&scramble.moves));
            let [found, inverted] =
                [&scramble, &inverse].map(|alg| inspect(&solver, &alg.to_string(), metric));
            assert_eq!(found.right_branching, inverted.left_branching);
            // By the definition, with each move made before the scramble.
            let optimal = Request { method: Some(Method::Optimal), metric, ..Request::default() };
            let turns = cube::Turn::all().map(|turn| Alg::new(Size::THREE, vec![turn.to_move()]));
            let farther = turns.filter(|turn| metric.length(Size::THREE, &turn.moves) == 1).filter(|turn| {
                solver.solve(&format!("{turn} {inverse}"), &optimal).unwrap().length > found.distance
            });
            assert_eq!(found.right_branching, farther.count(), "{scramble} in {metric}");
        }
    }
}

#[test]
fn groups_are_read_as_people_write_them() {
    let group = |text: &str| text.parse::<Group>();
    for text in ["2x2x2", "2X2", " 2×2×2 ", "2"] {
        assert_eq!(group(text).unwrap(), Group::Cube(Size::MIN));
    }
    for text in ["<U, R>", "UR", "U,R", "⟨U,R⟩"] {
        assert_eq!(group(text).unwrap(), group("<U,R>").unwrap());
    }
    assert_eq!(group("Corners").unwrap(), Group::Corners);
    for text in ["edges", "2x2x3", "<R U R', F>", "<U,Q>", "<R U>", "<[R,U]>", "<R U,F,>", "3x3x3x3"] {
        assert_eq!(group(text).unwrap_err().kind(), "usage", "{text}");
    }
}

#[test]
fn a_sample_is_solved_and_counted() {
    let solver = Solver::new(config());
    let wanted = Estimate { size: Some(Size::MIN), sample: 300, seed: Some(1), ..Estimate::default() };
    let rows = solver.estimate(&wanted).unwrap();
    assert_eq!(rows.iter().map(|row| row.sampled.unwrap()).sum::<u64>(), 300);
    let [low, high] = rows[9].interval.unwrap();
    assert!((low..high).contains(&(1_887_748.0 / 3_674_160.0)));
    assert!(plot_estimate("<b>", &rows).contains("&lt;b&gt;"));
}
