//! Times the library on random states, beside peers on the same ones. See docs/performance.md.

use std::hint::black_box;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use cubewright::{
    Alg, Config, Form, Goal, Method, Metric, NamedGoal, Reading, Request, Scrambles, Size, Solver, apply,
    words,
};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Args {
    /// How many random states to solve
    #[arg(long, default_value_t = 5000)]
    cubes: usize,
    /// Their seed [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// Solve the scrambles in this file instead
    #[arg(long)]
    file: Option<PathBuf>,
    #[arg(long, default_value_t)]
    method: Method,
    #[arg(long, default_value = "htm", value_parser = words::metric)]
    metric: Metric,
    #[arg(long, default_value = "3", value_parser = words::size)]
    size: Size,
    /// Reach only this, with --method optimal
    #[arg(long)]
    goal: Option<NamedGoal>,
    /// Share each cube among the threads, rather than the cubes
    #[arg(long)]
    one_by_one: bool,
    #[arg(long)]
    max_length: Option<usize>,
    /// Seconds for each cube
    #[arg(long)]
    time: Option<f64>,
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
    #[arg(long, default_value = "1.5G", value_parser = words::memory)]
    memory: u64,
    /// Also time the min2phase crate
    #[arg(long)]
    min2phase: bool,
    /// A shell command that solves each line of the file {facelets}, {reid} or {scrambles}, and exits. Its time
    /// on one easy cube is taken off, as start-up
    #[arg(long)]
    peer: Vec<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let solver =
        Solver::new(Config { threads: Some(args.threads), memory: Some(args.memory), ..Config::default() });
    let scrambles = scrambles(&args)?;
    let Args { method, metric, size, max_length, .. } = args;
    let facelets = states(&scrambles, size, Form::Urfdlb)?;
    let tables = if args.goal.is_none() { solver.build_tables(method, metric, size)? } else { Vec::new() };
    let bytes: u64 = tables.iter().map(|table| table.bytes).sum();
    let request = Request {
        method: Some(method),
        metric,
        max_length,
        time: args.time.map(Duration::from_secs_f64),
        goal: args.goal.map(Goal::Named),
        ..Request::default()
    };

    let (mut moves, mut longest, mut nodes) = (0, 0, 0);
    let tally = |answer: std::result::Result<cubewright::Answer, _>| {
        answer.map(|answer| {
            longest = longest.max(answer.length);
            (moves, nodes) =
                (moves + answer.length, nodes + answer.stages.iter().map(|stage| stage.nodes).sum::<u64>())
        })
    };
    let start = Instant::now();
    let solve = |index: usize| solver.solve(&facelets[index], &request);
    if args.one_by_one {
        (0..facelets.len()).map(solve).try_for_each(tally)?;
    } else {
        solver.in_order(facelets.len(), solve, tally)?;
    }
    let (ours, count) = (start.elapsed(), facelets.len() as f64);
    println!(
        "{count} cubes, {} MiB of tables, mean length {:.2}, longest {longest}, {:.0} nodes a cube",
        bytes >> 20,
        moves as f64 / count,
        nodes as f64 / count
    );
    let report = |name: &str, time: Duration| {
        println!(
            "{:>12.1?} a cube {:>8.2} times ours  {name}",
            time.div_f64(count),
            time.div_duration_f64(ours)
        );
    };
    report("cubewright", ours);

    if args.min2phase {
        let longest = args.max_length.unwrap_or(20) as u8;
        black_box(min2phase::solve(&facelets[0], 21));
        let start = Instant::now();
        facelets.iter().for_each(|cube| drop(black_box(min2phase::solve(cube, longest))));
        report("min2phase", start.elapsed());
    }
    for peer in &args.peer {
        let start_ups: Result<Vec<_>> = (0..3).map(|_| run(peer, size, &["R U F".into()])).collect();
        report(
            peer,
            run(peer, size, &scrambles)?.saturating_sub(start_ups?.into_iter().max().unwrap_or_default()),
        );
    }
    Ok(())
}

fn scrambles(args: &Args) -> Result<Vec<String>> {
    if let Some(path) = &args.file {
        return Ok(std::fs::read_to_string(path)?.lines().take(args.cubes).map(Into::into).collect());
    }
    let series = Scrambles {
        size: Some(args.size),
        seed: args.seed.unwrap_or_else(|| Scrambles::default().seed),
        ..Scrambles::default()
    };
    println!("seed {}", series.seed);
    let (solver, mut scrambles) = (Solver::new(Config::default()), Vec::new());
    let scramble = |index: usize| solver.scramble(&series, index as u64);
    solver.in_order(args.cubes, scramble, |alg| alg.map(|alg: Alg| scrambles.push(alg.to_string())))?;
    Ok(scrambles)
}

fn states(scrambles: &[String], size: Size, form: Form) -> Result<Vec<String>> {
    scrambles
        .iter()
        .map(|scramble| Ok(apply(scramble, None, &Reading { size: Some(size), ..Reading::default() }, form)?))
        .collect()
}

fn run(peer: &str, size: Size, scrambles: &[String]) -> Result<Duration> {
    let (mut command, mut files) = (peer.to_owned(), Vec::new());
    for (placeholder, form) in
        [("{facelets}", Some(Form::Urfdlb)), ("{reid}", Some(Form::Reid)), ("{scrambles}", None)]
    {
        if !command.contains(placeholder) {
            continue;
        }
        let lines = form.map_or(Ok(scrambles.to_vec()), |form| states(scrambles, size, form))?;
        let mut file = tempfile::NamedTempFile::new()?;
        writeln!(file, "{}", lines.join("\n"))?;
        command = command.replace(placeholder, &file.path().to_string_lossy());
        files.push(file);
    }
    let start = Instant::now();
    let status =
        Command::new("sh").args(["-c", &command]).stdin(Stdio::null()).stdout(Stdio::null()).status()?;
    if status.success() { Ok(start.elapsed()) } else { Err(format!("{peer} ended with {status}").into()) }
}
