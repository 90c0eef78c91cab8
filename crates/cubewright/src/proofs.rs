//! The bounds on God's number, and the coset solver.

use std::time::Instant;

use cubewright_cube::{Cube, Cube3, Metric, Size};
use cubewright_notation::named_enum;
use cubewright_solvers::two_phase::{TableSet, Tables};
use cubewright_solvers::{Recipe, Turning};
use cubewright_theory::bounds::{self, Derivation};
use cubewright_theory::coset::{CosetSolver, Solved};
use serde::Serialize;

use crate::analysis::shortest;
use crate::memory::too_little_for_study;
use crate::whole::turning;
use crate::{Device, Error, Solver, TablePolicy};

/// What a coset is proved within, and the deepest that one is counted.
pub(crate) const GODS_NUMBER: usize = Turning::Half.gods_number();
/// About what the small stages' tables take, and what the graph of H's cosets does.
const STAGE_BYTES: u64 = 48 << 20;
pub(crate) const GRAPH_BYTES: u64 = 480 << 20;

/// With fewer positions than this past a recorded bound, two-phase is asked for them.
const FEW_LEFT: u64 = 1000;
/// They get about so many times as long as the coset took.
const PATIENCE: f64 = 10.0;

named_enum! {
    /// A bound on God's number that can be computed again.
    BoundName {
        /// Four nested groups.
        Thistlethwaite = "thistlethwaite",
        /// Another third group.
        Kloosterman = "kloosterman",
        /// Three stages, in `htm` or `qtm`.
        Reid1992 = "reid-1992",
        /// Phase 1, and Kloosterman's last two stages.
        Winter = "winter",
        /// Both phases, in `htm` or `qtm`.
        Reid1995 = "reid-1995",
        /// Three moves of phase 1 absorbed.
        Radu28 = "radu-28",
        /// And the deepest cosets on three axes.
        Radu27 = "radu-27",
        /// The square group and its cosets, in part.
        KunkleCooperman = "kunkle-cooperman",
        /// The lower bound.
        Superflip = "superflip",
    }
}

/// A bound that has been computed. It is serialised as the command line's JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bound {
    /// Whose it is.
    pub name: &'static str,
    /// What is counted.
    pub metric: &'static str,
    /// `upper` or `lower`.
    pub kind: &'static str,
    /// The number, and how it follows.
    #[serde(flatten)]
    pub derivation: Derivation,
    /// The time taken.
    pub seconds: f64,
}

impl Solver {
    /// Fails unless a study may take that many bytes.
    pub(crate) fn needs(&self, bytes: u64) -> Result<(), Error> {
        let memory = &self.shelves.supplies.memory;
        if bytes <= memory.for_study() {
            Ok(())
        } else {
            Err(too_little_for_study(bytes.saturating_add(memory.in_tables())))
        }
    }

    fn bitmap_bytes(&self) -> u64 {
        if self.device == Device::Gpu { 0 } else { CosetSolver::bytes(self.context().threads.count()) }
    }

    /// The best two-phase tables that fit beside a bitmap and `more` bytes.
    pub(crate) fn coset_tables(&self, more: u64) -> Result<&Tables, Error> {
        let (sets, supplies) = (TableSet::all(Turning::Half), &self.shelves.supplies);
        let (shelf, work) = (self.shelves.two_phase(Turning::Half), self.bitmap_bytes() + more);
        let needs =
            |rank: usize| self.needs(work + if shelf.has(rank) { 0 } else { sets[rank].id().bytes as u64 });
        let is_allowed = |rank: usize| {
            supplies.policy == TablePolicy::Auto || supplies.store.look_for(&sets[rank].id()).is_ok()
        };
        match (1..sets.len()).rev().find(|&rank| is_allowed(rank) && needs(rank).is_ok()) {
            Some(rank) => shelf.fetch(rank, self.context()),
            None => needs(0).and_then(|()| shelf.fetch(0, self.context())),
        }
    }

