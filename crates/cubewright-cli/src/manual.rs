//! `completions` and `man`, which are made from the grammar.

use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use cubewright::Error;

use crate::App;
use crate::args::Cli;
use crate::output::Status;

#[derive(Args)]
pub struct Completions {
    /// The shell that it is for
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Args)]
pub struct Man {
    /// Write all the pages into this folder
    folder: Option<PathBuf>,
}

pub fn completions(app: &App, args: &Completions) -> Result<Status, Error> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "cubewright", &mut script);
    print(app, &script)
}

pub fn man(app: &App, args: &Man) -> Result<Status, Error> {
    let Some(folder) = &args.folder else {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page).expect("a vector takes any bytes");
        return print(app, &page);
    };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|cause| Error::Io { what: format!("cannot write to {}", folder.display()), cause })?;
    Ok(Status::Done)
}

fn print(app: &App, text: &[u8]) -> Result<Status, Error> {
    app.output.print(String::from_utf8_lossy(text).trim_end()).map(|()| Status::Done)
}
