//! Each method on random states: its stages' goals, as the stickers show them, and its published bounds.

use cubewright::cube::{Cube3, Face, Stickers, simplify};
use cubewright::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{are_solved, checked, config};

/// A stage's longest, and its goal.
type Step<'a> = (usize, &'a dyn Fn(&Stickers) -> bool);

const ANY: usize = usize::MAX;
const CROSS: &str = "DF DR DB DL";

fn pieces(stickers: &Stickers) -> Cube3 {
    Cube::try_from(stickers.clone()).unwrap().skeleton()
}

fn is_oriented(stickers: &Stickers) -> bool {
    pieces(stickers).flips() == [0; 12]
}

fn is_domino(stickers: &Stickers) -> bool {
    [Face::U, Face::D].iter().all(|&face| stickers.face(face).iter().all(|colour| b"UD".contains(colour)))
        && is_oriented(stickers)
}

/// Opposite colours on each face. That the group is the right sixth of those shows in the last stage's moves.
fn is_square(stickers: &Stickers) -> bool {
    Face::ALL.iter().all(|&face| {
        stickers.face(face).iter().all(|colour| [face.letter(), face.opposite().letter()].contains(colour))
    })
}

fn count_solved(stickers: &Stickers, slots: [&str; 4]) -> usize {
    slots.iter().filter(|slot| are_solved(stickers, slot)).count()
}

fn is_one_colour(stickers: &Stickers, places: &[usize]) -> bool {
    places.iter().all(|&place| stickers.labels()[place] == stickers.labels()[4])
}

/// Checks the stages of that many answers, and returns their lengths.
fn lengths(method: Method, metric: Metric, count: usize, steps: &[Step<'_>]) -> Vec<usize> {
    let (mut rng, solved) = (ChaCha8Rng::seed_from_u64(4), Stickers::solved(Size::THREE));
    let states =
        std::iter::repeat_with(|| Cube3::random(&mut rng).shown(solved.labels().try_into().unwrap()));
    let states: Vec<_> = states.take(count).map(|labels| String::from_utf8(labels.into()).unwrap()).collect();
    let answers = Solver::new(config())
        .solve_all(&states, &Request { method: Some(method), metric, ..Request::default() });
    let length = |(state, answer): (&String, Result<Answer, _>)| {
        let (mut stickers, answer) = (checked(state).state.stickers, answer.unwrap());
        assert!(stickers.after(&answer.solution.moves).is_solved() && !answer.optimal);
        assert_eq!(simplify(Size::THREE, answer.solution.moves.clone()), answer.solution.moves);
        assert!(steps.is_empty() || steps.len() == answer.stages.len());
        for (index, stage) in answer.stages.iter().enumerate() {
            stickers.apply(&stage.moves.moves);
            let fits = |&(most, goal): &Step<'_>| {
                metric.length(Size::THREE, &stage.moves.moves) <= most && goal(&stickers)
            };
            assert!(steps.get(index).is_none_or(fits), "{} of {state}", stage.name);
        }
        assert!(stickers.is_solved());
        answer.length
    };
    states.iter().zip(answers).map(length).collect()
}

