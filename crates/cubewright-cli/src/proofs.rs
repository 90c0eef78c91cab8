//! `bound`, `coset` and `campaign`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use cubewright::theory::{Solved, Table};
use cubewright::{BoundName, Error, Metric, Milestone, Reading, Standing};
use indicatif::HumanDuration;

use crate::App;
use crate::args::{Place, Source, choice, metric};
use crate::batch::{Reply, for_each_cube};
use crate::output::{Status, tell};
use crate::rows::{Column, aligned, count};

#[derive(Args)]
pub struct Bound {
    /// Whose bound. With none, the timeline
    #[arg(value_parser = choice::<BoundName>(BoundName::NAMES))]
    name: Option<BoundName>,
    /// What is counted: htm, or for Reid's two, qtm
    #[arg(long, default_value_t, value_parser = metric(), ignore_case = true, hide_possible_values = true, requires = "name")]
    metric: Metric,
}

#[derive(Args)]
pub struct Coset {
    #[command(flatten)]
    source: Source,
    /// Count the positions at each distance up to this exactly, and prove no bound. Each depth past 15 takes 13 times as long
    #[arg(long, value_name = "D")]
    depth: Option<usize>,
    #[command(flatten)]
    place: Place,
}

#[derive(Args)]
pub struct File {
    /// The campaign file
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// The bound to prove, from 20 to 28. With it, `run` makes a missing file [default: the file's; for `new`, 20]
    #[arg(long, value_name = "B")]
    target: Option<usize>,
}

#[derive(Subcommand)]
pub enum Campaign {
    /// Make a campaign file
    New(File),
    /// Solve cosets until the target is proved. It may be stopped at any time, and several may run on one file
    Run {
        #[command(flatten)]
        file: File,
        /// Stop after this many cosets
        #[arg(long, value_name = "K")]
        count: Option<usize>,
        #[command(flatten)]
        place: Place,
    },
    /// Print the bound proved so far, and the time left
    Status(File),
    /// Derive the bound again from the recorded cosets, and solve some of them again
    Verify {
        #[command(flatten)]
        file: File,
        /// How many to solve again
        #[arg(long, value_name = "K", default_value_t = 3)]
        sample: usize,
        #[command(flatten)]
        place: Place,
    },
    /// Add the results of other campaign files
    Merge {
        #[command(flatten)]
        file: File,
        /// The files to read
        #[arg(value_name = "OTHER", required = true)]
        others: Vec<PathBuf>,
    },
}

pub fn bound(app: &App, args: &Bound) -> Result<Status, Error> {
    let Some(name) = args.name else {
        let rows = cubewright::timeline();
        let line = |row: &Milestone| {
            let sign = if row.kind == "lower" { "at least" } else { "at most" };
            format!(
                "{:<9}{sign:>8} {}  {:<40}{:<31}{}",
                row.date, row.published, row.by, row.command, row.cost
            )
        };
        let title =
            format!("{:<9}{:<13}{:<40}{:<31}on two cores", "date", "published", "by", "computed again by");
        let lines = [title].into_iter().chain(rows.iter().map(line));
        return app
            .output
            .print_rows(&rows, false, || lines.collect::<Vec<_>>().join("\n"))
            .map(|()| Status::Done);
    };
    let found = app.solver.bound(name, args.metric)?;
    let plain = || {
        let derivation = &found.derivation;
        let mut parts =
            Vec::from_iter((!derivation.stages.is_empty()).then(|| distributions(&derivation.stages)));
        parts.push(derivation.argument.join("\n"));
        parts.extend(
            (!derivation.assumed.is_empty())
                .then(|| format!("Assumed, not computed:\n- {}", derivation.assumed.join("\n- "))),
        );
        let start = if derivation.assumed.is_empty() { "" } else { "On those assumptions, " };
        let sign = if found.kind == "lower" { "least" } else { "most" };
        parts.push(format!("{start}God's number is at {sign} {} in {}.", derivation.bound, found.metric));
        parts.join("\n\n")
    };
    app.output.print(&app.output.render(&found, plain)).map(|()| Status::Done)
}

