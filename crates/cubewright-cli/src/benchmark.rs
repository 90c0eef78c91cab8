//! `benchmark`: a GPU's figures, each checked against the CPU. It needs nothing but this program.

use std::ops::Range;
use std::time::{Duration, Instant};

use clap::Args;
use cubewright::words::{memory, seconds};
use cubewright::{Campaign, Config, Cube, Device, Error, Method, Reading, Request, Scrambles, Solver, check};
use serde_json::{Value, json};

use crate::App;
use crate::output::Status;

/// Enough for the CPU's table of radius 10, with which it checks a cube in about a second of one thread.
const CHECKING_BYTES: u64 = 2 << 30;

#[derive(Args)]
pub struct Benchmark {
    /// The sizes of the optimal solver's tables. Each is cut down to what the card holds
    #[arg(long, value_name = "SIZE,…", value_delimiter = ',', value_parser = memory, default_value = "7.3G,62G")]
    sizes: Vec<u64>,
    /// How long cubes are solved with each
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "20")]
    time: Duration,
    /// Solve scrambles of this many moves, and not random states
    #[arg(long, value_name = "L")]
    length: Option<usize>,
    /// How many of them the CPU solves too
    #[arg(long, value_name = "K", default_value_t = 20)]
    checked: usize,
    /// How many random cosets to prove. The CPU proves the first too
    #[arg(long, value_name = "K", default_value_t = 10)]
    cosets: usize,
    /// The most time for a campaign for 26, which comes after the cosets
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "180")]
    campaign_time: Duration,
}

fn disagreement(what: &str, cube: &Cube) -> Error {
    Error::Gpu(format!(
        "the GPU and the CPU disagree on {what} {}",
        String::from_utf8_lossy(cube.stickers().labels())
    ))
}

pub fn run(app: &App, args: &Benchmark) -> Result<Status, Error> {
    let print = |row: Value| {
        let fields = row.as_object().into_iter().flatten().map(|(name, value)| format!("{name} {value}"));
        let plain = || Vec::from_iter(fields).join(", ");
        app.output.print(&app.output.render(&row, plain)).and_then(|()| app.output.flush())
    };
    // A part that fails does not cost the others their figures.
    let mut worst = Status::Done;
    let mut report = |row: Result<Value, Error>| {
        app.cancel.check()?;
        row.inspect_err(|error| worst = worst.max(app.output.fail(error))).map_or(Ok(()), print)
    };
    let (gpu, series) = (app.solver.on(Device::Gpu)?, Scrambles::default());
    print(json!({ "gpu": gpu.gpu()?.0, "seed": series.seed.to_string() }))?;

    let scrambles = Scrambles { length: args.length, ..series };
    let distances = lengths(&with_memory(app, CHECKING_BYTES), &cubes(app, scrambles, 0..args.checked)?)?;
    for &size in &args.sizes {
        report(optimal(app, size, scrambles, &distances, args.time))?;
    }
    if args.cosets > 0 {
        report(cosets(&app.solver, &gpu, &cubes(app, series, 0..args.cosets + 1)?))?;
        report(campaign(&gpu, args.campaign_time))?;
    }
    Ok(worst)
}

fn with_memory(app: &App, memory: u64) -> Solver {
    Solver::new(Config { memory: Some(memory), ..app.config.clone() })
}

fn cubes(app: &App, series: Scrambles, indices: Range<usize>) -> Result<Vec<Cube>, Error> {
    let cube = |index| check(&app.solver.scramble(&series, index as u64)?.to_string(), &Reading::default());
    indices.map(|index| Ok(cube(index)?.cube)).collect()
}

