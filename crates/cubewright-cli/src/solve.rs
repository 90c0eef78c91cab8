//! `solve`.

use std::fmt::Write;
use std::time::Duration;

use clap::Args;
use cubewright::notation::twizzle_link;
use cubewright::words::{corner, edge, seconds};
use cubewright::{
    Alg, Answer, Buffers, Cost, Error, Faces, Goal, Memo, Method, Metric, Reading, Request, Solutions,
    Sticker, Style, Target, draw,
};
use serde::Serialize;

use crate::App;
use crate::args::{Place, Source, choice, metric};
use crate::batch::{Reply, for_each_cube_on, in_option, note_option};
use crate::output::Status;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    source: Source,
    /// How to solve [default: two-phase; cascade for a 4x4x4; commutators from size 5; optimal for a 2x2x2, and with --solutions, --goal or --moves]
    #[arg(long, value_parser = choice::<Method>(Method::NAMES))]
    method: Option<Method>,
    /// Print this many solutions, shortest first; or all of the shortest length, or all up to --max-length
    #[arg(long, value_name = "K|all")]
    solutions: Option<Solutions>,
    /// What is counted and minimised
    #[arg(long, default_value_t, value_parser = metric(), ignore_case = true)]
    metric: Metric,
    /// Never print a longer solution. Two-phase stops at the first this short [default: 20 htm or 26 qtm, without --time]
    #[arg(long, value_name = "L")]
    max_length: Option<usize>,
    /// The most time for each cube. Without --max-length, it is used to shorten the answer [default from size 4: 1, or one for each 10,000 stickers]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Reach this scramble or state, and not the solved cube. A state may have any colouring that the cube has
    #[arg(long, value_name = "CUBE", allow_hyphen_values = true)]
    target: Option<String>,
    /// Reach only this: cross, x-cross, eo, eo-line, 2x2x2, 2x2x3, first-block, f2l, dr, htr or corners; or
    /// stickers, with a dot for each that does not matter
    #[arg(long, value_name = "NAME|MASK", allow_hyphen_values = true)]
    goal: Option<String>,
    /// Where the goal is, or the cross of cfop or lbl: a face such as U, a place such as DFR, or any
    #[arg(long, value_name = "FACES")]
    face: Option<Faces>,
    /// Make only these moves and their powers, such as "<R,U>" or "<R,U,M>". Two-phase takes any five faces
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Minimise what a robot's turns cost: a quarter turn, a half turn and, if it makes those, a parallel pair
    #[arg(long, value_name = "Q,H[,P]")]
    cost: Option<Cost>,
    /// The sticker that edges are solved from, blindfolded [default: DF for m2, UR for pochmann]
    #[arg(long, value_name = "STICKER", value_parser = edge)]
    edge_buffer: Option<Sticker>,
    /// The sticker that corners are solved from, blindfolded [default: ULB]
    #[arg(long, value_name = "STICKER", value_parser = corner)]
    corner_buffer: Option<Sticker>,
    /// How the reduction of a 4x4x4 solves the 3x3x3 at its end [default: two-phase]
    #[arg(long, value_name = "METHOD", value_parser = choice::<Method>(Method::NAMES), hide_possible_values = true)]
    finish: Option<Method>,
    /// Reduce a 4x4x4 from this many of its 24 orientations, and take the best [default: 8]
    #[arg(long, value_name = "K")]
    orientations: Option<usize>,
    /// Bring every sticker back to its own place, and not only to its face
    #[arg(long)]
    supercube: bool,
    /// Rewrite the answer with no wide turns, slices or rotations
    #[arg(long)]
    face_turns: bool,
    /// How moves are written
    #[arg(long, default_value_t, value_parser = choice::<Style>(Style::NAMES))]
    output: Style,
    /// Print each stage with its moves and its picture, and a link to a 3D player
    #[arg(long, conflicts_with_all = ["json", "solutions"])]
    explain: bool,
    #[command(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Solved {
    #[serde(flatten)]
    answer: Answer,
    #[serde(skip)]
    explanation: Option<String>,
    /// What stands between several solutions. A batch has one line for each cube.
    #[serde(skip)]
    separator: &'static str,
}

