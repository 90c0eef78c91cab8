//! Times the proof that random cosets of H are within 20 moves, beside any other program.
#![allow(missing_docs)]

use std::process::Command;
use std::time::Instant;

use clap::Parser;
use cubewright::{Config, Reading, Scrambles, Solver, check};

#[derive(Parser)]
struct Options {
    /// How many cosets to time, after one that takes the memory from the system
    #[arg(long, default_value_t = 5)]
    cosets: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A shell command to time on each coset. {moves} is its representative, such as R1U2F3
    #[arg(long)]
    peer: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (options, solver) = (Options::parse(), Solver::new(Config::default()));
    let (series, mut totals) = (Scrambles { seed: options.seed, ..Scrambles::default() }, [0.0; 2]);
    for index in 0..=options.cosets {
        let scramble = solver.scramble(&series, index)?;
        let solved = solver.coset(&check(&scramble.to_string(), &Reading::default())?.cube, None)?;
        let start = Instant::now();
        if let Some(peer) = options.peer.as_ref().filter(|_| index > 0) {
            let moves: String = scramble
                .moves
                .iter()
                .map(|turn| format!("{}{}", turn.face, turn.amount.quarters()))
                .collect();
            let output = Command::new("sh").args(["-c", &peer.replace("{moves}", &moves)]).output()?;
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        let times = [solved.seconds, start.elapsed().as_secs_f64()];
        println!(
            "{scramble}: {:.2} s, {} left to two-phase; peer {:.2} s",
            times[0], solved.leftovers, times[1]
        );
        totals
            .iter_mut()
            .zip(times)
            .filter(|_| index > 0)
            .for_each(|(total, time)| *total += time / options.cosets as f64);
    }
    println!(
        "mean {:.2} s; peer {:.2} s, which is {:.1} times as long",
        totals[0],
        totals[1],
        totals[1] / totals[0]
    );
    Ok(())
}