/// `distances` are the CPU's for the first cubes of the series.
fn optimal(
    app: &App,
    size: u64,
    series: Scrambles,
    distances: &[usize],
    time: Duration,
) -> Result<Value, Error> {
    let (solver, checked) =
        (with_memory(app, size).on(Device::Gpu)?, cubes(app, series, 0..distances.len())?);
    if series.length.is_none() {
        solver.build_tables(Method::TwoPhase, Default::default(), cubewright::Size::THREE)?;
    }
    let start = Instant::now();
    lengths(&solver, &cubes(app, Scrambles { length: Some(1), ..series }, 0..1)?)?;
    let build_seconds = start.elapsed().as_secs_f64();
    let found = lengths(&solver, &checked)?;
    if let Some(index) = (0..checked.len()).find(|&index| found[index] != distances[index]) {
        return Err(disagreement("the distance of", &checked[index]));
    }
    // Every cube that is begun is finished, so that the hard ones count in full.
    let (mut all, mut spent, mut count) = (Vec::new(), Duration::ZERO, checked.len().max(1));
    while spent < time {
        let first = checked.len() + all.len();
        let (fresh, start) = (cubes(app, series, first..first + count)?, Instant::now());
        all.extend(lengths(&solver, &fresh)?);
        (spent, count) = (spent + start.elapsed(), 2 * count);
    }
    let table = solver.gpu()?.1;
    Ok(json!({
        "table": table.as_ref().map(|table| &table.name),
        "bytes": table.as_ref().map(|table| table.bytes),
        "build_seconds": build_seconds,
        "cubes": all.len(),
        "cubes_a_second": all.len() as f64 / spent.as_secs_f64(),
        "mean_length": all.iter().sum::<usize>() as f64 / all.len() as f64,
        "checked": checked.len(),
    }))
}

fn lengths(solver: &Solver, cubes: &[Cube]) -> Result<Vec<usize>, Error> {
    let (request, mut lengths) =
        (Request { method: Some(Method::Optimal), ..Request::default() }, Vec::new());
    solver.in_order(
        cubes.len(),
        |index| solver.solve_cube(&cubes[index], &request),
        |answer| {
            lengths.push(answer?.length);
            solver.check_cancel()
        },
    )?;
    Ok(lengths)
}

/// The first coset is the one that is checked, and is not timed, for it compiles the kernels.
fn cosets(cpu: &Solver, gpu: &Solver, cubes: &[Cube]) -> Result<Value, Error> {
    let (ours, theirs) = (gpu.coset(&cubes[0], None)?, cpu.coset(&cubes[0], None)?);
    let exact = ours.exact_to.min(theirs.exact_to);
    if ours.counts[..=exact] != theirs.counts[..=exact] {
        return Err(disagreement("the coset of", &cubes[0]));
    }
    let start = Instant::now();
    cubes[1..].iter().try_for_each(|cube| gpu.coset(cube, None).map(drop))?;
    Ok(json!({
        "cosets": cubes.len() - 1,
        "seconds_each": start.elapsed().as_secs_f64() / (cubes.len() - 1) as f64,
        "cpu_seconds": theirs.seconds,
        "checked_to_depth": exact,
    }))
}

fn campaign(gpu: &Solver, time: Duration) -> Result<Value, Error> {
    const TARGET: usize = 26;
    let folder =
        tempfile::tempdir().map_err(|cause| Error::Io { what: "cannot make a folder".into(), cause })?;
    let (start, mut campaign) =
        (Instant::now(), Campaign::create(gpu, &folder.path().join("campaign"), TARGET)?);
    campaign.use_solver(gpu.for_job(move || start.elapsed() > time, None));
    let ran = campaign.run(None, |_, _| {});
    campaign.use_solver(gpu.clone());
    let standing = match ran {
        Err(Error::Interrupted) => campaign.status(),
        ran => ran.and_then(|()| campaign.verify(3)),
    }?;
    Ok(json!({
        "campaign_for": TARGET,
        "bound": standing.bound,
        "cosets_solved": standing.cosets_solved,
        "cosets_left": standing.cosets_left,
        "verified": standing.cosets_verified.is_some(),
        "seconds": start.elapsed().as_secs_f64(),
    }))
}
