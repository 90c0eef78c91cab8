use std::fmt::Write;

use cubewright::notation::twizzle_link;
use cubewright::{Answer, Error, Reading, Request, draw};
use serde::Serialize;

use crate::App;
use crate::args::Solve;
use crate::batch::{Reply, for_each_cube, read_option};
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
            (None, None) => self.answer.solution.to_string(),
        }
    }

    fn notes(&self) -> &[String] {
        &self.answer.notes
    }
}

pub fn run(app: &App, args: &Solve) -> Result<Status, Error> {
    let reading = Reading { doubt_size: true, ..args.source.reading() };
    let target = args.target.as_deref().map(|text| read_option("--target", text, &reading)).transpose()?;
    let request = Request {
        method: args.method,
        solutions: args.solutions,
        metric: args.metric,
        max_length: args.max_length,
        time: args.time,
        target: target.map(|checked| checked.cube),
        reading,
        style: args.output,
    };
    for_each_cube(app, &args.source, |text| {
        let answer = app.solver.solve(text, &request)?;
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
    for stage in &answer.stages {
        picture.apply(&stage.moves);
        let length = answer.metric.length(stage.moves.size, &stage.moves.moves);
        let _ = writeln!(page, "{} ({length}): {}\n{}", stage.name, stage.moves, picture.text(coloured));
    }
    let optimal = if answer.optimal { ", optimal" } else { "" };
    let _ = write!(page, "solution ({} {}{optimal}): {}", answer.length, answer.metric, answer.solution);
    // The player ends on a solved cube.
    if request.target.is_none() {
        let _ = write!(page, "\n{}", twizzle_link(&answer.solution));
    }
    Ok(page)
}
