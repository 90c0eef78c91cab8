//! The commands that are one call to the library each.

use std::sync::atomic::{AtomicBool, Ordering};

use cubewright::calls::{Applied, Shown};
use cubewright::{Checked, Converted, Error, Measures, Metric, Rewrite, Scrambles, Size, read_colouring};
use serde_json::json;

use crate::App;
use crate::args::{Apply, Convert, Moves, Scramble, Show, Source};
use crate::batch::{Reply, for_each_cube, in_option, note_option};
use crate::output::{Status, write_file};

pub fn scramble(app: &App, args: &Scramble) -> Result<Status, Error> {
    let series = Scrambles {
        size: args.size,
        event: args.event,
        subset: args.subset,
        length: args.length,
        seed: args.seed.unwrap_or_else(|| Scrambles::default().seed),
    };
    let line = |index: usize| {
        let scramble = app.solver.scramble(&series, index as u64)?.written(args.output).to_string();
        Ok(app.output.render(&json!({ "scramble": scramble }), || scramble))
    };
    let print = |line: Result<String, Error>| {
        app.cancel.check()?;
        app.output.print(&line?)
    };
    app.output.flowing(|| app.solver.in_order(args.count, line, print))?;
    Ok(Status::Done)
}

impl Reply for Applied {
    fn plain(&self) -> String {
        self.facelets.clone()
    }
}

pub fn apply(app: &App, args: &Apply) -> Result<Status, Error> {
    let reading = args.source.reading();
    let start =
        args.to.as_deref().map(|text| in_option("--to", text, read_colouring(text, &reading))).transpose()?;
    let start = start.as_ref().inspect(|(_, notes)| note_option("--to", notes)).map(|(state, _)| state);
    for_each_cube(app, &args.source.of_moves(), |text| {
        Ok(Applied { facelets: cubewright::apply(text, start, &reading, args.output)? })
    })
}

impl Reply for Checked {
    fn plain(&self) -> String {
        let (size, solved) = (self.cube.size(), self.cube.stickers().is_solved());
        let reduced = if !solved && size > Size::THREE && self.cube.is_reduced() { ", reduced" } else { "" };
        format!("{} {size}{reduced}", if solved { "solved" } else { "solvable" })
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

pub fn check(app: &App, source: &Source) -> Result<Status, Error> {
    for_each_cube(app, source, |text| cubewright::check(text, &source.reading()))
}

impl Reply for Shown {
    fn plain(&self) -> String {
        self.picture.clone()
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

pub fn show(app: &App, args: &Show) -> Result<Status, Error> {
    let written = AtomicBool::new(false);
    for_each_cube(app, &args.source, |text| {
        let cubewright::Drawing { picture, notes } = cubewright::draw(text, &args.source.reading())?;
        let picture = match &args.svg {
            None => picture.text(app.output.coloured && !app.output.json),
            Some(path) if path == "-" => picture.svg(args.view),
            Some(_) if written.swap(true, Ordering::Relaxed) => {
                return Err(Error::Usage("an SVG file holds one cube only".into()));
            }
            Some(path) => {
                write_file(path, &picture.svg(args.view))?;
                path.display().to_string()
            }
        };
        Ok(Shown { picture: picture.trim_end().into(), notes })
    })
}

impl Reply for Converted {
    fn plain(&self) -> String {
        self.text.clone()
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

pub fn convert(app: &App, args: &Convert) -> Result<Status, Error> {
    let (style, form) = args.output;
    let rewrite =
        Rewrite { style, form, inverse: args.inverse, mirror: args.mirror, simplify: args.simplify };
    for_each_cube(app, &args.source, |text| cubewright::convert(text, &args.source.reading(), &rewrite))
}

impl Reply for Measures {
    fn plain(&self) -> String {
        let lengths = Metric::ALL.map(|metric| format!("{} {metric}", self.lengths[metric.name()]));
        format!("{}, order {}", lengths.join(", "), self.order)
    }
}

pub fn measure(app: &App, source: &Source) -> Result<Status, Error> {
    for_each_cube(app, &source.of_moves(), |text| cubewright::measure(text, &source.reading()))
}

pub fn moves(app: &App, args: &Moves) -> Result<Status, Error> {
    for generator in cubewright::generators(args.size, args.output) {
        app.cancel.check()?;
        app.output.print(
            &app.output
                .render(&generator, || format!("{}\t{}", generator.name, json!(generator.permutation))),
        )?;
    }
    Ok(Status::Done)
}
