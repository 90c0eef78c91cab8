//! The stage engine: shortest ways to any goal of the 3x3x3, with any moves at any costs.
//!
//! The goal gives the coordinate ([`Cosets`]), and the tables grow around it in memory as the work repays them.
//! So a stage needs no move tables and no set-up, and a new one is a line of code.

mod ball;
mod cosets;
mod goal;
mod layers;
mod loose;
mod run;
mod steps;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};

use cubewright_cube::{Cube3, CubeVector, Move, Size, Subgroup, simd_level};
use fearless_simd::{Simd, dispatch};

pub use ball::Allowance;
use ball::{Ball, Filters};
pub use cosets::Cosets;
pub use goal::Goal;
pub use run::Run;
use steps::Steps;

use crate::walk::{Halt, Start, Terrain, Walk};
use crate::{Event, MoveSet, Stop, bits};

const LONGEST: usize = Stage::LONGEST;
/// A search is cut into tasks of about this many nodes, but into no more than about so many.
const NODES_PER_TASK: f64 = 30_000.0;
const MOST_TASKS: usize = 4096;
/// A search of this many nodes reports its progress.
const SLOW_NODES: f64 = 5e7;
/// Roughly. It only keeps a search with little time from waiting for large tables.
const NODES_PER_SECOND: f64 = 1e8;

struct Space {
    steps: Steps,
    cosets: Cosets,
}

impl Terrain for Space {
    type State = Cube3;

    #[inline(always)]
    fn moves(&self) -> &MoveSet {
        &self.steps.set
    }

    #[inline(always)]
    fn after<S: Simd>(&self, simd: S, cube: &Cube3, step: usize) -> Cube3 {
        (CubeVector::load(simd, cube) * CubeVector::load(simd, &self.steps.cubes[step])).store()
    }

    #[inline(always)]
    fn key<S: Simd>(&self, simd: S, cube: &Cube3) -> u64 {
        self.cosets.of_vector(CubeVector::load(simd, cube)).fingerprint()
    }

    #[inline(always)]
    fn is_goal<S: Simd>(&self, simd: S, cube: &Cube3) -> bool {
        self.cosets.is_reached_by(CubeVector::load(simd, cube))
    }
}

/// Some moves and a goal, with the tables that they have come to need. It can be shared among threads.
///
/// ```
/// use cubewright_cube::{Cube3, Metric, Turn};
/// use cubewright_search::{Context, Goal, MoveSet, Run, Stage};
///
/// let cross = Stage::new(MoveSet::face_turns(Metric::Htm), Goal::ANYTHING.solved("DF DR DB DL"), None);
/// let (context, [u, r]) = (Context::default(), [0, 3].map(Turn::from_index));
/// let found = cross.shortest(Cube3::SOLVED.after([u, r]), 8, &mut Run::new(&context, None))?;
/// assert_eq!(found, Some(vec![r.inverse().to_move()]));
/// # Ok::<(), cubewright_search::Stop>(())
/// ```
pub struct Stage {
    goal: Goal,
    space: Space,
    ball: Ball,
    group: OnceLock<Subgroup>,
}

impl Stage {
    /// No solution costs more than this.
    pub const LONGEST: usize = 100;

    /// A stage with no tables yet. Without an allowance, they take any memory that the work repays.
    pub fn new(moves: MoveSet, goal: Goal, allowance: Option<Arc<dyn Allowance>>) -> Stage {
        Stage::with_steps(Steps::new(moves, false), goal, allowance)
    }

    /// A stage whose goal goes with the centres, wherever the moves take them. The moves must be the same set
    /// however the cube is held, and have every face turn.
    pub fn about_centres(moves: MoveSet, goal: Goal, allowance: Option<Arc<dyn Allowance>>) -> Stage {
        Stage::with_steps(Steps::new(moves, true), goal, allowance)
    }

    fn with_steps(steps: Steps, goal: Goal, allowance: Option<Arc<dyn Allowance>>) -> Stage {
        let space = Space { steps, cosets: Cosets::of(&goal) };
        Stage { ball: Ball::new(&space, allowance), goal, space, group: OnceLock::new() }
    }

    /// What it may turn.
    pub fn moves(&self) -> &MoveSet {
        &self.space.steps.set
    }

    /// Its coordinate.
    pub fn cosets(&self) -> &Cosets {
        &self.space.cosets
    }

    /// The memory that its tables take.
    pub fn bytes(&self) -> u64 {
        self.ball.bytes()
    }

    /// False if no sequence of its moves takes the cube to the goal. It needs no search.
    pub fn may_reach(&self, cube: Cube3) -> bool {
        let labels = self.goal.visible_labels();
        let wanted = if self.goal.corner_turns.is_empty() { self.goal.wanted } else { labels };
        let alike = |place: usize| wanted.iter().filter(|&&label| label == wanted[place]).count();
        let group = self.group.get_or_init(|| Subgroup::new(Size::THREE, self.moves().moves(), alike));
        group.may_reach(&cube.shown(&labels), &wanted.map(Some))
            && self.space.cosets.corners_may_reach(cube, &self.space.steps.cubes)
            && self.goal.colours.iter().all(|colours| group.may_reach(&cube.shown(&goal::FACES), colours))
    }

