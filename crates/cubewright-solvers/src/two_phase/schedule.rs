//! Which ways into H are tried, in what order, and what that proves.
//!
//! Round `t` tries the solutions with `t` turns outside their run in H. Each round has 13 times the ways of
//! the one before and leaves each a fifth of the chance, so the search is widened before it is deepened: to
//! three axes, to the inverse cube, and to premoves.
//!
//! A solution's last turn is in H about its own axis. So once round `t` is over, every solution of at most
//! `t + 1` turns has been seen.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use cubewright_cube::{Cube3, CubeVector, Face, Symmetry, simd_level};
use cubewright_search::{Budget, Context, Event, SLOW, Stop};
use fearless_simd::{Level, Simd, dispatch};

use super::hunt::{Effort, Halt, Hunt, Limits, Price};
use super::pace::Pace;
use super::phase::{IntoH, Phase, is_cube_in_h};
use super::tables::{Phases, Tables};
use super::trail::{Direction, Solution};
use super::turns::After;
use super::worker::{Branch, walk};
use crate::TableSource;

/// A cube this many strokes from solved gets a shortest solution, if the tables reach so far: in `htm` and `qtm`, all do.
const ALWAYS_SHORTEST: usize = 8;
/// With room for no more strokes than this in phase 2, the inverse and premoves mostly find the same solutions again.
const CRAMPED: usize = 2;
/// No trail has room for a round of more strokes. In half turns, none is ever needed.
const ROUNDS: usize = 20;

/// How a search ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The best solution found.
    pub solution: Option<Solution>,
    /// It is proved that no solution is shorter than this.
    pub lower_bound: usize,
    /// What cut the search short, if anything did.
    pub stopped: Option<Stop>,
    /// The cost of phase 1 and of phase 2.
    pub effort: [Effort; 2],
}

/// The two-phase solver, for the prices of its tables.
#[derive(Clone, Copy)]
pub struct TwoPhase<'a> {
    /// Its tables.
    pub source: &'a dyn TableSource<Tables>,
    /// A hard cube is shared among the threads that are spare.
    pub context: &'a Context,
    /// The instruction set.
    pub level: Level,
    /// A face that must not turn.
    pub barred: Option<Face>,
    /// What a solution costs, if that may be more than its turns' prices.
    pub price: Option<Price<'a>>,
}

impl<'a> TwoPhase<'a> {
    /// A solver with the best instruction set that this processor has.
    pub fn new(source: &'a dyn TableSource<Tables>, context: &'a Context) -> Self {
        TwoPhase { source, context, level: simd_level(), barred: None, price: None }
    }

    /// Searches for a solution within the limits. On one thread, the same tables give the same one.
    pub fn solve(&self, cube: Cube3, limits: Limits) -> Outcome {
        dispatch!(self.level, simd => Search::new(simd, *self, cube, limits).run(limits))
    }

    /// The shortest solution within the limits that has one of these numbers of turns outside H. Each further
    /// round costs about ten times as much, so this lets many cubes be searched side by side.
    pub fn try_rounds(&self, cube: Cube3, limits: Limits, rounds: RangeInclusive<usize>) -> Outcome {
        dispatch!(self.level, simd => {
            let mut search = Search::new(simd, *self, cube, limits);
            let (longest, unit) = (limits.longest.min(search.pace().longest), search.pace().unit);
            search.hunt.want_at_most(longest);
            search.hunt.settle_for(limits.enough);
            let mut rounds = rounds.take_while(|&outside| outside <= longest.min((ROUNDS - 1) * unit));
            let stopped = match rounds.try_for_each(|outside| search.round(outside)) {
                Err(Halt::Stopped(stop)) => Some(stop),
                _ => None,
            };
            search.outcome(stopped)
        })
    }
}