fn longest(method: Method, metric: Metric, count: usize, steps: &[Step<'_>]) -> usize {
    lengths(method, metric, count, steps).into_iter().max().unwrap()
}

fn mean_ssqtm(method: Method, steps: &[Step<'_>]) -> f64 {
    lengths(method, Metric::Ssqtm, 10_000, steps).iter().sum::<usize>() as f64 / 10_000.0
}

#[test]
fn thistlethwaite_takes_at_most_45() {
    let steps: [Step<'_>; _] =
        [(7, &is_oriented), (10, &is_domino), (13, &is_square), (15, &Stickers::is_solved)];
    assert!(longest(Method::Thistlethwaite, Metric::Htm, 10_000, &steps) <= 45);
}

#[test]
fn reid_takes_at_most_39_or_56_quarter_turns() {
    let block = |stickers: &Stickers| are_solved(stickers, "DBL DB DL BL");
    let domino = |stickers: &Stickers| block(stickers) && is_domino(stickers);
    for (metric, [first, second, third], bound) in
        [(Metric::Htm, [8, 13, 19], 39), (Metric::Qtm, [9, 16, 33], 56)]
    {
        assert!(
            longest(
                Method::Reid,
                metric,
                10_000,
                &[(first, &block), (second, &domino), (third, &Stickers::is_solved)]
            ) <= bound
        );
    }
}

fn kloosterman(count: usize) {
    let layers = |stickers: &Stickers| is_domino(stickers) && stickers.face(Face::U) == [b'U'; 9];
    let steps: [Step<'_>; _] =
        [(7, &is_oriented), (10, &is_domino), (8, &layers), (18, &Stickers::is_solved)];
    assert!(longest(Method::Kloosterman, Metric::Htm, count, &steps) <= 42);
}

fn kunkle_cooperman(count: usize) {
    assert!(
        longest(Method::KunkleCooperman, Metric::Htm, count, &[(16, &is_square), (13, &Stickers::is_solved)])
            <= 29
    );
}

fn blocks(count: usize) {
    let with = |more: &'static str| {
        move |stickers: &Stickers| {
            are_solved(stickers, &format!("ULB DBL BL UB UL DB DL {more}")) && is_oriented(stickers)
        }
    };
    let steps: [Step<'_>; _] = [
        (ANY, &|stickers| are_solved(stickers, "ULB DBL BL UB UL DB DL")),
        (ANY, &with("")),
        (ANY, &with("UF FL DF")),
        (ANY, &with("UF FL DF UFL DLF")),
        (ANY, &with("UF FL DF UFL DLF UR FR DR BR")),
        (ANY, &Stickers::is_solved),
    ];
    lengths(Method::ThistlethwaiteBlocks, Metric::Htm, count, &steps);
}

#[test]
fn the_methods_with_deep_stages_keep_their_goals_and_bounds() {
    kloosterman(500);
    kunkle_cooperman(3);
    blocks(3);
}

#[test]
#[ignore = "slow: about a minute"]
fn they_do_on_many_states() {
    kloosterman(10_000);
    kunkle_cooperman(200);
    blocks(10_000);
}

/// cayleyR's means are 92, 171, 276 and 425.
#[test]
fn the_human_methods_keep_their_goals_and_are_about_as_short_as_cayleyr_or_shorter() {
    let pairs = |count| {
        move |stickers: &Stickers| {
            are_solved(stickers, CROSS)
                && count_solved(stickers, ["DFR FR", "DLF FL", "DBL BL", "DRB BR"]) >= count
        }
    };
    let oll = |stickers: &Stickers| pairs(4)(stickers) && is_one_colour(stickers, &[0, 1, 2, 3, 5, 6, 7, 8]);
    let [none, one, two, three, four] = [0, 1, 2, 3, 4].map(pairs);
    let steps: [Step<'_>; _] = [
        (9, &none),
        (ANY, &one),
        (ANY, &two),
        (ANY, &three),
        (ANY, &four),
        (ANY, &oll),
        (ANY, &Stickers::is_solved),
    ];
    assert!(mean_ssqtm(Method::Cfop, &steps) <= 75.0);

    let edges =
        [1, 2, 3, 4].map(|count| move |stickers: &Stickers| are_solved(stickers, &CROSS[..3 * count - 1]));
    let corners = [1, 2, 3, 4].map(|count| {
        move |stickers: &Stickers| {
            none(stickers) && count_solved(stickers, ["DFR", "DLF", "DBL", "DRB"]) >= count
        }
    });
    let middles =
        [1, 2, 3, 4].map(|count| move |stickers: &Stickers| corners[3](stickers) && pairs(count)(stickers));
    let top_cross = |stickers: &Stickers| four(stickers) && is_one_colour(stickers, &[1, 3, 5, 7]);
    let top_edges = |stickers: &Stickers| four(stickers) && are_solved(stickers, "UF UR UB UL");
    let placed = |stickers: &Stickers| top_edges(stickers) && pieces(stickers).unoriented() == Cube3::SOLVED;
    let mut steps: Vec<Step<'_>> = Vec::new();
    steps.extend(edges.iter().map(|goal| (ANY, goal as _)));
    steps.extend(corners.iter().map(|goal| (ANY, goal as _)));
    steps.extend(middles.iter().map(|goal| (ANY, goal as _)));
    steps.extend([
        (ANY, &top_cross as _),
        (ANY, &top_edges as _),
        (ANY, &placed as _),
        (ANY, &Stickers::is_solved as _),
    ]);
    assert!(mean_ssqtm(Method::Lbl, &steps) <= 171.0 * 1.1);
    assert!(mean_ssqtm(Method::M2, &[]) <= 276.0 * 1.1);
    assert!(mean_ssqtm(Method::Pochmann, &[]) <= 425.0 * 1.1);
}

#[test]
fn any_answer_can_be_had_in_face_turns_in_any_style_and_to_a_target() {
    let (solver, scramble) =
        (Solver::new(config()), "D2 B' L2 F' D2 F' R2 U2 L2 B U' L' B2 R' D F' L2 R B' U2");
    let (start, target) = (checked(scramble).state.stickers, checked("R U x").cube);
    for method in [Method::Cfop, Method::Lbl, Method::M2, Method::Pochmann, Method::Thistlethwaite] {
        let request = Request { method: Some(method), ..Request::default() };
        let plain = solver.solve(scramble, &Request { face_turns: true, ..request.clone() }).unwrap();
        assert!(plain.solution.moves.iter().all(|turn| turn.last == 0));
        assert_eq!(
            plain.stages.iter().fold(start.clone(), |end, stage| end.after(&stage.moves.moves)),
            Stickers::solved(Size::THREE)
        );
        let santa = solver
            .solve(scramble, &Request { style: Style::Santa, metric: Metric::Ssqtm, ..request.clone() })
            .unwrap();
        assert_eq!(santa.solution.to_string().split('.').count(), santa.length);
        let aimed = solver
            .solve(scramble, &Request { target: Some(target.clone().into()), ..request.clone() })
            .unwrap();
        assert_eq!(&start.after(&aimed.solution.moves), target.stickers());
        assert_eq!(
            solver.solve(scramble, &Request { max_length: Some(20), ..request }).unwrap_err().kind(),
            "too-long"
        );
    }
}

#[test]
fn the_cross_can_be_on_any_face() {
    let (solver, scramble) =
        (Solver::new(config()), "D2 B' L2 F' D2 F' R2 U2 L2 B U' L' B2 R' D F' L2 R B' U2");
    let solve = |faces| {
        solver
            .solve(
                scramble,
                &Request { method: Some(Method::Cfop), faces: Some(faces), ..Request::default() },
            )
            .unwrap()
    };
    let lengths = Face::ALL.map(|face| {
        let answer = solve(face.into());
        assert_eq!(
            checked(scramble).state.stickers.after(&answer.solution.moves).face(Face::D),
            [face.letter(); 9]
        );
        answer.length
    });
    assert_eq!(Some(solve("any".parse().unwrap()).length), lengths.into_iter().min());
}