    /// A shortest way to the goal, if one costs at most `longest`. Tables and threads do not change which.
    pub fn shortest(
        &self,
        cube: Cube3,
        longest: usize,
        run: &mut Run<'_>,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let mut found = Vec::new();
        for cost in 0..=longest.min(LONGEST) {
            self.search(cube, cost, 1, &mut found, run)?;
            if !found.is_empty() {
                break;
            }
        }
        Ok(found.pop())
    }

    /// Adds to `found` the first `count` ways to the goal that cost just that much, or if it is stopped, those
    /// that it has. None reaches the goal before its end, and no two differ only in the order of parallel moves.
    ///
    /// # Panics
    ///
    /// If the cost is past [`Stage::LONGEST`].
    pub fn search(
        &self,
        cube: Cube3,
        cost: usize,
        count: usize,
        found: &mut Vec<Vec<Move>>,
        run: &mut Run<'_>,
    ) -> Result<(), Stop> {
        let filters = self.filters_for(cost, run)?;
        let (context, budget, nodes) = (run.context, run.budget(), AtomicU64::new(0));
        budget.check()?;
        let size = self.space.steps.sequences(cost.saturating_sub(filters.reach));
        let prefixes =
            if size > 2.0 * NODES_PER_TASK { &self.prefixes(cost, filters.reach)[..] } else { &[Vec::new()] };
        // The tasks up to this one have found enough. They go on, for their solutions come first.
        let (sufficient, results) = (AtomicUsize::new(usize::MAX), Mutex::new(Vec::new()));
        run.reported |= size > SLOW_NODES;
        let ended = context.threads.run(prefixes.len(), |task| {
            let check = || match sufficient.load(Relaxed) < task {
                true => Err(Halt::Enough),
                false => budget.check().map_err(Halt::Stopped),
            };
            if size > SLOW_NODES {
                let fraction = task as f64 / prefixes.len() as f64;
                context.progress.report(Event::Searching { depth: cost, fraction, best: None });
            }
            dispatch!(simd_level(), simd => {
                let mut walk = Walk::new(simd, &self.space, &filters, count, &check);
                let ended = walk.run(&Start { state: &cube, last: None, cost }, &prefixes[task]);
                nodes.fetch_add(walk.nodes, Relaxed);
                if !walk.found.is_empty() {
                    let mut results = results.lock().expect("no thread has panicked");
                    results.append(&mut walk.found);
                    if results.len() >= count {
                        results.sort_unstable();
                        results.truncate(count);
                        sufficient.fetch_min(prefixes.partition_point(|prefix| *prefix <= results[count - 1]) - 1, Relaxed);
                    }
                }
                match ended {
                    Err(Halt::Stopped(stop)) => Err(Some(stop)),
                    _ if sufficient.load(Relaxed) <= task => Err(None),
                    _ => Ok(()),
                }
            })
        });
        let (nodes, mut results) =
            (nodes.into_inner(), results.into_inner().expect("no thread has panicked"));
        run.nodes += nodes;
        if cost > filters.reach {
            self.ball.charge(nodes.min(size as u64));
        }
        results.sort_unstable();
        found.extend(results.iter().map(|path| self.space.steps.moves(path)));
        ended.err().flatten().map_or(Ok(()), Err)
    }

    fn filters_for(&self, cost: usize, run: &mut Run<'_>) -> Result<Filters<'_>, Stop> {
        loop {
            let filters = self.ball.filters();
            let nodes = self.space.steps.sequences(cost.saturating_sub(filters.reach));
            let possible = run.left().map_or(f64::MAX, |left| left.as_secs_f64() * NODES_PER_SECOND);
            if cost <= filters.reach || !self.ball.should_grow(nodes.min(possible)) {
                return Ok(filters);
            }
            let context = run.context;
            run.off_the_clock(|| self.ball.grow(filters, &self.space, context))?;
        }
    }

    /// The starts of the sequences of that cost, in order, each a task.
    fn prefixes(&self, cost: usize, reach: usize) -> Vec<Vec<u8>> {
        let (steps, mut prefixes) = (&self.space.steps, vec![(Vec::<u8>::new(), cost)]);
        let is_large = |left: usize| steps.sequences(left.saturating_sub(reach)) > NODES_PER_TASK;
        while prefixes.len() < MOST_TASKS && prefixes.iter().any(|&(_, left)| is_large(left)) {
            for (prefix, left) in std::mem::take(&mut prefixes) {
                if is_large(left) {
                    let choices = bits(self.space.choices(prefix.last().map(|&last| last.into()), left));
                    prefixes
                        .extend(choices.map(|step| {
                            ([&prefix[..], &[step as u8]].concat(), left - steps.set.cost(step))
                        }));
                } else {
                    prefixes.push((prefix, left));
                }
            }
        }
        prefixes.into_iter().map(|(prefix, _)| prefix).collect()
    }
}
