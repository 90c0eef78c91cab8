//! Cubes of any size and colouring, by commutators.

use std::time::{Duration, Instant};

use cubewright_cube::{Cube, Cube3, Face, Metric, Move, Size, Stickers, Turn};
use cubewright_notation::{Alg, Input, Style};
use cubewright_search::{Context, Goal, MoveSet, Run, Stage};
use cubewright_solvers::big::{Failure, Problem};
use cubewright_solvers::two_phase::{Limits, Prices, TwoPhase};
use cubewright_solvers::with_slices;

use crate::robot::counts_slices;
use crate::staged::turning_for;
use crate::target::End;
use crate::whole::Found;
use crate::{Answer, Diagnosis, Error, Method, Request, Solver, Target, replay};

/// By default a cube gets a second for each so many stickers, and at least one.
const STICKERS_A_SECOND: f64 = 10_000.0;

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

    fn found(&self, start: Stickers<u32>, goal: Stickers<u32>, request: &Request) -> Result<Found, Error> {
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
        let solved = || {
            Stickers::solved(cube.size()).relabelled(|letter| {
                cube.scheme()[Face::ALL.iter().take_while(|face| face.letter() != letter).count()]
            })
        };
        let goal = if let End::Target { stickers, .. } = end { stickers.clone() } else { solved() };
        self.found(cube.stickers().relabelled(u32::from), goal.relabelled(u32::from), request)
    }

    /// Takes stickers to those of `goal`, place by place, whatever their labels are: stripes, checks, or a number for
    /// each. Of the request, only the metric, the style and the two limits are used.
    ///
    /// ```
    /// use cubewright::cube::Stickers;
    /// use cubewright::{Alg, Config, Reading, Request, Size, Solver};
    ///
    /// let size = Size::new(5).unwrap();
    /// let stripes = Stickers::numbered(size).relabelled(|place| (place / 25 + place % 2) % 6);
    /// let scramble = Alg::read("Rw U 3F' 2L2", &Reading { size: Some(size), ..Reading::default() })?;
    /// let start = stripes.after(&scramble.moves);
    /// let answer = Solver::new(Config::default()).solve_pattern(&start, &stripes, &Request::default())?;
    /// assert_eq!(start.after(&answer.solution.moves), stripes);
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn solve_pattern(
        &self,
        start: &Stickers<u32>,
        goal: &Stickers<u32>,
        request: &Request,
    ) -> Result<Answer, Error> {
        if start.size() != goal.size() {
            return Err(Error::Usage(format!(
                "the cube is a {}, but the target is a {}",
                start.size(),
                goal.size()
            )));
        }
        let Found { stages, seconds, .. } = self.found(start.clone(), goal.clone(), request)?;
        let solution = stages[0].moves.clone();
        if start.after(&solution.moves) != *goal {
            return Err(Error::FailedReplay);
        }
        replay::measured(
            solution,
            Method::Commutators,
            Found { stages, seconds, ..Found::default() },
            request,
        )
    }

    /// Solves a scramble, or numbered stickers, so that every sticker is in its own place.
    pub(crate) fn supercube(&self, input: Input, request: &Request) -> Result<Answer, Error> {
        let numbered = |input| match input {
            Input::Moves(alg) => Ok(Stickers::numbered(alg.size).after(&alg.moves)),
            Input::State(state) => state
                .numbers
                .ok_or(Error::Usage("--supercube takes a scramble, or stickers with numbers".into())),
        };
        let start = numbered(input)?;
        request.method_for(start.size())?;
        request.target.as_ref().map(Target::cube).transpose()?;
        let goal = request.target.as_ref().map(|target| numbered(target.input.clone())).transpose()?;
        self.solve_pattern(&start, &goal.unwrap_or_else(|| Stickers::numbered(start.size())), request)
    }

    /// Takes stickers that are no cube with plain faces to a target in the same colouring. If it has none such, they
    /// were meant as a cube, and their diagnosis stands.
    pub(crate) fn recolour(
        &self,
        cube: Box<Diagnosis>,
        target: &Target,
        request: &Request,
    ) -> Result<Answer, Error> {
        let states = [cube.state.clone(), target.input.clone().state()];
        let sorted = |stickers: &Stickers<u32>| {
            let mut labels = stickers.labels().to_vec();
            labels.sort_unstable();
            labels
        };
        let cases: [fn(&u8) -> u8; 2] = [u8::clone, u8::to_ascii_uppercase];
        let in_case = |case: fn(&u8) -> u8| {
            states.each_ref().map(|state| state.as_written().relabelled(|label| case(&label).into()))
        };
        let alike = cases.map(in_case).into_iter().find(|[start, goal]| sorted(start) == sorted(goal));
        let method = request.method.unwrap_or(Method::Commutators);
        let is_allowed = Request { method: Some(method), ..request.clone() }
            .method_for(cube.state.stickers.size())
            .is_ok_and(|method| method == Method::Commutators && !request.face_turns);
        let usage = |message: &str| Err(Error::Usage(message.into()));
        let answer = match alike {
            None => usage(
                "neither the cube nor the target has plain faces, and they differ in how many stickers each colour has",
            ),
            Some(_) if !is_allowed => usage(
                "a colouring with no plain faces is solved by --method commutators, and takes no --goal, --moves, --solutions or --face-turns",
            ),
            Some([start, goal]) => self.solve_pattern(&start, &goal, request),
        };
        match answer {
            Err(Error::Usage(_) | Error::OutOfReach) if target.cube().is_ok() => Err(Error::Unsolvable(cube)),
            answer => answer,
        }
    }
}
