//! Cubes of any size and colouring, by commutators.

use std::time::{Duration, Instant};

use cubewright_cube::{Cube, Cube3, Metric, Move, Size, Stickers, Turn};
use cubewright_notation::{Alg, Style};
use cubewright_search::{Context, Goal, MoveSet, Run, Stage};
use cubewright_solvers::big::{Failure, Problem};
use cubewright_solvers::two_phase::{Limits, Prices, TwoPhase};
use cubewright_solvers::with_slices;

use crate::robot::counts_slices;
use crate::staged::turning_for;
use crate::target::{End, solved};
use crate::whole::Found;
use crate::{Error, Request, Solver};

/// By default a cube gets a second for each so many stickers, and at least one.
const STICKERS_A_SECOND: f64 = 10_000.0;
/// The work takes about this many bytes, and so many more for each sticker.
const WORK_BYTES: [u64; 2] = [4 << 20, 96];

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        match failure {
            Failure::Unreachable => Error::OutOfReach,
            Failure::Stopped(stop) => stop.into(),
        }
    }
}

/// Joins the turns of neighbouring layers into blocks, where the metric counts those as less and the style has them.
fn in_blocks(size: Size, &Request { metric, style, .. }: &Request, moves: &[Move]) -> Vec<Move> {
    let joined = |run: &[Move]| {
        let mut layers: Vec<_> = run.iter().map(|turn| turn.from_positive_face(size)).collect();
        layers.sort_unstable();
        let blocks = layers.chunk_by(|a, b| a.last + 1 == b.first && a.amount == b.amount);
        let named = |block: Move| {
            let is_far = usize::from(block.first) + usize::from(block.last) >= size.layers();
            if is_far { block.from_opposite_face(size) } else { block }
        };
        blocks.map(|block| named(Move { last: block[block.len() - 1].last, ..block[0] })).collect::<Vec<_>>()
    };
    match metric {
        Metric::Sstm | Metric::Ssqtm => moves.into(),
        _ if style != Style::Sign => moves.into(),
        _ => moves.chunk_by(|a, b| a.face.axis() == b.face.axis()).flat_map(joined).collect(),
    }
}

impl Solver {
    /// Turns of single layers that solve a problem, and have been replayed.
    pub(crate) fn commutate(&self, problem: &Problem, time: Duration) -> Result<Vec<Move>, Error> {
        let stickers = problem.start.size().stickers() as u64;
        self.shelves.supplies.memory.has_room_for(WORK_BYTES[0] + WORK_BYTES[1] * stickers)?;
        let (turning, context) = (turning_for(problem.metric), self.context());
        let small = |cube: Cube3, hold, time| {
            if !problem.start.size().is_odd() {
                let new = || {
                    Stage::new(
                        MoveSet::face_turns(turning.metric()),
                        Goal::ANYTHING.solved(Goal::CORNERS),
                        self.allowance(),
                    )
                };
                let stage = self.corners[turning as usize].get_or_init(new);
                return stage
                    .shortest(cube, Stage::LONGEST, &mut Run::new(context, None))?
                    .ok_or(Error::FailedReplay);
            }
            let counts_slices = counts_slices(problem.metric);
            let metric = if counts_slices { problem.metric } else { turning.metric() };
            let moves = |turns: &[Turn]| with_slices(metric, turns, Some(hold));
            let price = |turns: &[Turn]| metric.length(Size::THREE, &moves(turns));
            let loan = self.shelves.two_phase(Prices::of(metric)).lend(usize::MAX)?;
            let quiet = Context { progress: Default::default(), ..context.clone() };
            let plain = TwoPhase::new(&loan, &quiet);
            let priced = TwoPhase { price: counts_slices.then_some(&price), ..plain };
            let found =
                priced.solve(cube, Limits { longest: usize::MAX, enough: 0, time: Some(time) }).solution;
            let found = found.or_else(|| plain.solve(cube, Limits::at_most(usize::MAX)).solution);
            Ok(moves(&found.ok_or(Error::Interrupted)?.turns))
        };
        let moves = problem.solve(time, context, small)?;
        if problem.wrong_after(&moves) <= problem.wildcards { Ok(moves) } else { Err(Error::FailedReplay) }
    }

    /// One stage, which takes `start` to `goal`.
    pub(crate) fn found_by_commutators(
        &self,
        start: Stickers<u32>,
        goal: Stickers<u32>,
        request: &Request,
    ) -> Result<Found, Error> {
        let (size, began) = (start.size(), Instant::now());
        let time = request
            .time
            .unwrap_or(Duration::from_secs_f64((size.stickers() as f64 / STICKERS_A_SECOND).max(1.0)));
        let moves = self.commutate(&Problem { start, goal, wildcards: 0, metric: request.metric }, time)?;
        let (moves, seconds) = (in_blocks(size, request, &moves), began.elapsed().as_secs_f64());
        let stage = crate::Stage {
            name: "commutators",
            case: None,
            moves: Alg { size, moves, style: request.style },
            seconds,
            nodes: 0,
        };
        Ok(Found { stages: vec![stage], seconds, ..Found::default() })
    }

    pub(crate) fn commutators(&self, cube: &Cube, end: &End, request: &Request) -> Result<Found, Error> {
        let goal = if let End::Target { stickers, .. } = end { stickers.clone() } else { solved(cube) };
        self.found_by_commutators(cube.stickers().relabelled(u32::from), goal.relabelled(u32::from), request)
    }
}
