//! The only way to an answer: what a method found is written as it was asked for, and made on the stickers.

use std::collections::HashSet;

use cubewright_cube::{Cube, Hold, Move, outer_turns, simplify};
use cubewright_notation::{Alg, Style};

use crate::target::End;
use crate::whole::Found;
use crate::{Answer, Error, Method, Request, Stage};

pub fn answer(
    cube: &Cube,
    end: &End,
    method: Method,
    mut found: Found,
    request: &Request,
) -> Result<Answer, Error> {
    let Found { stages, more, lower_bound, .. } = &mut found;
    let (size, metric) = (cube.size(), request.metric);
    let mut is_rewritten = false;
    // The other styles have no name for a rotation, and would spend a turn of each layer on it.
    if request.face_turns || request.style != Style::Sign {
        let mut rewrite = |alg: &mut Alg, hold: &mut Hold| {
            let moves = match request.face_turns {
                true => simplify(
                    size,
                    hold.unrotated(size, alg.moves.iter().flat_map(|&turn| outer_turns(size, turn))),
                ),
                false => hold.unrotated(size, alg.moves.iter().copied()),
            };
            is_rewritten |= std::mem::replace(&mut alg.moves, moves) != alg.moves;
        };
        let mut hold = Hold::FIRST;
        stages.iter_mut().for_each(|stage| rewrite(&mut stage.moves, &mut hold));
        stages.retain(|stage| stage.name != "hold");
        more.iter_mut().for_each(|alg| rewrite(alg, &mut { Hold::FIRST }));
    }
    if is_rewritten {
        // What was proved is about other moves.
        *lower_bound = 0;
        let mut known = HashSet::from([stages.iter().flat_map(|stage| stage.moves.moves.clone()).collect()]);
        let is_short =
            |alg: &Alg| request.max_length.is_none_or(|most| metric.length(size, &alg.moves) <= most);
        more.retain(|alg| is_short(alg) && known.insert(alg.moves.clone()));
    }
    let mut moves = Vec::with_capacity(stages.iter().map(|stage| stage.moves.moves.len()).sum());
    stages.iter().for_each(|stage| moves.extend_from_slice(&stage.moves.moves));
    if !method.searches_whole() {
        moves = simplify(size, moves);
    }
    let completed = |moves: &mut Vec<Move>| {
        let rotations = end.rotations_from(&cube.stickers().after(moves)).ok_or(Error::FailedReplay)?;
        if request.style == Style::Sign || rotations.is_empty() {
            moves.extend_from_slice(&rotations);
            return Ok(rotations);
        }
        if request.moves.is_some() && !request.turns_centres() {
            return Err(Error::Usage(format!(
                "the target is held another way; {} has no rotations, and --moves has no slices to make one",
                request.style
            )));
        }
        // A target needs them even so, and they are then counted as they are written.
        let layers = |turn: Move| {
            (turn.first..=turn.last).map(move |layer| Move { first: layer, last: layer, ..turn })
        };
        let rotations = Vec::from_iter(rotations.into_iter().flat_map(layers));
        *moves = simplify(size, moves.iter().chain(&rotations).copied());
        Ok::<_, Error>(rotations)
    };
    let rotations = completed(&mut moves)?;
    more.iter_mut().try_for_each(|alg| completed(&mut alg.moves).map(drop))?;
    let alg = |moves| Alg { size, moves, style: request.style };
    if !rotations.is_empty() {
        stages.push(Stage { name: "rotation", case: None, moves: alg(rotations), seconds: 0.0, nodes: 0 });
    }
    measured(alg(moves), method, found, request)
}

/// The answer for a solution that has been replayed.
pub fn measured(solution: Alg, method: Method, found: Found, request: &Request) -> Result<Answer, Error> {
    let Found { stages, more, lower_bound, seconds, notes, memo, reduced_after, winner, steps } = found;
    let (size, metric) = (solution.size, request.metric);
    let joined = |stages: &[Stage]| {
        let turns =
            stages.iter().filter(|stage| stage.name != "rotation").flat_map(|stage| &stage.moves.moves);
        Alg { moves: simplify(size, turns.copied()), ..solution }
    };
    let (reduction, finish) =
        reduced_after.map(|count| (joined(&stages[..count]), joined(&stages[count..]))).unzip();
    let length = metric.length(size, &solution.moves);
    if let Some(max_length) = request.max_length.filter(|&most| length > most) {
        return Err(Error::TooLong { length, max_length, metric });
    }
    Ok(Answer {
        grouped: request.grouped(&solution),
        cost: request.cost.map(|cost| cost.of(&solution.moves)),
        solutions: request.solutions.map(|_| [solution.clone()].into_iter().chain(more).collect()),
        solution,
        length,
        metric,
        optimal: length <= lower_bound,
        lower_bound: lower_bound.min(length),
        method,
        stages,
        reduction,
        finish,
        winner,
        steps,
        memo,
        seconds,
        notes,
    })
}
