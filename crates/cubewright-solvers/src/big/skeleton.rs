//! The corners, and of an odd cube the middle edges and fixed centres: a 2x2x2 or a 3x3x3 that must end as the goal
//! is held.

use std::time::Duration;

use cubewright_cube::{Cube3, Hold, Move, Pieces, Stickers};

use super::step::{Step, push};
use super::{Failure, Problem};

/// With many pieces alike, so many ways to tell them apart are tried.
const MOST_TRIES: usize = 100_000;

/// Gives `accept` each way to say which of the goal's pieces is in each place, and how it is turned, until it takes one.
fn assign<const N: usize>(
    places: &[[usize; N]],
    [now, goal]: [&[u32]; 2],
    chosen: &mut Vec<(u8, u8)>,
    tries: &mut usize,
    accept: &mut impl FnMut(&[(u8, u8)]) -> bool,
) -> bool {
    let Some(place) = places.get(chosen.len()) else {
        return chosen.iter().map(|piece| usize::from(piece.1)).sum::<usize>() % N == 0 && accept(chosen);
    };
    // A piece that looks right is first taken to be at home.
    for (home, turn) in (0..places.len() * N)
        .map(|way| ((chosen.len() + way / N) % places.len(), way % N))
        .collect::<Vec<_>>()
    {
        let fits = (0..N).all(|i| now[place[(i + turn) % N]] == goal[places[home][i]]);
        if fits && *tries < MOST_TRIES && chosen.iter().all(|piece| usize::from(piece.0) != home) {
            *tries += 1;
            chosen.push((home as u8, turn as u8));
            if assign(places, [now, goal], chosen, tries, accept) {
                return true;
            }
            chosen.pop();
        }
    }
    false
}

/// The 3x3x3 whose solutions take the skeleton of `now` to that of `goal`, if face turns can.
fn difference(now: &Stickers<u32>, goal: &Stickers<u32>) -> Option<Cube3> {
    let (pieces, labels, mut found) = (Pieces::of(now.size()), [now.labels(), goal.labels()], None);
    pieces.fixed_centres.iter().flatten().all(|&place| labels[0][place] == labels[1][place]).then_some(())?;
    let mut edge_tries = 0;
    assign(&pieces.corners, labels, &mut Vec::new(), &mut 0, &mut |corners| {
        let mut with = |edges: &[(u8, u8)]| {
            let cube = Cube3::from_pieces(
                std::array::from_fn(|i| corners[i]),
                std::array::from_fn(|i| edges.get(i).copied().unwrap_or((i as u8, 0))),
            );
            found = Some(cube).filter(|cube| edges.is_empty() || cube.parities_agree());
            found.is_some()
        };
        match &pieces.edges {
            Some(edges) => assign(edges, labels, &mut Vec::new(), &mut edge_tries, &mut with),
            None => with(&[]),
        }
    });
    found
}

pub fn solve<E: From<Failure>>(
    problem: &Problem,
    time: Duration,
    small: impl Fn(Cube3, Hold, Duration) -> Result<Vec<Move>, E>,
) -> Result<Vec<Step>, E> {
    let size = problem.start.size();
    let holds = Hold::all(size).into_iter().take(if size.is_odd() { 24 } else { 1 });
    let mut ways = holds.filter_map(|(hold, rotations)| {
        Some((hold, difference(&problem.start, &problem.goal.after(&cubewright_cube::invert(&rotations)))?))
    });
    let (hold, cube) = ways.next().ok_or(Failure::Unreachable)?;
    let mut word = Vec::new();
    for turn in small(cube, hold, time)? {
        let layer = if turn.first == 0 { 0 } else { (size.layers() / 2) as u8 };
        push(&mut word, Step::of(Move { first: layer, last: layer, ..turn }, size));
    }
    Ok(word)
}