struct Search<'a, S> {
    simd: S,
    solver: TwoPhase<'a>,
    hunt: Hunt<'a>,
    cubes: [Cube3; 6],
    /// The tables as they were at the start, for the quick rounds.
    phases: Phases<'a>,
    /// Each direction's key, unless its cube is too far from H to be within `nearby`.
    near: [Option<u64>; 6],
    nearby: usize,
    lower_bound: usize,
    /// When the first round that is cut into tasks began.
    hard_since: Option<Instant>,
    reported: AtomicBool,
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    fn new(simd: S, solver: TwoPhase<'a>, cube: Cube3, limits: Limits) -> Self {
        let phases = solver.source.tables().phases();
        let turns = phases.turns;
        let hunt = Hunt::new(
            cube,
            turns,
            (solver.barred, solver.price),
            Budget::new(limits.time, &solver.context.cancel),
        );
        let mut levels = (0..=(ALWAYS_SHORTEST * turns.pace.unit).max(turns.pace.floor + 1)).rev();
        let (nearby, filter) = levels
            .find_map(|level| Some((level, phases.into_h.filter(level)?)))
            .expect("every set has a filter");
        let sides = [cube, cube.inverse()];
        let (mut cubes, mut probes) = ([cube; 6], [Default::default(); 6]);
        for (i, direction) in Direction::ALL.into_iter().enumerate() {
            let rotation = direction.rotation();
            let turned = CubeVector::load(simd, &Cube3::of_symmetry(rotation.inverse()))
                * CubeVector::load(simd, &sides[usize::from(direction.is_inverse())])
                * CubeVector::load(simd, &Cube3::of_symmetry(rotation));
            let sighting = phases.into_h.phase.sight(turned);
            let key = IntoH::key(
                turned.mapped_without_twists(turns.symmetry(sighting.symmetry.into())),
                sighting.class,
            );
            (cubes[i], probes[i]) = (turned.store(), (key, filter.probe(key)));
        }
        let any_turn = turns.any.allowed(After::NOTHING, 0);
        let near = probes.map(|(key, probe)| (filter.moves(probe) & any_turn != 0).then_some(key));
        let lower_bound = if near.contains(&None) { nearby + 1 } else { 0 };
        Search {
            simd,
            solver,
            hunt,
            cubes,
            phases,
            near,
            nearby,
            lower_bound,
            hard_since: None,
            reported: false.into(),
        }
    }

    fn pace(&self) -> &'static Pace {
        &self.phases.turns.pace
    }

    fn run(mut self, limits: Limits) -> Outcome {
        let longest = limits.longest.min(self.pace().longest);
        let mut result = self.rounds(longest.min(self.nearby), 0);
        if result.is_ok() && self.hunt.findings().best.is_none() {
            let longest = if limits.enough == 0 { self.glance(longest) } else { longest };
            result = self.rounds(longest, limits.enough.min(longest));
        }
        self.outcome(result.err())
    }

    /// Near H, the first rounds may spend all the time on a long phase 2. So those are first run for a short solution
    /// only. Returns the longest that is still wanted.
    fn glance(&mut self, longest: usize) -> usize {
        if self.near.iter().any(Option::is_some) {
            self.hunt.want_at_most(longest.min(self.phases.inside_h.reach + CRAMPED * self.pace().unit));
            // Whatever stops these stops the rounds that follow too.
            let _ = (0..=self.nearby).try_for_each(|outside| self.round(outside));
        }
        self.hunt.findings().best.as_ref().map_or(longest, |best| best.length - 1)
    }

    fn outcome(self, stopped: Option<Stop>) -> Outcome {
        if self.reported.into_inner() {
            self.solver.context.progress.report(Event::SearchEnded);
        }
        let findings = std::mem::take(&mut *self.hunt.findings());
        Outcome { solution: findings.best, lower_bound: self.lower_bound, stopped, effort: findings.effort }
    }

    /// Looks for ever shorter solutions of at most `longest` turns, until one has at most `enough` or
    /// none is left to find.
    fn rounds(&mut self, longest: usize, enough: usize) -> Result<(), Stop> {
        self.hunt.want_at_most(longest);
        for outside in 0..=(ROUNDS - 1) * self.pace().unit {
            self.hunt.settle_for(enough.max(self.lower_bound));
            if self.hunt.is_over() {
                break;
            }
            match self.round(outside) {
                Ok(()) => {
                    let in_reach = self.pace().floor + 1 + self.phases.inside_h.reach;
                    let unseen = self.hunt.longest().min(outside + 1).min(in_reach) + 1;
                    self.lower_bound = self.lower_bound.max(unseen + self.hunt.mismatch(unseen));
                }
                Err(Halt::Satisfied) => break,
                Err(Halt::Stopped(stop)) => return Err(stop),
            }
        }
        Ok(())
    }

    fn round(&mut self, outside: usize) -> Result<(), Halt> {
        if self.hunt.longest() <= (outside + CRAMPED * self.pace().unit).max(self.nearby) {
            return self.search(outside, &Direction::ALL[..3], std::iter::once(0));
        }
        // Premoves lead to fresh cosets, while the cube's own have had their luckiest ways tried. The shortest
        // phase 1 comes last, because only one coset in 16 has one; in a small round, the wait is not worth it.
        match outside.saturating_sub(self.pace().after_premoves) {
            most @ ..=1 => self.search(outside, &Direction::ALL, 0..=most),
            most => {
                self.search(outside, &Direction::ALL, (1..most).chain([0]))?;
                self.search(outside, &Direction::ALL, most..=most)
            }
        }
    }

    /// Tries the ways into H of `outside` turns, in these directions, with these numbers of premoves.
    fn search(
        &mut self,
        outside: usize,
        directions: &[Direction],
        premoves: impl Iterator<Item = usize>,
    ) -> Result<(), Halt> {
        let may_enter = Direction::ALL.map(|direction| self.may_enter(direction, outside));
        let mut branches = premoves
            // More premoves than turns of phase 1 would be the inverse's search over again.
            .filter(|&premoves| 2 * premoves <= outside)
            .flat_map(|premoves| {
                directions.iter().map(move |&direction| Branch { direction, premoves, fixed: 0, digits: 0 })
            })
            .filter(|branch| branch.premoves > 0 || may_enter[branch.direction.index()])
            .peekable();
        if branches.peek().is_none() {
            Ok(())
        } else if outside < self.pace().task_depth {
            walk(self.simd, &self.phases, &self.hunt, &self.cubes, outside, branches)
        } else {
            let distinct = Direction::ALL.map(|direction| self.is_first_of_its_kind(direction));
            self.share(
                outside,
                &branches.filter(|branch| distinct[branch.direction.index()]).collect::<Vec<_>>(),
            )
        }
    }

    /// False if no phase 1 of this length starts from the direction's cube. Most short rounds end here.
    fn may_enter(&self, direction: Direction, length: usize) -> bool {
        let Some(key) = self.near[direction.index()] else { return length > self.nearby };
        match length {
            0 => is_cube_in_h(&self.cubes[direction.index()]),
            _ => length > self.pace().floor || self.phases.endings.may_have(key, length),
        }
    }

    /// A symmetric cube is the same problem in several directions, unless a face is barred.
    fn is_first_of_its_kind(&self, direction: Direction) -> bool {
        let (cube, earlier) = (self.cubes[direction.index()], &self.cubes[..direction.index()]);
        self.hunt.barred.is_some()
            || !Symmetry::upright().any(|symmetry| earlier.contains(&cube.mapped(symmetry)))
    }

    /// Cuts the branches into tasks by their first turns, and runs them on every thread to be had.
    fn share(&mut self, outside: usize, branches: &[Branch]) -> Result<(), Halt> {
        let since = *self.hard_since.get_or_insert_with(Instant::now);
        let fixed = (outside - self.pace().task_depth) / self.pace().unit;
        let beginnings = self.phases.turns.count().saturating_pow(fixed as u32);
        let tasks = beginnings.saturating_mul(branches.len());
        self.solver.context.threads.run(tasks, |task| {
            self.hunt.check()?;
            if since.elapsed() > SLOW {
                self.reported.store(true, Ordering::Relaxed);
                let best = self.hunt.findings().best.as_ref().map(|solution| solution.length);
                let fraction = task as f64 / tasks as f64;
                self.solver.context.progress.report(Event::Searching { depth: outside, fraction, best });
            }
            let branch = Branch { fixed, digits: task % beginnings, ..branches[task / beginnings] };
            let phases = self.solver.source.tables().phases();
            walk(self.simd, &phases, &self.hunt, &self.cubes, outside, std::iter::once(branch))
        })
    }
}