impl Reply for Solved {
    fn plain(&self) -> String {
        match (&self.explanation, &self.answer.solutions) {
            (Some(page), _) => page.clone(),
            (None, Some(all)) => all.iter().map(ToString::to_string).collect::<Vec<_>>().join(self.separator),
            (None, None) => self.answer.grouped.clone().unwrap_or_else(|| self.answer.solution.to_string()),
        }
    }

    fn notes(&self) -> &[String] {
        &self.answer.notes
    }
}

pub fn run(app: &App, args: &Solve) -> Result<Status, Error> {
    let reading = Reading { doubt_size: true, ..args.source.reading() };
    let target = args
        .target
        .as_deref()
        .map(|text| in_option("--target", text, Target::read(text, &reading)))
        .transpose()?;
    target.iter().for_each(|target| note_option("--target", &target.notes));
    let goal = args.goal.as_deref().map(|text| Goal::read(text, reading.layout));
    let moves = args
        .moves
        .as_deref()
        .map(|text| in_option("--moves", text, Alg::read_generators(text, &args.source.reading())));
    let request = Request {
        method: args.method,
        solutions: args.solutions,
        metric: args.metric,
        max_length: args.max_length,
        time: args.time,
        target,
        goal: goal.transpose()?,
        faces: args.face.clone(),
        moves: moves.transpose()?,
        cost: args.cost,
        buffers: Buffers { edge: args.edge_buffer, corner: args.corner_buffer },
        finish: args.finish,
        orientations: args.orientations,
        supercube: args.supercube,
        face_turns: args.face_turns,
        reading,
        style: args.output,
    };
    let solver = app.solver.on(args.place.device)?;
    for_each_cube_on(app, &solver, &args.source, |text| {
        let answer = solver.solve(text, &request)?;
        let explanation =
            args.explain.then(|| explain(text, &request, &answer, app.output.coloured)).transpose()?;
        Ok(Solved {
            answer,
            explanation,
            separator: if args.source.argument().is_some() { "\n" } else { " | " },
        })
    })
}

fn explain(text: &str, request: &Request, answer: &Answer, coloured: bool) -> Result<String, Error> {
    let mut picture = draw(text, &request.reading)?.picture;
    let mut page = format!("start\n{}\n", picture.text(coloured));
    page.extend(answer.memo.as_ref().map(recite));
    for stage in &answer.stages {
        picture.apply(&stage.moves);
        let length = answer.metric.length(stage.moves.size, &stage.moves.moves);
        let case = stage.case.as_ref().map_or(String::new(), |case| format!(", {case}"));
        let _ =
            writeln!(page, "{}{case} ({length}): {}\n{}", stage.name, stage.moves, picture.text(coloured));
    }
    let optimal = if answer.optimal { ", optimal" } else { "" };
    let cost = answer.cost.map_or(String::new(), |cost| format!(", cost {cost}"));
    let moves = answer.grouped.clone().unwrap_or_else(|| answer.solution.to_string());
    let _ = write!(page, "solution ({} {}{optimal}{cost}): {moves}", answer.length, answer.metric);
    // The player ends on a solved cube.
    if request.target.is_none() && request.goal.is_none() {
        let _ = write!(page, "\n{}", twizzle_link(&answer.solution));
    }
    Ok(page)
}

fn recite(memo: &Memo) -> String {
    let pairs = |letters: &str| {
        letters.as_bytes().chunks(2).map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ")
    };
    let Memo { edge_buffer, corner_buffer, .. } = memo;
    let lines = [
        (format!("edges from {edge_buffer}"), pairs(&memo.edges)),
        ("flips".into(), memo.flips.join(" ")),
        ("parity".into(), if memo.parity { "yes" } else { "no" }.into()),
        (format!("corners from {corner_buffer}"), pairs(&memo.corners)),
        ("twists".into(), memo.twists.join(" ")),
    ];
    let lines = lines
        .map(|(name, letters)| format!("{name}: {}\n", if letters.is_empty() { "none" } else { &letters }));
    lines.concat() + "\n"
}
