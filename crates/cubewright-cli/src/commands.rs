//! The commands that are one call to the library each.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use cubewright::calls::{Applied, Shown};
use cubewright::cube::Axis;
use cubewright::notation::View;
use cubewright::words::{axis, output, size};
use cubewright::{
    Checked, Converted, Error, Form, Measures, Metric, Rewrite, Scrambles, Size, Style, Subset, WcaEvent,
    read_colouring,
};
use serde_json::json;

use crate::App;
use crate::args::{Source, choice, moves_only};
use crate::batch::{Reply, for_each_cube, in_option, note_option};
use crate::output::{Status, write_file};

#[derive(Args)]
pub struct Scramble {
    /// The cube that they are for [default: 3]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Size>,
    /// Follow the WCA's rules for this event: 333bf is blindfolded, 333fm fewest moves
    #[arg(long, value_parser = choice::<WcaEvent>(WcaEvent::NAMES))]
    event: Option<WcaEvent>,
    /// Draw only states for training this: the last layer (ll), a step, or only corners or edges
    #[arg(long, default_value_t, value_parser = choice::<Subset>(Subset::NAMES))]
    subset: Subset,
    /// How many to print
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
    /// The same number gives the same scrambles
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make this many random moves, rather than a random state
    #[arg(long, value_name = "L")]
    length: Option<usize>,
    /// How moves are written
    #[arg(long, default_value_t, value_parser = choice::<Style>(Style::NAMES))]
    output: Style,
}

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

#[derive(Args)]
#[command(mut_arg("text", moves_only))]
pub struct Apply {
    #[command(flatten)]
    source: Source,
    /// Start from this scramble or state, and not from a solved cube
    #[arg(long, value_name = "CUBE", allow_hyphen_values = true)]
    to: Option<String>,
    /// How the state is written
    #[arg(long, default_value_t, value_parser = choice::<Form>(Form::NAMES))]
    output: Form,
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

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    source: Source,
    /// Write SVG to this file, or with - to stdout
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// How the SVG shows the cube
    #[arg(long, default_value_t, requires = "svg", value_parser = choice::<View>(View::NAMES))]
    view: View,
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

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    source: Source,
    /// sign, cayleyr or santa; or, for the state that moves make too, urfdlb, ulfrbd, net, reid or kpattern
    #[arg(long, default_value = "sign", value_name = "FORM", value_parser = output)]
    output: (Option<Style>, Form),
    /// Invert the moves
    #[arg(long)]
    inverse: bool,
    /// Mirror the moves, swapping these faces: rl, ud or fb
    #[arg(long, value_name = "FACES", value_parser = axis, num_args = 0..=1, require_equals = true, default_missing_value = "rl")]
    mirror: Option<Axis>,
    /// Merge and cancel moves
    #[arg(long)]
    simplify: bool,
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

#[derive(Args)]
pub struct Moves {
    /// The cube
    #[arg(long, value_name = "N", default_value = "3", value_parser = size)]
    size: Size,
    /// Whose names and sticker numbers to use
    #[arg(long, default_value_t, value_parser = choice::<Style>(Style::NAMES))]
    output: Style,
}

pub fn moves(app: &App, args: &Moves) -> Result<Status, Error> {
    for generator in cubewright::generators(args.size, args.output) {
        app.cancel.check()?;
        app.output.print(&app.output.render(&generator, || {
            format!(
                "{}\t{}",
                generator.name,
                serde_json::to_string(&generator.permutation).expect("numbers are JSON")
            )
        }))?;
    }
    Ok(Status::Done)
}
