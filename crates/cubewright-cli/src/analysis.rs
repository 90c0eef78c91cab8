//! `inspect`, `census` and `estimate`.

use std::path::PathBuf;

use clap::Args;
use cubewright::calls::{self, Call, Noted, Rows as Table};
use cubewright::theory::{Depth, Inspection, LocalMaximum, Row};
use cubewright::words::size;
use cubewright::{Alg, Error, Metric, Reading, Size};
use serde::Serialize;

use crate::App;
use crate::args::{Source, metric};
use crate::batch::{Reply, for_each_cube};
use crate::output::{Status, tell, write_file};
use crate::rows::{Column, aligned, count, rounded};

#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    source: Source,
    /// What is counted: htm or qtm
    #[arg(long, default_value_t, value_parser = metric(), ignore_case = true, hide_possible_values = true)]
    metric: Metric,
}

/// What `census` and `estimate` have in common.
#[derive(Args)]
struct Rows {
    /// What is counted
    #[arg(long, default_value_t, value_parser = metric(), ignore_case = true)]
    metric: Metric,
    /// The cube [default: 3]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Size>,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also draw the result, as SVG in this file
    #[arg(long, value_name = "PATH")]
    plot: Option<PathBuf>,
}

#[derive(Args)]
pub struct Census {
    /// 3x3x3, 2x2x2, 4x4x4, corners, squares, or generators such as "<U,R>" [default: the cube of --size]
    #[arg(long, value_name = "G", allow_hyphen_values = true)]
    group: Option<String>,
    /// The last depth [default: all of a small group, and of a large one what takes a few seconds]
    #[arg(long, value_name = "D")]
    depth: Option<usize>,
    /// List a local maximum of each class. With --csv, print only that list
    #[arg(long, alias = "list-maxima", alias = "local-maxima")]
    maxima: bool,
    #[command(flatten)]
    rows: Rows,
}

#[derive(Args)]
pub struct Estimate {
    /// The last depth [default: three past the lower bound, but at most 120]
    #[arg(long, value_name = "D")]
    depth: Option<usize>,
    /// Solve this many random cubes optimally, and show their distances beside the model
    #[arg(long, value_name = "K", default_value_t = 0, hide_default_value = true)]
    sample: usize,
    /// The same number gives the same sample
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,
    #[command(flatten)]
    rows: Rows,
}

impl Reply for Noted<Inspection> {
    fn plain(&self) -> String {
        let found = &self.found;
        let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(" ") };
        let moves = |moves: &[Alg]| list(moves.iter().map(Alg::to_string).collect());
        let kind = |kind: Option<&str>| kind.map_or("no".into(), |kind| format!("yes, {kind}"));
        let lines = [
            ("generator", list(found.generator.to_string().split_whitespace().map(Into::into).collect())),
            ("distance", format!("{} {}", found.distance, found.metric)),
            ("starts with", moves(&found.starts_with)),
            ("ends with", moves(&found.ends_with)),
            ("branching", format!("{} left, {} right", found.left_branching, found.right_branching)),
            ("local maximum", kind(found.local_maximum_kind)),
            ("its inverse", kind(found.inverse_local_maximum_kind)),
            ("order", found.order.to_string()),
            ("cycles", list(found.cycles.iter().map(ToString::to_string).collect())),
            ("symmetries", found.symmetries.to_string()),
            ("antisymmetries", found.antisymmetries.to_string()),
        ];
        lines.map(|(name, value)| format!("{name:<16}{value}")).join("\n")
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}

pub fn inspect(app: &App, args: &Inspect) -> Result<Status, Error> {
    for_each_cube(app, &args.source, |text| {
        let checked = cubewright::check(text, &Reading { doubt_size: true, ..args.source.reading() })?;
        Ok(Noted { found: app.solver.inspect(&checked.cube, args.metric)?, notes: checked.notes })
    })
}

#[derive(Serialize)]
struct Listed<'a> {
    depth: usize,
    #[serde(flatten)]
    maximum: &'a LocalMaximum,
}

pub fn census(app: &App, args: &Census) -> Result<Status, Error> {
    let Rows { metric, size, csv, ref plot } = args.rows;
    let (size, metric) = (size.map(Size::layers), Some(metric.to_string()));
    let call =
        calls::Census { group: args.group.clone(), size, metric, depth: args.depth, maxima: args.maxima };
    let Table { rows, svg } = call.answer(&app.solver)?;
    let listed = rows
        .iter()
        .flat_map(|row| row.maxima.iter().flatten().map(|maximum| Listed { depth: row.depth, maximum }));
    let listed: Vec<_> = listed.collect();
    if args.maxima && listed.is_empty() {
        tell("note: there are no local maxima at these depths");
    }
    if csv && args.maxima && listed.is_empty() {
        app.output.print("depth,moves,positions,strong")?;
    } else if csv && args.maxima {
        app.output.print_rows(&listed, csv, String::new)?;
    } else {
        app.output.print_rows(&rows, csv, || census_tables(&rows, &listed))?;
    }
    if let Some(last) = rows.last().filter(|last| args.depth.is_none() && last.growth.is_none()) {
        app.output.flush()?;
        tell(format_args!("note: the group goes on past depth {}; --depth asks for more", last.depth));
    }
    write_plot(plot, svg)
}

