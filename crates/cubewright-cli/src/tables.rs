//! `tables`.

use clap::Subcommand;
use cubewright::words::size;
use cubewright::{Cost, Error, Method, Metric, Size};
use indicatif::HumanBytes;

use crate::App;
use crate::args::{choice, metric};
use crate::output::{Status, tell};

#[derive(Subcommand)]
pub enum Tables {
    /// Build ahead the best tables that fit --memory
    Build {
        /// The method that they are for
        #[arg(value_parser = choice::<Method>(Method::NAMES))]
        method: Method,
        /// The metric that they are for
        #[arg(long, default_value_t, value_parser = metric(), ignore_case = true)]
        metric: Metric,
        /// Or the costs, for two-phase
        #[arg(long, value_name = "Q,H[,P]", conflicts_with = "metric")]
        cost: Option<Cost>,
        /// The cube that they are for [default: the method's]
        #[arg(long, value_name = "N", value_parser = size)]
        size: Option<Size>,
    },
    /// List the stored tables
    List,
    /// Check every byte of the stored tables
    Verify,
    /// Delete the stored tables
    Clear,
}

pub fn run(app: &App, command: &Tables) -> Result<Status, Error> {
    let tables = match *command {
        Tables::Build { method: Method::TwoPhase, cost: Some(cost), .. } => {
            app.solver.build_tables_for(cost)?
        }
        Tables::Build { method, metric, size, .. } => {
            let size = size.unwrap_or(method.size());
            let tables = app.solver.build_tables(method, metric, size)?;
            if !method.stores_tables(size) {
                tell(format_args!(
                    "nothing to build: for a {size}, {method} makes its tables in memory as it needs them"
                ));
                return Ok(Status::Done);
            }
            tables
        }
        Tables::List => app.solver.stored_tables(false)?,
        Tables::Verify => app.solver.stored_tables(true)?,
        Tables::Clear => app.solver.clear_tables()?,
    };
    for table in &tables {
        let status = match table.fault {
            _ if matches!(command, Tables::Clear) => "deleted".into(),
            Some(fault) => fault.to_string(),
            None => "ok".into(),
        };
        let size = HumanBytes(table.bytes).to_string();
        app.output.print(&app.output.render(table, || {
            format!("{:<22} {size:>10}  {status}  {}", table.name, table.path.display())
        }))?;
    }
    if tables.is_empty() {
        tell(format_args!(
            "no tables in {}",
            app.solver.table_folder().map_or("any folder".into(), |path| path.to_string_lossy())
        ));
    }
    let failed = match command {
        Tables::Build { .. } => tables.is_empty(),
        Tables::Verify => tables.iter().any(|table| table.fault.is_some()),
        Tables::List | Tables::Clear => false,
    };
    Ok(if failed { Status::NoAnswer } else { Status::Done })
}
