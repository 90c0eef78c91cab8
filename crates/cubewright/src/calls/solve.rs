//! The calls that search for moves.

use serde::Serialize;

use super::{Call, NumberOrText, metric_of, named, read_as, size_of};
use crate::{Alg, Answer, Buffers, Error, Goal, Reading, Request, Scrambles, Solver, Target, words};

options! {
    /// Solves a scramble or a state.
    Solve reading {
        /// How to solve. The default depends on the size.
        method: Option<String> [crate::Method::NAMES],
        /// What is counted and minimised.
        metric: Option<String> [crate::Metric::ALL.map(crate::Metric::name)],
        /// No longer solution is returned.
        max_length: Option<usize>,
        /// The most seconds for the cube. Without `max_length`, they are used to shorten the answer.
        time: Option<f64>,
        /// How many solutions are wanted, or `all`.
        solutions: Option<NumberOrText>,
        /// The scramble or state to reach, if not the solved cube.
        target: Option<String>,
        /// A partial goal's name, or a mask.
        goal: Option<String>,
        /// Where the goal or the cross is, such as `U`, `DFR` or `any`.
        face: Option<String>,
        /// The only moves, such as `<R,U>`.
        moves: Option<String>,
        /// What a quarter turn, a half turn and perhaps a parallel pair cost, such as `1,1.5`.
        cost: Option<String>,
        /// The sticker that edges are solved from, blindfolded.
        edge_buffer: Option<String>,
        /// The sticker that corners are solved from, blindfolded.
        corner_buffer: Option<String>,
        /// How the reduction of a 4x4x4 solves the 3x3x3 at its end.
        finish: Option<String>,
        /// From how many of its 24 orientations a 4x4x4 is reduced.
        orientations: Option<usize>,
        /// Whether every sticker must go to its own place.
        supercube: Option<bool>,
        /// Whether to write the answer with no wide turns, slices or rotations.
        face_turns: Option<bool>,
        /// How moves are written.
        output: Option<String> [crate::Style::NAMES],
        /// Where an optimal search is done.
        device: Option<String> [crate::Device::NAMES],
    }
}

impl Solve {
    /// The solver, on the device that is asked for.
    pub fn solver(&self, solver: &Solver) -> Result<Solver, Error> {
        solver.on(named("device", &self.device)?.unwrap_or_default())
    }

    /// All but the cube.
    pub fn request(&self) -> Result<Request, Error> {
        let reading = self.reading()?;
        let target = |text| Target::read(text, &Reading { doubt_size: true, ..reading });
        Ok(Request {
            method: named("method", &self.method)?,
            solutions: named("solutions", &self.solutions.as_ref().map(NumberOrText::text))?,
            metric: metric_of(&self.metric)?,
            max_length: self.max_length,
            time: read_as("time", self.time, words::duration)?,
            target: read_as("target", self.target.as_deref(), target)?,
            goal: self.goal.as_deref().map(|text| Goal::read(text, reading.layout)).transpose()?,
            faces: named("face", &self.face)?,
            moves: read_as("moves", self.moves.as_deref(), |text| Alg::read_generators(text, &reading))?,
            cost: named("cost", &self.cost)?,
            buffers: Buffers {
                edge: read_as("edge_buffer", self.edge_buffer.as_deref(), words::edge)?,
                corner: read_as("corner_buffer", self.corner_buffer.as_deref(), words::corner)?,
            },
            finish: named("finish", &self.finish)?,
            orientations: self.orientations,
            supercube: self.supercube.unwrap_or_default(),
            face_turns: self.face_turns.unwrap_or_default(),
            reading,
            style: named("output", &self.output)?.unwrap_or_default(),
        })
    }
}

impl Call for Solve {
    const NAME: &str = "solve";
    type Reply = Answer;

    fn answer(&self, solver: &Solver) -> Result<Answer, Error> {
        let request = self.request()?;
        let mut answer = self.solver(solver)?.solve(self.cube()?, &request)?;
        answer.notes.extend(
            request.target.iter().flat_map(|target| &target.notes).map(|note| format!("target: {note}")),
        );
        Ok(answer)
    }
}

options! {
    /// Makes scrambles of uniformly random states, or of random moves.
    Scramble {
        /// The cube that they are for: by default, 3.
        size: Option<usize>,
        /// The WCA event whose rules they follow.
        event: Option<String> [crate::WcaEvent::NAMES],
        /// The states to draw from, for training.
        subset: Option<String> [crate::Subset::NAMES],
        /// How many to make: by default, 1.
        count: Option<usize>,
        /// The same number gives the same scrambles.
        seed: Option<u64>,
        /// Make this many random moves, rather than a random state.
        length: Option<usize>,
        /// How moves are written.
        output: Option<String> [crate::Style::NAMES],
    }
}

/// Some scrambles.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Scrambled {
    /// In the order of their series.
    pub scrambles: Vec<String>,
}

impl Call for Scramble {
    const NAME: &str = "scramble";
    type Reply = Scrambled;

    fn answer(&self, solver: &Solver) -> Result<Scrambled, Error> {
        let series = Scrambles {
            size: size_of(self.size)?,
            event: named("event", &self.event)?,
            subset: named("subset", &self.subset)?.unwrap_or_default(),
            length: self.length,
            seed: self.seed.unwrap_or_else(rand::random),
        };
        let (style, mut scrambles) = (named("output", &self.output)?.unwrap_or_default(), Vec::new());
        let make = |index| Ok::<_, Error>(solver.scramble(&series, index as u64)?.written(style).to_string());
        solver.in_order(self.count.unwrap_or(1), make, |scramble| {
            scrambles.push(scramble?);
            solver.check_cancel()
        })?;
        Ok(Scrambled { scrambles })
    }
}
