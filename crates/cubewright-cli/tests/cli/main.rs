//! The command as users' scripts run it.

mod analysis;
mod big;
mod commands;
#[cfg(unix)]
mod docs;
#[cfg(target_os = "linux")]
mod faults;
mod gpu;
mod outside;
mod proofs;
mod tables;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_cubewright");

fn cubewright(args: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    piped(command.args(args));
    command
}

fn piped(command: &mut Command) -> &mut Command {
    command
        .env("CUBEWRIGHT_TABLES", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"))
        .env("NO_COLOR", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
}

#[derive(Debug)]
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn of(command: &mut Command, stdin: &str) -> Ran {
        let mut child = command.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || pipe.write_all(stdin.as_bytes()));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn run(args: &[&str], stdin: &str) -> Ran {
    Ran::of(&mut cubewright(args), stdin)
}

/// What a command that must succeed prints, without the last newline.
fn printed(args: &[&str]) -> String {
    let ran = run(args, "");
    assert_eq!(ran.status, 0, "{args:?}: {ran:?}");
    ran.stdout.strip_suffix('\n').unwrap().into()
}
