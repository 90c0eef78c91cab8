//! Face turns as turns of single layers, where a slice is as cheap as a face.
//!
//! Each run of parallel turns may take the middle layer with it, by any amount: `R L'` is `M`, and `R` is `M L`. That
//! turns the centres, so every later turn has a new name, and the cube ends in some other hold.

use cubewright_cube::{Amount, Face, Hold, Metric, Move, Size, Symmetry, Turn};

/// The cheapest turns of a 3x3x3's layers that do what `turns` do, but for how the cube is held at the end: as
/// `wanted`, or in any way.
pub fn with_slices(metric: Metric, turns: &[Turn], wanted: Option<Hold>) -> Vec<Move> {
    let quarters = |run: &[Turn]| {
        let mut layers = [0; 3];
        for turn in run.iter().map(|turn| turn.to_move().from_positive_face(Size::THREE)) {
            layers[usize::from(turn.first)] += turn.amount.quarters();
        }
        (run[0].to_move().from_positive_face(Size::THREE).face, layers)
    };
    // Runs with no turns come last, and lead to any hold.
    let idle = [Face::U, Face::R, Face::F].map(|face| (face, [0; 3]));
    let runs: Vec<_> =
        turns.chunk_by(|a, b| a.face().axis() == b.face().axis()).map(quarters).chain(idle).collect();
    let moves = |face, layers: [usize; 3], extra: usize| {
        (0..3).zip(layers).filter_map(move |(layer, quarters)| {
            Some(Move { face, first: layer, last: layer, amount: Amount::from_quarters(quarters + extra)? })
        })
    };
    // After each run, for each hold: the least cost, and the extra turn and hold that led to it.
    let mut best = vec![[None::<(usize, usize, usize)>; Symmetry::COUNT]; runs.len() + 1];
    best[0][Hold::FIRST.0.index()] = Some((0, 0, 0));
    for (place, &(face, layers)) in runs.iter().enumerate() {
        let costs = [0, 1, 2, 3].map(|extra| {
            moves(face, layers, extra).map(|turn| metric.cost(Size::THREE, turn)).sum::<usize>()
        });
        for hold in Symmetry::rotations() {
            let (Some((spent, ..)), mut next) = (best[place][hold.index()], hold) else { continue };
            for (extra, cost) in costs.into_iter().enumerate() {
                let slot = &mut best[place + 1][next.index()];
                *slot = slot.iter().copied().chain([(spent + cost, extra, hold.index())]).min();
                next = next.then(Symmetry::quarter_turn(hold.face(face)));
            }
        }
    }
    let cheapest = || Symmetry::rotations().min_by_key(|hold| best[runs.len()][hold.index()]);
    let (mut hold, mut word) =
        (wanted.map(|hold| hold.0).or_else(cheapest).map_or(0, Symmetry::index), Vec::new());
    for (&(face, layers), best) in runs.iter().zip(&best[1..]).rev() {
        let (_, extra, earlier) = best[hold].expect("three axes lead to every hold");
        word.extend(moves(Symmetry::from_index(earlier).face(face), layers, extra));
        hold = earlier;
    }
    let named = |turn: Move| if turn.first == 2 { turn.from_opposite_face(Size::THREE) } else { turn };
    word.into_iter().rev().map(named).collect()
}