    /// Computes a historical bound again. Only Reid's two are for `qtm` as well as `htm`.
    pub fn bound(&self, name: BoundName, metric: Metric) -> Result<Bound, Error> {
        if self.device == Device::Gpu {
            return self.on(Device::Cpu)?.bound(name, metric);
        }
        let (turning, context, start) = (turning(name, metric)?, self.context(), Instant::now());
        if turning == Turning::Quarter && !matches!(name, BoundName::Reid1992 | BoundName::Reid1995) {
            return Err(Error::Usage(format!(
                "{name} is a bound in htm; reid-1992 and reid-1995 are for qtm too"
            )));
        }
        let small = || self.needs(STAGE_BYTES).map(|()| context);
        let with_bitmap = || self.needs(self.bitmap_bytes() + 2 * STAGE_BYTES).map(|()| context);
        let derivation = match name {
            BoundName::Thistlethwaite => bounds::thistlethwaite(small()?)?,
            BoundName::Kloosterman => bounds::kloosterman(with_bitmap()?)?,
            BoundName::Reid1992 => bounds::reid_1992(turning, small()?)?,
            BoundName::Winter => bounds::winter(with_bitmap()?)?,
            BoundName::Reid1995 => bounds::reid_1995(turning, with_bitmap()?)?,
            BoundName::Radu28 => bounds::radu_28(self.coset_tables(GRAPH_BYTES)?, context)?,
            BoundName::Radu27 => bounds::radu_27(self.coset_tables(GRAPH_BYTES)?, context)?,
            BoundName::KunkleCooperman => {
                let is_within = |cube, length| {
                    Ok::<_, Error>(self.shortest_within(cube, metric, Some(length))?.is_some())
                };
                let tables = self.coset_tables(2 * STAGE_BYTES)?;
                bounds::kunkle_cooperman(
                    tables,
                    self.shelves.supplies.memory.for_study(),
                    context,
                    is_within,
                )?
            }
            BoundName::Superflip => self.superflip()?,
        };
        let kind = if name == BoundName::Superflip { "lower" } else { "upper" };
        Ok(Bound {
            name: name.name(),
            metric: metric.name(),
            kind,
            derivation,
            seconds: start.elapsed().as_secs_f64(),
        })
    }

    fn superflip(&self) -> Result<Derivation, Error> {
        let cube = Cube3::from_pieces(
            std::array::from_fn(|place| (place as u8, 0)),
            std::array::from_fn(|place| (place as u8, 1)),
        );
        let answer = self.solve(&cube.facelets(), &shortest(Metric::Htm))?;
        self.check_cancel()?;
        let argument = vec![
            format!(
                "Checked: no sequence of fewer than {} moves flips all the edges in place.",
                answer.lower_bound
            ),
            format!("This one of {} does: {}", answer.length, answer.solution),
        ];
        Ok(Derivation { bound: answer.lower_bound, argument, ..Derivation::default() })
    }

    /// Solves the 19,508,428,800 positions of the coset H·`cube`. With a `depth`, it counts them exactly up to that,
    /// and otherwise proves that none needs more than 20 moves. It takes about 4 GiB, which the solver keeps for the next.
    pub fn coset(&self, cube: &Cube, depth: Option<usize>) -> Result<Solved, Error> {
        if cube.size() != Size::THREE {
            return Err(Error::Usage(format!("cosets of H are of the 3x3x3, not the {}", cube.size())));
        }
        self.solve_coset(cube.skeleton(), depth, 0)
    }

    /// As [`Solver::coset`], beside `more` bytes of other work.
    pub(crate) fn solve_coset(&self, cube: Cube3, depth: Option<usize>, more: u64) -> Result<Solved, Error> {
        let tables = self.coset_tables(more)?;
        self.with_cosets(|solver| match depth {
            Some(depth) => Ok(solver.count(cube, depth.min(GODS_NUMBER), tables, self.context())?),
            None => Ok(solver.prove(cube, GODS_NUMBER, tables, self.context())?),
        })
    }

    /// Whether a coset can be shown to be within `bound`.
    pub(crate) fn proves_again(&self, cube: Cube3, bound: usize) -> Result<bool, Error> {
        let Solved { bound: found, counts, seconds, .. } = self.solve_coset(cube, None, 0)?;
        // Where threads ended a search decides whether the last few positions come free.
        if found > Some(bound) && counts.iter().skip(bound + 1).sum::<u64>() < FEW_LEFT {
            // A true bound comes about as soon again. To refute a false one, two-phase would take hours.
            let (tables, start) = (self.coset_tables(0)?, Instant::now());
            let job = self.for_job(move || start.elapsed().as_secs_f64() > PATIENCE * (1.0 + seconds), None);
            return match job.with_cosets(|solver| Ok(solver.prove(cube, bound, tables, job.context())?)) {
                Err(Error::Interrupted) => self.check_cancel().map(|()| false),
                proved => proved.map(|_| true),
            };
        }
        Ok(found <= Some(bound))
    }
}
