use std::fmt::Write;

use cubewright::notation::twizzle_link;
use cubewright::{Alg, Answer, Buffers, Error, Goal, Memo, Reading, Request, Target, draw};
use serde::Serialize;

use crate::App;
use crate::args::Solve;
use crate::batch::{Reply, for_each_cube, in_option, note_option};
use crate::output::Status;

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
    for_each_cube(app, &args.source, |text| {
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
    let _ = write!(page, "solution ({} {}{optimal}): {}", answer.length, answer.metric, answer.solution);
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
