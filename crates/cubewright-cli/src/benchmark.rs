//! `benchmark`: a GPU's figures, each checked against the CPU. It needs nothing but this program.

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
        let plain = || {
            Vec::from_iter(
                row.as_object().into_iter().flatten().map(|(name, value)| format!("{name} {value}")),
            )
            .join(", ")
        };
        app.output.print(&app.output.render(&row, plain)).and_then(|()| app.output.flush())
    };
    let with_memory = |memory| Solver::new(Config { memory: Some(memory), ..app.config.clone() });
    let (gpu, series) = (app.solver.on(Device::Gpu)?, Scrambles::default());
    let cube = |series: Scrambles, index: usize| {
        Ok::<_, Error>(
            check(&app.solver.scramble(&series, index as u64)?.to_string(), &Reading::default())?.cube,
        )
    };
    print(json!({ "gpu": gpu.gpu()?.0, "seed": series.seed.to_string() }))?;

    let (scrambles, cpu) = (Scrambles { length: args.length, ..series }, with_memory(CHECKING_BYTES));
    let cubes = (0..args.checked).map(|index| cube(scrambles, index)).collect::<Result<Vec<_>, _>>()?;
    let distances = lengths(&cpu, &cubes)?;
    drop(cpu);
    for &size in &args.sizes {
        let solver = with_memory(size).on(Device::Gpu)?;
        if args.length.is_none() {
            solver.build_tables(Method::TwoPhase, Default::default(), cubewright::Size::THREE)?;
        }
        let start = Instant::now();
        lengths(&solver, &[cube(Scrambles { length: Some(1), ..series }, 0)?])?;
        let build_seconds = start.elapsed().as_secs_f64();
        let found = lengths(&solver, &cubes)?;
        if let Some(index) = (0..cubes.len()).find(|&index| found[index] != distances[index]) {
            return Err(disagreement("the distance of", &cubes[index]));
        }
        // Every cube that is begun is finished, so that the hard ones count in full.
        let (mut all, mut spent, mut count) = (Vec::new(), Duration::ZERO, cubes.len().max(1));
        while spent < args.time {
            let first = cubes.len() + all.len();
            let fresh =
                (first..first + count).map(|index| cube(scrambles, index)).collect::<Result<Vec<_>, _>>()?;
            let start = Instant::now();
            all.extend(lengths(&solver, &fresh)?);
            (spent, count) = (spent + start.elapsed(), 2 * count);
        }
        let table = solver.gpu()?.1;
        print(json!({
            "table": table.as_ref().map(|table| &table.name),
            "bytes": table.as_ref().map(|table| table.bytes),
            "build_seconds": build_seconds,
            "cubes": all.len(),
            "cubes_a_second": all.len() as f64 / spent.as_secs_f64(),
            "mean_length": all.iter().sum::<usize>() as f64 / all.len() as f64,
            "checked": cubes.len(),
        }))?;
    }
    if args.cosets > 0 {
        print(cosets(
            &app.solver,
            &gpu,
            &(0..=args.cosets).map(|index| cube(series, index)).collect::<Result<Vec<_>, _>>()?,
        )?)?;
        print(campaign(&gpu, args.campaign_time)?)?;
    }
    Ok(Status::Done)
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
