//! `cubewright-web`: one page and a JSON API on 127.0.0.1, as a thin front over the library.

mod api;
mod guard;
mod jobs;
mod page;
mod refusal;

use std::net::Ipv4Addr;
use std::num::{NonZeroU16, NonZeroUsize};
use std::process::ExitCode;
use std::time::Duration;

use axum::middleware::from_fn;
use axum::serve::ListenerExt;
use clap::Parser;
use cubewright::{Cancel, Config, Progress, Report, Solver, TablePolicy, words};
use tokio::net::TcpListener;

use jobs::Jobs;

/// Serves a page that solves Rubik's cubes, and its JSON API, to this computer only
#[derive(Parser)]
#[command(version)]
struct Options {
    /// The port on 127.0.0.1. With 0, any free one
    #[arg(long, default_value_t = 8333)]
    port: u16,
    /// The most time for one request
    #[arg(long, value_name = "SECONDS", value_parser = words::seconds, default_value = "30")]
    time: Duration,
    /// The most requests that are worked on at once
    #[arg(long, value_name = "K", default_value = "32")]
    requests: NonZeroU16,
    /// How many threads one search may use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory for tables and work, such as 64M or 2.5G [default: as for the cubewright command]
    #[arg(long, value_name = "SIZE", value_parser = words::memory)]
    memory: Option<u64>,
    /// Build the tables that pay (auto), or none beyond the smallest (cached)
    #[arg(long, default_value_t, value_name = "POLICY")]
    tables: TablePolicy,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let options = Options::parse();
    match serve(&options).await {
        Ok(()) => ExitCode::from(130),
        Err(cause) => {
            eprintln!("error: cannot serve on port {}: {cause}; --port picks another", options.port);
            ExitCode::from(2)
        }
    }
}

/// Ends at Ctrl-C.
async fn serve(&Options { port, time, requests, threads, memory, tables }: &Options) -> std::io::Result<()> {
    let (cancel, progress) = (Cancel::default(), Progress::new(|event| _ = Report::of(event).map(jobs::log)));
    let solver = Solver::new(Config {
        threads,
        memory,
        tables,
        cancel: cancel.clone(),
        progress,
        ..Config::default()
    });
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    println!("http://{}", listener.local_addr()?);
    let site = api::routes(Jobs::new(solver, time, requests.get().into())).layer(from_fn(guard::own_origin));
    // The last line of a stream should not wait for the one before to be acknowledged.
    let server = axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), site);
    let ended = tokio::select! {
        ended = server => ended,
        ended = tokio::signal::ctrl_c() => ended,
    };
    cancel.cancel();
    ended
}