fn write_plot(path: &Option<PathBuf>, svg: Option<String>) -> Result<Status, Error> {
    path.as_deref().zip(svg).map_or(Ok(()), |(path, svg)| write_file(path, &svg)).map(|()| Status::Done)
}

fn census_tables(rows: &[Depth], listed: &[Listed<'_>]) -> String {
    let has_weak = rows.iter().any(|row| row.local_maxima > row.strong_local_maxima);
    let depth: Column<'_, Depth> = ("depth", &|row| Some(row.depth.to_string()));
    let mut tables = vec![aligned(
        rows,
        &[
            depth,
            ("positions", &|row| count(row.positions)),
            ("classes", &|row| count(row.classes)),
            ("with inverses", &|row| count(row.classes_with_inversion?)),
            ("local maxima", &|row| count(row.local_maxima)),
            ("strong", &|row| count(row.strong_local_maxima).filter(|_| has_weak)),
            ("left", &|row| Some(format!("{:.4}", row.mean_left_branching?))),
            ("right", &|row| Some(format!("{:.4}", row.mean_branching))),
            ("growth", &|row| Some(format!("{:.4}", row.growth?))),
            ("duplicates", &|row| count(row.duplicates?)),
        ],
    )];
    let histogram = |title: &str, counts: fn(&Depth) -> &[u64]| {
        let cell = |size: usize| {
            (size.to_string(), move |row: &Depth| count(counts(row)[size]).filter(|_| counts(row)[size] > 0))
        };
        let cells: Vec<_> = (0..counts(&rows[0]).len()).map(cell).collect();
        let sizes = cells.iter().map(|(size, cell)| -> Column<'_, Depth> { (size, cell) });
        format!(
            "Positions by the size of {title}\n{}",
            aligned(rows, &[depth].into_iter().chain(sizes).collect::<Vec<_>>())
        )
    };
    if rows.iter().all(|row| row.starts_with == row.ends_with) {
        tables.push(histogram("Ends-With, and of Starts-With", |row| &row.ends_with));
    } else {
        tables.extend([
            histogram("Ends-With", |row| &row.ends_with),
            histogram("Starts-With", |row| &row.starts_with),
        ]);
    }
    if !listed.is_empty() {
        let columns: [Column<'_, Listed<'_>>; 4] = [
            ("depth", &|item| count(item.depth)),
            ("positions", &|item| count(item.maximum.positions)),
            ("kind", &|item| Some(if item.maximum.strong { "strong" } else { "weak" }.into())),
            ("moves", &|item| Some(item.maximum.moves.to_string())),
        ];
        tables.push(format!("Local maxima, one of each class\n{}", aligned(listed, &columns)));
    }
    tables.join("\n\n")
}

pub fn estimate(app: &App, args: &Estimate) -> Result<Status, Error> {
    let (&Rows { metric, size, csv, ref plot }, &Estimate { depth, sample, seed, .. }) = (&args.rows, args);
    let (size, metric) = (size.map(Size::layers), Some(metric.to_string()));
    let Table { rows, svg } = calls::Estimate { size, metric, depth, sample, seed }.answer(&app.solver)?;
    app.output.print_rows(&rows, csv, || estimate_tables(&rows))?;
    write_plot(plot, svg)
}

fn estimate_tables(rows: &[Row]) -> String {
    let depth: Column<'_, Row> = ("depth", &|row| Some(row.depth.to_string()));
    let term = |place: usize| move |row: &Row| Some(row.bryan.as_ref()?[place].clone());
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(term);
    let sequences: [Column<'_, Row>; 4] = [
        depth,
        ("sequences", &|row| count(&row.sequences)),
        ("by Hoey's recurrence", &|row| count(row.hoey.as_ref()?)),
        ("s[n]", &|row| rounded(row.closed_form?)),
    ];
    let bryan = rows[0].bryan.as_ref().map(|_| {
        format!(
            "Bryan's terms\n{}",
            aligned(rows, &[depth, ("A", &a), ("B", &b), ("C", &c), ("D", &d), ("E", &e)])
        )
    });
    let interval = |[low, high]: [f64; 2]| Some(format!("{low:.4} to {high:.4}"));
    let model: [Column<'_, Row>; 8] = [
        depth,
        ("h[n]", &|row| rounded(row.within)),
        ("h[n] - h[n-1]", &|row| rounded(row.fraction)),
        ("sampled", &|row| count(row.sampled?)),
        ("part", &|row| rounded(row.sampled_fraction?)),
        ("95% interval", &|row| interval(row.interval?)),
        ("published, of 1,000,000", &|row| rounded(row.published_1000000?)),
        ("published, of 22,756", &|row| rounded(row.published_22756?)),
    ];
    let limits = format!(
        "The branching factor tends to {}.\nBy counting, God's number is at least {}.",
        if rows[0].branching_limit < 1e9 {
            format!("{:.6}", rows[0].branching_limit)
        } else {
            format!("{:.6e}", rows[0].branching_limit)
        },
        rows[0].lower_bound
    );
    let model = format!("The model's part of all positions\n{}", aligned(rows, &model));
    [Some(aligned(rows, &sequences)), bryan, Some(model), Some(limits)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("\n\n")
}
