//! The corners, and of an odd cube the middle edges and fixed centres: a 2x2x2 or a 3x3x3 that must end as the goal
//! is held.
//!
//! It is solved by face turns. Then each run of parallel turns may take the middle layer with it, by as much as makes
//! the whole cheapest and brings the centres home.

use std::time::Duration;

use cubewright_cube::{Amount, Cube3, Face, Hold, Move, Pieces, Size, Stickers, Symmetry};

use super::step::{Costs, Step, push};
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
    costs: Costs,
    time: Duration,
    small: impl Fn(Cube3, Duration) -> Result<Vec<Move>, E>,
) -> Result<Vec<Step>, E> {
    let size = problem.start.size();
    let holds = Hold::all(size).into_iter().take(if size.is_odd() { 24 } else { 1 });
    let mut ways = holds.filter_map(|(hold, rotations)| {
        Some((hold, difference(&problem.start, &problem.goal.after(&cubewright_cube::invert(&rotations)))?))
    });
    let (hold, cube) = ways.next().ok_or(Failure::Unreachable)?;
    let steps: Vec<_> = small(cube, time)?.into_iter().map(|turn| Step::of(turn, size)).collect();
    Ok(if size.is_odd() { with_middles(size, costs, &steps, hold) } else { steps })
}

/// The cheapest way to make these face turns while the skeleton turns as a whole, so that it ends in `wanted`.
fn with_middles(size: Size, costs: Costs, steps: &[Step], wanted: Hold) -> Vec<Step> {
    let layers = [0, (size.layers() / 2) as u8, (size.layers() - 1) as u8];
    // Runs with no turns stand between the others, for the skeleton may turn there too.
    let idle = [0, 1, 2].map(|axis| (axis, &steps[..0]));
    let runs =
        steps.chunk_by(|a, b| a.axis == b.axis).flat_map(|run| [(run[0].axis, run)].into_iter().chain(idle));
    let mut best: Vec<Option<Vec<Step>>> = vec![None; Symmetry::COUNT];
    best[0] = Some(Vec::new());
    for (axis, run) in idle.into_iter().chain(runs) {
        let mut next: Vec<Option<Vec<Step>>> = vec![None; Symmetry::COUNT];
        for (hold, word) in Symmetry::all().zip(&best).filter_map(|(hold, word)| Some((hold, word.as_ref()?)))
        {
            for extra in 0..4 {
                let (mut word, face) = (word.clone(), hold.face(Face::ALL[usize::from(axis)]));
                for layer in layers {
                    let own =
                        run.iter().filter(|step| step.layer == layer).map(|step| usize::from(step.quarters));
                    if let Some(amount) = Amount::from_quarters(own.sum::<usize>() + extra) {
                        push(&mut word, Step::of(Move { face, first: layer, last: layer, amount }, size));
                    }
                }
                let slot = &mut next
                    [(0..extra).fold(hold, |hold, _| hold.then(Symmetry::quarter_turn(face))).index()];
                *slot = slot.take().into_iter().chain([word]).min_by_key(|word| costs.of_word(word));
            }
        }
        best = next;
    }
    best.swap_remove(wanted.0.index()).expect("three axes lead to every hold")
}
