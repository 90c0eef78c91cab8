//! The greedy choice of the next coset.

use cubewright_cube::{Cube3, Metric, Size};
use cubewright_search::{Context, DistanceTable, Graph, Stop};
use num_traits::ToPrimitive;
use rand::{Rng, RngExt};

use super::cover::cover;
use super::{SetGraph, cube_of};
use crate::sequences::Automaton;

/// So many open vertices are tried, each by the open ones within this many moves at most.
const CANDIDATES: usize = 64;
const LOOKAHEAD: u8 = 4;

/// Which vertices are still above a target.
pub struct Planner {
    graph: SetGraph,
    bounds: DistanceTable,
    cover: Vec<bool>,
    /// What a coset is expected to be proved within, and what all positions are to be.
    usual: u8,
    target: u8,
}

impl Planner {
    /// A plan that starts from these cosets and their bounds, which it follows through the graph up to `farthest`.
    /// `usual` must be no more than `target`, and that no more than `farthest`.
    pub fn new(
        graph: SetGraph,
        solved: &[(Cube3, u8)],
        [usual, target, farthest]: [u8; 3],
        context: &Context,
    ) -> Result<Planner, Stop> {
        let bounds = graph.bounds(solved, farthest, context)?;
        Ok(Planner { cover: cover(graph.rows(), &graph.triples, context)?, graph, bounds, usual, target })
    }

    /// The bound on every position that follows from the cosets' bounds, if it is no more than `farthest`.
    pub fn bound(&self) -> Option<usize> {
        self.graph.bound(&self.bounds)
    }

    /// Takes a coset to be within `bound`.
    pub fn add(&mut self, cube: &Cube3, bound: u8, context: &Context) -> Result<(), Stop> {
        self.bounds.lower(&self.graph.cosets, (self.graph.cosets.vertex(cube), bound), self.target, context)
    }

    /// For each row, its vertices above the target; but none if all of its positions are done on other axes.
    fn open(&self) -> Vec<usize> {
        let rows = self.bounds.distances().chunks(self.graph.cosets.width());
        let above: Vec<_> =
            rows.map(|row| row.iter().map(|&bound| u16::from(bound > self.target)).sum::<u16>()).collect();
        let mut open = vec![0; above.len()];
        for rows in self.graph.triples.iter().filter(|rows| rows.iter().all(|&row| above[row as usize] > 0)) {
            rows.iter()
                .map(|&row| row as usize)
                .filter(|&row| self.cover[row])
                .for_each(|row| open[row] = above[row].into());
        }
        open
    }

    /// How many vertices must still be brought down to the target, and roughly how many cosets that takes.
    pub fn remaining(&self, context: &Context) -> Result<[u64; 2], Stop> {
        let (open, radius) =
            (self.open().iter().sum::<usize>() as f64, usize::from(self.target - self.usual));
        let ball: f64 = Automaton::new(Size::THREE, Metric::Htm, &context.cancel)?
            .counts()
            .take(radius + 1)
            .filter_map(|count| count.to_f64())
            .sum();
        // A coset closes its own vertex, and a fixed share of the others.
        let share = -(-(ball - 1.0) / self.graph.cosets.vertices() as f64).exp_m1();
        let cosets = if radius == 0 { open } else { ((open * share).ln_1p() / share).ceil() };
        Ok([open as u64, cosets as u64])
    }

    /// A cube of the coset to solve next, unless the target is reached.
    pub fn choose(&self, rng: &mut impl Rng, context: &Context) -> Result<Option<Cube3>, Stop> {
        let (open, cosets, bounds) = (self.open(), &self.graph.cosets, self.bounds.distances());
        let ends: Vec<_> = open
            .iter()
            .scan(0, |total, count| {
                *total += count;
                Some(*total)
            })
            .collect();
        let Some(&total @ 1..) = ends.last() else { return Ok(None) };
        // The subgroup itself is far shallower than its cosets, and so reaches farther.
        if bounds[cosets.vertex(&Cube3::SOLVED)] > self.target {
            return Ok(Some(Cube3::SOLVED));
        }
        let is_open = |&vertex: &usize| open[vertex / cosets.width()] > 0 && bounds[vertex] > self.target;
        let draw = |_| {
            let number = rng.random_range(0..total);
            let row = ends.partition_point(|&end| end <= number);
            (row * cosets.width()..).filter(is_open).nth(ends[row] - 1 - number)
        };
        let candidates: Vec<_> = (0..CANDIDATES).filter_map(draw).collect();
        let gains = context.gather("choosing a coset", candidates.len(), |place| {
            let mut ball = vec![candidates[place] as u32];
            for _ in 0..LOOKAHEAD.min(self.target - self.usual) {
                ball = ball
                    .iter()
                    .flat_map(|&vertex| {
                        cosets.neighbours(vertex as usize).map(|next| next as u32).chain([vertex])
                    })
                    .collect();
                ball.sort_unstable();
                ball.dedup();
            }
            Ok::<_, Stop>(ball.into_iter().filter(|&vertex| is_open(&(vertex as usize))).count())
        })?;
        Ok(gains.into_iter().zip(candidates).max().map(|(_, vertex)| cube_of(cosets, vertex)))
    }
}
