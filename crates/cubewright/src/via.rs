//! A target for a cube with moving centres.
//!
//! A 3x3x3's target is solved by renaming its pieces. Here that works only if each of the target's faces has
//! centres of one colour, for a solver leaves those of a face in any order. Otherwise the way is found backwards,
//! if the cube's are so, or else through the solved cube, in twice as many moves.

use cubewright_cube::{Cube, Face, Hold, Pieces, invert};
use cubewright_notation::Alg;

use crate::staged::after_stages;
use crate::target::solved;
use crate::whole::Found;
use crate::{Error, Request, Stage};

fn has_plain_centres(cube: &Cube) -> bool {
    let (labels, area) = (cube.stickers().labels(), cube.size().area());
    let is_plain = |orbit: &[usize; 24]| {
        orbit.iter().all(|&a| orbit.iter().all(|&b| a / area != b / area || labels[a] == labels[b]))
    };
    Pieces::of(cube.size()).centres.iter().all(is_plain)
}

/// The cube that is solved by the moves which take `from` to `to`.
fn renamed(from: &Cube, to: &Cube) -> Option<Cube> {
    let (area, solved) = (from.size().area(), solved(from));
    let mut faces = vec![0; from.size().stickers()];
    to.numbered(&solved)?
        .labels()
        .iter()
        .enumerate()
        .for_each(|(place, &number)| faces[number as usize] = Face::ALL[place / area].letter());
    Cube::try_from(from.numbered(&solved)?.relabelled(|number| faces[number as usize])).ok()
}

/// Takes the cube to the target, held any way, by a method that solves cubes. The two must have one scheme.
pub fn solve(
    cube: &Cube,
    target: Option<&Cube>,
    request: &Request,
    method: impl Fn(&Cube, &Request) -> Result<Found, Error>,
) -> Result<Found, Error> {
    let Some(target) = target else { return method(cube, request) };
    let between = |from, to| method(&renamed(from, to).ok_or(Error::FailedReplay)?, request);
    let (mut there, back) = if has_plain_centres(target) {
        return between(cube, target);
    } else if has_plain_centres(cube) {
        (Found::default(), between(target, cube)?)
    } else {
        let half = Request {
            time: request.time.map(|time| time / 2),
            max_length: request.max_length.map(|most| most / 2),
            ..request.clone()
        };
        (method(cube, &half)?, method(target, &half)?)
    };
    let (reached, wanted) = (after_stages(cube, &there.stages), after_stages(target, &back.stages));
    let size = cube.size();
    let (mut hold, _) = Hold::all(size)
        .into_iter()
        .find(|(_, rotations)| reached.after(rotations) == wanted)
        .ok_or(Error::FailedReplay)?;
    there.stages.extend(back.stages.into_iter().rev().map(|stage| {
        let moves = Alg { moves: hold.unrotated(size, invert(&stage.moves.moves)), ..stage.moves };
        Stage { case: Some("undone".into()), moves, ..stage }
    }));
    there.steps.extend(back.steps);
    let (seconds, winner) = (there.seconds + back.seconds, back.winner);
    Ok(Found { seconds, winner, notes: back.notes, reduced_after: None, memo: None, ..there })
}
