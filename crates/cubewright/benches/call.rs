//! Times one call of the library, on a new solver, for python/benches/fronts.py. The call's name is the first argument,
//! and its options are on stdin as JSON.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cubewright::calls::{self, Call};
use cubewright::{Campaign, Config, Error, Solver};
use serde_json::Value;

fn timed<T>(work: impl FnOnce(&Solver) -> Result<T, Error>) -> Result<Duration, Error> {
    let start = Instant::now();
    let solver = Solver::new(Config::default());
    black_box(work(&solver)?);
    Ok(start.elapsed())
}

fn time(name: &str, mut options: Value) -> Result<Duration, Box<dyn std::error::Error>> {
    if name == "campaign-status" {
        let path = options["path"].as_str().ok_or("no path is given")?;
        return Ok(timed(|solver| Campaign::open(solver, path.as_ref(), None)?.status())?);
    }
    if options["cube"].is_array() {
        let cubes: Vec<String> = serde_json::from_value(options["cube"].take())?;
        let request = serde_json::from_value::<calls::Solve>(options)?.request()?;
        return Ok(timed(|solver| {
            solver.solve_all(&cubes, &request).into_iter().collect::<Result<Vec<_>, _>>()
        })?);
    }
    macro_rules! any_of {
        ($($call:ident),+) => {
            $(if name == calls::$call::NAME {
                let call: calls::$call = serde_json::from_value(options)?;
                return Ok(timed(|solver| call.answer(solver))?);
            })+
        };
    }
    any_of!(Solve, Scramble, Check, Apply, Show, Convert, Measure, Moves, Inspect, Census, Estimate);
    any_of!(Bound, Coset, SantaSolve, SantaScore, ListTables);
    Err(format!("there is no call {name}").into())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A plain `cargo bench` names no call.
    if let Some(name) = std::env::args().nth(1).filter(|name| name != "--bench") {
        println!("{}", time(&name, serde_json::from_reader(std::io::stdin().lock())?)?.as_secs_f64());
    }
    Ok(())
}