fn distributions(stages: &[Table]) -> String {
    let depths: Vec<_> =
        (0..stages.iter().map(|stage| stage.distribution.len()).max().unwrap_or(0)).collect();
    let cells: Vec<_> =
        stages.iter().map(|stage| |&depth: &usize| count(stage.distribution.get(depth)?)).collect();
    let columns = stages.iter().zip(&cells).map(|(stage, cell)| -> Column<'_, usize> { (&stage.name, cell) });
    let depth: Column<'_, usize> = ("depth", &|depth| count(depth));
    aligned(&depths, &[depth].into_iter().chain(columns).collect::<Vec<_>>())
}

impl Reply for Solved {
    fn plain(&self) -> String {
        let rows: Vec<_> = self.counts.iter().enumerate().skip_while(|(_, count)| **count == 0).collect();
        let columns: [Column<'_, (usize, &u64)>; 3] = [
            ("depth", &|row| count(row.0)),
            ("positions", &|row| count(row.1).filter(|_| row.0 <= self.exact_to)),
            ("first reached", &|row| count(row.1).filter(|_| row.0 > self.exact_to)),
        ];
        let verdict = match (self.bound, self.leftovers) {
            (None, _) if rows.is_empty() => return format!("No position is within {} moves.", self.exact_to),
            (None, _) => String::new(),
            (Some(bound), 0) => format!("\n\nEvery position of the coset is within {bound} moves."),
            (Some(bound), left) => format!(
                "\n\nEvery position of the coset is within {bound} moves; two-phase solved the last {left}."
            ),
        };
        aligned(&rows, &columns) + &verdict
    }
}

pub fn coset(app: &App, args: &Coset) -> Result<Status, Error> {
    let solver = app.solver.on(args.place.device)?;
    for_each_cube(app, &args.source.singly(), |text| {
        let checked = cubewright::check(text, &Reading { doubt_size: true, ..args.source.reading() })?;
        checked.notes.iter().for_each(|note| tell(format_args!("note: {note}")));
        solver.coset(&checked.cube, args.depth)
    })
}

pub fn campaign(app: &App, command: &Campaign) -> Result<Status, Error> {
    let open = |file: &File| cubewright::Campaign::open(&app.solver, &file.path, file.target);
    let standing = match command {
        Campaign::New(file) => {
            cubewright::Campaign::create(&app.solver, &file.path, file.target.unwrap_or(20))?.status()?
        }
        Campaign::Status(file) => open(file)?.status()?,
        Campaign::Verify { file, sample, place } => {
            cubewright::Campaign::open(&app.solver.on(place.device)?, &file.path, file.target)?
                .verify(*sample)?
        }
        Campaign::Run { file, count, place } => {
            let (mut campaign, mut done) = (
                cubewright::Campaign::open_or_create(&app.solver.on(place.device)?, &file.path, file.target)?,
                0,
            );
            campaign.run(*count, |cube, solved| {
                done += 1;
                let (facelets, bound) =
                    (String::from_utf8_lossy(cube.stickers().labels()), solved.bound.unwrap_or_default());
                tell(format_args!("coset {done}: {facelets} within {bound}, in {:.1} s", solved.seconds));
            })?;
            campaign.status()?
        }
        Campaign::Merge { file, others } => {
            let mut campaign = open(file)?;
            others.iter().try_for_each(|other| campaign.merge(other))?;
            campaign.status()?
        }
    };
    app.output.print(&app.output.render(&standing, || describe(&standing))).map(|()| Status::Done)
}

fn describe(standing: &Standing) -> String {
    let number = |number: u64| count(number).unwrap_or_default();
    let time = |seconds: f64| {
        format!(", in about {}", HumanDuration(Duration::try_from_secs_f64(seconds).unwrap_or_default()))
    };
    let left = (standing.cosets_left > 0).then(|| {
        format!(
            "about {} cosets{}",
            number(standing.cosets_left),
            standing.seconds_left.map(time).unwrap_or_default()
        )
    });
    let lines = [
        (
            "proved",
            Some(
                standing
                    .bound
                    .map_or("nothing yet".into(), |bound| format!("God's number is at most {bound}")),
            ),
        ),
        ("target", Some(standing.target.to_string())),
        ("cosets solved", Some(number(standing.cosets_solved as u64))),
        ("cosets out", (standing.cosets_out > 0).then(|| standing.cosets_out.to_string())),
        ("solved again", standing.cosets_verified.map(|count| count.to_string())),
        ("left", left),
    ];
    lines
        .into_iter()
        .filter_map(|(name, value)| Some(format!("{name:<15}{}", value?)))
        .collect::<Vec<_>>()
        .join("\n")
}
