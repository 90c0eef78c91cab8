//! Cubes of any size, to any colouring, by commutators.
//!
//! The corners and middle edges are solved as a small cube. All other pieces lie in orbits of 24, and these are
//! solved by putting slices and commutators anywhere into that word, by annealing on its length and on the pieces
//! that it leaves wrong. A commutator that cancels with its surroundings costs 2 moves, and not 8.
//!
//! A large cube is cut into tiles of orbits, each with a word of its own, so the work grows as the stickers do.
//!
//! | Module | Job |
//! |---|---|
//! | `skeleton` | The corners, middle edges and fixed centres |
//! | `step` | Turns of single layers, and words of them that merge as they grow |
//! | `cell` | The orbits that two depths meet in, and what each turn does to them |
//! | `algorithms` | The commutators that move one cell alone, and a word for each of its 3-cycles |
//! | `cursor` | A word, and the cells as they are at one place in it |
//! | `anneal` | Which insertions are made |

mod algorithms;
mod anneal;
mod cell;
mod cursor;
mod skeleton;
mod step;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use cubewright_cube::{Cube3, Hold, Metric, Move, Size, Stickers};
use cubewright_search::{Context, Stop};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use anneal::Annealer;
use cell::Cell;
use cursor::Cursor;
use step::{Costs, Step, push};

/// A cube with more depths than the first is cut into tiles, each as wide as the second at most.
const DEPTHS: [usize; 2] = [16, 12];

/// Stickers, and the labels that they must show, place by place.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The labels now.
    pub start: Stickers<u32>,
    /// The labels wanted.
    pub goal: Stickers<u32>,
    /// How many stickers may stay wrong.
    pub wildcards: usize,
    /// What is counted.
    pub metric: Metric,
}

/// Why there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No moves lead to the goal.
    Unreachable,
    /// The search was cancelled.
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Failure {
        Failure::Stopped(stop)
    }
}

impl Problem {
    /// How many stickers these moves leave wrong.
    pub fn wrong_after(&self, moves: &[Move]) -> usize {
        self.start
            .after(moves)
            .labels()
            .iter()
            .zip(self.goal.labels())
            .filter(|(found, wanted)| found != wanted)
            .count()
    }

    /// A solution in turns of single layers, which is shorter the more `time` it has. However little that is, it
    /// finishes. `small` gives turns of faces and middle layers that solve a 3x3x3 and leave it in that hold, or if the
    /// cube is even, face turns that solve its corners.
    pub fn solve<E: From<Failure>>(
        &self,
        time: Duration,
        context: &Context,
        small: impl Fn(Cube3, Hold, Duration) -> Result<Vec<Move>, E>,
    ) -> Result<Vec<Move>, E> {
        let (size, began) = (self.start.size(), Instant::now());
        let costs = Costs::new(size, self.metric);
        let word = skeleton::solve(self, if size > Size::THREE { time / 50 } else { time }, small)?;
        let word = self.solve_orbits(word, costs, time.saturating_sub(began.elapsed()), context)?;
        Ok(word.into_iter().map(|step| step.to_move(size)).collect())
    }

    fn solve_orbits(
        &self,
        skeleton: Vec<Step>,
        costs: Costs,
        time: Duration,
        context: &Context,
    ) -> Result<Vec<Step>, Failure> {
        let (size, began) = (self.start.size(), Instant::now());
        let (deepest, after) = ((size.layers() - 1) / 2, |word: &[Step]| {
            self.start.after(&word.iter().map(|step| step.to_move(size)).collect::<Vec<_>>())
        });
        let cells = |now: &Stickers<u32>, rows: &[usize], columns: &[usize]| {
            let pairs = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
            let pairs = pairs.filter(|&(row, column)| row <= column && Cell::exists(size, row, column));
            pairs.map(|(row, column)| Cell::new(now, &self.goal, row, column)).collect::<Result<Vec<_>, _>>()
        };
        let annealer =
            |seed: usize| Annealer { rng: ChaCha8Rng::seed_from_u64(seed as u64), cancel: &context.cancel };
        let depths: Vec<_> = (0..=deepest).collect();
        if deepest <= DEPTHS[0] {
            let whole = Cursor::new(
                size,
                costs,
                cells(&after(&skeleton), &depths, &depths)?,
                skeleton,
                self.wildcards,
            );
            let best = Mutex::new(None::<Vec<Step>>);
            context.threads.run(context.threads.count(), |task| {
                // A thread that starts late has been busy with other cubes.
                if task == 0 || began.elapsed() < time / 2 {
                    let word = annealer(task).whole(whole.clone(), time.saturating_sub(began.elapsed()))?;
                    let mut best = best.lock().expect("no thread has panicked");
                    *best = best.take().into_iter().chain([word]).min_by_key(|word| costs.of_word(word));
                }
                Ok::<_, Failure>(())
            })?;
            return Ok(best.into_inner().expect("no thread has panicked").unwrap_or_default());
        }
        let mut word = skeleton;
        cells(&after(&word), &[0], &depths)?
            .iter()
            .filter_map(Cell::parity_fix)
            .for_each(|step| push(&mut word, step));
        let (now, bands): (_, Vec<_>) =
            (after(&word), depths.chunks(depths.len().div_ceil(depths.len().div_ceil(DEPTHS[1]))).collect());
        let tiles: Vec<_> =
            (0..bands.len()).flat_map(|row| (row..bands.len()).map(move |column| [row, column])).collect();
        let words = context.gather("solving the orbits", tiles.len(), |task| {
            let cells = cells(&now, bands[tiles[task][0]], bands[tiles[task][1]])?;
            let share = time.saturating_sub(began.elapsed())
                / (tiles.len() - task).div_ceil(context.threads.count()) as u32;
            annealer(task)
                .tile(Cursor::new(size, costs, cells, Vec::new(), self.wildcards / tiles.len()), share)
        })?;
        words.concat().into_iter().for_each(|step| push(&mut word, step));
        Ok(word)
    }
}
